"""A view of the explorer, as its address holds it. static/view.js reads the same names."""

from typing import NamedTuple
from urllib.parse import quote, urlencode

from mtdisparity.study.layout import REPORT, SETS

ANY_SYSTEM = ANY_ERROR = "*"


class View(NamedTuple):
    system: str
    baseline: str
    metric: str = ""
    kind: str = ""
    show: str = ""
    """A key of FILTERS in static/filters.js, such as `lost` or `disagree`."""
    gain: float | None = None
    """Only segments whose gain is above this. A gain is positive where the metric prefers `system`."""
    domain: str = ""
    tag: str = ""
    search: str = ""
    check: str = ""
    """Only segments where the output of `system` has an error with this label."""
    sort: str = ""
    """A key of SORTS in static/filters.js."""
    in_set: str = ""
    """In a suite's report, the set whose own report has the explorer."""

    @property
    def address(self) -> str:
        own = self._replace(in_set="")._asdict()
        query = urlencode({key: value for key, value in own.items() if value not in ("", None)})
        return f"{self.in_set and report_of(self.in_set)}#{query}"


def report_of(name: str) -> str:
    """The address of a set's own report, from the suite's."""
    return f"{SETS}/{quote(name)}/{REPORT}"
