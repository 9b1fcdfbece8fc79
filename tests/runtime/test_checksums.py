import hashlib
import os
import time

import pytest

from mtdisparity.runtime import checksums
from mtdisparity.runtime.checksums import LARGE_BYTES, checksum, checksum_of_output, checksums_in


@pytest.fixture
def reads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".snakemake").mkdir()
    paths, read = [], checksums._read
    monkeypatch.setattr(checksums, "_read", lambda path: paths.append(path) or read(path))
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
    for note in checksums.REMEMBERED.iterdir():
        note.write_bytes(note.read_bytes()[:-1])
    assert checksum_in_a_later_run(path) == hashlib.sha256(content).hexdigest()


def test_a_folder_that_is_read_follows_its_links_and_one_that_is_made_does_not(tmp_path):
    (folder := tmp_path / "folder").mkdir()
    (folder / "link").symlink_to("../file")
    found = []
    for text in ("a", "b"):
        (tmp_path / "file").write_text(text)
        found.append((checksum(folder), checksum_of_output(folder)))
    assert found[0][0] != found[1][0] and found[0][1] == found[1][1]


def test_a_command_counts_the_files_that_it_reads(tmp_path, reads, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("my cut.sh", "model", "errors"):
        (tmp_path / name).write_text(name)
    assert set(checksums_in(f"'./my cut.sh' model {'x' * 300} 2>errors | sort")) == {"./my cut.sh", "model"}
    found = checksums_in("cut ~/model --rules=model $HOME/model")
    assert list(found.values()) == [hashlib.sha256(b"model").hexdigest()] * 3
