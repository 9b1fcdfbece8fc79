import shlex

import pytest
from text_lab import refusal, run, save


def printing(tmp_path, rows):
    """A tokenizer that prints these rows, whatever it reads."""
    return f"command:cat {shlex.quote(str(save(tmp_path / 'my answers', rows)))}"


def test_a_pipeline_gets_no_empty_line_and_its_tokens_are_escaped():
    name = "command:sed 's/^$/seen/' | LC_ALL=C sed 's/|/ | /'"
    assert run("tokenize", "--tokenizer", name, stdin=["a|b", "", "c"]).lines == ["a &#124; b", "", "c"]


def test_jumans_rows_become_lines(tmp_path):
    rows = [
        "今日 きょう 今日 名詞 6 時相名詞 10 * 0 * 0",
        "@ 今日 こんにち 今日 名詞 6 時相名詞 10 * 0 * 0",
        "\\  \\  \\  特殊 1 空白 6 * 0 * 0 NIL",
        "は は は 助詞 9 副助詞 2 * 0 * 0 NIL",
        "EOS",
        "@ @ @ 未定義語 15 その他 1 * 0 * 0 NIL",
        "\\ \\ \\ 未定義語 15 その他 1 * 0 * 0 NIL",
        "EOS",
    ]
    outcome = run("tokenize", "--tokenizer", printing(tmp_path, rows), stdin=["今日 は", "", "@\\"])
    assert outcome.lines == ["今日 は", "", "@ \\"]


def test_mecabs_rows_become_lines(tmp_path):
    rows = ["EOS\t名詞,固有名詞", "@\t名詞,サ変接続", "だ\t助動詞,*", "EOS"]
    assert run("tokenize", "--tokenizer", printing(tmp_path, rows), stdin=["EOS@だ"]).lines == ["EOS @ だ"]


def test_a_line_that_says_eos_is_text():
    assert run("tokenize", "--tokenizer", "command:cat", stdin=["a", "EOS"]).lines == ["a", "EOS"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("head -n 1", "printed 1 lines for 2"),
        ("true", "printed 0 lines for 2"),
        ("sed p", "printed 4 lines for 2"),
        ("sed 's/.*//'", "printed no tokens"),
        ("sed 's/.*/EOS/'", "printed no tokens"),
        ("sh -c 'echo no dictionary >&2; exit 3'", "status 3: no dictionary"),
        ("printf '\\377\\n\\377\\n'", "did not print UTF-8"),
        ("cat | no-such-tokenizer -x", "needs the program no-such-tokenizer; install it"),
    ],
)
def test_a_faulty_command_is_refused_by_name(tmp_path, command, cause):
    arguments = ("tokenize", "--tokenizer", f"command:{command}", "--output", tmp_path / "out")
    message = refusal(*arguments, stdin=["東京です", "大阪です"])
    assert command in message and cause in message


@pytest.mark.parametrize(
    ("language", "tokens", "text"),
    [
        ("ja", "0 . 005 % 以上 だ 。", "0.005%以上だ。"),
        ("de", "Ja , gern .", "Ja, gern."),
        ("ko", "할 수", "할 수"),
    ],
)
def test_the_language_decides_how_a_commands_tokens_are_joined(language, tokens, text):
    assert run("detokenize", "--tokenizer", "command:cat", "--language", language, stdin=[tokens]).lines == [
        text
    ]
