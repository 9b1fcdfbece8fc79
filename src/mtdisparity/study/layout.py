"""Where the files of a results folder lie."""

STUDY_FILE = "study.json"
TEXTS, OUTPUTS, SCORES = "texts", "outputs", "scores"
JUDGMENT_FILES = ("human/votes.csv", "human/ratings.tsv", "human/counts.json")
HUMAN = "human/human.tsv"
ANALYSIS, TABLES, FIGURES, PAPER = "analysis", "tables", "figures", "paper"
RESULTS_TSV, RESULTS_MARKDOWN, REPORT = "results.tsv", "results.md", "report.html"
PROVENANCE, STEPS, OVERLAP = "provenance.json", "steps.tsv", "overlap.tsv"
SETS, LOGS, TUNING, SWEEP = "sets", "logs", "tuning", "sweep"
WORK_INDEX, SYSTEMS = "work.tsv", "systems"
RECORD = ".written"
"""Lists the files that we wrote in its folder."""


def record_of(job: str) -> str:
    """Lists the files of one of the jobs that write into the same folder."""
    return f"{RECORD}.{job}"


def run_name(system: str, number: int) -> str:
    """What a system's run is called among the outputs. The first has the system's own name."""
    return system if number == 1 else f"{system}.run{number}"


def output_of(run: str) -> str:
    return f"{OUTPUTS}/{run}.txt"


def trace_of(system: str) -> str:
    return f"traces/{system}.jsonl.gz"


def tuning_log_of(system: str) -> str:
    return f"{TUNING}/{system}.tsv"


def scores_of(run: str, metric: str | None = None) -> tuple[str, str]:
    """The summary and the table of segments: a metric's own, or else those that the default ones share."""
    stem = f"{SCORES}/{metric}/{run}" if metric else f"{SCORES}/{run}"
    return f"{stem}.json", f"{stem}.segments.tsv"
