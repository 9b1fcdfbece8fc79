"""The files behind the config's `campaign`."""

from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.experiment.config import Experiment
from mtdisparity.study.campaigns import parse_campaign


def locate_campaign(experiment: Experiment) -> dict[str, Any] | None:
    """The entry, with `files` added. None of them is read, since they may be still to download."""
    if not (entry := experiment.config.get("campaign")):
        return None
    try:
        patterns = parse_campaign(entry).patterns()
    except InputError as error:
        raise experiment.document.error(("campaign",), str(error)) from None
    if not patterns:
        return entry | {"files": {path: experiment.input_path(path) for path in entry["path"]}}
    if not (files := experiment.inputs.below(entry["path"][0], patterns)):
        message = f"no file in {entry['path'][0]} matches {patterns[0]}; check `path` and `pair`"
        raise experiment.document.error(("campaign", "path"), message)
    return entry | {"files": files}
