"""An experiment's table and a playtest's findings as JSON data to keep, and as CSV files to download."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from nbapp.analysis.playtest import PlaytestFinding
from nbapp.errors import InputError
from nbapp.formats.safe_csv import csv_bytes
from nbapp.formats.serialize import decode

if TYPE_CHECKING:
    import pandas as pd

_StoredFinding = tuple[str, int, str, str, str, int, float, float | None, float | None]


@dataclass
class _StoredColumn:
    name: str
    dtype: str
    values: list[Any]


def table_to_json(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Each column's name, type and values. pandas's own JSON would round the numbers."""
    return [
        {
            "name": name,
            "dtype": str(column.dtype),
            "values": column.astype(object).where(column.notna(), None).tolist(),
        }
        for name, column in table.items()
    ]


def table_from_json(data: Any) -> pd.DataFrame:
    """The table that `table_to_json` was given, with its rows numbered from 0."""
    import pandas as pd

    columns = decode(list[_StoredColumn], data, "The stored results")
    try:
        return pd.DataFrame({each.name: pd.Series(each.values, dtype=each.dtype).array for each in columns})
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"The stored results are damaged: {error}") from None


def table_to_csv(table: pd.DataFrame) -> bytes:
    return csv_bytes(list(table.columns), table.itertuples(index=False))


def findings_to_json(findings: Iterable[PlaytestFinding]) -> list[list[Any]]:
    """One game gives no interval, and JSON has no NaN to say so."""
    return [[*row[:-2], *(None if math.isnan(end) else end for end in row[-2:])] for row in findings]


def findings_from_json(data: Any) -> list[PlaytestFinding]:
    rows = decode(list[_StoredFinding], data, "The stored playtest")
    return [PlaytestFinding._make(math.nan if value is None else value for value in row) for row in rows]


def findings_to_csv(findings: Iterable[PlaytestFinding]) -> bytes:
    return csv_bytes(PlaytestFinding._fields, findings)
