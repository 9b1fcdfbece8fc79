"""Loading a config: what is accepted, and the message for what is not."""

import codecs
import re
from dataclasses import fields
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from mtdisparity.errors import InputError
from mtdisparity.experiment.config import load_experiment
from mtdisparity.experiment.keys import Config
from mtdisparity.experiment.settings import TITLES
from mtdisparity.shipped import shipped_path

BASE = "extends: config/config.yaml\n"
ONE_SYSTEM = "systems: [{name: a, model: authors}]\n"
WEIGHTS = shipped_path("config/weights/replica.ini").read_text()


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(content, name="mine.yaml"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_experiment([Path(name)])


def test_the_default_has_the_slides_settings():
    systems = {system.name: system for system in load_experiment().systems}
    slides = {
        "max_sentence_length": (40, 80),
        "source_tokenizer": ("mecab-ko", "komoran"),
        "target_tokenizer": ("jumandic", "ipadic"),
        "lm_order": (5, 5),
        "distortion_limit": (0, 20),
        "quantize_lm": (False, True),
        "devtest_in_lm": (False, True),
        "binarize_phrase_table": (False, True),
        "mert_runs": (1, 2),
    }
    columns = [systems[name].settings for name in ("baseline", "authors-mert1")]
    assert {name: tuple(getattr(column, name) for column in columns) for name in slides} == slides


def test_a_config_inherits_no_system_or_judgment_and_has_its_own_results():
    experiment = load(BASE + ONE_SYSTEM)
    assert [system.name for system in experiment.systems] == ["a-mert1", "a-mert2"]
    assert experiment.config.judgments == []
    assert (experiment.specifications()[""].baseline, experiment.results) == ("a-mert1", "results/mine")
    assert load(BASE + ONE_SYSTEM, "config.yaml").results == "results/config"


def test_a_config_without_extends_gets_nothing_from_the_default():
    with pytest.raises(InputError, match="`models` has no authors"):
        load("source_language: ko\ntarget_language: ja\n" + ONE_SYSTEM)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.rstrip().encode(),
    ],
    ids=["bom", "crlf", "utf-16", "no final newline"],
)
def test_a_config_reads_the_same_however_it_was_saved(save):
    text = BASE + "title: 특허\n" + ONE_SYSTEM
    assert load(save(text)).config == load(text).config


def test_words_that_yaml_takes_for_booleans_stay_words():
    experiment = load(BASE + "source_language: no\nsystems: [{name: on, model: authors, quantize_lm: no}]\n")
    assert experiment.config.source_language == "no"
    assert experiment.systems[0].name == "on-mert1"
    assert experiment.systems[0].settings.quantize_lm is False


def test_the_command_line_overrides_one_key_and_keeps_its_neighbours():
    overrides = {"models": {"authors": {"lm_order": "3", "quantize_lm": "false"}}}
    settings = load_experiment([], overrides).systems[2].settings
    assert (settings.lm_order, settings.quantize_lm, settings.distortion_limit) == (3, False, 20)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sytems: []", "line 2: sytems: unknown key; did you mean systems?"),
        ("systems: []", "systems: list at least one system"),
        ("systems: [{model: authors}]", "systems[1].name: this key is missing"),
        ("systems: [{name: a, model: organizers}, {name: A, model: organizers}]", "two systems are called A"),
        ("systems: [{name: ../a, model: authors}]", "systems[1].name: expected a name of letters"),
        ("systems: [{name: a, model: author}]", "did you mean authors?"),
        ("systems: [{name: a}]", "either a `model` to train or an `output` file"),
        ("systems: [{name: a, output: gone.txt}]", "systems[1].output: there is no file gone.txt"),
        ("systems: [{name: a, model: authors, lm_order: 2.5}]", "lm_order: expected a whole number"),
        (
            "systems: [{name: a, model: authors, max_length_ratio: .nan}]",
            "max_length_ratio: expected a number",
        ),
        (
            "systems: [{name: a, model: authors, quantization_bits: 9}]",
            "quantization_bits: 9 is past the limit of 8",
        ),
        (
            "systems: [{name: a, model: authors, source_tokenizer: juman}]",
            "source_tokenizer: unknown tokenizer",
        ),
        (ONE_SYSTEM + "baseline: b", "line 3: baseline: there is no system b"),
        (ONE_SYSTEM + ONE_SYSTEM, "line 3: systems: this key is given twice"),
        (ONE_SYSTEM + "format_version: 2", "version 2 is newer"),
        (ONE_SYSTEM + "name: work", "results/work is the workflow's own"),
        (ONE_SYSTEM + "name: report.html", "results/report.html is the workflow's own"),
        (ONE_SYSTEM + "corpus: {train: [a, b], dev: [a, b], test: [a, b]}", "`corpus` has no devtest set"),
        (ONE_SYSTEM + "corpus: {train: a, test: a}", "`format: lines` takes [source file, target file]"),
        (ONE_SYSTEM + "corpus: {files: [a, b]}", "corpus.split: say how many pairs to hold out"),
        (ONE_SYSTEM + "corpus: {train: [a, b], encoding: hangul}", "corpus.encoding: unknown encoding"),
        ("sweep: {from: authors, vary: {lm_ordr: [3]}}", "sweep.vary.lm_ordr: unknown setting"),
        (
            "sweep: {from: authors, vary: {lm_order: [0]}}",
            "sweep.vary.lm_order: it must be greater than or equal to 1, not 0",
        ),
        ("systems: [{name: a, model: authors, lm_order: true}]", "lm_order: expected a number, not true"),
        (ONE_SYSTEM + "context: {}", "context: unknown key"),
        ("sweep: {from: authors}", "sweep: nothing changes"),
        ("systems:\n\t- name: a", "line 3: this is not valid YAML"),
        ("systems: &loop [*loop]", "line 2: systems[1]: this alias refers to itself"),
    ],
)
def test_a_bad_config_is_refused_by_key(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(BASE + text)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        (WEIGHTS.replace(" 0.0174904", ""), "TranslationModel0 needs 4 weight"),
        (WEIGHTS.replace("0.274422", "nan"), "LM0 has the weight 'nan'"),
    ],
    ids=["too few", "nan"],
)
def test_bad_weights_are_refused_when_the_config_loads(weights, message):
    Path("weights.ini").write_text(weights)
    with pytest.raises(InputError, match=rf"systems\[1\]\.weights: .*{message}"):
        load(BASE + "systems: [{name: a, model: authors, weights: weights.ini}]")


def test_a_config_in_another_encoding_or_that_extends_itself_is_refused():
    with pytest.raises(InputError, match="save the config as UTF-8"):
        load((BASE + "title: 특허\n" + ONE_SYSTEM).encode("cp949"))
    with pytest.raises(InputError, match="leads back to this config"):
        load("extends: mine.yaml\n")


TOP_KEYS = [entry.name for entry in fields(Config)]
KEYS = st.sampled_from(sorted({*TOP_KEYS, *TITLES, "model", "from", "train"}))
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.floats() | st.sampled_from(["", "a", "authors", "{"]),
    lambda values: (
        st.lists(values, max_size=2) | st.dictionaries(KEYS | st.integers(0, 1), values, max_size=2)
    ),
    max_leaves=4,
)


@given(key=st.sampled_from(TOP_KEYS), value=VALUES)
def test_any_value_is_either_loaded_or_refused_with_the_file_named(key, value):
    try:
        assert load(yaml.safe_dump(yaml.safe_load(BASE + ONE_SYSTEM) | {key: value})).specifications()
    except InputError as error:
        assert ".yaml" in str(error)
