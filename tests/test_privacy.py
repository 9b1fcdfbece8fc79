"""No key in anything that we write, and no judge or folder in what is shared."""

import json
import subprocess
import sys

import pytest

REFERENCE = [f"the {word} sat on the mat today" for word in ("cat", "dog", "cow", "hen", "fox", "owl")]
JUDGE = "API_KEY=sk-FAKE123 sh judge.sh --token hf_FAKE456"
SEGMENTER = "command:TOKEN=FAKE7890 cat"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "judge.sh").write_text("echo \"using $API_KEY\" >&2; awk '{print length($0) % 7}'")
    for name, word in {"ref": "mat", "old": "rug", "new": "old mat"}.items():
        (tmp_path / f"{name}.txt").write_text("".join(f"{x.replace('mat', word)}\n" for x in REFERENCE))
    return tmp_path


def run(folder, *arguments):
    command = [sys.executable, "-m", "mtdisparity", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def holding(folder, *words):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if any(str(word).encode() in path.read_bytes() for word in words)]


def test_a_comparison_shares_no_key_judge_or_folder(folder):
    rows = "1,old,r17,70,Another text.\n1,new,r17,70,Another text.\n"
    (folder / "rater-17.csv").write_text(f"segment,system,judge,score,output\n{rows}")
    done = run(
        folder,
        *("compare", "--hypothesis", folder / "old.txt", "new.txt", "--reference", folder / "ref.txt"),
        *("--metrics", "bleu", f"llm=command:{JUDGE}", "--segmenter", SEGMENTER, f"{SEGMENTER} -"),
        *("--judgments", folder / "rater-17.csv", "--output", "out", "--markdown"),
    )
    assert done.returncode == 0, done.stderr
    (folder / "out/comment.md").write_text(done.stdout)
    assert holding(folder / "out", "FAKE", "rater-17", folder) == []
    assert "command:sh@" in (folder / "out/report.html").read_text()


def test_the_workflow_writes_no_key_and_reads_metricx_and_uncomposed_text(folder):
    (folder / "new.txt").write_text((folder / "new.txt").read_text().replace("cat", "cafe\u0301"))
    for name, penalty in {"old": 5, "new": 2}.items():
        lines = (folder / f"{name}.txt").read_text().splitlines()
        records = ({"hypothesis": line, "score": 90, "prediction": penalty} for line in lines)
        (folder / f"{name}.scores").write_text("\n".join(map(json.dumps, records)))
    config = {
        "source_language": "de",
        "target_language": "en",
        "test": {"source": "ref.txt", "references": ["ref.txt"]},
        "systems": [{"name": name, "output": f"{name}.txt"} for name in ("old", "new")],
        "segmenters": [SEGMENTER],
        "metrics": ["bleu", {"name": "llm", "command": JUDGE}, {"name": "x", "path": "{system}.scores"}],
    }
    (folder / "c.yaml").write_text(json.dumps(config))
    done = run(folder, "run", "--configfile", "c.yaml", "--cores", "1", "--printshellcmds")
    assert done.returncode == 0, done.stderr
    assert "FAKE" not in done.stdout + done.stderr
    assert holding(folder, "FAKE") == [folder / "c.yaml"]

    stored, bleu = (
        json.loads((folder / f"results/c/scores/{name}.json").read_bytes()) for name in ("x/new", "new")
    )
    assert (stored["lower_is_better"], stored["x"]) == (True, 2)
    assert bleu["signatures"]["bleu"].endswith("|unicode:nfc")


@pytest.mark.parametrize(
    "arguments",
    [
        ("--metrics", "m=command:KEY=FAKE1234 false"),
        ("--metrics", "m=command:absent-program --key FAKE"),
        ("--metrics", "{command: sh judge.sh FAKE}"),
        ("--segmenter", "command:cat --key=FAKE1234"),
        ("--segmenter", "command:cat 'FAKE"),
    ],
)
def test_an_error_quotes_no_key(folder, arguments):
    done = run(folder, "score", "--hypothesis", "old.txt", "--reference", "ref.txt", *arguments)
    assert done.returncode == 1
    assert "FAKE" not in done.stderr


def test_a_failed_download_quotes_no_token(folder):
    done = run(folder, "download", "--url", f"file://{folder}/FAKE/a", "--sha256", "0" * 64, "--output", "a")
    assert "cannot download" in done.stderr
    assert "FAKE" not in done.stderr


@pytest.mark.parametrize(("word", "marked"), [("cafe\u0301", True), ("caf\xe9\u2000au", False)])
@pytest.mark.parametrize("file", ["out.txt", "out.jsonl"])
def test_the_signature_says_whether_nfc_changed_the_text(folder, word, marked, file):
    lines = [word, *REFERENCE[1:]]
    (folder / file).write_text("\n".join(json.dumps({"mt": x}) if "json" in file else x for x in lines))
    done = run(folder, "score", "--hypothesis", file, "--field=mt", "--reference=ref.txt", "--metrics=chrf")
    assert done.returncode == 0, done.stderr
    assert ("|unicode:nfc" in done.stdout) == marked
