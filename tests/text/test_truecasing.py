import pytest
from text_lab import refusal, run, save

TRAINING = ["The man saw the Bill .", "So Bill paid the bill . The End", "He sold an iPhone über the net ."]


@pytest.fixture
def model(tmp_path):
    run("train-truecaser", "--input", save(tmp_path / "text", TRAINING), "--model", tmp_path / "model")
    return tmp_path / "model"


@pytest.mark.parametrize(
    ("line", "truecased"),
    [
        ("The Bill : The End", "the Bill : The End"),
        ("&quot; The man", "&quot; the man"),
        ("Über all", "über all"),
        ("Bill paid", "Bill paid"),
        ("Unseen word", "Unseen word"),
        ("THE END", "THE END"),
        ("iPhone sold", "iPhone sold"),
        ("", ""),
    ],
)
def test_only_a_usually_lowercase_first_word_changes_and_recasing_restores_it(model, line, truecased):
    assert run("truecase", "--model", model, stdin=[line]).lines == [truecased]
    restored = run("detokenize", "--tokenizer", "none", "--recase", stdin=[truecased]).lines
    assert restored == [line.replace("&quot;", '"')]


@pytest.mark.parametrize(
    ("first_line", "cause"), [("the (5/7)", "not a truecasing model"), ("mtdisparity-truecaser 2", "newer")]
)
def test_a_foreign_or_newer_model_is_refused(tmp_path, first_line, cause):
    path = save(tmp_path / "model", [first_line])
    message = refusal("truecase", "--model", path, stdin=["The end"])
    assert str(path) in message and cause in message


@pytest.mark.parametrize(
    ("language", "small", "capital"),
    [("tr", "iki", "İki"), ("az", "ılıq", "Ilıq"), ("nl", "ijs", "IJs"), ("en", "is", "Is")],
)
def test_capitals_follow_the_language(tmp_path, language, small, capital):
    options = ("--model", tmp_path / "model", "--language", language)
    run("train-truecaser", "--input", save(tmp_path / "text", [f"x {small}"]), *options)
    assert run("truecase", *options, stdin=[f"{capital} x"]).lines == [f"{small} x"]
    assert run("detokenize", "--language", language, "--recase", stdin=[f"{small} x"]).lines == [
        f"{capital} x"
    ]
