from statistics import median

import pytest
import sacrebleu
from causes_lab import analyze, reworded, sentences

from mtdisparity.io.lines import read_lines

MEANING = sentences(100)
REFERENCE = reworded(MEANING, 0.25, seed=99)
HONEST = {f"honest{seed}": reworded(MEANING, 0.12 + seed / 100, seed) for seed in range(1, 6)}
POST_EDITED = reworded(HONEST["honest3"], 0.15, seed=98)


def affinity(outputs, references):
    return analyze(outputs, references, metrics=()).reference_affinity


def flagged(outputs, *references):
    found = affinity(outputs, references)
    assert list(found["system"]) == list(outputs)
    return list(found.loc[found["flagged"], "system"])


def test_affinity_is_a_ratio_of_sacrebleu_scores():
    def bleu(output, reference):
        return sacrebleu.corpus_bleu(output, [reference], tokenize="none").score

    ratios = [
        bleu(output, REFERENCE)
        / median(bleu(output, other) for other in HONEST.values() if other is not output)
        for output in HONEST.values()
    ]
    found = affinity(HONEST, [REFERENCE])
    assert list(found["affinity"]) == pytest.approx([ratio / median(ratios) for ratio in ratios])
    assert not found["flagged"].any()


def test_a_post_edited_reference_and_a_leak_are_flagged():
    assert flagged(HONEST, POST_EDITED) == ["honest3"]
    assert flagged(HONEST | {"leak": REFERENCE[:30] + HONEST["honest1"][30:]}, REFERENCE) == ["leak"]


def test_of_several_references_the_one_at_fault_is_named():
    partial = POST_EDITED[:60] + [""] * 40
    found = affinity(HONEST, [REFERENCE, partial]).set_index("system")
    assert found.loc[found["flagged"], "reference"].to_dict() == {"honest3": 2}


def test_near_duplicates_neither_raise_a_flag_nor_hide_one():
    for name, caught in (("honest1", []), ("honest3", [f"twin{seed}" for seed in range(6)])):
        twins = {f"twin{seed}": reworded(HONEST[name], 0.01, 50 + seed) for seed in range(6)}
        assert flagged(HONEST | twins, REFERENCE) == []
        assert flagged(HONEST | twins, POST_EDITED) == ["honest3", *caught]


@pytest.mark.filterwarnings("error")
def test_systems_unlike_every_other_are_not_flagged():
    odd = {
        "empty": [""] * 100,
        "noise": REFERENCE[:3] + sentences(97, seed=7),
        "unrelated": sentences(100, 8),
    }
    assert flagged(HONEST | odd, REFERENCE) == []
    assert flagged(HONEST | odd, POST_EDITED) == ["honest3"]
    assert flagged(HONEST, ["nothing alike"] * 100) == []


@pytest.mark.parametrize(
    ("outputs", "references"),
    [
        (dict([*HONEST.items()][:3]), [POST_EDITED]),
        (dict.fromkeys("abcde", MEANING), [MEANING]),
        (HONEST, []),
    ],
)
def test_too_little_to_go_by_gives_no_figure(outputs, references):
    assert flagged(outputs, *references) == []
    assert affinity(outputs, references)["affinity"].isna().all()


def test_the_english_ukrainian_reference_is_like_online_w(shared_data):
    folder = shared_data / "wmt24-en-uk/txt"
    outputs = {path.stem: read_lines(path)[1:] for path in sorted(folder.glob("system-outputs/en-uk/*"))}
    reference = read_lines(folder / "references/en-uk.refA.txt")[1:]
    found = affinity(outputs, [reference]).set_index("system")
    assert found.loc[found["flagged"], "affinity"].round(2).to_dict() == {"ONLINE-W": 1.31}
