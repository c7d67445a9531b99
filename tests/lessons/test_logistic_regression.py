from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from helpers import data, lesson, numerical_gradient
from helpers.memory import peak_megabytes

lr = lesson("logistic_regression")
fit = lr.fit_logistic
seeds = st.integers(0, 10_000)


def problem(seed, m=80, n=3):
    """Overlapping classes. The features are multiples of 1/1024, so a large offset is exact."""
    rng = np.random.default_rng(seed)
    X = np.round(1024 * rng.normal(size=(m, n))) / 1024
    y = (0.7 * X[:, :3].sum(axis=1) + rng.logistic(size=m) > 0).astype(int)
    y[:2] = 0, 1
    return X, y


def peer(X, y, lam):
    C = 1 / (lam * len(y)) if lam else np.inf
    model = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(X, y)
    return np.append(model.intercept_, model.coef_)


def has_optimum(X, y):
    """False if some direction helps one example and harms none, by linear programming."""
    rows = lr.gd.add_ones(X) * (2 * y - 1)[:, None]
    return linprog(-rows.sum(axis=0), -rows, np.zeros(len(y)), bounds=(-1, 1)).fun > -1e-6


@given(seeds)
def test_gradient_and_hessian_match_the_slopes(seed):
    X, y = problem(seed, m=12)
    X, theta = lr.gd.add_ones(X), np.random.default_rng(seed).normal(size=4)
    cost = lr.logistic_cost(X, y, 0.3)
    assert cost(theta)[1] == pytest.approx(
        numerical_gradient(lambda t: cost(t)[0], theta), abs=1e-7
    )
    rows = [numerical_gradient(lambda t, j=j: cost(t)[1][j], theta) for j in range(4)]
    assert lr.hessian(X, X @ theta, 0.3) == pytest.approx(np.array(rows), abs=1e-7)


def test_nothing_overflows_and_tiny_values_keep_their_digits():
    z = np.array([-1e6, -700, -40, -1, 0, 1, 40, 700, 1e6])
    np.testing.assert_allclose(lr.sigmoid(z), expit(z), rtol=1e-14)
    np.testing.assert_allclose(lr.softplus(z), np.logaddexp(0, z), rtol=1e-14)


@given(seeds, st.sampled_from([(80, 3, 0), (80, 3, 0.1), (80, 3, 1e4), (12, 40, 0.01)]))
def test_fit_agrees_with_scikit_learn(seed, setting):
    m, n, lam = setting
    X, y = problem(seed, m, n)
    model = fit(X, y, lam)
    assert model.converged and model.theta == pytest.approx(peer(X, y, lam), abs=3e-6)


def test_descent_reaches_the_same_optimum():
    X, y = problem(0)
    run = lr.gd.gradient_descent(lr.logistic_cost(lr.gd.add_ones(X), y, 0.1), np.zeros(4), 1)
    assert run.converged and run.theta == pytest.approx(fit(X, y, 0.1).theta, abs=1e-5)


@given(seeds, st.sampled_from([(80, 3), (10, 30)]))
def test_row_order_label_names_and_units_change_nothing(seed, shape):
    X, y = problem(seed, *shape)
    new, rng = problem(seed + 1, *shape)[0], np.random.default_rng(seed)
    order, units = rng.permutation(len(y)), 10.0 ** rng.integers(-9, 10, X.shape[1])
    model, names = fit(X, y), np.array(["yes", "no"])
    other = fit(X[order] * units, names[y[order]])
    assert other.scores(new * units) == pytest.approx(-model.scores(new), abs=1e-4)
    assert np.array_equal(other.predict(new * units), names[model.predict(new)])


@given(seeds, st.sampled_from([0, 0.1]))
def test_offsets_and_constant_or_repeated_columns(seed, lam):
    X, y = problem(seed)
    raw = np.column_stack([X + np.array([1e9, 0, -1e6]), np.full(80, 0.1), X[:, 1]])
    model, plain = fit(raw, y, lam), X * [1, 2**0.5, 1]  # a repeat halves its feature's penalty
    assert model.converged and model.theta[2] == pytest.approx(model.theta[5])
    assert model.scores(raw) == pytest.approx(lr.gd.add_ones(plain) @ peer(plain, y, lam), abs=1e-4)


def test_one_huge_feature_does_not_drown_the_others_in_wide_data():
    X, y = problem(0, 20, 50)
    huge, large = (X * np.where(np.arange(50) == 25, size, 1) for size in (1e9, 1e4))
    model = fit(huge, y, 0.1)
    expected = lr.gd.add_ones(large) @ peer(large, y, 0.1)
    assert model.converged and model.scores(huge) == pytest.approx(expected, abs=1e-4)


def test_nearly_repeated_features_and_an_outlier_keep_their_information():
    X, y = problem(0)
    expected = fit(X, y).scores(X)
    close = np.column_stack([X[:, 0], X[:, 0] + 1e-9 * X[:, 1], X[:, 2]])
    assert fit(close, y).scores(close) == pytest.approx(expected, abs=1e-4)
    model = fit(np.vstack([[1e9, 0, 0], X]), np.append(1, y))
    assert model.converged and model.scores(X) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("shape", [(3, 1), (8, 2), (20, 5), (20, 30)])
def test_converged_means_that_an_optimum_exists(shape):
    for seed in range(40):
        rng = np.random.default_rng(seed)
        X = (rng.random(shape) < rng.choice([0.1, 0.5]))[:, rng.integers(0, shape[1], shape[1] + 1)]
        y = np.append([0, 1], rng.integers(0, 2, shape[0] - 2))
        assert fit(X, y).converged == has_optimum(X, y), seed


def test_separable_classes_predict_and_converge_only_with_a_penalty():
    X, y = np.array([[1], [2], [250], [251]], np.uint8), ["a", "a", "b", "b"]
    for lam, ending in ((0, "separable"), (1e-20, "converged"), (1, "converged")):
        model = fit(X, y, lam)
        assert model.ending == ending and model.predict(X).tolist() == y
    assert fit([[0.0], [1]], [-1, 1]).predict([[0.1], [0.9]]).tolist() == [-1, 1]


@pytest.mark.parametrize("X", [np.ones((1000, 2)), problem(0, 1000)[0]])
def test_with_no_usable_feature_the_intercept_gives_the_class_shares(X):
    model = fit(X, np.arange(1000) < 1, lam=1e300)
    assert model.converged and model.probability(X) == pytest.approx(0.001, rel=1e-5)


@pytest.mark.parametrize("rare", [[], [0, 7, 14, 15, 16], [1, 2, 3, 4, 5]])
def test_many_rows_reach_the_optimum_even_when_the_sample_misleads(rare):
    X, y = problem(0, 20_000)
    if rare:
        X[:, 2] = np.isin(np.arange(len(X)), rare)
        y[rare] = 1, 0, 1, 1, 1
    model = fit(X, y)
    assert model.converged and model.theta == pytest.approx(peer(X, y, 0), abs=1e-5)
    if rare:
        y[rare] = 1
        assert not fit(X, y).converged


def test_memory_follows_the_data():
    for (X, y), share in ((problem(0, 60_000, 40), 0.5), (problem(0, 10, 20_000), 5)):
        assert peak_megabytes(partial(fit, X, y, 0.01)) < share * X.nbytes / 1e6


def test_tables_lists_and_columns_are_taken_and_left_unchanged():
    X, y = problem(0)
    table, expected = pd.DataFrame(X.copy()), fit(X, y).theta
    assert fit(table, pd.DataFrame(y)).theta == pytest.approx(expected)
    assert fit(X.tolist(), y[:, None] == 1).theta == pytest.approx(expected)
    assert np.array_equal(table, X) and np.array_equal(X, problem(0)[0])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit([[1], [np.nan]], [0, 1]), "NaN"),
        (lambda: fit([[1], [2]], [1, 1]), "single class"),
        (lambda: fit([[1], [2], [3]], [1, 2, 3]), "3 classes"),
        (lambda: fit([], []), "empty"),
        (lambda: fit([[1], [2]], [0, 1, 1]), "different lengths"),
        (lambda: fit([[1], [2]], [0, 1], lam=-1), "lam"),
        (lambda: fit([[1], [2]], [0, 1]).predict([[1, 2]]), "2 features"),
        (lambda: lr.split_pair(np.repeat([1, 2], 3), [1, 1], 1, 1), "Two different people"),
        (lambda: lr.split_pair(np.repeat([1, 2], 3), [1, "2"], 1, 1), "no person '2'"),
        (lambda: lr.split_pair(np.repeat([1, 2], 3), [1, 2], 2, 2), "need 4 pictures"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def accuracies(faces, *sizes):
    by_pair = lr.all_pairs(faces.images, faces.people, partial(fit, lam=0.01), *sizes)
    return np.array(list(by_pair.values()))


def test_all_orl_pairs():
    shares = accuracies(data.load_faces("orl"), 5, 5)
    assert (len(shares), round(shares.mean(), 3), shares.min()) == (780, 0.992, 0.4)


def test_all_yale_pairs(yale):
    shares = accuracies(yale, 6, 5)
    assert (len(shares), round(shares.mean(), 3)) == (105, 0.933)


def test_rain_tomorrow_beats_both_baselines():
    weather = data.load_table("seattle_weather").select_dtypes("number").to_numpy()
    X, y = weather[:-1], weather[1:, 0] > 0
    model = fit(X[:1096], y[:1096])
    assert model.theta == pytest.approx(peer(X[:1096], y[:1096], 0), abs=1e-6)
    assert 0.704 < np.mean(model.predict(X[1096:]) == y[1096:]) < 0.73


def test_the_span_is_the_one_worked_by_hand_and_repeats_add_nothing():
    X = np.array([[1, 1, 7], [4, 5, 7]])
    for rows in (X, np.tile(X, (3, 1))):  # the eigenvectors' route, then the SVD's
        assert np.abs(lr.span_of_rows(rows)) == pytest.approx(np.array([[0.6], [0.8], [0]]))


def test_a_repeated_feature_is_flat_and_a_tiny_one_is_not():
    X, z = problem(0)[0], np.zeros(80)
    assert lr.inverse_hessian(X[:, [0, 0]], z, 0) is None
    assert lr.inverse_hessian(X * [1, 1e-6, 1], z, 0) is not None


@pytest.mark.parametrize("slope", [-6.0, 6.0])
def test_halved_steps_arrive_from_a_far_start(slope):
    X, y = problem(0, n=1)
    theta, ending = lr.safe_newton(X, 2 * y - 1, 0, np.array([-1, slope]))
    assert ending == "converged" and theta == pytest.approx(peer(X, y, 0), abs=1e-5)
