"""sacreBLEU's test sets, such as wmt23, as files in its own cache."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from mtdisparity.io.lines import read_lines
from mtdisparity.options import OptionError, suggest
from mtdisparity.study.specification import Specification

_KEY = ("test", "name")


def with_test_set(given: Specification, set_name: str = "") -> Specification:
    """With the files and languages of `test.name`, which is downloaded if need be."""
    if not (name := (test := given.test).name):
        if test.language_pair:
            raise OptionError(("test", "language_pair"), "it picks a pair of a test set; name that too")
        return given
    from sacrebleu.dataset import DATASETS

    if name not in DATASETS:
        raise OptionError(_KEY, f"sacreBLEU has no test set {name}; {suggest(name, DATASETS)}")
    if test.source or test.references or test.skip_lines:
        raise OptionError(_KEY, f"{name} gives the source and references; remove yours, and `skip_lines`")
    pair = _pair(given, set_name, list(DATASETS[name].langpairs))
    files, references = _download(DATASETS[name], pair)

    def labels(*fields: str) -> str | None:
        paths = (files[field] for field in fields if field in files)
        return next((path for path in paths if all(read_lines(Path(path)))), None)

    source_language, _, target_language = pair.partition("-")
    test = replace(
        test,
        language_pair=pair,
        source=files["src"],
        references=references,
        documents=test.documents or labels("docid"),
        domains=test.domains or (None if test.documents else labels("domain", "genre")),
    )
    return replace(given, test=test, source_language=source_language, target_language=target_language)


def _pair(given: Specification, set_name: str, pairs: list[str]) -> str:
    """The pair that is named, or the only one that has the given languages."""
    languages = (given.source_language, given.target_language)
    named = given.test.language_pair or next((one for one in (set_name, languages[1]) if one in pairs), None)
    fitting = [
        pair
        for pair in pairs
        if (
            pair == named
            if named
            else all(a in ("", b) for a, b in zip(languages, pair.split("-"), strict=False))
        )
    ]
    if len(fitting) != 1:
        fix = "name one with --language-pair or `test.language_pair`"
        raise OptionError(_KEY, f"the language pairs of {given.test.name} are {', '.join(pairs)}; {fix}")
    return fitting[0]


def _download(dataset: Any, pair: str) -> tuple[dict[str, str], list[str]]:
    """Each field's file, and the references that sacreBLEU scores against."""
    from sacrebleu.utils import SACREBLEU_DIR

    try:
        files = dict(zip(dataset.fieldnames(pair), dataset.get_files(pair), strict=True))
        return files, dataset.get_reference_files(pair)
    except (OSError, SystemExit) as error:  # sacreBLEU exits on a wrong checksum or certificate.
        cause = error if isinstance(error, OSError) else "a wrong checksum or certificate"
        folder = Path(SACREBLEU_DIR, dataset.name)
        fix = f"delete {folder} and try again, or copy that folder from a machine that has it"
        raise OptionError(_KEY, f"sacreBLEU could not fetch {dataset.name} ({cause}); {fix}") from None
