from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression, Ridge

from helpers import data, lesson, numerical_gradient
from helpers.memory import peak_megabytes
from helpers.paths import NOTEBOOKS
from tests.notebook_tools import edited, only_own_data, run

gd, ne = lesson("gradient_descent"), lesson("normal_equations")
NOTEBOOK = NOTEBOOKS / "02_normal_equations.ipynb"
HOUSES = np.array([[1, 2, 1, 2, 2, 2, 3, 2, 3, 2], [40, 40, 50, 50, 80, 82, 83, 88, 120, 120]]).T
PRICES = np.array([805, 807, 1005, 1007, 1608, 1646, 1670, 1769, 2411, 2407])
SET_2 = np.array([[1], [2], [3], [4]]), np.array([1.1, 2.2, 2.7, 3.8])
MORE_DIGITS = np.finfo(np.longdouble).eps < np.finfo(float).eps
seeds = st.integers(0, 10_000)


def problem(seed=0, m=20, n=6):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, n))
    return X, X @ rng.normal(size=n) + rng.normal(size=m)


def exact(X, y, lam):
    """The normal equations in fractions, with no rounding at all."""
    rows = np.array([[Fraction(v) for v in row] for row in np.c_[gd.add_ones(X), y].tolist()])
    A = rows[:, :-1].T @ rows
    for j in range(1, len(A)):
        A[j, j] += len(y) * Fraction(lam)
    for j in range(len(A)):
        pivot = A[j] / A[j, j]
        A -= np.outer(A[:, j], pivot)
        A[j] = pivot
    return A[:, -1].astype(float)


def digits(theta, truth):
    return -np.log10(np.abs(theta / truth - 1).max() + 1e-16)


@pytest.mark.parametrize(
    ("X", "y", "alpha", "step", "stopped", "best", "query", "price"),
    [
        (HOUSES, PRICES, 1e-5, 13, [0.234003, 0.503076, 20.077195],
         [1.861817, 2.542358, 20.007350], [2, 110], 2207.7551),
        (*SET_2, 0.01, 19, [0.293776, 0.861478], [0.3, 0.86], [1.5], 1.59),
    ],
)  # fmt: skip
def test_the_assignment(X, y, alpha, step, stopped, best, query, price):
    A = gd.add_ones(X)
    cost, start = gd.least_squares(A, y), np.zeros(len(best))
    descent = gd.gradient_descent(cost, start, len(y) * alpha, 80, gd.cost_change, 1e-4)
    assert descent.steps + 1 == step and descent.theta == pytest.approx(stopped, abs=1e-6)
    model = ne.fit_linear(X, y)
    for theta in (model.theta, ne.normal_equations(A, y), ne.by_qr(A, y), ne.ridge(A, y, 0)):
        assert theta == pytest.approx(best, abs=1e-6)
    assert model.predict([query]) == pytest.approx([price], abs=1e-4)


@pytest.mark.parametrize(("name", "least"), [("Norris", 11), ("Longley", 10), ("Filip", 7)])
def test_nist_certified_values(samples, name, least):
    lines = (samples / "nist" / f"{name}.dat").read_text().splitlines()
    words = [line.split() for line in lines[:60]]
    certified = [float(w[1]) for w in words if len(w) == 3 and w[0][0] == "B" and w[0][1].isdigit()]
    table = np.loadtxt(lines[60:])
    X = table[:, 1:] ** (np.arange(1, 11) if name == "Filip" else 1)
    assert digits(ne.fit_linear(X, table[:, 0]).theta, certified) >= least


@given(seeds)
def test_raw_powers_are_right_in_any_row_order(seed):
    rng = np.random.default_rng(seed)
    x = rng.permutation(np.arange(100.0, 121))
    X = x[:, None] ** np.arange(1, 6)
    y = np.sin(x / 3) + rng.normal(0, 0.01, len(x))
    assert digits(ne.fit_linear(X, y).theta, exact(X, y, 0)) >= (8 if MORE_DIGITS else 5)


def test_longley_parts_the_solvers_as_the_lesson_says():
    X, y = data.features_and_target(data.load_table("longley"), "TOTEMP")
    A, truth = gd.add_ones(X), exact(X, y, 0)
    assert digits(np.linalg.pinv(A.T @ A) @ A.T @ y, truth) < 1
    assert 5 < digits(ne.normal_equations(A, y), truth) < 10 < digits(ne.by_qr(A, y), truth)
    assert np.linalg.cond(A) ** 2 > 1e19
    assert np.linalg.cond(A / np.linalg.norm(A, axis=0)) == pytest.approx(4e4, rel=0.1)


@given(seeds, st.sampled_from([0, 1e-3, 5]), st.sampled_from([20, 2345]))
def test_every_way_agrees_with_scikit_learn(seed, lam, m):
    X, y = problem(seed, m)
    peer = (Ridge(m * lam) if lam else LinearRegression()).fit(X, y)
    right = pytest.approx([peer.intercept_, *peer.coef_], abs=1e-10)
    assert ne.fit_linear(X, y, lam).theta == right
    assert ne.ridge(gd.add_ones(X), y, lam) == right
    assert ne.quick_fit(X, y - y.mean(), lam)[1:] == pytest.approx(peer.coef_, abs=1e-10)
    safe = ne.safe_ridge_slopes(X, y, lam) if lam else ne.safe_slopes(X, y)
    assert safe == pytest.approx(peer.coef_, abs=1e-10)


def test_the_stated_cost_is_level_at_the_fit():
    X, y = problem()

    def J(theta):
        return np.mean((gd.add_ones(X) @ theta - y) ** 2) / 2 + 0.3 / 2 * theta[1:] @ theta[1:]

    assert numerical_gradient(J, ne.fit_linear(X, y, 0.3).theta) == pytest.approx(0, abs=1e-8)


@pytest.mark.parametrize("lam", [1e-30, 1e-12, 1e-3, 1e6, 1e30])
@pytest.mark.parametrize("kind", ["scales", "offsets", "repeats", "wide", "wide scales"])
def test_ridge_on_raw_data_matches_exact_arithmetic(kind, lam):
    X, y = problem(m=6, n=10) if "wide" in kind else problem()
    if "scales" in kind:
        X = X * np.random.default_rng(0).permutation(np.logspace(-9, 9, X.shape[1]))
    X = {"offsets": X + 1e9, "repeats": np.c_[X, X[:, 0], np.full(len(X), 0.1)]}.get(kind, X)
    assert ne.fit_linear(X, y, lam).theta == pytest.approx(exact(X, y, lam), rel=1e-8, abs=0)


@pytest.mark.parametrize("lam", [0, 1e-20, 1e-6])
@pytest.mark.parametrize(
    "extra",
    [
        lambda X: X[:, 0],
        lambda X: 1e9 * X[:, 0],
        lambda X: X[:, 0] + 273.15,
        lambda X: 3 * X[:, 0] + 1e9,
        lambda X: X.sum(axis=1),
        lambda X: np.where(X[:, 0] > 0, 0.3, 0.1 + 0.2),
        lambda X: np.full(len(X), 1e20),
        lambda X: np.zeros(len(X)),
    ],
)
def test_a_column_that_adds_nothing_changes_no_prediction(extra, lam):
    (X, y), new = problem(m=200), problem(1)[0]
    model = ne.fit_linear(np.c_[X, extra(X)], y, lam)
    right = ne.fit_linear(X, y).predict(new)
    assert model.predict(np.c_[new, extra(new)]) == pytest.approx(right, abs=1e-4)


def test_wide_data_gets_the_shortest_standardised_slopes():
    X, y = problem(m=8, n=30)
    Z, _, std = gd.standardise(X)
    model = ne.fit_linear(X, y)
    assert model.predict(X) == pytest.approx(y)
    assert model.theta[1:] * std == pytest.approx(np.linalg.pinv(Z, 1e-10) @ y)


@pytest.mark.parametrize("lam", [0, 0.1])
def test_nothing_to_learn_from_gives_the_mean(lam):
    assert ne.fit_linear([[1, 2]], [5], lam).theta.tolist() == [5, 0, 0]
    assert ne.fit_linear([7, 7, 7], [1, 2, 6], lam).theta.tolist() == [3, 0]
    assert ne.fit_linear(HOUSES, [4] * 10, lam).theta.tolist() == [4, 0, 0]


@given(seeds, st.sampled_from([(20, 6), (6, 10)]))
def test_row_order_and_units_change_no_prediction(seed, shape):
    rng, (X, y), new = np.random.default_rng(seed), problem(seed, *shape), problem(1, *shape)[0]
    order, unit = rng.permutation(len(y)), 10 ** rng.uniform(-9, 9, shape[1])
    moved = ne.fit_linear((X[order] + 1000) * unit, y[order]).predict((new + 1000) * unit)
    assert moved == pytest.approx(ne.fit_linear(X, y).predict(new), abs=1e-7)


def test_any_form_of_input_is_taken_and_left_alone():
    right = pytest.approx(ne.fit_linear(HOUSES, PRICES).theta)
    for X in (HOUSES.astype(np.uint8), HOUSES.tolist(), pd.DataFrame(HOUSES)):
        assert ne.fit_linear(X, PRICES[:, None]).theta == right
    assert ne.fit_linear([True, False, True], [3, 1, 5]).theta == pytest.approx([1, 3])
    X, y = problem()
    ne.fit_linear(X, y)
    assert np.array_equal(np.c_[X, y], np.c_[problem()]) and X.flags.writeable


@pytest.mark.parametrize(("m", "n", "lam", "copies"), [(50_000, 20, 0, 0.2), (20, 10_000, 1, 8)])
def test_memory_follows_the_data(m, n, lam, copies):
    X, y = problem(0, m, n)
    assert peak_megabytes(lambda: ne.fit_linear(X, y, lam)) < copies * X.nbytes / 1e6


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ne.fit_linear([1, np.nan], [1, 2]), "NaN"),
        (lambda: ne.fit_linear([], []), "empty"),
        (lambda: ne.fit_linear([1, 2], [1, 2, 3]), "different lengths"),
        (lambda: ne.fit_linear([1, 2], ["a", "b"]), "text"),
        (lambda: ne.fit_linear([1, 2], [1, 2], -1), "lam must be"),
        (lambda: ne.fit_linear(HOUSES, PRICES).predict([[1, 2, 3]]), "fitted on 2"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def own_data(path, target):
    """What the section "Your own data" prints, and the caption of its picture."""
    old = 'data.shipped_file("seattle_weather.csv"), "temp_max"'
    notebook = edited(NOTEBOOK, (old, f"{str(path)!r}, {target!r}"))
    only_own_data(notebook)
    printed, picture = run(notebook), notebook.cells[-1].outputs[-1].data
    assert "image/png" in picture
    return printed + picture["text/plain"]


def test_own_table_with_awkward_names(tmp_path):
    X, _ = problem(n=2)
    table = pd.DataFrame({"$x_1$": X[:, 0], "价格": X[:, 1], "$<b>_$": 4 + X @ [2, -3]})
    table.to_csv(tmp_path / "mine.csv", index=False)
    assert "intercept: 4, $x_1$: 2, 价格: -3" in own_data(tmp_path / "mine.csv", "$<b>_$")


def test_own_spreadsheet(samples):
    assert "typical error is 4." in own_data(samples / "tables" / "Folds5x2_pp.xlsx", "PE")
