import hashlib
import os
import time

import pytest

from mtdisparity.io import checksums
from mtdisparity.io.checksums import LARGE_BYTES, checksum, checksums_in


@pytest.fixture
def reads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(checksums, "cache_root", lambda: tmp_path / "cache")
    paths, read = [], checksums.sha256_of
    monkeypatch.setattr(checksums, "sha256_of", lambda path: paths.append(path) or read(path))
    return paths


def checksum_in_a_later_run(path):
    while checksums._is_being_written(path.stat()):
        time.sleep(0.02)
    checksums._remembered.cache_clear()
    return checksum(path)


def test_a_large_file_is_read_once_until_it_changes_under_the_same_size_and_date(tmp_path, reads):
    path = tmp_path / "large"
    for count, content in enumerate((b"a" * LARGE_BYTES, b"b" * LARGE_BYTES), 1):
        path.write_bytes(content)
        os.utime(path, (10**9, 10**9))
        assert {checksum_in_a_later_run(path) for _ in range(3)} == {hashlib.sha256(content).hexdigest()}
        assert len(reads) == count
    for note in (tmp_path / "cache/checksums").iterdir():
        note.write_bytes(note.read_bytes()[:-1])
    assert checksum_in_a_later_run(path) == hashlib.sha256(content).hexdigest()


def test_a_folder_counts_with_the_files_behind_its_links(tmp_path):
    (given := tmp_path / "given").mkdir()
    (given / "link").symlink_to("../file")
    found = []
    for text in ("a", "b"):
        (tmp_path / "file").write_text(text)
        found.append(checksum(given))
    assert found[0] != found[1]


def test_a_command_counts_the_files_that_it_reads(tmp_path, reads, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    for name in ("my cut.sh", "model", "errors"):
        (tmp_path / name).write_text(name)
    assert set(checksums_in(f"'./my cut.sh' model {'x' * 300} 2>errors | sort")) == {"./my cut.sh", "model"}
    found = checksums_in("cut ~/model --rules=model $HOME/model")
    assert list(found.values()) == [hashlib.sha256(b"model").hexdigest()] * 3


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("myscore --quiet", "bin/myscore"),
        ("cat | env A=1 myscore", "bin/myscore"),
        ("python -m scorer", "scorer.py"),
        ("python -m scorer.main", "scorer/helpers/deep.py"),
    ],
)
def test_a_command_counts_its_programs_and_its_python_module(tmp_path, reads, monkeypatch, command, file):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    (path := tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o755)
    before = checksums_in(command)
    path.write_text("another version")
    assert checksums_in(command).keys() == before.keys() and checksums_in(command) != before
