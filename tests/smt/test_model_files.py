import gzip
import random
import shutil
from pathlib import Path

import numba
import numpy as np
import pytest
from engine_lab import SOURCE_WORDS, edit, nbest, sentences, toy_model
from hypothesis import given
from hypothesis import strategies as st
from text_lab import SAVED_AS, attempt, refusal, run, save

from mtdisparity.smt.formats.ini import read_ini, write_ini
from mtdisparity.smt.formats.printing import NUMBER_BYTES, put_number
from mtdisparity.smt.formats.scanning import parse_number
from mtdisparity.smt.formats.weights import read_weights, to_vector

pytestmark = pytest.mark.slow

LINES = sentences(random.Random(0), SOURCE_WORDS, 10, 8)
STORED = Path(__file__).parent / "stored"


@pytest.fixture
def ini(tmp_path):
    return toy_model(tmp_path).ini


@pytest.fixture
def binary_ini(ini):
    run("binarize", "--ini", ini, "--output", ini.parent / "binary", "--quantize", 8)
    return ini.parent / "binary" / "moses.ini"


def test_weights_may_wrap(tmp_path):
    block = """[weight]
    LexicalReordering0= 1 2 3
    4 5 6 Distortion0= 7
    LM0=
    8 # a comment
    WordPenalty0 = −9 PhrasePenalty0=10
    TranslationModel0= 11 12
    13 1.4e1"""
    expected = [*range(1, 9), -9, *range(10, 15), 1]
    assert to_vector(read_weights(save(tmp_path / "weights", block))) == expected


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_the_way_an_ini_was_saved_changes_nothing(ini, saved_as):
    assert read_ini(save(ini.with_name("other"), SAVED_AS[saved_as](ini.read_text()))) == read_ini(ini)


def test_a_written_ini_moves_with_its_folder(tmp_path):
    ini = toy_model(tmp_path / "모델 1", extra="[stack]\n7\n[beam-threshold]\n0.01").ini
    write_ini(read_ini(ini), tmp_path / "tuned" / "moses.ini")
    expected = nbest(ini, LINES, 3, tmp_path)
    for name in ("모델 1", "tuned"):
        shutil.move(tmp_path / name, tmp_path / "moved" / name)
    assert nbest(tmp_path / "moved" / "tuned" / "moses.ini", LINES, 3, tmp_path) == expected


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "Distortion\n",
            "Distortion\nOpSequenceModel path=x\n",
            "the feature OpSequenceModel is not supported",
        ),
        ("Distortion\n", "Distortion\nKENLM name=LM1 path=lm.arpa\n", "a second KENLM"),
        ("wbe-msd", "hier-mslr", "type=hier-mslr-bidirectional-fe-allff is not supported"),
        ("num-features=4", "num-features=5", "num-features=5 is not supported"),
        ("[feature]", "[xml-input]\nexclusive\n[feature]", "[xml-input] exclusive is not supported"),
        ("path=lm.arpa", "path=gone", "there is no file"),
        ("LM0= ", "LM0= 1 ", "LM0 needs 1 weight(s), but has 2"),
        ("LM0= ", "LM0= nan #", "LM0 has the weight 'nan'"),
        ("LM0= ", "LM1= ", "LM1 is not a feature"),
        ("[distortion-limit]\n6", "[distortion-limit]\nsix", "[distortion-limit] must be a whole number"),
    ],
)
def test_a_bad_ini_is_refused(ini, old, new, cause):
    message = refusal("decode", "--ini", edit(ini, old, new), stdin=LINES)
    assert message.startswith(f"{ini}, line ") and cause in message


@pytest.mark.parametrize("name", ["phrases", "reordering", "lm.arpa"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_truncated_text_model_is_refused(ini, name, pack):
    data = pack(ini.with_name(name).read_bytes())
    for size in (0, 30, len(data) - 3):
        path = save(ini.with_name(name), data[:size])
        assert refusal("decode", "--ini", ini, stdin=LINES).startswith(str(path))


@pytest.mark.parametrize("name", ["phrases.bin", "lm.bin"])
def test_a_truncated_binary_model_is_refused(binary_ini, name):
    data = binary_ini.with_name(name).read_bytes()
    for size in (0, 5, 20, 100, len(data) // 2, len(data) - 1):
        path = save(binary_ini.with_name(name), data[:size])
        assert refusal("decode", "--ini", binary_ini, stdin=LINES).startswith(str(path))


@pytest.mark.parametrize("name", ["phrases.bin", "lm.bin"])
def test_damage_inside_a_binary_model_never_crashes_the_decoder(binary_ini, name):
    data, generator, statuses = binary_ini.with_name(name).read_bytes(), random.Random(0), set()
    for _ in range(150):
        start = generator.randrange(len(data) - 8)
        binary_ini.with_name(name).unlink()
        save(binary_ini.with_name(name), data[:start] + generator.randbytes(8) + data[start + 8 :])
        outcome = attempt(
            "decode", "--ini", binary_ini, "--nbest", 3, "--nbest-file", "/dev/null", stdin=LINES
        )
        assert len(outcome.lines) == len(LINES) if outcome.status == 0 else name in outcome.log
        statuses.add(outcome.status)
    assert statuses == {0, 1}


@pytest.mark.parametrize("module", ["lm.model", "phrases.table"])
def test_a_newer_format_is_refused(ini, monkeypatch, module):
    with monkeypatch.context() as patch:
        patch.setattr(f"mtdisparity.smt.{module}.FORMAT_VERSION", 99)
        run("binarize", "--ini", ini, "--output", ini.parent / "new")
    message = refusal("decode", "--ini", ini.parent / "new" / "moses.ini", stdin=LINES)
    assert ".bin: the file has format version 99" in message and "upgrade" in message


def test_binary_models_of_format_1_still_open(tmp_path):
    """The stored files are never written again: they stand for those that users hold."""
    from_text = nbest(STORED / "text" / "moses.ini", LINES, 5, tmp_path)
    assert nbest(STORED / "format-1" / "moses.ini", LINES, 5, tmp_path) == from_text


def test_binarizing_never_replaces_the_original_ini(ini):
    assert "so it is kept" in attempt("binarize", "--ini", ini, "--output", ini.parent).log


@pytest.mark.parametrize("lines", ["", LINES])
def test_decoding_never_replaces_a_table_that_the_ini_names(tmp_path, lines):
    ini = shutil.copytree(STORED / "format-1", tmp_path / "model") / "moses.ini"
    for table in ini.parent.glob("*.bin"):
        assert "holds an input" in attempt("decode", "--ini", ini, "--output", table, stdin=lines).log


def test_binarizing_replaces_only_its_own_files(ini, tmp_path):
    for _ in range(2):
        run("binarize", "--ini", ini, "--output", tmp_path / "ours")
    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs/lm.bin").write_text("mine")
    assert "did not write this" in attempt("binarize", "--ini", ini, "--output", tmp_path / "theirs").log
    assert [path.read_text() for path in (tmp_path / "theirs").iterdir()] == ["mine"]


@numba.njit
def parse(data):
    return parse_number(data, 0, len(data) - 1)


@numba.njit
def spell(buffer, value):
    return put_number(buffer, 0, value, 6)


@given(st.floats(-1e30, 1e30), st.sampled_from(["{!r}", "{:.6g}", "{:+.3E}", "{:.12f}"]))
def test_numbers_are_read_as_python_reads_them(value, style):
    text = style.format(value)
    found = parse(np.frombuffer(f"{text}\n".encode(), np.uint8))
    assert found == pytest.approx(float(text), rel=1e-12, abs=1e-200)


@pytest.mark.parametrize("text", ["", "-", ".", "1e", "1e+", "1.2.3", "0x1", "1,5", "nan"])
def test_other_text_is_no_number(text):
    assert np.isnan(parse(np.frombuffer(f"{text}\n".encode(), np.uint8)))


@given(st.floats(1e-60, 999_999), st.sampled_from([1, -1]))
def test_numbers_are_written_to_six_digits(size, sign):
    buffer = np.empty(NUMBER_BYTES, np.uint8)
    assert float(buffer[: spell(buffer, sign * size)].tobytes()) == pytest.approx(
        sign * size, rel=6e-6, abs=0
    )
