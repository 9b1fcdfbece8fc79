"""Where a study's files lie in a results folder. The workflow imports this, so it stays light."""

from typing import Any

STUDY_FILE = "study.json"
STUDY_FOLDERS = ("texts", "outputs", "scores")
JUDGMENT_FILES = ("human/votes.csv", "human/ratings.tsv", "human/counts.json")


def files_of_test_set(has_source: bool, references: int, has_documents: bool) -> dict[str, Any]:
    return {
        "source": "texts/source.txt" if has_source else None,
        "references": [f"texts/reference{number}.txt" for number in range(1, references + 1)],
        "documents": "texts/documents.tsv" if has_documents else None,
    }


def files_of_system(name: str) -> dict[str, str]:
    return {
        "output": f"outputs/{name}.txt",
        "scores": f"scores/{name}.json",
        "segment_scores": f"scores/{name}.segments.tsv",
    }
