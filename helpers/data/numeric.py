"""Which columns of a table can be features as they are."""

import pandas as pd

from helpers.data.columns import Column, _check_stray_word, _is_text, _select
from helpers.data.files import listing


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
