import csv
import random
import re

import pytest
from comparison_lab import DOMAINS, SIZE, as_json, compare, output, reference, save_sets
from hypothesis import given, settings
from hypothesis import strategies as st
from text_lab import attempt, load, run, save

import mtdisparity

LINES = reference()
ERROR = "Error: rate limit exceeded, please retry in a minute."
COMET = "{name: COMET, path: 'comet/{system}.txt'}"
SETS = (
    "--sets",
    "one",
    "two",
    "--reference",
    "ref/{set}.txt",
    "--hypothesis",
    "a=a/{set}.txt",
    "b=b/{set}.txt",
)


def failures(*arguments):
    return [(row["check"], row["group"] or row["metric"]) for row in as_json(*arguments)["failures"]]


def with_metrics(*arguments):
    """Unlike `compare`, it does not put BLEU first."""
    return attempt("compare", "--segmenter", "none", *arguments)


def save_comet(folder, base=0.8, new=0.8, covered=SIZE):
    """Stored scores around each system's mean, for the first so many segments."""
    for name, mean in {"base": base, "new": new}.items():
        pick = random.Random(name)
        scores = [f"{mean * pick.uniform(0.85, 1.15):.4f}" for _ in range(covered)]
        save(folder / f"comet/{name}.txt", scores + ["None"] * (SIZE - covered))


@pytest.fixture
def gate(tmp_path, monkeypatch):
    """The arguments that set these lines against a baseline with 3 words in 10 wrong."""
    monkeypatch.chdir(tmp_path)
    for name, lines in {"ref": LINES, "base": output(LINES, 0.3), "domains": DOMAINS}.items():
        save(tmp_path / f"{name}.txt", lines)

    def arguments(lines, *more):
        save(tmp_path / "new.txt", lines)
        return "--reference", "ref.txt", "--hypothesis", "base.txt", "new.txt", *more

    return arguments


def test_a_clear_loss_exits_with_3_unless_it_is_within_the_margin(gate):
    worse = output(LINES, 0.4)
    statuses = [
        compare(*gate(worse, *flag)).status for flag in ([], ["--fail-if-worse"], ["--fail-if-worse", 15])
    ]
    assert statuses == [0, 3, 0]
    (failure,) = as_json(*gate(worse, "--fail-if-worse", 1))["failures"]
    assert (failure["check"], failure["margin"]) == ("average", 1) and failure["high"] < -1


def test_a_pass_says_how_large_a_loss_could_have_gone_unseen(gate):
    equal = gate(output(LINES, 0.3, seed=1), "--fail-if-worse")
    outcome, found = compare(*equal), as_json(*equal)
    assert (outcome.status, found["failures"]) == (0, [])
    assert found["gate"]["text"] == (
        "Gate: passed. new was checked by BLEU with a margin of 0 BLEU and for serious errors. "
        f"A loss of up to {-found['differences'][0]['low']:.2f} BLEU by new overall could have gone unseen."
    )


def test_a_loss_in_one_domain_or_one_set_fails_a_candidate_that_gains_overall(gate, tmp_path):
    mixed = output(LINES, {"news": 0.1, "legal": 0.45})
    found = as_json(*gate(mixed, "--domains", "domains.txt", "--fail-if-worse"))
    assert [(row["check"], row["group"]) for row in found["failures"]] == [("domain", "legal")]
    save_sets(tmp_path, {"a": {"one": 0.3, "two": 0.3}, "b": {"one": 0.1, "two": 0.42}})
    found = as_json(*SETS, "--fail-if-worse")
    assert [(row["check"], row["group"]) for row in found["failures"]] == [("set", "two")]


def test_clearly_more_broken_outputs_fail_a_candidate_whose_score_is_higher(gate):
    emptied = ["" if number % 10 == 0 else line for number, line in enumerate(output(LINES, 0.1))]
    found = as_json(*gate(emptied, "--fail-if-worse"))
    assert found["differences"][0]["gain"] > 0
    assert [(row["check"], row["gain"]) for row in found["failures"]] == [("broken", -12)]


@pytest.mark.parametrize("spoil", [lambda source: "", lambda source: source, lambda source: ERROR])
def test_a_stretch_of_empty_copied_or_repeated_lines_fails_within_one_document(gate, tmp_path, spoil):
    source, sound = [line.replace("w", "s") for line in reference("source")], output(LINES, 0.2)
    save(tmp_path / "source.txt", source)
    save(tmp_path / "documents.txt", [f"news\td{number // 6}" for number in range(SIZE)])
    lines = [*sound[:-3], *map(spoil, source[-3:])]
    outcome = compare(
        *gate(lines, "--source", "source.txt", "--documents", "documents.txt", "--fail-if-worse", 5)
    )
    assert outcome.status == 3
    assert "new has a stretch of 3 broken outputs, on lines 118 to 120." in outcome.output


def test_lines_that_the_baseline_breaks_too_are_no_loss(gate, tmp_path):
    save(tmp_path / "base.txt", [*output(LINES, 0.3)[:-9], *[""] * 9])
    assert failures(*gate([*output(LINES, 0.2)[:-9], *[ERROR] * 9], "--fail-if-worse")) == []


def test_scattered_refusals_fail_a_small_test_set_and_are_named_in_the_verdict(gate, tmp_path):
    save(tmp_path / "ref.txt", LINES[:12])
    save(tmp_path / "base.txt", output(LINES[:12], 0.5))
    found = as_json(
        *gate([line if row % 3 else ERROR for row, line in enumerate(LINES[:12])], "--fail-if-worse")
    )
    assert [(row["check"], row["gain"]) for row in found["failures"]] == [("broken", -4)]
    assert "new breaks 4 segments that the baseline does not" in found["verdict"]


def test_a_candidate_fails_where_no_test_is_possible(gate, tmp_path):
    save(tmp_path / "documents.txt", ["news\ttalk"] * SIZE)
    outcome = compare(*gate(output(LINES, 0.2), "--documents", "documents.txt", "--fail-if-worse"))
    assert (
        outcome.status == 3 and "new can't be checked: no test is possible on one document." in outcome.output
    )


def test_a_loss_far_beyond_the_margin_fails_although_it_is_not_significant(gate, tmp_path):
    save(tmp_path / "documents.txt", [f"news\td{number // 60}" for number in range(SIZE)])
    arguments = gate([*output(LINES, 0.3)[:60], *output(LINES, 0.5)[60:]], "--documents", "documents.txt")
    (failure,) = as_json(*arguments, "--fail-if-worse", 1)["failures"]
    assert failure["p"] > 0.05 and failure["text"].endswith("too far beyond a margin of 1 BLEU to pass.")
    assert failures(*arguments, "--fail-if-worse", -failure["gain"] - 1) == []


def test_a_slight_loss_in_chrf_fails_if_bleu_falls_far(gate, tmp_path):
    save(tmp_path / "documents.txt", [f"news\td{number // 60}" for number in range(SIZE)])
    base = output(LINES, 0.3)
    lines = [*base[:60], *(re.sub(r"^(\S+ \S+ \S+ \S+) ", r"\1s ", line) for line in base[60:])]
    arguments = gate(lines, "--documents", "documents.txt", "--fail-if-worse")
    assert with_metrics(*arguments, "--metrics", "chrf").status == 0
    outcome = with_metrics(*arguments, "--metrics", "chrf", "bleu")
    assert outcome.status == 3 and "new loses overall: BLEU" in outcome.output


def test_a_ruined_domain_fails_although_it_is_one_document(gate, tmp_path):
    save(tmp_path / "documents.txt", [f"news\td{row // 4}" for row in range(108)] + ["legal\tlaw"] * 12)
    lines = [*output(LINES, 0.2)[:108], *output(LINES, 0.8)[108:]]
    assert failures(*gate(lines, "--documents", "documents.txt", "--fail-if-worse")) == [("domain", "legal")]


@pytest.mark.parametrize("mean", [0.8, 80])
def test_a_collapse_fails_whatever_the_first_metric_says(gate, tmp_path, mean):
    save_comet(tmp_path, new=mean)
    outcome = with_metrics(*gate(output(LINES, 0.7), "--metrics", COMET, "bleu", "--fail-if-worse"))
    assert outcome.status == 3 and "new collapses overall: BLEU −" in outcome.output


def test_scores_on_another_scale_than_the_baselines_are_no_ground_for_a_pass(gate, tmp_path):
    save_comet(tmp_path, new=80)
    outcome = with_metrics(*gate(output(LINES, 0.3, seed=1), "--metrics", COMET, "--fail-if-worse"))
    assert outcome.status == 3 and "its COMET scores are on another scale" in outcome.output


def test_a_gain_that_the_verdict_distrusts_does_not_pass(gate):
    # chrF hardly minds a wrong ending, while BLEU counts the whole word as wrong.
    pick = random.Random(0)
    lines = [" ".join(word + "s" * (pick.random() < 0.4) for word in line.split()) for line in LINES]
    outcome = with_metrics(*gate(lines, "--metrics", "chrf", "bleu", "--fail-if-worse"))
    assert outcome.status == 3 and "new can't be checked" in outcome.output
    assert "collapses" not in outcome.output


def test_scores_of_a_part_need_another_metric_for_the_rest(gate, tmp_path):
    save_comet(tmp_path, new=0.85, covered=20)
    alone = with_metrics(*gate(output(LINES, 0.2), "--metrics", COMET, "--fail-if-worse"))
    assert alone.status == 3 and "COMET covers only 20 of the 120 segments" in alone.output
    both = ("--metrics", COMET, "bleu", "--fail-if-worse")
    worse, better = (with_metrics(*gate(output(LINES, wrong), *both)) for wrong in (0.4, 0.2))
    assert worse.status == 3 and "new loses overall: BLEU" in worse.output
    assert better.status == 0 and "by COMET on 20 of 120 segments" in " ".join(better.output.split())


def test_a_metric_that_stands_in_for_the_first_has_no_margin(gate, tmp_path):
    save_comet(tmp_path, new=0.85)
    options = ("--metrics", COMET, "bleu", "--tuned-on", "new=comet", "--fail-if-worse", 0.02)
    for wrong, status in ((0.4, 3), (0.2, 0)):
        outcome = with_metrics(*gate(output(LINES, wrong), *options))
        assert outcome.status == status and "a margin of 0 BLEU" in " ".join(outcome.output.split())


@pytest.mark.parametrize(
    ("mean", "sane", "absurd"), [(0.8, 0.02, 0.5), (4, 0.5, 3), (80, 0.5, 50), (None, 5, 50)]
)
def test_a_margin_is_refused_if_it_is_absurd_for_the_scale(gate, tmp_path, mean, sane, absurd):
    if mean:
        save_comet(tmp_path, mean, mean)
    arguments = gate(output(LINES, 0.3, seed=1), "--metrics", COMET if mean else "chrf", "--fail-if-worse")
    passed, refused = (with_metrics(*arguments, margin) for margin in (sane, absurd))
    assert f"a margin of {sane} {'COMET' if mean else 'chrF'}" in " ".join(passed.output.split())
    assert (passed.status, refused.status, refused.output) == (0, 1, "")
    assert "would let almost any loss pass" in refused.log


def test_a_diverged_run_does_not_hide_the_loss_of_the_others(gate, tmp_path):
    for seed, wrong in enumerate([0.5, 0.5, 0.5, 1]):
        save(tmp_path / f"seed{seed}.txt", output(LINES, wrong, seed))
    for pattern in ("seed[012].txt", "seed*.txt"):
        arguments = ("--reference", "ref.txt", "--hypothesis", "base.txt", f"new={pattern}")
        assert ("average", "bleu") in failures(*arguments, "--fail-if-worse")


@pytest.mark.filterwarnings("ignore::mtdisparity.errors.InputWarning")
@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 1000), st.integers(1, 3), st.integers(1, 3), st.integers(1, SIZE), st.booleans())
def test_a_worse_run_never_turns_a_failure_into_a_pass(seed, their_runs, our_runs, spoilt, is_emptied):
    pick, base = random.Random(seed), output(LINES, 0.3)

    def with_errors(lines, rows):
        return [f"y {line.partition(' ')[2]}" if row in rows else line for row, line in enumerate(lines)]

    # Each run loses about one BLEU, which is significant but not far beyond the margin.
    theirs = [with_errors(base, pick.sample(range(SIZE), 1)) for _ in range(their_runs)]
    ours = [with_errors(base, pick.sample(range(SIZE), pick.randint(45, 55))) for _ in range(our_runs)]
    worst = with_errors(base, range(SIZE))
    worst[:spoilt] = [""] * spoilt if is_emptied else output(LINES, 1)[:spoilt]
    for runs in (ours, [*ours, worst], [worst, *ours]):
        result = mtdisparity.compare({"base": theirs, "new": runs}, LINES, metrics=["bleu"], segmenter="none")
        assert result.failures().query("check == 'average'")["p_adjusted"].item() < 0.05


def save_votes(path, votes):
    save(
        path,
        ["segment,system,baseline,judge,vote", *(f"{row},b,a,j,{vote}" for row, vote in enumerate(votes, 1))],
    )


def test_people_who_judge_it_worse_in_one_set_fail_a_candidate_that_wins_the_other(gate, tmp_path):
    save_sets(tmp_path, {"a": {"one": 0.3, "two": 0.3}, "b": {"one": 0.2, "two": 0.2}})
    save_votes(tmp_path / "votes/one.csv", [1] * 30)
    save_votes(tmp_path / "votes/two.csv", [-1, -1, -1, 1, 0] * 6)
    (failure,) = as_json(*SETS, "--judgments", "votes/{set}.csv", "--fail-if-worse")["failures"]
    # A correction for the other set and the average would hide this loss.
    assert (failure["check"], failure["group"]) == ("people", "two") and failure["p"] > 0.05 / 3


@pytest.mark.parametrize(("votes", "status"), [([1, -1, 0] * 10, 0), ([-1] * 4, 3), ([1], 3)])
def test_votes_alone_pass_only_with_a_test_and_no_large_loss(gate, tmp_path, votes, status):
    save_votes(tmp_path / "votes.csv", votes)
    save(tmp_path / "new.txt", output(LINES, 0.2))
    systems = ("--hypothesis", "a=base.txt", "b=new.txt", "--reference", "ref.txt", "--tuned-on", "b=bleu")
    outcome = compare(*systems, "--judgments", "votes.csv", "--fail-if-worse")
    assert outcome.status == status
    assert ("b was checked by people's votes and for serious errors." in outcome.output) == (not status)


def test_a_loss_under_the_stopping_rule_in_one_set_fails(gate, tmp_path):
    save_sets(tmp_path, {"a": {"one": 0.3, "two": 0.3}, "b": {"one": 0.2, "two": 0.2}})
    for name in ("one", "two"):
        save(tmp_path / f"source/{name}.txt", reference(f"source {name}"))
    arguments = (*SETS, "--source", "source/{set}.txt", "--output", "out", "--fail-if-worse")
    assert failures(*arguments) == []
    results, old = ("--results", "out/sets/one"), load(tmp_path / "a/one.txt")
    run("judge-export", *results, "--votes", 40, "--judges", 1, "--format", "csv", "--output", "sheets")
    sheet = csv.DictReader((tmp_path / "sheets/judge-1.csv").read_text("utf-8-sig").splitlines())
    save(
        tmp_path / "filled.csv",
        ["item,better", *(f"{r['item']},{'A' if r['A'] in old else 'B'}" for r in sheet)],
    )
    run("judge-import", *results, "filled.csv")
    assert failures(*arguments) == [("people", "one")]


def test_a_candidate_whose_score_cannot_be_trusted_does_not_pass(gate):
    (failure,) = as_json(*gate(sorted(output(LINES, 0.3)), "--fail-if-worse"))["failures"]
    assert failure["check"] == "unchecked"


def test_a_rise_in_a_lower_is_better_metric_is_the_loss(gate):
    ter = ("--metrics", "ter", "--fail-if-worse")
    arguments = ("compare", "--segmenter", "none")
    statuses = [attempt(*arguments, *gate(output(LINES, wrong), *ter)).status for wrong in (0.2, 0.4)]
    assert statuses == [0, 3]


def test_the_comment_for_a_pull_request_leads_with_the_gate_and_keeps_names_as_text(gate):
    arguments = gate(output(LINES, 0.4), "--fail-if-worse", "--markdown")
    outcome = compare(*arguments[:4], "<b>|new=new.txt", *arguments[5:])
    assert outcome.status == 3 and outcome.output.startswith("**Gate: failed.**")
    assert "<b>" not in outcome.output and re.search(r"^\| &lt;b>\\\|new +\|", outcome.output, re.M)


@pytest.mark.parametrize("margin", ["-1", "nan", "much"])
def test_a_margin_that_is_no_size_is_bad_usage(gate, margin):
    with pytest.raises(SystemExit, match="2"):
        compare(*gate(LINES, f"--fail-if-worse={margin}"))
