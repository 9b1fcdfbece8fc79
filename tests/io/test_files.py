import gzip

import pytest

from mtdisparity.errors import InputError
from mtdisparity.io.files import open_binary, write_lines


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def lines():
        yield "new"
        raise InputError("bad")

    write_lines(tmp_path / "out", ["old"])
    with pytest.raises(InputError):
        write_lines(tmp_path / "out", lines())
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old\n"}


def test_packed_files_hold_no_name_or_time(tmp_path):
    write_lines(tmp_path / "text.gz", ["a"])
    data = (tmp_path / "text.gz").read_bytes()
    assert gzip.decompress(data) == b"a\n" and data[3:8] == bytes(5)


def test_gzip_is_known_by_its_content_and_must_be_whole(tmp_path):
    packed = gzip.compress(b"a\n" * 100)
    (tmp_path / "text").write_bytes(packed)
    with open_binary(tmp_path / "text") as stream:
        assert stream.read() == b"a\n" * 100
    (tmp_path / "text").write_bytes(packed[:-4])
    with pytest.raises(InputError, match="truncated"), open_binary(tmp_path / "text") as stream:
        stream.read()
