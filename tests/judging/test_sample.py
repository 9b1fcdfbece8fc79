import json
from collections import Counter
from pathlib import Path

import pytest
from judging_lab import texts

from mtdisparity.cli import main
from mtdisparity.errors import InputError
from mtdisparity.judging.checks import damage
from mtdisparity.judging.dealing import deal
from mtdisparity.judging.sample import Design, read_sample

DRAW = ["judge-sample", "--study", "results/study.json", "--output", "sample.json"]


def queues(sample):
    return deal(sample).queues


def numbers(sample):
    return [segment.number for segment in sample.segments]


def test_the_default_is_400_segments_for_5_judges_on_shuffled_sides(lab):
    lab.write(*texts(1000))
    sample = lab.draw()
    assert len(set(numbers(sample))) == 400
    assert 440 < sum(numbers(sample)) / 400 < 560
    tasks = queues(sample)
    differing = {number for number in numbers(sample) if number % 4}
    assert len(tasks) == 5
    for queue in tasks.values():
        assert sorted(task.question.segment for task in queue) == sorted(differing)
        assert 0.4 < sum("fair" in task.sides[0] for task in queue) / len(queue) < 0.6
    assert len({tuple(task.question.segment for task in queue) for queue in tasks.values()}) == 5


def test_the_seed_alone_decides_and_a_larger_sample_extends_a_smaller(lab):
    small = numbers(lab.draw("--segments", 8))
    content = Path("results/judging/sample.json").read_bytes()
    assert numbers(lab.draw("--segments", 12))[:8] == small
    assert numbers(lab.draw("--segments", 8, "--seed", 2)) != small
    lab.draw("--segments", 8)
    assert Path("results/judging/sample.json").read_bytes() == content


def test_empty_source_lines_are_not_sampled(lab):
    lab.write(["one", "", "three"], {"old": ["a", "", "c"], "new": ["x", "y", ""]})
    assert sorted(numbers(lab.draw())) == [1, 3]


def test_chosen_systems_restrict_the_sample_and_equal_outputs_share_an_item(lab, capsys):
    source, outputs = texts()
    lab.write(source, outputs | {"twin": outputs["newcomer"], "other": source})
    assert len(queues(lab.draw())["judge-1"]) == 15 + 20
    assert len(queues(lab.draw("--systems", "newcomer", "twin"))["judge-1"]) == 15
    assert main([*DRAW, "--systems", "nobody"]) == 1
    assert "cannot judge 'nobody': the systems are incumbent, newcomer" in capsys.readouterr().err


def test_work_is_shared_evenly(lab):
    tasks = queues(lab.draw("--judges", 9, "--votes-per-item", 3))
    assert {len(queue) for queue in tasks.values()} == {5}
    assert set(Counter(task.question for queue in tasks.values() for task in queue).values()) == {3}
    with pytest.raises(InputError, match="raise `judges`"):
        Design(judges=2, votes_per_item=3)


def test_a_repeat_comes_later_with_its_sides_swapped(lab):
    for queue in queues(lab.draw("--damaged-checks", 3, "--repeated-checks", 4)).values():
        assert Counter(task.question.kind for task in queue) == {
            "comparison": 15,
            "damaged": 3,
            "repeated": 4,
        }
        assert len({task.id for task in queue}) == 22
        for position, task in enumerate(queue):
            if task.question.kind == "repeated":
                assert task.sides[::-1] in [earlier.sides for earlier in queue[: position - 5]]


def test_damage():
    assert damage("one two three four five six seven eight nine.") == "seven eight nine one two three."
    assert damage("あいうえおかきくけ。") == "きくけあいう。"
    assert damage("too short") == "too short"


def test_a_sample_is_found_or_the_choices_are_named(lab):
    with pytest.raises(InputError, match="run the workflow first"):
        read_sample()
    lab.run("judge-sample", "--study", "results/study.json", "--output", "results/mine/judging/sample.json")
    assert read_sample().database == Path("judging/lab.sqlite")
    with pytest.raises(InputError, match="--sample results/mine/judging/sample"):
        lab.draw()


@pytest.mark.parametrize(
    ("content", "message"),
    [(json.dumps({"format_version": 5}), "newer"), ('{"format_version": 1', "damaged"), ("[]", "damaged")],
)
def test_a_newer_or_broken_file_is_refused(tmp_path, content, message):
    (path := tmp_path / "file.json").write_text(content)
    with pytest.raises(InputError, match=message):
        read_sample(path)


def test_a_sample_with_nothing_to_ask_is_not_served(lab):
    lab.write(["one"], {"old": ["a"], "new": ["a"]})
    with pytest.raises(InputError, match="nothing to judge"):
        lab.draw().with_items()


@pytest.mark.parametrize("database", ["judging/../results/votes.sqlite", ".snakemake/votes.sqlite"])
def test_the_database_may_not_live_among_generated_files(lab, database, capsys):
    lab.draw()
    with pytest.raises(InputError, match="would delete the votes"):
        read_sample(database=Path(database))
    assert main([*DRAW, "--database", database]) == 1
    assert "would delete the votes" in capsys.readouterr().err
