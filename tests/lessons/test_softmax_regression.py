"""Lesson 05's own code, against the assignment, numerical slopes and scikit-learn."""

import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp
from sklearn.datasets import load_iris, load_wine
from sklearn.linear_model import LogisticRegression

from helpers import data, lesson, numerical_gradient, score

sm, gd = lesson("softmax_regression"), lesson("gradient_descent")
seeds = st.integers(0, 10_000)


def problem(seed=0, m=200, n=4, k=3):
    """Classes that overlap, so that there is an optimum even with λ = 0."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, n))
    return X, np.argmax(X @ rng.normal(size=(n, k)) / n**0.5 + rng.gumbel(size=(m, k)), axis=1)


def cost_of(theta, X, y, lam):
    scores = X @ theta[:, 1:].T + theta[:, 0]
    true = scores[np.arange(len(y)), np.unique(y, return_inverse=True)[1]]
    return np.mean(logsumexp(scores, axis=1) - true) + lam / 2 * np.sum(theta[:, 1:] ** 2)


def peer(X, y, lam, solver="newton-cholesky", tol=1e-10):
    C = 1 / (lam * len(y)) if lam else np.inf
    model = LogisticRegression(C=C, solver=solver, tol=tol, max_iter=1000).fit(X, y)
    return sm.centre(np.column_stack([model.intercept_, model.coef_]))


def probabilities(model, X):
    return sm.softmax(model.scores(X))[0]


@pytest.fixture(scope="module")
def pines():
    scene = data.load_indian_pines()
    return scene.cube.reshape(-1, 200), scene.labels.ravel()


def test_softmax_survives_huge_scores():
    P, lse = sm.softmax(np.array([[1000.0, -1000, 1e300], [1000, -1000 + np.log(3), 0]]))
    assert pytest.approx(np.array([[0.5, 0.25, 1], [0.5, 0.75, 0]])) == P
    assert lse == pytest.approx([1000 + np.log(2), -1000 + np.log(4), 1e300])


@given(seeds)
def test_cost_gradient_and_hessian(seed):
    X, y = problem(seed, m=40, n=2)
    X1, Y = gd.add_ones(X), sm.one_hot(y)
    cost = sm.softmax_cost(X1, Y, 0.3)
    theta, d = np.random.default_rng(seed).normal(size=(2, len(Y), 3))
    assert cost(theta)[0] == pytest.approx(cost_of(theta, X, y, 0.3))
    assert cost(theta)[1] == pytest.approx(
        numerical_gradient(lambda t: cost(t)[0], theta), abs=1e-7
    )
    H = sm.hessian(theta, X1, 0.3)
    slopes = numerical_gradient(lambda t: np.vdot(cost(t)[1], d), theta)
    assert H @ d.ravel() == pytest.approx(slopes.ravel(), abs=1e-7)
    curvatures = np.linalg.eigvalsh(H)
    assert curvatures[0] == pytest.approx(0, abs=1e-12) and curvatures[1] > 1e-6
    assert curvatures[-1] <= gd.curvatures(X1)[1] / 2 + 0.3


def test_bfgs_product_is_the_matrix_formula():
    rng = np.random.default_rng(0)
    memory = [(s, s * [1, 2, 3, 4]) for s in rng.normal(size=(3, 4))]
    B, g = 0.7 * np.eye(4), rng.normal(size=4)
    for s, r in memory:
        left = np.eye(4) - np.outer(s, r) / (s @ r)
        B = left @ B @ left.T + np.outer(s, s) / (s @ r)
    assert sm.bfgs_product(g, memory, lambda v: v, 0.7) == pytest.approx(B @ g)


def test_every_solver_finds_scikit_learns_optimum():
    X, y = problem()
    X1, start = gd.add_ones(X), np.zeros((3, 5))
    cost = sm.softmax_cost(X1, sm.one_hot(y), 0.01)
    for theta in (
        gd.gradient_descent(cost, start, 1).theta,
        sm.newton(cost, partial(sm.hessian, X=X1, lam=0.01), start, 6),
        sm.lbfgs(cost, start, 1e-12, 40).theta,
        sm.fit_softmax(X, y, 0.01).theta,
    ):
        assert theta == pytest.approx(peer(X, y, 0.01), abs=1e-4)


def test_two_classes_are_logistic_regression_at_half_the_penalty():
    X, y = problem(k=2)
    first, second = sm.fit_softmax(X, y, 0.2).theta
    logistic = lesson("logistic_regression").fit_logistic(X, y, lam=0.1)
    assert second - first == pytest.approx(logistic.theta, abs=1e-3)


def test_the_assignment(pines):
    pixels, labels = pines
    train, test = data.random_split(len(labels), 15_000)
    X, mean, std = gd.standardise(pixels[train])
    model = sm.fit_softmax(X, labels[train])
    result = score(labels[test], model.predict((pixels[test] - mean) / std))
    assert model.converged and model.theta.shape == (17, 201)
    assert cost_of(model.theta, X, labels[train], 1e-4) == pytest.approx(0.60, abs=0.01)
    assert (result.oa, result.aa) == pytest.approx((0.78, 0.65), abs=0.02)
    assert model.theta.mean(axis=0) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(("lam", "most_gradients"), [(1e-2, 30), (1e-3, 45)])
def test_the_fast_route_is_short_and_ends_at_the_least_cost(
    pines, monkeypatch, lam, most_gradients
):
    train, _ = data.random_split(len(pines[1]), 1200)
    X, y = gd.standardise(pines[0][train])[0], pines[1][train]
    least = cost_of(peer(X, y, lam, "newton-cg", 1e-6), X, y, lam)
    softmax, precisions = sm.softmax, []
    monkeypatch.setattr(sm, "softmax", lambda Z: precisions.append(Z.dtype.name) or softmax(Z))
    assert cost_of(sm.fit_softmax(X, y, lam).theta, X, y, lam) == pytest.approx(least, rel=5e-4)
    assert set(precisions) == {"float32"} and len(precisions) <= most_gradients


@pytest.mark.parametrize("lam", [1e-4, 1, 1e6])
def test_the_penalty_is_in_the_units_given(lam):
    X, y = load_wine(return_X_y=True)
    model, best = sm.fit_softmax(X, y, lam), peer(X, y, lam)
    assert model.converged
    assert cost_of(model.theta, X, y, lam) == pytest.approx(cost_of(best, X, y, lam), rel=1e-6)


@pytest.mark.parametrize("m", [200, 30_000])
@pytest.mark.parametrize(
    "change",
    [
        lambda X: X * [1e-9, 1e-3, 1e4, 1e9],
        lambda X: X + 1e9,
        lambda X: np.column_stack([X, np.full(len(X), 0.1), np.zeros(len(X))]),
        lambda X: np.column_stack([X, X[:, 0], 1e6 * X[:, 1]]),
        lambda X: X[:, :1] + X * [0, 1e-7, 1e-7, 1e-7],
    ],
    ids=["scales", "offset", "constant", "repeated", "nearly repeated"],
)
def test_awkward_columns_give_the_same_probabilities(change, m):
    X, y = problem(m=m)
    model = sm.fit_softmax(change(X), y, lam=0)
    expected = sm.softmax(peer(X, y, 1e-12) @ gd.add_ones(X).T)[0]
    assert model.converged
    assert np.abs(probabilities(model, change(X)) - expected).max() < 1e-4


@pytest.mark.parametrize("m", [200, 30_000])
def test_one_wild_row_does_not_stop_it_early(m):
    X, y = problem(m=m)
    calm = sm.fit_softmax(X, y)
    X, y = np.vstack([X, 1e6 * X[:1]]), np.append(y, calm.predict(1e6 * X[:1]))
    model = sm.fit_softmax(X, y)
    assert cost_of(model.theta, X, y, 1e-4) == pytest.approx(cost_of(calm.theta, X, y, 1e-4), 1e-5)


@pytest.mark.parametrize("lam", [1e-4, 1e-12])
@pytest.mark.parametrize("size", [1e9, 1e13, 1e37])
@pytest.mark.parametrize("columns", [slice(None), 0], ids=["row", "cell"])
def test_a_value_too_wild_for_the_stopping_rule_is_not_called_converged(columns, size, lam):
    for seed in range(4):
        X, y = problem(seed)
        X[0, columns] *= size
        assert sm.fit_softmax(X, y, lam, max_steps=200).converged is False


def test_large_units_rare_flags_and_tiny_tails_are_not_wild():
    X, y = problem()
    X = np.column_stack([1e9 * X[:, 0], 1e9 * (X[:, 1] > 2), np.exp(-100 * X[:, 2] ** 2)])
    assert sm.fit_softmax(X, y).converged


@pytest.mark.parametrize("seed", range(3))
def test_a_code_for_missing_in_many_rows_does_not_stop_it_early(seed):
    X, y = problem(seed, m=3000, n=40)
    X[y == 0] = -9999
    model = sm.fit_softmax(X, y)
    assert model.converged
    assert cost_of(model.theta, X, y, 1e-4) <= cost_of(peer(X, y, 1e-4), X, y, 1e-4) * (1 + 5e-4)


def test_more_features_than_examples():
    X, y = problem(m=30, n=80)
    assert sm.fit_softmax(X, y, 0.1).theta == pytest.approx(peer(X, y, 0.1), abs=1e-4)


def test_raw_faces_need_no_n_by_n_matrix():
    faces = data.load_faces("orl")
    X, y = faces.images.reshape(400, -1), faces.people
    tracemalloc.start()
    model = sm.fit_softmax(X[::2], y[::2])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert X.dtype == np.uint8 and model.converged and peak < 150e6
    assert np.mean(model.predict(X[1::2]) == y[1::2]) > 0.93


def test_no_optimum_is_reported():
    X, y = problem()
    marked = np.column_stack([X, (y == 1) & (X[:, 0] > 1)])  # a feature that only class 1 has
    for features, labels, least_accuracy in [
        (X, X.argmax(axis=1), 1),
        (np.eye(3), [0, 1, 2], 1),
        (*load_iris(return_X_y=True), 0.98),
        (marked, y, 0.5),
    ]:
        model = sm.fit_softmax(features, labels, lam=0)
        assert model.converged is False
        assert np.mean(model.predict(features) == labels) >= least_accuracy
        assert sm.fit_softmax(features, labels).converged is True
    assert not sm.fit_softmax(X, y, max_steps=2).converged
    assert not sm.fit_softmax(1e9 * X, X.argmax(axis=1)).converged  # J is lost in rounding


def test_intercepts_alone_learn_the_class_shares():
    y = np.repeat([0, 1, 2], [1, 9, 990])
    for X, lam in [(np.ones((1000, 2)), 0), (problem(m=1000)[0], 1e12)]:
        shares = probabilities(sm.fit_softmax(X, y, lam), X[:1]).ravel()
        assert shares == pytest.approx([0.001, 0.009, 0.99], rel=1e-3)


@given(seeds)
def test_row_order_label_names_and_units_do_not_matter(seed):
    (X, y), rng = problem(seed), np.random.default_rng(seed)
    order, units, names = rng.permutation(len(y)), 10 ** rng.uniform(-6, 6, 4), np.array([*"cab"])
    model = sm.fit_softmax(X, y, lam=0)
    other = sm.fit_softmax(X[order] * units, names[y[order]], lam=0)
    assert np.array_equal(other.predict(X * units), names[model.predict(X)])


def test_tables_lists_and_columns_are_taken_and_left_unchanged():
    X, y = problem()
    names, before = np.array(["ash", "elm", "oak"])[y], X.copy()
    expected = sm.fit_softmax(X, names).predict(X)
    for features, labels in [
        (pd.DataFrame(X), pd.Series(names)),
        (X.tolist(), names.tolist()),
        (X, names[:, None]),
    ]:
        assert np.array_equal(sm.fit_softmax(features, labels).predict(features), expected)
    assert np.array_equal(X, before)
    assert sm.fit_softmax(X > 0, y).theta == pytest.approx(peer(1.0 * (X > 0), y, 1e-4), abs=1e-3)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sm.fit_softmax([[1], [np.nan]], [0, 1]), "NaN"),
        (lambda: sm.fit_softmax([[1], [2]], [0, 0]), "single class"),
        (lambda: sm.fit_softmax([], []), "empty"),
        (lambda: sm.fit_softmax([[1], [2]], [0, 1, 2]), "different lengths"),
        (lambda: sm.fit_softmax([[1], [2]], [0, 1], lam=-1), "lam"),
        (lambda: sm.fit_softmax([[1], [2]], [0, 1], max_steps=0), "max_steps"),
        (lambda: sm.fit_softmax([[1], [2]], [0, 1]).predict([[1, 2]]), "2 features"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
