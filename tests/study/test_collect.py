"""Each format of judgments, checked against a study and merged."""

import pytest
from evaluation_lab import HEADER, Lab, texts

from mtdisparity.errors import InputError
from mtdisparity.judgments.votes import text_hash
from mtdisparity.study.collect import load_judgments

RANKINGS = (
    "srclang,trglang,srcIndex,judgeId,system1Id,system2Id,system3Id,system1rank,system2rank,system3rank"
)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return Lab(tmp_path_factory.mktemp("collect"))


def gather(lab, *lines, exclude=(), **entry):
    return load_judgments(lab.study, {"path": lab.file("in.csv", *lines), **entry}, "last", exclude)


def brief(judgments):
    return sorted((vote.segment, vote.system, vote.baseline, vote.vote) for vote in judgments.votes)


def means(judgments):
    return judgments.system_ratings().set_index("system")["score"].to_dict()


def rating(system, segment, score, judge="acc1", item="TGT", target="eng", document="d", end=9):
    return f'{judge},{system},{segment},{item},kor,{target},{score},{document},False,"[{{""a"": 1}}]",1,{end}'


def hashed(segment, system="gamed"):
    source, _, outputs = texts()
    return text_hash(source[segment - 1], outputs[system][segment - 1], outputs["base"][segment - 1])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("31,gamed,base,j,1", "line 3: segment 31 is out of range; number the test set's lines from 1 to 30"),
        ("2,gamd,base,j,1", "line 3: the system 'gamd' is not in this experiment"),
        ("2,gamed,bas,j,1", "line 3: the system 'bas' is not in this experiment"),
    ],
)
def test_a_vote_on_nothing_in_the_study_is_refused_with_its_row(lab, row, message):
    with pytest.raises(InputError, match=message):
        gather(lab, HEADER, "1,gamed,base,j,1", row)


def test_votes_face_the_baseline_and_lose_their_judges_ids(lab):
    found = gather(lab, HEADER, "1,base,gamed,A3SECRET,1", "2,gamed,base,A3SECRET,1", "2,gamed,base,other,0")
    assert brief(found) == [(1, "gamed", "base", -1), (2, "gamed", "base", 0), (2, "gamed", "base", 1)]
    assert [vote.judge for vote in found.votes] == ["anonymous-1", "anonymous-1", "anonymous-2"]


def test_votes_on_changed_text_are_left_out_and_counted(lab):
    rows = [
        f"1,gamed,base,j,1,{hashed(1)}",
        f"2,gamed,base,j,1,{hashed(2, 'poor')}",
        f"99,gamed,base,j,1,{hashed(1)}",
    ]
    found = gather(lab, f"{HEADER},text_hash", *rows)
    assert brief(found) == [(1, "gamed", "base", 1)]
    assert found.counts["human"]["stale"] == 2


def test_ties_of_identical_outputs_do_not_outlive_every_real_vote(lab):
    tie = f"1,twin,base,identical-outputs,0,{hashed(1, 'twin')}"
    assert len(gather(lab, f"{HEADER},text_hash", tie).votes) == 1
    assert gather(lab, f"{HEADER},text_hash", tie, f"2,twin,base,j,1,{hashed(2)}").votes == []


def test_repeats_and_excluded_judges_are_counted(lab, caplog):
    rows = ["1,gamed,base,a,1", "1,gamed,base,a,-1", "1,gamed,base,b,1", "2,gamed,base,b,1"]
    found = gather(lab, HEADER, *rows, exclude=["nobody", "b"])
    assert brief(found) == [(1, "gamed", "base", -1)]
    assert (found.counts["human"]["repeated"], found.excluded) == (1, [0, 2])
    assert "'nobody', who has no votes" in caplog.text


def test_a_wide_sheet_has_a_column_a_judge(lab):
    lines = ["Segment;Source;Ann;Bo;Total", "1;text;1;;1", "2;text;−1;0;-1"]
    expected = [(1, "gamed", "base", 1), (2, "gamed", "base", -1), (2, "gamed", "base", 0)]
    assert brief(gather(lab, *lines, format="wide", system="gamed")) == expected
    assert brief(gather(lab, *lines, format="wide", system="gamed", judges=["ann"])) == expected[:2]
    with pytest.raises(InputError, match="no `system` column"):
        gather(lab, *lines, format="wide")
    with pytest.raises(InputError, match=r"line 2: 'yes' in the column 'Ann'"):
        gather(lab, "segment,Ann", "1,yes", format="wide", system="gamed")


def test_a_ranking_is_a_vote_for_each_two_ranked_outputs(lab):
    rows = ["Korean,English,1,j,base,gamed,poor,2,1,2", "Korean,English,2,j,poor,gamed,base,3,-1,1"]
    lines = [RANKINGS, *rows, "Czech,English,1,j,x,y,z,1,2,3"]
    assert brief(gather(lab, *lines, format="wmt-ranking", languages=["Korean", "English"])) == [
        *((1, "gamed", "base", 1), (1, "poor", "base", 0), (1, "poor", "gamed", -1), (2, "poor", "base", -1))
    ]
    with pytest.raises(InputError, match=r"set `languages` to one of .*\[Czech, English\]"):
        gather(lab, *lines, format="wmt-ranking")
    with pytest.raises(InputError, match="line 2: the rank '7' is not 1 to 3"):
        gather(lab, RANKINGS, "Korean,English,1,j,base,gamed,poor,2,7,2", format="wmt-ranking")
    with pytest.raises(InputError, match="line 2: system2Id is empty but has a rank"):
        gather(lab, RANKINGS, "Korean,English,1,j,base,,poor,2,1,2", format="wmt-ranking")


def test_a_language_counts_however_it_is_typed_and_the_others_are_counted(lab, caplog):
    caplog.set_level("INFO")
    spellings = ["Korean", "KOREAN.", "Ｋｏｒｅａｎ", "Koraen"]
    rows = [f"{name},English,{n},j,base,gamed,,2,1," for n, name in enumerate(spellings, 1)]
    found = gather(lab, RANKINGS, *rows, format="wmt-ranking", languages=["Korean", "English"])
    assert [vote.segment for vote in found.votes] == [1, 2, 3]
    assert "1 row(s) in other languages are left out: [Koraen, English]" in caplog.text


def test_appraise_scores_are_cleaned_averaged_and_compared(lab):
    lines = [
        *(rating("base", 0, 80), rating("base", 0, 10, end=5), rating("base", 0, 90, judge="acc2")),
        *(rating("gamed", 0, 82), rating("ref", 0, 99)),
        *(rating("gamed", 0, 0, item="BAD", end=20), rating("gamed", 0, 0, document="d#dup", end=20)),
        *(rating("gamed", 0, 0, target="deu", end=20), rating("tutorial1", 0, 0)),
    ]
    entry = {"format": "appraise", "languages": ["kor", "eng"], "segment_offset": 1, "extra_systems": ["ref"]}
    found = gather(lab, *lines, **entry)
    assert means(found) == {"base": 85, "gamed": 82, "ref": 99}
    assert brief(found) == [(1, "gamed", "base", -1)]
    assert found.counts["human"]["rescored"] == 1
    assert brief(gather(lab, *lines, **entry, tie_band=3)) == [(1, "gamed", "base", 0)]


def test_appraise_scores_that_are_a_line_off_are_caught_by_their_documents(lab):
    documents = lab.file("documents.tsv", *(f"news\tdoc{number}" for number in range(1, 31)))
    with pytest.raises(InputError, match="line 1: segment 1 is in the document 'doc1', not 'doc2'"):
        gather(lab, rating("base", 1, 50, document="doc2"), format="appraise", documents=documents)
    with pytest.raises(InputError, match="line 1: the score '101' is not 0 to 100"):
        gather(lab, rating("base", 1, 101), format="appraise")


@pytest.mark.parametrize(
    ("first", "message"),
    [
        (rating("base", 1, "n/a"), "line 3: the score 'n/a'"),
        (rating("base", 1, 5, item="TG"), "line 3: the item type"),
    ],
)
def test_a_damaged_first_score_is_not_taken_for_a_header(lab, first, message):
    header = ["Wave 2", "user,system,item,type,src,trg,score,doc,whole,spans,start,end"]
    assert len(gather(lab, *header, rating("gamed", 1, 50), format="appraise").ratings) == 1
    with pytest.raises(InputError, match=message):
        gather(lab, *header, first, rating("gamed", 1, 50), format="appraise")


def test_an_export_that_came_out_empty_does_not_pass_in_silence(lab, caplog):
    with pytest.raises(InputError, match="the file is empty"):
        gather(lab, format="appraise")
    assert gather(lab, HEADER).votes == []
    assert "in.csv holds no votes" in caplog.text
