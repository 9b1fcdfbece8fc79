"""Data as a notebook has it: frames and series, with the caller's own index."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from mtdisparity.errors import InputError
from mtdisparity.io.frames import is_frame, is_series
from mtdisparity.metrics.base import Metric

if TYPE_CHECKING:
    import pandas as pd

_LONG = ("segment", "system")


def as_outputs(outputs: Any) -> Any:
    """A frame has a column a system."""
    if not is_frame(outputs):
        return outputs
    if outputs.columns.has_duplicates:
        raise InputError("two columns of the outputs have one name; give each system its own")
    return {str(name): column for name, column in outputs.items()}


def index_of(texts: Iterable[object]) -> pd.Index | None:
    """That of the first series, if there is one."""
    return next((text.index for text in texts if is_series(text)), None)


def in_order_of(index: pd.Index | None, given: Any) -> Any:
    """A series or frame with the same labels in another order is lined up by them, as pandas would."""
    if index is None or not (is_series(given) or is_frame(given)) or given.index.equals(index):
        return given
    if unshared := [*index.difference(given.index, sort=False), *given.index.difference(index, sort=False)]:
        cause = (
            f"series and frames are lined up by their labels, but only some have the label {unshared[0]!r}"
        )
    elif not (index.is_unique and given.index.is_unique):
        cause = "series and frames are lined up by their labels, but these repeat, and in different orders"
    else:
        return given.loc[index]
    raise InputError(f"{cause}; give all the same index, or give lists")


def with_index(table: pd.DataFrame, index: pd.Index | None) -> pd.DataFrame:
    """A table of segments under the caller's labels. Its column `segment` still counts from 1."""
    if index is None or "segment" not in table or index.tolist() == list(range(len(index))):
        return table
    labels = index[table["segment"].to_numpy(int) - 1]
    return table.set_axis(labels.set_names([None if name in table else name for name in labels.names]))


def metric_entries(metrics: Any, index: pd.Index | None) -> list[Any]:
    """What the registry takes, from metrics by name, and from frames of stored scores."""
    if (
        isinstance(metrics, Mapping)
        and "name" not in metrics
        and not any(isinstance(v, str) for v in metrics.values())
    ):
        metrics = [
            {"name": name, "function" if callable(given) else "path": given}
            for name, given in metrics.items()
        ]
    elif isinstance(metrics, str | Mapping | Metric) or is_frame(metrics) or callable(metrics):
        metrics = [metrics]
    entries = [entry for given in metrics for entry in (_stored(given) if is_frame(given) else [given])]
    return [_lined_up(entry, index) if isinstance(entry, Mapping) else entry for entry in entries]


def _stored(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """With a row for each system and segment, every other column of numbers is a metric."""
    if not set(_LONG) <= set(frame):
        return [{"name": frame.columns.name or "stored", "path": frame}]
    columns = frame.drop(columns=list(_LONG)).select_dtypes("number")
    if columns.columns.empty:
        raise InputError("the frame of scores has no column of numbers beside `segment` and `system`")
    return [
        {"name": "stored" if name == "score" else str(name), "path": frame, "column": str(name)}
        for name in columns
    ]


def _lined_up(entry: Mapping[str, Any], index: pd.Index | None) -> Mapping[str, Any]:
    frame = entry.get("path")
    if not is_frame(frame) or "segment" in frame or "system" in frame:
        return entry
    lined_up = in_order_of(index, frame)
    return {**entry, "path": lined_up.reset_index(drop=True) if lined_up.index.equals(index) else lined_up}
