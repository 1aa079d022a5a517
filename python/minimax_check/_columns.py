"""The columns of a table in memory, as lists of floats."""

# Tables, columns and cells come from libraries that are not imported, and are known by their attributes.
# ruff: noqa: ANN401

import math
import numbers
from collections.abc import Iterable, Mapping, Set
from typing import Any

WORDS = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}


def _number(cell: Any) -> float:
    """The program names the row and the column of a NaN, if the model uses it."""
    # NumPy would give a date or a duration as a count of its ticks.
    if getattr(getattr(cell, "dtype", None), "kind", None) in ("M", "m"):
        return math.nan
    if isinstance(cell, numbers.Complex) and not isinstance(cell, numbers.Real):
        return float(cell.real) if cell.imag == 0 else math.nan
    if isinstance(cell, str) and "_" in cell:
        return math.nan
    try:
        return math.nan if getattr(cell, "ndim", 0) else float(cell)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _numbers(cells: list[Any]) -> list[float]:
    """Yes and no are 1 and 0, unless the column has other numbers too."""
    plain = [_number(cell) for cell in cells]
    if any(number not in (0, 1) for number in plain if not math.isnan(number)):
        return plain
    pairs = zip(cells, plain, strict=True)
    return [WORDS.get(cell.strip().lower(), it) if isinstance(cell, str) else it for cell, it in pairs]


def _named(data: Any) -> Iterable[tuple[Any, Any]]:
    if hasattr(data, "items"):
        return list(data.items())
    # Those of Arrow, of polars, and of a NumPy array of records.
    names = getattr(data, "column_names", None) or getattr(data, "columns", None) or data.dtype.names
    return [(name, data[name]) for name in names]


def _cells(name: Any, column: Any) -> list[Any]:
    if isinstance(column, str | bytes | Set):
        raise ValueError(f"the column {name!r} is a {type(column).__name__}, and no list of cells")
    if hasattr(column, "to_pylist"):
        return list(column.to_pylist())
    return list(column.values() if isinstance(column, Mapping) else column)


def columns(data: Any) -> list[tuple[str, list[float]]]:
    """Raises a ValueError that names the cause if `data` is no table."""
    try:
        named = _named(data)
        table = [(str(name), _numbers(_cells(name, column))) for name, column in named]
    except (AttributeError, TypeError):
        raise ValueError("it must be a DataFrame, a dict with an array for each column, or a path") from None
    # A dict of dicts, or of pandas Series, labels its rows.
    labelled = [(name, list(column.keys())) for name, column in named if hasattr(column, "keys")]
    for name, labels in labelled[1:]:
        if labels != labelled[0][1]:
            raise ValueError(
                f"the columns {labelled[0][0]!r} and {name!r} label their rows differently: make a DataFrame of them"
            )
    return table
