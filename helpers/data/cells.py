"""What a table's cells mean: a number in any usual spelling, a missing value, or text."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.data.files import RefusedFileError, tell

MISSING = {"", "?", "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "NULL", "null", "#N/A", "<NA>"}
# Missing among numbers only: elsewhere "-" and "None" are ordinary labels.
_NO_NUMBER = {text.lower() for text in MISSING} | {"-", "--", "–", "—", ".", "..", "none", "n.a."}
_NO_NUMBER |= {"missing", "\\n", "-nan", "#div/0!", "#value!", "#num!", "#ref!", "#null!", "#name?"}

_SIGNS = str.maketrans("−–－＋．，\xa0\u202f\u2009’", "---+.,   '")
_CURRENCY = re.compile(r"^([-+]?)[$€£¥￥₹] ?| ?[$€£¥￥₹]$")


def _spelling(mark: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}"
    digits = rf"(?:{grouped}|\d+)(?:{mark}\d*)?|{mark}\d+"
    return re.compile(rf"[-+]?(?:(?:{digits})(?:e[-+]?\d+)?|inf|infinity)", re.I)


_NUMBER = {".": _spelling(r"\.", ","), ",": _spelling(",", r"\.")}
_UNGROUP = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def _tidy(cell: str) -> str:
    cell = cell.strip()
    if cell.isascii() and "$" not in cell:
        return cell
    return _CURRENCY.sub(r"\1", cell.translate(_SIGNS), count=1)


def is_number(cell: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    cell = _tidy(cell)
    return bool(_NUMBER["."].fullmatch(cell) or _NUMBER[","].fullmatch(cell))


def is_missing(cell: str) -> bool:
    """Whether a cell, standing among numbers, says that there is none."""
    return cell.strip().lower() in _NO_NUMBER


def proven_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells prove: 1,5 proves the comma, and 1,234 proves nothing."""
    fits = ([m for m, number in _NUMBER.items() if number.fullmatch(_tidy(c))] for c in cells)
    return {marks[0] for marks in fits if len(marks) == 1}


def interpret(
    path: Path, table: pd.DataFrame, decimal: str | None, proven: set[str], doubt_points: bool
) -> pd.DataFrame:
    """Turn each column of text that holds only numbers into numbers, and tidy the others.

    proven: the decimal marks that the rest of the file proves.
    doubt_points: whether 1.234 needs proof too, as in a file with semicolons.
    """
    columns = {
        name: _Column(table[name]) for name, dtype in table.dtypes.items() if dtype.kind == "O"
    }
    proven = proven.union(*(c.marks for c in columns.values() if len(c.marks) == 1))
    settled, converted = [], {}
    for name, column in columns.items():
        marks = column.marks & {decimal} if decimal else column.marks
        if len(marks) == 2:
            doubtful = next((cell for cell in column.numbers if "," in cell or "." in cell), None)
            if doubtful is None or ("," not in doubtful and not doubt_points and "," not in proven):
                marks = {"."}
            elif len(proven) == 1:
                marks = proven
                settled += [doubtful] if proven != set(doubtful) & {".", ","} else []
            else:
                raise RefusedFileError(
                    path,
                    f"{doubtful!r} in column {name!r} could be {_value(doubtful, '.'):g} or "
                    f"{_value(doubtful, ','):g}. Pass decimal='.' for the first or decimal=',' "
                    "for the second.",
                )
        converted[name] = column.as_numbers(*marks) if marks else column.as_text()
    if settled:
        (mark,) = proven
        tell(
            path,
            f"{settled[0]} read as {_value(settled[0], mark):g}, because other numbers have "
            f"{mark!r} as their decimal mark; decimal= overrides it.",
        )
    if not converted:
        return table
    return pd.DataFrame({name: converted.get(name, cells) for name, cells in table.items()})


def _value(cell: str, mark: str) -> float:
    return float(cell.translate(_UNGROUP[mark]))


class _Column:
    """A column's distinct cells, so that each is judged once, and the marks that fit them all."""

    def __init__(self, cells: pd.Series) -> None:
        self.codes, distinct = pd.factorize(cells.to_numpy(object))  # code -1 is a missing cell
        self.cells = [cell.strip() if isinstance(cell, str) else cell for cell in distinct]
        self.numbers: list[str] = []
        self.marks = {".", ","}
        for cell in self.cells:
            if isinstance(cell, str) and not is_missing(cell):
                self.numbers.append(tidy := _tidy(cell))
                self.marks = {mark for mark in self.marks if _NUMBER[mark].fullmatch(tidy)}
                if not self.marks:
                    return
        if len(set("".join(map(str, self.cells))) & set("$€£¥₹")) > 1:  # not in one unit
            self.marks = set()

    def as_numbers(self, mark: str) -> np.ndarray:
        def value(cell: str | float) -> float:
            if not isinstance(cell, str):
                return cell
            return np.nan if is_missing(cell) else _value(_tidy(cell), mark)

        values = np.array([*map(value, self.cells), np.nan])[self.codes]
        whole = np.all((values == np.round(values)) & (np.abs(values) < 2.0**53))
        if whole and not any(mark in cell for cell in self.numbers):
            return values.astype(np.int64)
        return values

    def as_text(self) -> np.ndarray | pd.api.extensions.ExtensionArray:
        texts = [cell if isinstance(cell, str) else f"{cell:.15g}" for cell in self.cells]
        if {text.lower() for text in texts} <= {"true", "false"} and self.codes.min() >= 0:
            return np.array([text.lower() == "true" for text in texts])[self.codes]
        distinct = np.array([*(None if text in MISSING else text for text in texts), None], object)
        return pd.array(distinct[self.codes], dtype="str")
