"""A view of the explorer, as its address holds it. static/view.js reads the same names."""

from typing import NamedTuple
from urllib.parse import urlencode

ANY_SYSTEM = "*"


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

    @property
    def address(self) -> str:
        return "#" + urlencode(
            {key: value for key, value in self._asdict().items() if value not in ("", None)}
        )
