"""What the workflow needs, and refuses, before any job has run."""

import hashlib
import re
import time
from itertools import starmap

import pytest
import tiny_corpus
from workflow_lab import Project, jobs_in

from mtdisparity.shipped import shipped_path

pytestmark = pytest.mark.slow

CONFIGS = sorted(path.name for path in shipped_path("config").glob("*.yaml"))
STAGES = {
    "tokenize": ("tokenize_splits", "align"),
    "train": ("binary_phrases", "mert"),
    "tune": ("mert", "decode"),
    "translate": ("detokenize", "score"),
    "score": ("score", "results"),
}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "a folder")


@pytest.fixture
def no_java(tmp_path):
    return {"JAVA_HOME": str(tmp_path)}


@pytest.mark.parametrize("config", CONFIGS)
def test_a_dry_run_needs_no_data_or_java_and_names_every_job(project, no_java, monkeypatch, config):
    monkeypatch.setenv("JAVA_HOME", no_java["JAVA_HOME"])
    output = project.run("--dry-run", "--printshellcmds", "--configfile", f"config/{config}")
    messages = re.findall(r"^Job \d+: (.*)", output, re.MULTILINE)
    assert f"Write the tables and the report{', in en-cs' * (config == 'wmt24.yaml')}" in messages
    assert len(messages) == jobs_in(output).total()
    assert not any(re.search("[0-9a-f]{12}", message) for message in messages)
    assert "{" not in "".join(re.findall(r"mtdisparity step .*", output))
    assert not [path for path in project.folder.glob("results/**/*") if path.is_file()]


@pytest.mark.parametrize("config", ["config.yaml", "wmt23-en-de.yaml"])
def test_a_dry_run_loads_nothing_heavy(project, config):
    output = project.run(
        "--dry-run", "--configfile", f"config/{config}", env={"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert re.search(r"\| +snakemake$", output, re.MULTILINE)
    assert not re.search(r"\| +(numba|jpype|matplotlib|scipy)$", output, re.MULTILINE)


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_target_stops_after_its_stage(project, stage):
    last, following = STAGES[stage]
    due = project.due(stage)
    assert due[last] and not due[following]


def test_missing_java_is_reported_before_any_job(project, no_java):
    assert re.search("komoran needs Java.*apt install", project.refusal(env=no_java))
    assert not [path for path in project.folder.glob("results/**/*") if path.is_file()]


def test_a_missing_external_tokenizer_is_reported_before_any_job(project):
    tokenizers = "{source_tokenizer: char, target_tokenizer: 'command:no-such-juman -b'}"
    message = project.refusal("--config", f"models={{authors: {tokenizers}}}")
    assert "needs the program no-such-juman" in message


def test_a_corpus_that_is_dated_in_the_future_is_reported_before_any_job(project):
    project.call("init")
    tiny_corpus.use_in_default_config(project.folder)
    project.replace("data/train.ko", project.read("data/train.ko"), time.time() + 10**5)
    assert re.match("data/train.ko: .*future; `touch` it", project.refusal("tokenize"))


def test_a_storage_plugin_is_refused_before_anything_is_stored(project, tmp_path):
    storage = ("--default-storage-provider", "fs", "--default-storage-prefix", tmp_path / "storage")
    assert "cannot keep its files in a storage plugin" in project.refusal(*storage)
    assert not (tmp_path / "storage").exists()


def test_a_job_that_is_no_longer_planned_says_why(project):
    finished = project.attempt("run", "--dry-run", "results/work/decode/0123456789ab/text.txt")
    assert finished.returncode and "has changed since this job was planned" in finished.stdout


def test_the_patent_config_asks_for_its_folder(project):
    assert "data.folder: there is no folder" in project.refusal("--configfile", "config/wat2015.yaml")


def test_a_bad_config_is_refused_with_its_line_and_key(project):
    project.write(
        "mine.yaml", "extends: config/config.yaml\nsystems:\n  - {name: a, model: authors, lm_ordr: 3}\n"
    )
    message = project.refusal("--dry-run", "--configfile", "mine.yaml")
    assert message == "mine.yaml, line 3: systems[1].lm_ordr: unknown key; did you mean lm_order?"


def test_parallel_files_of_different_length_stop_the_run(project):
    corpus = tiny_corpus.write_corpus(project.folder, tiny_corpus.english_german(), ("en", "de"))
    project.write("data/test.de", "Ein Satz.\n")
    config = {"source_language": "en", "target_language": "de", "corpus": corpus, "models": {"plain": {}}}
    project.write("config/config.yaml", config | {"systems": [{"name": "a", "model": "plain"}]})
    message = project.refusal("translate")
    assert re.search(r"test\.en.*\b20\b.*test\.de.*\b1\b", message)
    assert not (project.folder / "results/texts/source.txt").exists()


def test_a_download_with_the_wrong_checksum_can_be_supplied_by_hand(project, tmp_path):
    (tmp_path / "text").write_text("another text\n")
    files = {"text": hashlib.sha256(b"a b c\n").hexdigest()}
    config = {
        "source_language": "en",
        "target_language": "de",
        "data": {"downloads": [{"url": tmp_path.as_uri(), "files": files}]},
        "test": {"source": "text", "references": "text"},
        "systems": [{"name": "a", "output": "text"}],
    }
    project.write("config/config.yaml", config)
    message = project.refusal("translate")
    assert "wrong checksum" in message
    project.write(re.search(r" as (\S+) and run again", message)[1], "a b c\n")
    project.run("translate")
    assert project.read("results/outputs/a.txt") == "a b c\n"


def test_a_wrong_system_name_in_downloaded_judgments_is_reported_before_any_job(project, tmp_path):
    votes = b"segment,system,baseline,judge,vote\n1,nwe,old,a,1\n"
    (tmp_path / "votes.csv").write_bytes(votes)
    pins = {"url": tmp_path.as_uri(), "files": {"votes.csv": hashlib.sha256(votes).hexdigest()}}
    systems = [{"name": name, "model": "organizers"} for name in ("old", "new")]
    config = {"extends": "config/config.yaml", "data": {"downloads": [pins]}, "systems": systems}
    project.write("mine.yaml", config | {"judgments": [{"path": "votes.csv"}]})
    assert re.search(r"votes\.csv, line 2: .*nwe", project.refusal("--configfile", "mine.yaml"))
    assert not list(project.folder.glob("results/**/*.log"))


TMX_UNIT = '<tu><tuv xml:lang="ko"><seg>{}</seg></tuv><tuv xml:lang="ja"><seg>{}</seg></tuv></tu>'
PAIRS = tiny_corpus.korean_japanese()["test"]


@pytest.mark.parametrize(
    ("corpus", "files"),
    [
        (
            {"encoding": ["cp949", "shift_jis"]},
            {
                "a.ko": "".join(f"{ko}\r\n" for ko, _ in PAIRS).encode("cp949"),
                "a.ja": "".join(f"{ja}\r\n" for _, ja in PAIRS).encode("shift_jis"),
            },
        ),
        (
            {"format": "delimited", "columns": ["Korean", "Japanese"]},
            {
                "a.csv": "".join(f'"{ja}";{ko}\n' for ko, ja in [("Korean", "Japanese"), *PAIRS]).encode(
                    "utf-8-sig"
                )
            },
        ),
        (
            {"format": "tmx"},
            {"a.tmx": f"<tmx><body>{''.join(starmap(TMX_UNIT.format, PAIRS))}</body></tmx>".encode()},
        ),
    ],
    ids=["two encodings", "spreadsheet", "tmx"],
)
def test_a_corpus_in_each_format_is_read_and_split(project, corpus, files):
    corpus = corpus | {"files": list(files), "split": {"dev": 2, "test": 5}}
    systems = [{"name": "a", "model": "organizers"}]
    project.write("mine.yaml", {"extends": "config/config.yaml", "corpus": corpus, "systems": systems})
    for name, content in files.items():
        (project.folder / name).write_bytes(content)
    project.run("--until", "split", "--configfile", "mine.yaml")
    texts = sorted(project.folder.glob("results/work/split/*/test.*"))
    held_out = set(zip(*map(project.lines, texts), strict=True))
    assert len(held_out) == 5 and held_out < set(PAIRS)
