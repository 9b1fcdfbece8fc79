"""Fetching a file by URL, or a wheel through pip, and accepting it only with the right checksum."""

import http.client
import logging
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.checksums import sha256_of
from mtdisparity.io.files import atomic_path
from mtdisparity.io.secrets import conceal_address, reveal

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 30
RETRY_DELAYS = (0.5, 2.0)
PIP_OPTIONS = (
    "--no-deps",
    "--only-binary=:all:",
    "--ignore-requires-python",
    "--no-input",
    "--disable-pip-version-check",
)


class FetchError(Exception):
    """Why a file did not arrive."""


def download_url(url: str, sha256: str, output: Path) -> None:
    shown, url = conceal_address(url), reveal(url)
    if not url.startswith(("https://", "http://", "file://")):
        raise InputError(f"cannot download {shown}; a URL starts with https://, http:// or file://")
    _download(shown, partial(_fetch_url, url), sha256, output)


def download_wheel(requirement: str, sha256: str, output: Path) -> None:
    """pip fetches it, so the user's own index settings apply. Nothing is built or installed."""
    if not re.fullmatch(r"\w[\w.-]*==[\w.!+-]+", requirement):
        raise InputError(f"cannot download the wheel {requirement!r}; write it as NAME==VERSION")
    _download(f"the wheel {requirement}", partial(_fetch_wheel, requirement), sha256, output)


def _download(what: str, fetch: Callable[[Path], None], sha256: str, output: Path) -> None:
    expected = sha256.lower()
    if not re.fullmatch("[0-9a-f]{64}", expected):
        raise InputError(f"the sha256 of {what} must be 64 hexadecimal digits, not {sha256!r}")
    if output.is_file():
        if (found := sha256_of(output)) == expected:
            logger.info("%s is already there, with the right checksum", output)
            return
        logger.warning("warning: %s is there with the wrong checksum, %s; fetching it again", output, found)
    by_hand = f"To supply it by hand, save a copy with the sha256 {expected} as {output} and run again"
    with atomic_path(output) as scratch:
        try:
            fetch(scratch)
        except FetchError as error:
            raise InputError(f"cannot download {what}: {error}. {by_hand}") from None
        if (found := sha256_of(scratch)) != expected:
            raise InputError(f"{what} arrived with the wrong checksum, {found}. {by_hand}")
    logger.info("%s: %d bytes from %s", output, output.stat().st_size, what)


def _fetch_url(url: str, target: Path) -> None:
    for delay in (*RETRY_DELAYS, None):
        with target.open("wb") as copy:
            try:
                with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response:
                    shutil.copyfileobj(response, copy)
                    if not getattr(response, "length", None):
                        return
                cause = "the connection closed before the end of the file"
            except urllib.error.HTTPError as error:
                cause = f"the server answered {error.code} {error.reason}"
                if error.code < 500 and error.code != 429:
                    break
            except (ValueError, http.client.InvalidURL):  # Their messages quote it.
                cause = "the URL is malformed"
                break
            except (urllib.error.URLError, ConnectionError, TimeoutError, http.client.HTTPException) as error:
                reason = getattr(error, "reason", error)
                if url.startswith("file:"):
                    raise FetchError(getattr(reason, "strerror", None) or reason) from None
                cause = f"no network, or no answer from the server ({reason})"
        if delay:
            time.sleep(delay)
    raise FetchError(cause)


def _fetch_wheel(requirement: str, target: Path) -> None:
    if not find_spec("pip"):
        raise FetchError(f"this environment has no pip; add it with `{sys.executable} -m ensurepip`")
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pip", "download", *PIP_OPTIONS, "--dest", folder, requirement]
        finished = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if finished.returncode:
            complaint = finished.stderr.strip().rpartition("\n")[2]
            raise FetchError(f"no network, or pip's index does not have it ({complaint})")
        shutil.move(next(Path(folder).iterdir()), target)
