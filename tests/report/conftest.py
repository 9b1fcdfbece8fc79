import pytest
from browser import chromium, page  # noqa: F401
from evaluation_lab import HEADER, JUDGES, Lab, run, votes


@pytest.fixture(scope="session")
def judged(tmp_path_factory):
    """People have voted, in a file named after one of them, and a third judge is left out."""
    lab = Lab(tmp_path_factory.mktemp("judged"))
    path = lab.file(f"{JUDGES[1]}.csv", HEADER, *votes(), "1,gamed,base,careless-carl,1")
    return (
        lab.analyze({"path": path}, human={"exclude_judges": ["careless-carl"]}, small_edit=4)
        .tables()
        .report()
    )


@pytest.fixture(scope="session")
def model_labelled(tmp_path_factory):
    """Like the default run: trained systems, quoted figures, and only a model's votes, still open."""
    lab = Lab(tmp_path_factory.mktemp("model"), ["base", "gamed", "poor"])
    lab.file("mert.tsv", "iteration\tdev_bleu\tkept", "1\t40\t0", "2\t52\t1", "3\t51\t0")
    lab.describe("base", published="organizers", settings={"Distortion limit": "0"}, tuning_log="mert.tsv")
    lab.describe("gamed", published="mert2", settings={"Distortion limit": "20"})
    lab.describe("poor", published="mert1")
    header = "system\ttext\tsegments\toverlapping\tngrams_4\tbleu\tbleu_without\tribes\tribes_without"
    overlap = lab.file(
        "overlap.tsv", header, *(f"base\t{t}\t30\t2\t9.5\t50\t48.5\t90\t89" for t in ("train", "any"))
    )
    run("examples", "--output", lab.folder / "paper")
    lab.extras = ["--paper", lab.folder / "paper", "--overlap", overlap]
    rows = [f"{n},gamed,base,pass{k},{1 if n <= 12 else -1}" for n in range(1, 31) for k in (1, 2, 3)]
    return (
        lab.analyze({"path": lab.file("votes.csv", HEADER, *rows), "judge_kind": "model"}).tables().report()
    )


@pytest.fixture(scope="session")
def unjudged(tmp_path_factory):
    return Lab(tmp_path_factory.mktemp("unjudged")).analyze().tables().report()
