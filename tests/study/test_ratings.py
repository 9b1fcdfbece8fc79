"""Tables of scores, Appraise's exports and WMT's pair rows, with values worked out by hand."""

import json
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.errors import InputError
from mtdisparity.io.documents import Documents
from mtdisparity.io.lines import normalize
from mtdisparity.judgments.aggregate import HumanSettings, score_votes
from mtdisparity.judgments.ratings import Span
from mtdisparity.judgments.storage import write_judgments
from mtdisparity.metrics.base import Texts
from mtdisparity.study.collect import load_judgments
from mtdisparity.study.model import Study, System

SOURCE = ["The wind is strong.", "The roof is gone.", "Prices are rising.", "Wages are not."]
OUTPUTS = {"old": ["Der Wind ist heftig.", "b", "c", "d"], "new": ["Wind stark ist.", "f", "g", "h"]}
STUDY = Study(Texts(OUTPUTS, [SOURCE], SOURCE), {name: System(name) for name in OUTPUTS}, "old")
WITH_DOCUMENTS = replace(STUDY, documents=Documents(["a", "a", "a", "b"], ["storm", "storm", "pay", "pay"]))
HEADER = "segment,system,judge,score"
VOTES = "segment,system,baseline,judge,vote"
SCORES = ["1,old,ann,60", "1,old,bo,80", "1,new,ann,90", "2,old,bo,50", "2,new,bo,50", "3,new,ann,"]


@pytest.fixture
def load(tmp_path):
    def load(*lines, study=STUDY, repeats="last", exclude=(), **entry):
        (tmp_path / "in.csv").write_text("\n".join(lines), encoding="utf-8")
        return load_judgments(study, {"path": tmp_path / "in.csv", **entry}, repeats, exclude)

    return load


def votes(judgments):
    return [(vote.segment, vote.vote) for vote in judgments.votes]


def means(judgments):
    return judgments.system_ratings().set_index("system")["score"].to_dict()


def test_judges_are_averaged_and_two_outputs_make_a_vote(load):
    found = load(HEADER, *SCORES)
    assert (means(found), votes(found)) == ({"old": 60, "new": 70}, [(1, 1), (2, 0)])
    assert {rating.judge for rating in found.ratings} == {"anonymous-1", "anonymous-2"}
    assert votes(load(HEADER, *SCORES, lower_is_better=True)) == [(1, -1), (2, 0)]
    assert votes(load(HEADER, *SCORES, tie_band=20)) == [(1, 0), (2, 0)]
    assert means(load(HEADER, *SCORES, exclude=["bo"])) == {"old": 60, "new": 90}


@pytest.mark.parametrize("kind", ["frame", "xlsx", "jsonl", "parquet"])
def test_any_table_with_its_own_headings_and_numbering(tmp_path, kind):
    frame = pd.DataFrame({"Line": [0, 0, 1], "Engine": ["v1", "new", "new"], "DA": [70.5, 20, None]})
    path = tmp_path / f"scores.{kind}"
    if kind == "xlsx":
        frame.to_excel(path, index=False)
    elif kind == "jsonl":
        frame.to_json(path, orient="records", lines=True)
    elif kind == "parquet":
        frame.to_parquet(path)
    entry = {"columns": {"segment": "line", "system": "engine", "score": "da"}, "aliases": {"v1": "old"}}
    found = load_judgments(STUDY, {"path": frame if kind == "frame" else path, "segment_offset": 1, **entry})
    assert (means(found), votes(found)) == ({"old": 70.5, "new": 20}, [(1, -1)])


def test_standardizing_takes_out_a_judges_harshness(load):
    rows = ["1,old,kind,80", "2,old,kind,90", "3,old,kind,100", "1,new,harsh,30", "2,new,harsh,20"]
    found = load(HEADER, *rows, "3,new,harsh,10", "4,new,once,70", protocol="DA", standardize=True)
    assert [rating.score for rating in found.ratings] == [-1, 0, 1, 1, 0, -1, 0]
    assert (votes(found), found.ratings[0].protocol) == ([(1, 1), (2, 0), (3, -1)], "da-z")


@pytest.mark.parametrize("sign", ["", "-"])
def test_mqm_penalties_are_positive_and_the_lower_wins(load, sign):
    found = load("segment,system,score", f"1,old,{sign}5", f"1,new,{sign}1", protocol="mqm")
    assert (means(found), votes(found)) == ({"old": 5, "new": 1}, [(1, 1)])


def test_protocols_are_never_averaged_and_files_of_one_protocol_are():
    def entry(protocol, old, new):
        frame = pd.DataFrame({"segment": 1, "system": ["old", "new"], "score": [old, new]})
        return {"path": frame, "protocol": protocol}

    found = load_judgments(STUDY, [entry("mqm", 5, 1), entry("da", 10, 30), entry("da", 50, 20)])
    judged = Analysis(replace(STUDY, judgments=found)).judged_systems
    assert judged.loc[judged["system"] == "new", ["measure", "score", "direction"]].to_numpy().tolist() == [
        *(["mean_rating", 1, -1], ["mean_rating_da", 25, 1], ["preference", 0, 1])
    ]
    assert "several protocols (mqm, da)" in found.warnings[0]
    with pytest.raises(InputError, match="opposite direction"):
        load_judgments(STUDY, [entry("da", 1, 2), entry("da", 1, 2) | {"lower_is_better": True}])


@pytest.mark.parametrize(("rule", "score"), [("last", 30), ("first", 10), ("keep", 20)])
def test_a_judges_second_score_follows_the_rule_for_repeats(load, rule, score):
    assert means(load(HEADER, "1,old,ann,10", "1,old,ann,30", repeats=rule)) == {"old": score}
    assert means(load(HEADER, "1,old,,10", "1,old,,30", repeats=rule)) == {"old": 20}


def test_a_systems_rating_is_the_mean_of_its_domains(load):
    rows = ["1,old,j,10", "2,old,j,10", "3,old,j,10", "4,old,j,50"]
    assert (means(load(HEADER, *rows)), means(load(HEADER, *rows, study=WITH_DOCUMENTS))) == (
        *({"old": 20}, {"old": 30}),
    )


@pytest.mark.parametrize(
    ("lines", "entry", "message"),
    [
        ([HEADER, "1,old,j,good"], {}, "line 2: the score 'good' is not a number"),
        ([HEADER, "5,old,j,1"], {}, "line 2: segment 5 is out of range"),
        ([HEADER, "1,older,j,1"], {}, "line 2: the system 'older' is not in this experiment.*`aliases`"),
        ([HEADER, "1,older,j,1"], {"extra_systems": ["*"]}, r"none of the judged systems \(older\)"),
        ([HEADER, "1,old,j,1", "1,old,j,2"], {"repeats": "refuse"}, "line 3: judge 'j' scored segment 1"),
        ([HEADER, "1,old,,1"], {"standardize": True}, "line 2: `standardize` needs each score's judge"),
        ([HEADER, "1,old,j,1", "1,new,j,-1"], {"protocol": "mqm"}, "both signs"),
        (
            ["segment,system,points", "1,old,1"],
            {},
            "no column `vote` or `score` among segment, system, points",
        ),
        (["line,system,score", "1,old,1"], {}, r"set `columns: \{segment: HEADING\}`"),
        (["segment,system,source,score", f"2,old,{SOURCE[0]},1"], {}, "1 too high; add -1"),
        (["segment,system,source,score", f"1,old,{SOURCE[3]},1"], {}, "3 too low; add 3"),
        (
            ["segment,system,source,score", *(f"{n},old,{SOURCE[-n]},1" for n in (1, 2, 3, 4))],
            {},
            "line 2: the source text of segment 1 is line 4",
        ),
        ([HEADER], {"languages": ["en", "de"]}, "`languages` does not apply to the format ratings"),
        ([VOTES], {"tie_band": 5}, "`tie_band` does not apply to the format votes"),
        ([VOTES, "1,v1,old,j,1"], {"aliases": {"v1": "old"}}, "line 2: 'old' is compared with itself"),
    ],
)
def test_what_cannot_be_read_as_meant_is_refused(load, lines, entry, message):
    with pytest.raises(InputError, match=message):
        load(*lines, **entry)


def test_a_hash_needs_the_source_and_losing_every_vote_is_a_warning(load):
    lines = [f"{VOTES},text_hash", "1,new,old,j,1,h123"]
    assert "No vote on new against old counts" in load(*lines).warnings[0]
    with pytest.raises(InputError, match=r"line 2: .* give the source"):
        load(*lines, study=replace(STUDY, texts=Texts(OUTPUTS, [SOURCE])))


def test_white_space_never_tells_names_apart_and_letter_case_gets_a_warning(load):
    found = load(VOTES, "1,new,old,judge one,1", "1,new,old,judge\xa0 one,-1")
    assert (votes(found), found.warnings) == ([(1, -1)], [])
    found = load(VOTES, "1,NEW,old,Ann,1", "1,new,old,ann,-1")
    assert votes(found) == [(1, 1), (1, -1)]
    assert ["letter case" in warning and "Ann" not in warning for warning in found.warnings] == [True, True]


def test_appraise_numbers_that_restart_in_each_document_go_through_the_documents(load):
    scores = {"storm": (90, 20), "pay": (40, 60)}
    rows = [
        f"j,{system},{number},TGT,eng,deu,{score},{document},False,100.0,105.0"
        for document, pair in scores.items()
        for number in (0, 1)
        for system, score in zip(OUTPUTS, pair, strict=True)
    ]
    found = load(*rows, format="appraise", segment_offset=1, study=WITH_DOCUMENTS)
    assert votes(found) == [(1, -1), (2, -1), (3, 1), (4, 1)]
    assert score_votes(found.votes, HumanSettings())["human"].tolist() == [0]
    with pytest.raises(InputError, match=r"line 5: segment 1 occurs in two documents.*`test\.documents`"):
        load(*rows, format="appraise", segment_offset=1)
    with pytest.raises(InputError, match="'storm' has only 2 segment"):
        load(*rows, format="appraise", segment_offset=2, study=WITH_DOCUMENTS)


@pytest.mark.parametrize("middle", ["", "storm,False,", "storm,False,[],"])
@pytest.mark.parametrize("batch", ["", ",1,{}"])
def test_appraises_latest_score_counts_whatever_columns_follow(load, middle, batch):
    timed = [("old", 90, 2010), ("new", 50, 1010), ("old", 10, 1030)]
    rows = [
        f"j,{s},1,TGT,eng,deu,{x},{middle}1,{end}{batch.format(n)}" for n, (s, x, end) in enumerate(timed)
    ]
    found = load(*rows, "j,old,0,TGT,eng,deu,0,canary,False,1,9", format="appraise")
    assert (means(found), votes(found)) == ({"old": 90, "new": 50}, [(1, -1)])


def test_spans_are_slices_and_survive_being_written(load, tmp_path):
    marks = [{"start_i": 5, "end_i": 9, "severity": "minor"}, {"start_i": "missing", "severity": "major"}]
    cell = json.dumps(marks).replace('"', '""')
    found = load(f'j,new,1,TGT,eng,deu,33.3333333333333,storm,False,"{cell}",1,2', format="appraise")
    placed, missing = found.spans().itertuples()
    assert (OUTPUTS["new"][0][placed.start : placed.end], placed.protocol) == ("stark", "esa")
    assert (pd.isna(missing.start), missing.severity) == (True, "major")
    found.given_totals["human", "esa", "new"] = 12.5
    files = [tmp_path / name for name in ("votes.csv", "ratings.tsv", "counts.json")]
    write_judgments(found, *files)
    (written,) = pd.read_table(files[1]).itertuples()
    assert (written.system_score, len(json.loads(written.ratings)[0]["spans"])) == (12.5, 2)


@given(parts=st.tuples(*[st.text("ab \t\xa0가\u1100", max_size=5)] * 3))
def test_a_span_marks_the_same_words_after_normalizing(parts):
    before, marked, _ = parts
    span = Span(start=len(before), end=len(before + marked)).after_normalizing("".join(parts))
    assert normalize("".join(parts))[span.start : span.end] == normalize(marked)


def test_wmt16s_rows_hold_two_outputs_ranked_among_five(load):
    header = "srclang,trglang,srcIndex,judgeID,system1Id,system1rank,system2Id,system2rank,rankingID"
    found = load(header, "eng,deu,1,j,old,2,new,1,1", "eng,deu,2,j,old,5,new,3,2", format="wmt-ranking")
    assert votes(found) == [(1, 1), (2, 1)]
    rows = ["eng,deu,1,j,old+x,2,new,1,1", "eng,deu,2,j,old+new,2,x,1,2", "eng,deu,2,j,old+new,2,y,4,2"]
    found = load(header, *rows, format="wmt-ranking", extra_systems=["*"], repeats="keep")
    assert votes(found) == [(1, 1), (2, 0)]


def test_googles_file_of_average_mqm_scores(load):
    found = load("system mqm_avg_score seg_id", "old\t-5.000000 1", "new\t-1.000000 1", "new\tNone 2")
    assert (means(found), votes(found)) == ({"old": 5, "new": 1}, [(1, 1)])


def test_an_appraise_export_of_mqm_is_scored_by_its_spans(load):
    error = json.dumps(
        [{"start_i": 0, "end_i": 2, "severity": "major", "error_type": ["Accuracy", "Addition"]}]
    )
    rows = [
        f'j,{name},1,TGT,eng,deu,0,d,False,"{spans}",1,2'
        for name, spans in (("old", error.replace('"', '""')), ("new", "[]"))
    ]
    found = load(*rows, format="appraise")
    assert (means(found), votes(found), found.ratings[0].protocol) == ({"old": 5, "new": 0}, [(1, 1)], "mqm")


def test_ratings_that_are_all_alike_get_a_warning(load):
    found = load(HEADER, *(f"{n},{name},ann,0" for n in range(1, 5) for name in OUTPUTS))
    assert found.warnings == [
        "Every rating in one file is 0, so all outputs tie; check which column holds the scores."
    ]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("der Wind ist heftig .", True),
        ("Der Wind ist <v>heftg</v>.", True),
        ("Wind stark ist.", False),
        ("Es stürmt.", False),
    ],
)
def test_a_rating_of_another_text_is_left_out_and_counted(load, text, counts):
    found = load("system,seg_id,rater,target,category,severity", f"old,1,r,{text},Style,Minor", "new,2,r,f,,")
    assert (len(found.ratings), found.counts["human"]["stale"]) == (1 + counts, not counts)
    assert any("1 of 2 ratings are left out" in warning for warning in found.warnings) != counts


def test_small_changes_on_many_lines_are_another_runs(load):
    study = replace(STUDY, texts=Texts({"old": SOURCE, "new": OUTPUTS["new"]}, [SOURCE]))
    rows = [f"{n},old,1,{line}{'!' * (n > 1)}" for n, line in enumerate(SOURCE, 1)]
    assert [r.segment for r in load("segment,system,score,mt", *rows, study=study).ratings] == [1]


@pytest.mark.parametrize("clean", [",", "No errors,", "None,None", "N/A,-"])
def test_mqm_is_told_by_any_usual_heading_and_a_clean_row_by_any_blank(load, clean):
    rows = [f"old,1,{OUTPUTS['old'][0]},Style,Minor", f"new,1,{OUTPUTS['new'][0]},{clean}"]
    assert means(load("Model,Segment ID,tgt,Error Type,Error Severity", *rows)) == {"old": 1, "new": 0}


def test_a_judges_number_is_the_same_with_a_decimal_point(load):
    assert len({rating.judge for rating in load(HEADER, "1,old,7,50", "1,new,7.0,60").ratings}) == 1
