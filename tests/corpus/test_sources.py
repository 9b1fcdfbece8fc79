import pytest
from text_lab import JAPANESE, KOREAN, SAVED_AS, as_text, load, refusal, run, save


def command(folder, source, target, *options):
    inputs = [save(folder / "in.ko", source), save(folder / "in.ja", target)]
    return (
        "corpus",
        "--format",
        "lines",
        "--input",
        *inputs,
        *options,
        "--output",
        folder / "1",
        folder / "2",
    )


@pytest.mark.parametrize("form", SAVED_AS)
def test_each_side_may_be_saved_in_its_own_way(tmp_path, form):
    run(*command(tmp_path, SAVED_AS[form](as_text(["", *KOREAN])), ["", *JAPANESE]))
    assert (load(tmp_path / "1"), load(tmp_path / "2")) == (["", *KOREAN], ["", *JAPANESE])


def test_files_of_different_length_are_refused_with_both_counts(tmp_path):
    message = refusal(*command(tmp_path, KOREAN * 1000, JAPANESE * 500))
    assert f"{tmp_path / 'in.ko'} has 3000, {tmp_path / 'in.ja'} has 1500" in message


def test_swapped_sides_get_a_warning_for_each_file(tmp_path):
    languages = ("--source-language", "ko", "--target-language", "ja")
    assert "warning" not in run(*command(tmp_path, KOREAN, JAPANESE, *languages)).log
    log = run(*command(tmp_path, JAPANESE, KOREAN, *languages)).log
    assert f"warning: {tmp_path / 'in.ko'}: " in log and f"warning: {tmp_path / 'in.ja'}: " in log


def test_unique_keeps_the_first_pair_of_each_source(tmp_path):
    outcome = run(*command(tmp_path, ["a b", "c", "a  b"], ["1", "2", "3"], "--unique"))
    assert load(tmp_path / "2") == ["1", "2"]
    assert "1 pairs with a repeated source" in outcome.log


def test_each_side_may_have_its_own_legacy_encoding(tmp_path):
    sides = as_text(KOREAN).encode("cp949"), as_text(JAPANESE).encode("shift_jis")
    assert "or two" in refusal(*command(tmp_path, *sides, "--encoding", "cp949", "cp932", "cp932"))
    assert "only `lines`" in refusal(
        *command(tmp_path, *sides, "--encoding", "cp949", "cp932", "--format", "tmx")
    )
    run(*command(tmp_path, *sides, "--encoding", "cp949", "shift_jis"))
    assert (load(tmp_path / "1"), load(tmp_path / "2")) == (KOREAN, JAPANESE)
