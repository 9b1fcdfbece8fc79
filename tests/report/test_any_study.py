"""A study that is unlike the paper's, held in memory as `compare` holds it."""

import re

import pytest


def test_the_lowest_is_best_where_a_metric_or_a_rating_says_so(unusual):
    long, short = unusual.read("tables/results.md").splitlines()[2:4]
    assert re.search(r"\| \*\*0\.0000\*\* ▲ \| +−100\.00 ▼", short)
    assert re.search(r"\| +0\.0000 +\| +\*\*0\.00\*\*", long)
    assert "Lower is better for bulk." in unusual.read("results.md")
    assert re.match(
        r"\| long +\| +\*\*0\.00\*\* .*\n\| short +\| +3\.00 ",
        unusual.read("tables/ranking.md").split("\n", 2)[2],
    )


def test_a_significant_gain_never_reads_as_zero(unusual):
    assert "−0.00001 [−0.00001, −0.00001] ▲" in unusual.read("tables/differences.md")


def test_only_the_chosen_metric_is_named(unusual):
    assert unusual.read("results.tsv").split("\t")[:4] == ["system", "label", "bulk", "human"]
    figures = {path.name for path in unusual.folder.glob("figures/*")}
    assert {"bubbles-short.png", "gains.pdf", "gain-bands.png"} <= figures
    shown = unusual.folder.glob("tables/*.md")
    for path in [*shown, unusual.folder / "figures/captions.tsv"]:
        assert not re.search(r"BLEU|RIBES|\bnan\b", path.read_text(encoding="utf-8")), path


@pytest.mark.parametrize("name", ["results.md", "report.html", "tables/results.md"])
def test_a_warning_stands_once_beside_the_scores(unusual, name):
    assert unusual.read(name).count("two judges differ only in letter case") == 1
