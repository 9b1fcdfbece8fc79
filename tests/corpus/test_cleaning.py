import pytest
from text_lab import load, refusal, run, save


def clean(folder, lengths, *options):
    arguments = ["clean", *options]
    for index, side in enumerate(("source", "target")):
        lines = [" ".join(side[0] * pair[index]) for pair in lengths]
        arguments += [f"--{side}", save(folder / side, lines), f"--{side}-output", folder / f"{side}.clean"]
    return arguments


def test_limits_are_inclusive_and_each_cause_is_counted(tmp_path):
    lengths = [(40, 40), (41, 40), (40, 41), (1, 9), (1, 10), (10, 1), (0, 3), (3, 0), (0, 0), (2, 3)]
    links = (
        "--alignment",
        save(tmp_path / "links", list(range(10))),
        "--alignment-output",
        tmp_path / "kept",
    )
    log = run(*clean(tmp_path, lengths, "--max-length", 40, *links)).log
    kept = [[len(line.split()) for line in load(tmp_path / f"{side}.clean")] for side in ("source", "target")]
    assert kept == [[40, 1, 2], [40, 9, 3]]
    assert load(tmp_path / "kept") == ["0", "3", "9"]
    assert "2 longer than 40 tokens, 2 with a length ratio above 9, 3 with an empty side" in log


@pytest.mark.parametrize(
    ("lengths", "options", "expected"),
    [
        ([(1, 20)], [], "no pair is left (1 with a length ratio above 9)"),
        ([], [], "the file is empty"),
        ([(1, 1)], ["--max-ratio", "nan"], "at least 1"),
    ],
)
def test_cleaning_that_would_leave_nothing_is_refused(tmp_path, lengths, options, expected):
    assert expected in refusal(*clean(tmp_path, lengths, *options))


def test_a_dev_line_goes_if_the_source_or_any_reference_is_empty(tmp_path):
    texts = [["a", "", "c", "d"], ["A", "B", "C", "D"], ["1", "2", "\u3000", "4"]]
    inputs = [save(tmp_path / str(index), lines) for index, lines in enumerate(texts)]
    outputs = [path.with_suffix(".kept") for path in inputs]
    assert "2 with an empty side" in run("drop-empty", "--input", *inputs, "--output", *outputs).log
    assert [load(path) for path in outputs] == [["a", "d"], ["A", "D"], ["1", "4"]]
