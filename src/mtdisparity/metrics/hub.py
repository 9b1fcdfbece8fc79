"""Finding a model's files in the cache of the Hugging Face hub, where a folder is named by its commit."""

import subprocess
from functools import cache
from pathlib import Path

_DOWNLOAD = """
import sys, huggingface_hub as hub
model, revision, file = sys.argv[1:]
print(hub.hf_hub_download(model, file, revision=revision or None))
"""


@cache
def hub_file(model: str, revision: str, file: str, python: Path | None = None) -> Path | None:
    """One file of a model, or None if it can't be had. `python` is that of another environment."""
    try:
        if python:
            command = [str(python), "-c", _DOWNLOAD, model, revision, file]
            return Path(subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip())
        from huggingface_hub import hf_hub_download

        return Path(hf_hub_download(model, file, revision=revision or None))
    except (ImportError, OSError, ValueError, subprocess.CalledProcessError):
        return None
