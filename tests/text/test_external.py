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


def test_a_real_jumans_output_spells_its_input(shared_data):
    folder = shared_data / "juman"
    options = ("--tokenizer", f"command:gzip -dc {folder / 'output.gz'}", "--language", "ja")
    lines = run("normalize", "--input", folder / "input.ja").lines
    tokens = run("tokenize", *options, stdin=lines).lines
    assert tokens[:2] == ["Floating IP を 作る 。", "@ と \\ と # の 記号 。"]
    restored = run("detokenize", *options, stdin=tokens).lines
    assert restored[0] == "Floating IPを作る。"
    assert [line.replace(" ", "") for line in restored] == [line.replace(" ", "") for line in lines]


@pytest.mark.parametrize(
    "row",
    [
        "  \\  \\  特殊 1 空白 6 * 0 * 0 NIL",
        "\u3000 \u3000 \u3000 特殊 1 空白 6 * 0 * 0 NIL",
        '\\␣ \\␣ \\␣ 特殊 1 空白 6 * 0 * 0 "代表表記:S/* 元半角"',
        "# S-ID:1",
        "@ @ @ @ 特殊 1 記号 5 * 0 * 0 NIL",
    ],
)
def test_spaces_comments_and_other_readings_are_not_tokens(tmp_path, row):
    rows = ["# # # 特殊 1 記号 5 * 0 * 0 NIL", row, "IP IP IP 未定義語 15 その他 1 * 0 * 0 NIL", "EOS"]
    assert run("tokenize", "--tokenizer", printing(tmp_path, rows), stdin=["# IP"]).lines == ["# IP"]


def test_a_line_that_juman_would_take_for_a_comment_is_tokenized():
    assert run("tokenize", "--tokenizer", "command:grep -v '^#'", stdin=["# a", "b"]).lines == ["# a", "b"]


def test_a_command_that_leaves_lines_whole_gets_a_warning():
    lines = ["ボリュームを削除できません。", "はい"]
    assert "left 1 of 1 lines whole" in run("tokenize", "--tokenizer", "command:cat", stdin=lines).log
    assert "warning" not in run("tokenize", "--tokenizer", "command:sed 's/を/ を /'", stdin=lines).log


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
    assert command.split()[0] in message and cause in message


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
