"""From a table to the arrays X and y."""

import re
import unicodedata
from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from helpers.data.cells import is_number
from helpers.data.files import MAX_VALUES, listing

Column = str | int  # a name, or a position such as -1

_QUANTITY = re.compile(r"\W{0,2}\d[\d.,' ]*\D{0,8}")  # 12 kg, 5%, (3.5)


def features_and_target(
    table: pd.DataFrame,
    target: Column,
    features: Column | Iterable[Column] | None = None,
    *,
    one_hot: bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """X, (m, n) floats, and y, (m,) with its labels as they are.

    target: a column's name, or its position, such as -1 for the last.
    features: a column or a list of them; by default, all the others.
    one_hot: turn each text feature into one column of 0s and 1s for each of its values.
    """
    target_name, names = _select(table, target, features)
    _check_complete(table, [*names, target_name])
    categories = _categories(table, names, one_hot)
    if categories:
        blocks = [
            table[name].astype(str).to_numpy()[:, None] == np.array(categories[name], object)
            if name in categories
            else table[name].to_numpy(float)
            for name in names
        ]
        X = np.column_stack(blocks).astype(float, copy=False)
    else:
        X = table[names].to_numpy(float, copy=True)
    return X, _labels(table[target_name])


def feature_names(
    table: pd.DataFrame,
    target: Column,
    features: Column | Iterable[Column] | None = None,
    *,
    one_hot: bool = False,
) -> list[str]:
    """The names of the columns of X, given the same arguments as `features_and_target`."""
    _, names = _select(table, target, features)
    categories = _categories(table, names, one_hot)
    return [
        label
        for name in names
        for label in ([f"{name}={value}" for value in categories.get(name, [])] or [str(name)])
    ]


def number_columns(table: pd.DataFrame, target: Column) -> list[str]:
    """The names of the columns of numbers, but for the target. It prints which it leaves out."""
    _, names = _select(table, target, None)
    text = [name for name in names if _is_text(table[name])]
    for name in text:
        _check_stray_word(table, name)
    if text == names:
        raise ValueError("No feature holds numbers. Pass one_hot=True to features_and_target.")
    if text:
        print(f"Left out, as they hold text: {listing(map(repr, text))}.")
    return [str(name) for name in names if name not in text]


def _select(
    table: pd.DataFrame, target: Column, features: Column | Iterable[Column] | None
) -> tuple[Hashable, list[Hashable]]:
    if not isinstance(table, pd.DataFrame):
        raise ValueError(f"Expected a table from read_table(path), not a {type(table).__name__}.")
    if not table.columns.is_unique:
        repeats = table.columns[table.columns.duplicated()]
        raise ValueError(f"Several columns have the same name: {listing(map(repr, repeats))}.")
    target_name = _find(table, target)
    if features is None:
        names = [name for name in table.columns if name != target_name]
    else:
        wanted = [features] if isinstance(features, str | int | np.integer) else features
        names = [_find(table, feature) for feature in wanted]
    if target_name in names:
        raise ValueError(f"{target_name!r} is the target, so it cannot also be a feature.")
    if not names:
        raise ValueError(f"There is no feature column besides the target {target_name!r}.")
    if table.empty:
        raise ValueError("The table has no rows.")
    return target_name, names


def _find(table: pd.DataFrame, column: Column) -> Hashable:
    if isinstance(column, Hashable) and column in table.columns:
        return column
    if isinstance(column, int | np.integer) and -table.shape[1] <= column < table.shape[1]:
        name: Hashable = table.columns[column]
        return name
    columns = listing(map(repr, table.columns), 30)
    raise ValueError(f"There is no column {column!r}. The columns are {columns}.")


def _check_complete(table: pd.DataFrame, names: list[Hashable]) -> None:
    chosen = table[names]
    missing = chosen.isna().to_numpy()
    if missing.any():
        row, column = np.unravel_index(missing.argmax(), missing.shape)
        gaps = [name for name, gap in zip(names, missing.any(axis=0), strict=True) if gap]
        raise ValueError(
            f"Column {names[column]!r} has a missing value in {_row(table, int(row))}. "
            f"Rows with a gap: {missing.any(axis=1).sum()} of {len(table)}. Leave them out with "
            f"table = table.dropna({f'subset={gaps!r}' if len(gaps) <= 6 else ''}) "
            "on the line after read_table, or choose other features."
        )
    floats = chosen.select_dtypes("floating")
    infinite = np.isinf(floats.to_numpy(float))
    if infinite.any():
        row, column = np.unravel_index(infinite.argmax(), infinite.shape)
        raise ValueError(
            f"Column {floats.columns[column]!r} has an infinite value in {_row(table, int(row))}."
        )


def _row(table: pd.DataFrame, position: int) -> str:
    return f"row {position + 1} of the data (index {table.index[position]})"


def _is_text(column: pd.Series) -> bool:
    return bool(column.infer_objects().dtype.kind not in "biuf")


def _categories(
    table: pd.DataFrame, names: list[Hashable], one_hot: bool
) -> dict[Hashable, list[str]]:
    """The sorted values of each text feature, provided that it may be encoded."""
    dtypes = table.dtypes.to_dict()
    text = [name for name in names if dtypes[name].kind not in "biuf" and _is_text(table[name])]
    for name in text:
        _check_stray_word(table, name)
    if text and not one_hot:
        numbers = [name for name in names if name not in text]
        example = f"features={numbers[:8]!r}" if numbers else "features="
        raise ValueError(
            f"These columns hold text, not numbers: {listing(map(repr, text))}. Choose columns of "
            f"numbers with {example}, or pass one_hot=True for a 0/1 column for each value."
        )
    categories = {name: sorted(table[name].dropna().astype(str).unique()) for name in text}
    n = len(names) - len(text) + sum(map(len, categories.values()))
    if text and len(table) * n > MAX_VALUES:
        widest = max(text, key=lambda name: len(categories[name]))
        raise ValueError(
            f"One-hot encoding would make X {len(table):,} × {n:,}, past the limit of "
            f"{MAX_VALUES:,} values. Leave {widest!r} out with features=."
        )
    return categories


def _check_stray_word(table: pd.DataFrame, name: Hashable) -> None:
    """Refuse a column of numbers with a slip or a unit in it, which would pass for categories."""
    cells = table[name].astype(str).fillna("0")
    sample = cells.drop_duplicates().head(1000)
    numbers = sum(is_number(cell) or bool(_QUANTITY.fullmatch(cell)) for cell in sample)
    measured = numbers > 10 or sample.str.contains(r"\d[.,]\d").any()
    if 2 * numbers > len(sample) and (measured or (sample == name).any()):  # or a header again
        row = next((i for i, cell in enumerate(cells) if not is_number(cell)), None)
        cause = (
            "holds numbers as text, in two currencies, or with two decimal marks"
            if row is None
            else f"holds numbers, but has the text {cells.iloc[row]!r} in {_row(table, row)}"
        )
        raise ValueError(f"Column {name!r} {cause}. Correct it, or choose other columns.")


def _labels(column: pd.Series) -> np.ndarray:
    if not _is_text(column):
        return np.array(column.infer_objects().to_numpy())
    labels = np.array(column.tolist())
    if labels.dtype.kind in "biuf":  # categories that are numbers
        return labels
    _check_stray_word(column.to_frame(), column.name)
    spellings: dict[str, str] = {}
    for label in map(str, column.unique()):
        plain = unicodedata.normalize("NFKC", label).casefold().rstrip(".")
        if len(plain) > 1 and (other := spellings.setdefault(plain, label)) != label:
            print(f"Column {column.name!r} has both {other!r} and {label!r}: they are two classes.")
            break
    return labels.astype(str)
