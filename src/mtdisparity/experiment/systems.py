"""The rows of the results table, from the config's `models` and `systems`."""

from dataclasses import dataclass
from typing import Any

from mtdisparity.experiment.document import Document, Key, suggest
from mtdisparity.experiment.schema import default_settings
from mtdisparity.text.tokenizers import default_tokenizer

Settings = dict[str, Any]


@dataclass(frozen=True)
class System:
    """Either trained, with `settings`, or a ready `output` file."""

    name: str
    label: str
    key: Key
    """Its place in the config, for messages."""
    settings: Settings | None = None
    seeds: tuple[int, ...] = ()
    """Its MERT seeds: none with given weights, several if the best run on dev is to be kept."""
    output: str | None = None
    published: str | None = None
    field: str | None = None
    """The one that holds the text in its `output`."""


def model_settings(document: Document, key: Key, name: str) -> Settings:
    models = document.values["models"]
    if name not in models:
        raise document.error(key, f"`models` has no {name}; {suggest(name, models)}")
    settings = default_settings() | models[name]
    for side in ("source", "target"):
        if settings[f"{side}_tokenizer"] is None:
            settings[f"{side}_tokenizer"] = default_tokenizer(document.values[f"{side}_language"])
    return settings


def listed_systems(document: Document) -> list[System]:
    entries = enumerate(document.values["systems"])
    return [system for index, entry in entries for system in _expand(document, ("systems", index), entry)]


def _expand(document: Document, key: Key, entry: dict[str, Any]) -> list[System]:
    name, label = entry["name"], entry.get("label", entry["name"])
    changes = {setting: entry[setting] for setting in default_settings() if setting in entry}
    if ("model" in entry) == ("output" in entry):
        raise document.error(key, f"give {name} either a `model` to train or an `output` file")
    if "output" in entry and changes:
        message = "a system with an `output` file is not trained; remove this setting"
        raise document.error((*key, next(iter(changes))), message)
    settings = (
        model_settings(document, (*key, "model"), entry["model"]) | changes if "model" in entry else None
    )
    tuned = settings is not None and settings["weights"] is None
    if not tuned and (unused := {"mert_runs", "seed"} & set(changes)):
        raise document.error(
            (*key, min(unused)), "given `weights` take the place of MERT; remove one of them"
        )
    seeds = [settings["seed"] + run for run in range(settings["mert_runs"])] if settings and tuned else []
    rows = max(len(seeds), 1)
    published = [*entry.get("published", []), *[None] * rows][:rows]
    if rows == 1:
        return [
            System(
                name,
                label,
                key,
                settings,
                tuple(seeds),
                entry.get("output"),
                published[0],
                entry.get("field"),
            )
        ]
    return [
        System(f"{name}-mert{run}", f"{label}, MERT {run}", key, settings, (seed,), published=quoted)
        for run, (seed, quoted) in enumerate(zip(seeds, published, strict=True), 1)
    ]


def show(value: Any) -> str:
    """A setting's value in a table."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(value) or "-"
    return "-" if value is None else str(value)
