"""Whether the parts of a config that training reads fit together."""

from collections.abc import Iterable
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.experiment.inputs import InputFiles
from mtdisparity.experiment.keys import Config, Corpus, require_name
from mtdisparity.experiment.systems import TrainedSystem
from mtdisparity.options import Key, OptionError, blaming
from mtdisparity.study import layout
from mtdisparity.text.registry import check_tokenizer

SPLITS = ("train", "dev", "devtest", "test")
# The default experiment's own folders and files in results/.
RESERVED_NAMES = (
    *("work", "judging", "human", "traces", "readme.md", layout.SYSTEMS, layout.SETS, "earlier"),
    *(layout.TEXTS, layout.OUTPUTS, layout.SCORES, layout.TUNING, layout.LOGS, layout.SWEEP),
    *(layout.ANALYSIS, layout.PAPER, layout.FIGURES, layout.TABLES, layout.STUDY_FILE, layout.WORK_INDEX),
    *(layout.RESULTS_TSV, layout.RESULTS_MARKDOWN, layout.REPORT),
    *(layout.OVERLAP, layout.PROVENANCE, layout.STEPS),
)
FORMATS_OF_KEY = {
    "separator": ("delimited",),
    "columns": ("delimited",),
    "quoting": ("delimited",),
    "skip_lines": ("lines", "delimited"),
    "msgid_language": ("gettext",),
    "wheels": ("gettext",),
}


def check_experiment_name(name: str, has_own_folder: bool) -> None:
    with blaming(("name",)):
        if require_name(name).casefold() in RESERVED_NAMES and not has_own_folder:
            raise InputError(f"results/{name} is the workflow's own; set another `name`")


def check_system_names(names: Iterable[tuple[Key, str]]) -> None:
    """They become file names, and some file systems ignore case."""
    seen = set()
    for key, name in names:
        with blaming((*key, "name")):
            if require_name(name).casefold() in seen:
                raise InputError(f"two systems are called {name}; rename one")
        seen.add(name.casefold())


def check_corpus(config: Config, corpus: Corpus) -> None:
    for key in ("source_language", "target_language"):
        if not getattr(config, key):
            raise OptionError((key,), "this key is missing; add it")
    if len(corpus.encoding) > 1 and corpus.format != "lines":
        raise OptionError(("corpus", "encoding"), "one file has one encoding; give only that")
    if any(isinstance(column, int) and column < 1 for column in corpus.columns or ()):
        raise OptionError(("corpus", "columns"), "columns are numbered from 1")
    whole = [name for name in ("files", "wheels") if getattr(corpus, name)]
    given = [name for name in SPLITS if getattr(corpus, name)]
    if given and (whole or corpus.split):
        raise OptionError(("corpus", given[0]), "give either ready splits, or `files` and `split`")
    if whole and not corpus.split:
        raise OptionError(("corpus", "split"), "say how many pairs to hold out: {dev: 500, test: 500}")
    if not whole and not corpus.train:
        raise OptionError(("corpus",), "name its files, in `train`, `dev` and `test` or in `files`")
    for name, formats in FORMATS_OF_KEY.items():
        if getattr(corpus, name) and corpus.format not in formats:
            message = f"this key needs `format: {' or '.join(formats)}`, not {corpus.format}"
            raise OptionError(("corpus", name), message)
    if whole and len(corpus.columns or ()) > 2:
        raise OptionError(("corpus", "columns"), "several references need ready splits; keep two columns")
    for name in whole + given if corpus.format == "lines" else []:
        count = len(getattr(corpus, name))
        if count < 2 or (count > 2 and name not in ("dev", "test")):
            message = "`format: lines` takes [source file, target file]; for other files, set `format`"
            raise OptionError(("corpus", name), message)


def check_trained(config: Config, system: TrainedSystem, inputs: InputFiles) -> None:
    corpus, settings, key_of = config.corpus, system.settings, inputs.document.key_of
    if not corpus:
        raise OptionError(("corpus",), f"{system.name} is trained, so this section is needed")
    if not (config.test.source or corpus.has("test")):
        raise OptionError(("test",), "there is no test set; add this section, or a test set to `corpus`")
    if config.test.references and not config.test.source:
        raise OptionError(("test", "source"), "this key is missing; add it")
    for tokenizer in (settings.source_tokenizer, settings.target_tokenizer):
        with blaming(key_of(tokenizer)):
            check_tokenizer(tokenizer)
    if settings.devtest_in_lm and not corpus.has("devtest"):
        raise OptionError(system.key, "`devtest_in_lm` is set, but `corpus` has no devtest set; add one")
    if system.runs[0].seeds and not corpus.has("dev"):
        raise OptionError(system.key, "tuning needs a dev set; add one to `corpus`, or give `weights`")
    # A file that is still to be downloaded is checked by the step that reads it.
    if settings.weights and (weights := Path(inputs.path(settings.weights))).exists():
        from mtdisparity.smt.formats.weights import read_weights

        with blaming(key_of(settings.weights)):
            read_weights(weights)
