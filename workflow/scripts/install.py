"""`pip install ARGUMENTS`, done by uv, which is several times as quick, with the user's own pip settings.

This runs before anything is installed, so it needs only the standard library and pip.
"""

import argparse
import ast
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

LOCK = Path(__file__).resolve().parents[2] / "requirements.lock"
PIP = [sys.executable, "-m", "pip"]
# Each of pip's settings that say where packages come from: uv's variable, and what separates its values.
VARIABLES = {
    "index-url": ("UV_DEFAULT_INDEX", " "),
    "extra-index-url": ("UV_INDEX", " "),
    "find-links": ("UV_FIND_LINKS", ","),
    "trusted-host": ("UV_INSECURE_HOST", " "),
    "cert": ("SSL_CERT_FILE", None),
    "client-cert": ("SSL_CLIENT_CERT", None),
}
LEFT_TO_PIP = ("no-index", "proxy", "keyring-provider", "no-binary", "only-binary")


def pip_settings() -> dict[str, str]:
    listing = subprocess.run([*PIP, "config", "list"], stdout=subprocess.PIPE, text=True, check=True).stdout
    return {
        name: ast.literal_eval(value)
        for section in ("global", "install", ":env:")  # A later one overrides.
        for name, value in re.findall(rf"^{section}\.([\w-]+)=(.*)", listing, re.MULTILINE)
    }


def uv_environment(settings: dict[str, str]) -> dict[str, str] | None:
    """None if a setting has no exact equivalent."""
    if any(name in settings for name in LEFT_TO_PIP):
        return None
    # As pip does, look in every index, and trust the system's certificates.
    environment = {"UV_INDEX_STRATEGY": "unsafe-best-match", "UV_NATIVE_TLS": "1"}
    for name, (variable, separator) in VARIABLES.items():
        if value := settings.get(name):
            environment[variable] = separator.join(value.split()) if separator else value
    # Otherwise Python compiles a module on first use, which spares the many that are never used.
    if os.environ.get("PYTHONDONTWRITEBYTECODE"):
        environment["UV_COMPILE_BYTECODE"] = "1"
    return environment


def install_with_uv(python: str, arguments: list[str], environment: dict[str, str]) -> bool:
    uv = Path(sys.executable).with_name("uv")
    if not uv.exists():
        with tempfile.NamedTemporaryFile("w", suffix=".txt") as pinned:
            print(*re.findall(r"^uv==.*(?:\n .*)*", LOCK.read_text(), re.MULTILINE), file=pinned, flush=True)
            subprocess.run([*PIP, "install", "--quiet", "--require-hashes", "--requirement", pinned.name])
    command = [uv, "pip", "install", "--quiet", "--python", python, *arguments]
    return uv.exists() and subprocess.run(command, env=os.environ | environment).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--python", default=sys.executable, help="the environment to install into")
    known, arguments = parser.parse_known_args()
    if environment := uv_environment(pip_settings()):
        if install_with_uv(known.python, arguments, environment):
            return 0
        print("uv has failed, so pip takes over.", file=sys.stderr)
    return subprocess.run([*PIP, "--python", known.python, "install", "--quiet", *arguments]).returncode


if __name__ == "__main__":
    sys.exit(main())
