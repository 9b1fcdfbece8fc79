"""Small campaigns in each layout, from the config's entry to a judged study."""

import json

import pytest
from campaign_lab import study_of
from workflow_lab import Project

from mtdisparity.errors import InputError
from mtdisparity.experiment.config import given_experiment

ERRORS = """\
system|doc|seg_id|rater|source|target|category|severity
A|talk|12|r1|二|"Two,  <v>he</v> said|Fluency/Punctuation|Minor
A|talk|12|r1|<v>二</v>|"Two,  he said|Accuracy/Omission|Major
A|talk|12|r2|二|"Two,  he said|No-error|No-error
A|talk|7|r1|一|<v>Uno|Non-translation!|Major
B|talk|12|r1|二|Second|Found|HOTW-test
B|talk|7|r1|一|<v>First</v>|Style/Awkward|Minor
B|talk|30|r1|三|Third|No-error|No-error
ref|talk|7|r1|一|One|No-error|No-error
ref|talk|12|r1|二|Two|No-error|No-error
refB|talk|7|r1|一|1|Style/Awkward|Major
refB|talk|12|r1|二|2|No-error|No-error
""".replace("|", "\t")
MARKED = json.dumps(
    {"errors": [{"start": 6, "end": 10, "category": "other", "severity": "Major", "score": 5}]}
)
EVAL_SET = {
    "sources/en-de.txt": "one\ntwo\n",
    "documents/en-de.docs": "news a\nchat\tb\n",
    "references/en-de.refA.txt": "eins\nzwei\n",
    "references/en-de.refB.txt": "1\n2\n",
    "system-outputs/en-de/A.1.txt": " das  eine\n[No translation supplied]\n",
    "system-outputs/en-de/B.jsonl": '{"hypothesis": "ei\\nns"}\n{"hypothesis": "zwo"}\n',
    "system-outputs/en-de/unrated.txt": "x\ny\n",
    "system-outputs/en-de/refA.txt": "eins\nzwei\n",
    "human-scores/en-de.mqm.seg.score": "A.1 -2.5\nA.1 None\nB\t-1\nB\t-0.0\nrefA 0\nrefA 0\n",
    "human-scores/en-de.mqm.sys.score": "A.1 -7\nB None\n",
    "human-scores/en-de.mqm.rater1.seg.rating": f"A.1\t{MARKED}\nA.1\tNone\n",
    "human-scores/en-de.mqm.rater2.seg.rating": 'A.1\t{"errors": []}\tkim\nA.1\tNone\n',
    "human-scores/en-de.wmt-z.seg.score": "A.1 -1\nA.1 1\nB 0\nB 0\n",
    "metric-scores/en-de/M-refA.seg.score": "A.1 1\nA.1 2\nB 3\nB 4\nunrated 5\nunrated 6\n",
    "metric-scores/en-de/M-refA.sys.score": "A.1 10\nB 20\nunrated 30\n",
    "metric-scores/en-de/M-refA.refB.seg.score": "A.1 1\nA.1 2\nB 3\nB 4\nunrated 5\nunrated 6\n",
    "metric-scores/en-de/Partial-src.seg.score": "A.1 1\nA.1 2\n",
}
LANGUAGES = {"source_language": "zh", "target_language": "en"}


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    project.write("errors.tsv", ERRORS)
    for name, text in EVAL_SET.items():
        project.write(f"wmt/{name}", text)
    return project


def mqm(project, **options):
    entry = {"format": "mqm", "path": str(project.folder / "errors.tsv"), "reference": "ref"}
    return study_of(given_experiment(LANGUAGES | {"campaign": entry | options}))


def eval_set(project, **options):
    entry = {"format": "mt-metrics-eval", "path": str(project.folder / "wmt"), "pair": "en-de"}
    return study_of(given_experiment({"campaign": entry | {"reference": "refA"} | options}))


def means(study):
    return study.judgments.system_ratings().set_index("system")["score"].to_dict()


def marked(study):
    texts = {system: {"source": study.source, "target": lines} for system, lines in study.outputs.items()}
    spans = (span for span in study.judgments.spans().itertuples() if span.system in texts)
    return [texts[s.system][s.side][s.segment - 1][s.start : s.end] for s in spans]


def test_an_mqm_file_gives_texts_systems_penalties_and_spans(project):
    study = mqm(project)
    assert (study.source, study.references) == (["一", "二"], [["One", "Two"]])
    assert study.outputs == {"A": ["Uno", '"Two, he said'], "B": ["First", "Second"]}
    assert means(study) == pytest.approx({"A": (25 + 5.1 / 2) / 2, "B": 0.5, "ref": 0, "refB": 2.5})
    assert marked(study) == ["he", "二", "Uno", "First"]
    assert [(vote.system, vote.vote) for vote in study.judgments.votes] == [("B", 1), ("B", 1)]
    assert "1 of the campaign's segments are left out" in study.judgments.warnings[0]


def test_weights_and_systems_are_settings(project):
    study = mqm(
        project, systems=["refB", "A"], weights={"major": 10, "Non-translation": 20, "Minor/Fluency": 3}
    )
    assert list(study.systems) == ["refB", "A"]
    assert means(study) == pytest.approx({"A": (20 + 10.1 / 2) / 2, "ref": 0, "refB": 5})


def test_a_folder_gives_texts_documents_ratings_and_the_metrics_that_fit(project):
    study = eval_set(project)
    assert study.outputs == {"A.1": ["das eine", ""], "B": ["ei ns", "zwo"], "unrated": ["x", "y"]}
    assert (study.target_language, study.documents) == ("de", (["news", "chat"], ["a", "b"]))
    assert means(study) == {"A.1": 7, "B": 0.5, "refA": 0}
    assert [rating.score for rating in study.judgments.ratings if rating.system == "A.1"] == [5, 0]
    assert marked(study) == ["eine"]
    assert list(study.scores) == ["bleu", "M-refA"]
    stored = study.scores["M-refA"]
    assert (stored.corpus("B"), stored.given_totals) == (3.5, {"A.1": 10, "B": 20, "unrated": 30})


def test_a_metric_with_gaps_compares_systems_on_the_same_segments_or_is_left_out(project):
    files = {"Gap": "1 2 None 4 5 6", "Blank": "1 2 None None 5 6", "Apart": "1 None None 4 5 6"}
    for name, scores in files.items():
        rows = zip(("A.1", "A.1", "B", "B", "unrated", "unrated"), scores.split(), strict=True)
        project.write(f"wmt/metric-scores/en-de/{name}-src.seg.score", "".join(f"{a} {b}\n" for a, b in rows))
    study = eval_set(project)
    assert list(study.scores) == ["bleu", "Gap-src", "M-refA"]
    assert [study.scores["Gap-src"].corpus(system) for system in study.systems] == [2, 4, 6]
    assert any("Gap-src failed on 1 of 2 segments (1 for B;" in warning for warning in study.warnings)
    with pytest.raises(InputError, match="there are no scores for B"):
        eval_set(project, metrics=["Blank-src"])


def test_the_default_baseline_is_the_first_system_that_was_rated(project):
    assert eval_set(project, systems=["unrated", "B", "A.1"]).baseline == "B"


def test_other_judgments_and_several_references(project):
    study = eval_set(project, reference=["refA", "refB"], judgments="wmt-z")
    assert (len(study.references), list(study.scores)) == (2, ["bleu", "M-refA.refB"])
    assert [vote.vote for vote in study.judgments.votes] == [1, -1]


@pytest.mark.parametrize(
    ("read", "options", "message"),
    [
        (mqm, {"reference": "refC"}, "there is no 'refC'; choose `reference` from A, B, ref, refB"),
        (mqm, {"reference": []}, "set `reference` to one or more of ref, refB"),
        (mqm, {"pair": "zh-en"}, "`pair` does not apply to the format mqm"),
        (eval_set, {"pair": "en-fr"}, "matches sources/en-fr"),
        (eval_set, {"judgments": "esa"}, "choose `judgments` from mqm, wmt-z"),
        (eval_set, {"metrics": ["M"]}, "there is no file metric-scores/en-de/M.seg.score"),
        (eval_set, {"metrics": ["Partial-src"]}, "there are no scores for B"),
    ],
)
def test_a_wrong_choice_is_refused(project, read, options, message):
    with pytest.raises(InputError, match=message):
        read(project, **options)


@pytest.mark.parametrize(
    ("read", "name", "text", "message"),
    [
        (mqm, "errors.tsv", ERRORS.replace("Minor", "Slight"), "line 2: the severity 'Slight' has no weight"),
        (mqm, "errors.tsv", ERRORS.replace("\nB\t", "\n../B\t"), "'../B' cannot have a file of that name"),
        (eval_set, "wmt/human-scores/en-de.mqm.seg.score", "B 1\n", "B has 1 lines, not 2"),
        (eval_set, "wmt/human-scores/en-de.mqm.seg.score", "B 1\nB x\n", "line 2: expected a system and"),
        (eval_set, "wmt/system-outputs/en-de/unrated.txt", "x\n", "unrated.txt has 1"),
    ],
)
def test_a_damaged_file_is_refused(project, read, name, text, message):
    project.write(name, text)
    with pytest.raises(InputError, match=message):
        read(project)


@pytest.mark.slow
def test_the_workflow_follows_a_campaigns_files(project):
    entry = {"format": "mt-metrics-eval", "path": "wmt", "pair": "en-de", "reference": "refA"}
    project.write("mine.yaml", {"campaign": entry, "baseline": "B"})
    arguments = ("human", "--configfile", "mine.yaml")
    project.run(*arguments)
    assert project.lines("results/mine/human/votes.csv")[1].startswith("1,A.1,B,score-difference,-1")
    project.replace("wmt/system-outputs/en-de/C.txt", "c\nc\n")
    assert project.due(*arguments)["human"] == 1


@pytest.mark.slow
def test_a_wrong_name_stops_a_long_run_before_its_first_job(project):
    project.write("scores.csv", "segment,system,score\n1,mien,50\n")
    text = "wmt/sources/en-de.txt"
    given = {"test": {"source": text, "references": text}, "systems": [{"name": "mine", "output": text}]}
    given["metrics"] = [{"name": "costly", "command": "cat"}]
    project.write("mine.yaml", LANGUAGES | given | {"judgments": [{"path": "scores.csv"}]})
    assert "scores.csv, line 2: the system 'mien'" in project.refusal("--configfile", "mine.yaml")
    assert not (project.folder / "results/mine").exists()


def test_mqm_under_other_headings(project):
    project.write(
        "errors.tsv",
        "SEG_ID,Doc,Source,Target,MT,Tagged_Target,Error Category,Severity,Annotator_ID\n"
        "1,d,Eins,One.,ref,,,,7\n1,d,Eins,A one,A,A <tag>one</tag>,Fluency - Punctuation,Minor,7\n"
        "1,d,Eins,Two,B,<tag>Two</tag>,Accuracy - Mistranslation,Major,7\n",
    )
    study = mqm(project)
    assert (means(study), study.outputs["A"]) == ({"A": 0.1, "B": 5, "ref": 0}, ["A one"])
    assert study.judgments.spans()[["start", "end"]].to_numpy().tolist() == [[2, 5], [0, 3]]
    project.write("errors.tsv", ERRORS.replace("severity", "Grade"))
    assert means(mqm(project, columns={"severity": "Grade"}))["B"] == 0.5


@pytest.mark.parametrize("others", [["r2"], ["r2", "r3"]])
def test_one_raters_edit_does_not_become_the_reference(project, others):
    edited = "ref|talk|7|r1|一|<v>Won</v>|Style/Awkward|Minor\n" * 3
    seen = "".join(f"ref|talk|7|{rater}|一|One|No-error|No-error\n" for rater in others)
    original = "ref\ttalk\t7\tr1\t一\tOne\tNo-error\tNo-error\n"
    project.write("errors.tsv", ERRORS.replace(original, (edited + seen).replace("|", "\t")))
    study = mqm(project)
    assert study.references[0][0] == "One"
    assert any("1 reference(s) differs" in warning for warning in study.judgments.warnings)
