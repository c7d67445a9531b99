"""Input checks, scores and the gradient check."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from helpers import check_gradient, checks, score

X = [[1, 2], [3, 4], [5, 6]]


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        (pd.DataFrame({"a": [1, 2], "价格": [3, None]}), [0, 1], "NaN.* row 1, column '价格'"),
        (pd.DataFrame({"a": [1, 2], "b": pd.array([pd.NA, 1])}), [0, 1], "NaN.* row 0, column 'b'"),
        (pd.DataFrame({"a": [1, 2], "town": ["x", "y"]}), [0, 1], "text 'x'.* column 'town'"),
        ([[1], [np.inf]], [0, 1], "infinite value in row 1"),
        ([[1], [1e200]], [0, 1], "beyond"),
        ([[1], [2j]], [0, 1], "complex"),
        ([[1, 2], [3]], [0, 1], "rows of X have different lengths"),
        ([], [], "empty"),
        (np.zeros((2, 3, 3)), [0, 1], "Flatten"),
        (X, [0, 1], "3 rows in X, 2 values in y"),
        (X, np.eye(3), "one value for each example"),
        (X, ["a", "a", "a"], "single class, 'a'"),
        (X, ["a", np.nan, "b"], "missing .* row 1"),
        (X, pd.Series(["a", "b", None]), "missing .* row 2"),
        (X, np.array(["a", 1, 2], object), "mixes text and numbers"),
        (np.arange(30), np.arange(30) / 7, "a measurement"),
    ],
)
def test_bad_input_names_its_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        checks.classification(X, y)


def test_settings_and_width():
    for lam in (-1, np.nan, np.inf, "0.1"):
        with pytest.raises(ValueError, match="lam must be"):
            checks.regression(X, [1, 2, 3], lam)
    with pytest.raises(ValueError, match="2 features, but the model was fitted on 3"):
        checks.features(X, 3)


def test_arguments_cannot_be_changed_through_the_result():
    mine = np.ones((3, 2))
    matrix, y = checks.regression(mine, [[1], [2], [3]])
    assert y.shape == (3,) and mine.flags.writeable
    with pytest.raises(ValueError, match="read-only"):
        matrix -= 1


@given(st.integers(0, 1000))
def test_scores_agree_with_scikit_learn(seed):
    truth, predicted = np.random.default_rng(seed).choice([1, 10, 14], (2, 60))
    ours = score(truth, predicted)
    assert np.array_equal(ours.confusion, metrics.confusion_matrix(truth, predicted))
    peers = (metrics.accuracy_score, metrics.balanced_accuracy_score, metrics.cohen_kappa_score)
    assert [ours.oa, ours.aa, ours.kappa] == pytest.approx([f(truth, predicted) for f in peers])


@pytest.mark.parametrize("factor", [-2, 1, 2.001, np.nan])
def test_the_gradient_check_can_fail(factor):
    check_gradient(lambda t: (t @ t, 2 * t), [1, -3])
    with pytest.raises(ValueError, match="gradient is wrong"):
        check_gradient(lambda t: (t @ t, factor * t), [1, -3])
