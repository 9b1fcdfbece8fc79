import hashlib

import pytest
from text_lab import load, refusal, run, save

SOURCES = [" ".join([f"말{number}"] * (1 + number % 6)) for number in range(60)]
PAIRS = [(source, f"語{number}") for number, source in enumerate(SOURCES)]


def command(folder, pairs, *options):
    source, target = (save(folder / f"side{side}", [pair[side] for pair in pairs]) for side in (0, 1))
    sizes = ("--test", 5, "--dev", 4, "--devtest", 3)
    return ("split", "--source", source, "--target", target, *sizes, *options, "--output", folder / "sets")


def split(folder, pairs, *options):
    run(*command(folder, pairs, *options))
    return {
        name: list(zip(*(load(folder / f"sets/{name}.{side}") for side in ("source", "target")), strict=True))
        for name in ("test", "dev", "devtest", "train")
    }


def test_held_out_sets_are_the_lowest_hashes_of_the_right_length(tmp_path):
    eligible = [pair for pair in PAIRS if 2 <= len(pair[0].split()) <= 4]
    ranked = sorted(eligible, key=lambda pair: hashlib.sha256(pair[0].encode()).hexdigest())
    assert split(tmp_path, PAIRS, "--min-words", 2, "--max-words", 4) == {
        "test": ranked[:5],
        "dev": ranked[5:9],
        "devtest": ranked[9:12],
        "train": [pair for pair in PAIRS if pair not in ranked[:12]],
    }


def test_the_seed_changes_the_draw_and_the_order_of_the_corpus_does_not(tmp_path):
    first = split(tmp_path, PAIRS, "--seed", 1)["test"]
    assert split(tmp_path, PAIRS[::-1], "--seed", 1)["test"] == first
    assert split(tmp_path, PAIRS, "--seed", 2)["test"] != first


def test_a_held_out_source_is_never_trained_on_and_never_empty(tmp_path):
    sets = split(tmp_path, [*PAIRS, *((source, "別") for source in SOURCES), ("", "空"), ("빈", "")])
    held_out = sets["test"] + sets["dev"] + sets["devtest"]
    assert set(held_out) <= set(PAIRS)
    assert not dict(held_out).keys() & dict(sets["train"]).keys()


@pytest.mark.parametrize(
    ("pairs", "options", "expected"),
    [
        (PAIRS[:11], [], "cannot hold out 12 pairs: only 11"),
        (PAIRS[:12], [], "leaves none for training"),
        (PAIRS, ["--min-words", 5, "--max-words", 4], "less than `min_words`"),
    ],
)
def test_an_impossible_split_is_refused(tmp_path, pairs, options, expected):
    assert expected in refusal(*command(tmp_path, pairs, *options))
