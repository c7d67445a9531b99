"""A table from a text file, a spreadsheet, or a file of arrays."""

import re
from collections.abc import Collection, Container
from pathlib import Path

import pandas as pd

from helpers.data.cells import interpret
from helpers.data.delimited import MAX_COLUMNS, read_delimited
from helpers.data.files import RefusedFileError, check_limit, existing, first_bytes, tell
from helpers.data.headers import Layout
from helpers.data.matfiles import holds_arrays, read_arrays
from helpers.data.rows import column_names
from helpers.data.spreadsheets import SIGNATURES, read_sheet
from helpers.data.variables import describe, is_numeric, named, whole_if_possible

_TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|合计|总计)[:：]?", re.I)
_MEAN = re.compile(r"(mean|average|mittelwert|平均值?)[:：]?", re.I)
_OTHER_FORMATS = re.compile(
    rb'(\xef\xbb\xbf)?\s*(\{\s*["\\]|\[\s*[\[{]|<\?xml|%PDF|@relation)', re.I
)


def read_table(
    path: str | Path,
    *,
    header: bool | None = None,
    skip: int | Collection[int] = 0,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    variables: str | Collection[str] | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, space-aligned, Excel, .mat, .npy or .npz file as a table.

    Columns with no header are called x1, x2, ... An empty cell stays missing. The arguments are
    needed only where the file is ambiguous, and the error then says which one to pass.

    header: whether the table's first row holds its names.
    skip: how many lines to leave out at the top, or a list of line numbers, counted from 1.
    sep: the character between cells; " " stands for any run of spaces and tabs.
    decimal: the decimal mark, "." or ",".
    encoding: the text's encoding, such as "shift_jis".
    sheet: a sheet's name, or its position counted from 0.
    variables: the arrays that make the table, such as ("Xval", "yval").
    """
    path = existing(path)
    start = first_bytes(path)
    _check_arguments(path, header, sep, decimal)
    if holds_arrays(path, start):
        _refuse_unused(path, "a file of arrays", sheet=sheet, skip=skip or None, sep=sep)
        return _from_arrays(path, [variables] if isinstance(variables, str) else variables)

    lines: Container[int] = range(1, skip + 1) if isinstance(skip, int) else set(skip)
    if start.startswith(SIGNATURES):
        _refuse_unused(path, "a spreadsheet", variables=variables, sep=sep)
        table, layout = read_sheet(path, sheet, header, lines)
        proven: set[str] = set()
        doubt_points = False
    elif _OTHER_FORMATS.match(start) or path.suffix.lower() in (".xlsx", ".arff", ".gz", ".json"):
        raise RefusedFileError(
            path, f"it starts with {start[:16]!r}, so it is not a workbook or a plain table."
        )
    else:
        _refuse_unused(path, "a text file", sheet=sheet, variables=variables)
        table, layout, proven, doubt_points = read_delimited(
            path, sep, decimal, encoding, header, lines
        )
    table = _without_total(path, _named_columns(path, table, layout))
    table = interpret(path, table, decimal, proven, doubt_points)
    layout.announce(path, header, list(table.columns))
    return table


def _check_arguments(path: Path, header: object, sep: str | None, decimal: str | None) -> None:
    if not isinstance(header, bool | None):
        raise RefusedFileError(path, "header= takes True or False; skip= leaves lines out.")
    if sep is not None and (len(sep) != 1 or sep in '"\r\n'):
        raise RefusedFileError(path, f"sep= takes one character (' ' for spaces), not {sep!r}.")
    if decimal not in (None, ".", ","):
        raise RefusedFileError(path, f"decimal= takes '.' or ',', not {decimal!r}.")


def _refuse_unused(path: Path, kind: str, **arguments: object) -> None:
    for name, value in arguments.items():
        if value is not None:
            raise RefusedFileError(path, f"{name}= does not apply to {kind}.")


def _named_columns(path: Path, table: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    """The table under its names, without the empty columns that have none."""
    names = dict(enumerate(layout.header.cells if layout.header else []))
    kept = [
        i
        for i, dtype in table.dtypes.items()
        if names.get(i) or dtype.kind not in "fO" or not _is_empty(table[i])
    ]
    if not kept:
        raise RefusedFileError(path, "every cell of the table is missing.")
    names_kept = column_names(path, layout.header, kept)
    return (table if len(kept) == table.shape[1] else table[kept]).set_axis(names_kept, axis=1)


def _without_total(path: Path, table: pd.DataFrame) -> pd.DataFrame:
    """The table without a last row of totals. "Average" could be a grade, so that row stays."""
    first = table.iloc[:, 0]
    label = str(first.iloc[-1]).strip()
    summary = _TOTAL.fullmatch(label) or _MEAN.fullmatch(label)
    if not summary or len(table) < 3 or (first == first.iloc[-1]).sum() > 1:
        return table
    if _MEAN.fullmatch(label):
        tell(path, f"the last row is called {label!r}; table.iloc[:-1] leaves it out.")
        return table
    tell(path, f"skipped the last row, {label!r}, as a row of totals.")
    return table.iloc[:-1]


def _is_empty(column: pd.Series) -> bool:
    return all(pd.isna(cell) or not str(cell).strip() for cell in column.to_numpy())


def _from_arrays(path: Path, names: Collection[str] | None) -> pd.DataFrame:
    """The columns of a matrix as x1, x2, ..., and a vector beside it as y."""
    arrays = read_arrays(path)
    if names is None:
        names = sorted((name for name in arrays if name.lower() in ("x", "y")), key=str.lower)
        if [name.lower() for name in names] != ["x", "y"]:
            names = sorted(arrays, key=lambda name: -arrays[name].ndim)
            if len(names) > 1 and [arrays[name].ndim for name in names] != [2, 1]:
                raise RefusedFileError(
                    path,
                    f"there is no X and y, and several variables could be the table: "
                    f"{describe(arrays)}. Choose, as in variables={tuple(names[:2])}.",
                )
        elif others := {name: a for name, a in arrays.items() if name not in names}:
            tell(path, f"read {' and '.join(names)}; variables= can choose {describe(others)}.")
    if len(names) not in (1, 2):
        raise RefusedFileError(path, "variables= takes a matrix's name, or that and a target's.")
    chosen = {name: named(path, arrays, name)[name] for name in names}
    X, *rest = chosen.values()
    y = rest[0] if rest else None
    if X.ndim > 2 or not is_numeric(X):
        raise RefusedFileError(path, f"a table needs a matrix of numbers, not {describe(chosen)}.")
    X = X.reshape(len(X), -1)
    if y is not None and (y.ndim > 1 or len(y) not in X.shape):
        cause = f"the target has the wrong shape; it needs one value a row: {describe(chosen)}."
        raise RefusedFileError(path, cause)
    if y is not None and len(y) != len(X):
        tell(path, f"each column of {next(iter(chosen))!r} read as one example.")
        X = X.T
    check_limit(path, X.shape[1], MAX_COLUMNS, "columns")
    # MATLAB stores a matrix of doubles as bytes when it can, and sums of bytes wrap around.
    table = pd.DataFrame(X.astype(float, copy=False), copy=False)
    table.columns = pd.Index([f"x{i}" for i in range(1, X.shape[1] + 1)])
    return table if y is None else table.assign(y=whole_if_possible(y))
