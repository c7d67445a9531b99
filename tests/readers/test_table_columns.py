"""From a table to X and y."""

import numpy as np
import pandas as pd
import pytest

from helpers.data.columns import feature_names, features_and_target

TABLE = pd.DataFrame({"a": [1, 2, 3], "$x_1$": [0.5, 1.5, 2.5], "价格": ["low", "high", "low"]})


@pytest.mark.parametrize("target", ["价格", -1, 2])
def test_the_other_columns_are_the_features(target):
    X, y = features_and_target(TABLE, target)
    assert (X.dtype, X.tolist()) == (float, [[1, 0.5], [2, 1.5], [3, 2.5]])
    assert (y.dtype.kind, list(y)) == ("U", ["low", "high", "low"])
    assert feature_names(TABLE, target) == ["a", "$x_1$"]


def test_one_feature_is_still_a_matrix_and_the_arrays_are_ones_own():
    X, y = features_and_target(TABLE, "a", "$x_1$")
    assert (X.shape, y.dtype.kind) == ((3, 1), "i")
    X[:], y[:] = 0, 0
    assert TABLE.iloc[0, :2].tolist() == [1, 0.5]


def test_one_hot_columns_match_their_names():
    X, _ = features_and_target(TABLE, "a", ["价格", "$x_1$"], one_hot=True)
    assert X.tolist() == [[0, 1, 0.5], [1, 0, 1.5], [0, 1, 2.5]]
    names = feature_names(TABLE, "a", ["价格", "$x_1$"], one_hot=True)
    assert names == ["价格=high", "价格=low", "$x_1$"]


def test_a_gap_in_an_unused_column_does_not_matter():
    assert features_and_target(TABLE.assign(b=np.nan), -2, "a")[0].shape == (3, 1)


def test_two_spellings_of_a_label_are_pointed_out(capsys):
    features_and_target(TABLE.assign(价格=["low", "Low", "high"]), -1)
    assert "both 'low' and 'Low'" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("table", "arguments", "message"),
    [
        (TABLE, ["A"], "no column 'A'. The columns are 'a', "),
        (TABLE, [3], "no column 3"),
        (TABLE, ["a"], r"text, not numbers: '价格'.*features=.*one_hot=True"),
        (TABLE, ["a", ["a"]], "cannot also be a feature"),
        (TABLE[["a"]], ["a"], "no feature"),
        (TABLE[["a", "a"]], ["a"], "same name"),
        (TABLE[:0], [-1], "no rows"),
        (TABLE.assign(a=[1, None, 3]), [-1], r"'a' has a missing value in row 2 .*index 1"),
        (TABLE.assign(价格=["a", "b", None]), [-1], "'价格' has a missing value in row 3"),
        (TABLE.assign(a=[1, 2, np.inf]), [-1], "'a' has an infinite value in row 3"),
        (TABLE.assign(a=["1.5", "2.5", "3.o"]), [-1], "has the text '3.o' in row 3"),
        (TABLE.assign(a=["1.5 kg", "2 kg", "3 kg"]), ["a", 1], "has the text '1.5 kg' in row 1"),
        ("houses.csv", [-1], "read_table"),
    ],
)
def test_refusals(table, arguments, message):
    with pytest.raises(ValueError, match=message):
        features_and_target(table, *arguments)
