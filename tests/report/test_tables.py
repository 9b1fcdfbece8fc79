import csv
import re

import pytest
import sacrebleu
from evaluation_lab import HEADER, Lab, texts

from mtdisparity.display.latex import to_latex
from mtdisparity.display.tables import Table, to_markdown
from mtdisparity.judgments.votes import MODEL_NOTE
from mtdisparity.report.results import where


def results(lab):
    return {
        row["system"]: row for row in csv.DictReader(lab.read("results.tsv").splitlines(), delimiter="\t")
    }


def cells(lab, name):
    lines = [line for line in lab.read(f"tables/{name}.md").splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines[:1] + lines[2:]]


def test_human_has_its_n_and_the_baseline_is_zero(judged):
    found = {system: (row["human"], row["human_segments"]) for system, row in results(judged).items()}
    assert found == {"base": ("0", ""), "gamed": ("-70", "30"), "poor": ("-100", "20"), "twin": ("0", "30")}
    assert cells(judged, "results")[0] == ["System", "chrF", "BLEU", "RIBES", "HUMAN", "n"]
    for name in ("results.md", "tables/verdict.md"):
        assert "is worse than Base, going by people's votes" in judged.read(name)


def test_without_votes_only_the_files_for_programs_speak_of_them(unjudged):
    assert {row["human"] for row in results(unjudged).values()} == {"not judged"}
    assert not re.search("HUMAN|slides' claims", unjudged.read("results.md"))


def test_a_users_study_gets_no_claims_and_no_file_without_rows(unjudged):
    assert not list(unjudged.folder.glob("*/claims.*"))
    assert all(len(path.read_bytes().splitlines()) > 1 for path in unjudged.folder.glob("*/*.tsv"))
    for name, column in (("claims", "verdict"), ("comparisons", "preference"), ("disparities", "metric")):
        assert unjudged.table(name)[column].empty


def test_a_judge_who_is_left_out_is_given_by_place_in_the_config(judged):
    assert "The config leaves out 1 judge: entry 1 (1 judgment) of human.exclude_judges" in judged.read(
        "results.md"
    )


def test_a_models_votes_have_their_own_column_and_never_count_as_human(model_labelled):
    rows = results(model_labelled)
    assert {row["human"] for row in rows.values()} == {"not judged"}
    assert [row["model-labelled"] for row in rows.values()] == ["0", "-20", "not judged"]
    tables = list((model_labelled.folder / "tables").glob("*-model-labelled.md"))
    assert len(tables) >= 5
    for text in (path.read_text(encoding="utf-8") for path in tables):
        assert MODEL_NOTE in text
        assert not re.search("HUMAN|[Jj]udges", text)
    assert {row[1] for row in cells(model_labelled, "claims")[1:]} == {"not judged"}


def test_an_open_comparison_says_how_many_more_segments_it_needs(model_labelled):
    # A lead of 0.2 has the error sqrt(0.96 / 29 + 0.04 / 30) = 0.1856, and t is 2.372 on eight blocks.
    # That takes 30 x ((2.372 + 0.842) x 0.1856 / 0.2)^2 = 267 segments, less the 30 judged.
    assert model_labelled.table("comparisons")["more_segments"].tolist() == [237]
    assert "about 240 more segments" in model_labelled.read("results.md")


def test_published_figures_are_marked_as_quoted_from_a_different_corpus(model_labelled):
    table = cells(model_labelled, "results")
    assert [row[-3:] for row in table] == [
        ["Quoted RIBES", "Quoted BLEU", "Quoted HUMAN"],
        ["94.13", "69.22", "0.00"],
        ["95.15", "85.23", "−17.75"],
        ["95.03", "84.26", "not judged"],
    ]
    assert "a different corpus" in model_labelled.read("tables/results.md")


def test_overlap_settings_and_examples_stand_with_the_scores(model_labelled):
    document = model_labelled.read("results.md")
    _, reference, outputs = texts()
    on_all, on_others = (
        sacrebleu.corpus_bleu(outputs["base"][n:], [reference[n:]], tokenize="none").score for n in (0, 2)
    )
    assert f"2 of 30. Without them BLEU changes by {on_others - on_all:+.2f}.".replace("-", "−") in document
    assert cells(model_labelled, "settings")[1] == ["Distortion limit", "0", "20"]
    assert all(text in document for text in ("## Settings", "64.03", "43.29", "| 3–2 "))


def test_markup_in_a_name_stays_text(judged):
    assert results(judged)["gamed"]["label"] == "'=1+1 <b>Gamed</b> 5% a_b|c $x$"
    assert cells(judged, "results")[2][0] == r"=1+1 &lt;b>Gamed&lt;/b> 5% a_b\|c \$x\$"
    latex = r"=1+1 \textless{}b\textgreater{}Gamed\textless{}/b\textgreater{} 5\% a\_b\textbar{}c \$x\$ & "
    assert latex in judged.read("tables/results.tex")


@pytest.mark.parametrize(
    ("text", "markdown", "latex"),
    [
        ("_a_ *b*", r"\_a\_ \*b\*", r"\_a\_ {*}b{*}"),
        ("[a](b) &amp;", r"[a\](b) &amp;amp;", r"{[}a{]}(b) \&amp;"),
        (r"\input{x}", r"\\input{x}", r"\textbackslash{}input\{x\}"),
    ],
)
def test_cells_are_escaped(text, markdown, latex):
    table = Table("Title", ["Name"], [[text]])
    assert f"| {markdown} |" in to_markdown(table)
    assert f"\n{latex} \\\\\n" in to_latex(table)


def test_one_system_alone_gets_a_table_and_a_report(tmp_path):
    lab = Lab(tmp_path, ["base"]).analyze().report()
    assert list(results(lab)) == ["base"]
    assert 'id="explorer"' not in lab.read("report.html")


@pytest.mark.parametrize(
    ("vote", "human"),
    [("1,twin,base,identical-outputs,0", "0"), ("1,twin,base,j,0", "0"), ("1,twin,poor,j,1", "not judged")],
)
@pytest.mark.slow
def test_a_single_vote_of_any_sort_gets_through_to_the_report(tmp_path, vote, human):
    lab = Lab(tmp_path, ["base", "poor", "twin"])
    lab.analyze({"path": lab.file("votes.csv", HEADER, vote)}, claims=True).report()
    assert results(lab)["twin"]["human"] == human
    assert not re.search(r"\bnan\b|<NA>", lab.read("results.md") + lab.read("tables/claims.md"))


def test_the_papers_experiment_opens_with_its_question_for_its_pair(model_labelled):
    paragraphs = model_labelled.read("results.md").split("\n\n")
    _, question, paper, here, errors, judged, finding, studies, terms, *_ = paragraphs
    assert question == "## Do higher BLEU and RIBES mean a better translation?"
    assert "by 16.01 BLEU and 1.02 RIBES" in paper and "HUMAN −17.75" in paper
    gains = where(model_labelled.table("differences"), system="gamed", scope="all").set_index("metric")[
        "gain"
    ]
    assert f"BLEU +{gains['bleu']:.2f}" in here and f"RIBES +{gains['ribes']:.2f}" in here
    assert "their system breaks 0 and the baseline 0. That proves little" in errors
    assert "No people have judged this pair" in judged and "a model's votes give −20.00" in judged
    assert "It does not show here" in finding and "Only people could confirm or refute it" in finding
    assert "wmt24.yaml" in studies and "Serbian" in studies
    assert all(f"{term} (" in terms for term in ("BLEU", "RIBES", "HUMAN"))
    assert model_labelled.read("results.md").count(MODEL_NOTE) == 1


def test_given_weights_stand_beside_tuned_ones(model_labelled):
    header, *rows = cells(model_labelled, "weights")
    assert [name.split()[-1] for name in header] == ["Feature", "(tuned)", "(given)"]
    assert rows[:2] == [["LM0", "0.1250", "0.5000"], ["TranslationModel0 (1)", "0.2500", "0.2500"]]


def test_votes_that_may_be_a_tie_prefer_nobody(judged, model_labelled):
    assert cells(judged, "disparities-bleu")[1][2] == "prefer the other"
    assert cells(model_labelled, "disparities-bleu-model-labelled")[1][2] == "do not decide"
    assert cells(model_labelled, "results")[2][5] == "−20.00"
