import pytest

from mtdisparity.errors import InputError
from mtdisparity.io.versioned import read_record


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ('{"format_version": 2}', "upgrade mtdisparity"),
        ('{"format_version": "1"}', "make it again"),
        ("[]", "make it again"),
        ('{"format', "make it again"),
    ],
)
def test_only_a_newer_record_asks_for_an_upgrade(tmp_path, content, advice):
    (tmp_path / "record.json").write_text(content)
    with pytest.raises(InputError, match=advice):
        read_record(tmp_path / "record.json", "make it again")
