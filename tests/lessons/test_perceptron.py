"""Lesson 04: the rule, its fast forms, and what the text says about them."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron

from helpers import data, lesson, numerical_gradient

p = lesson("perceptron")
X = np.array([[-1, 1, 0, 3, 2, 2, 1, -1, -2, -1], [0, 1, 2, 1, -1, 0, -2, 2, 1, 1]]).T
T = np.array([[0, 0, 0, 0, 0, 0, 0, 1, 1, 1], [0, 0, 0, 0, 1, 1, 1, 0, 0, 0]])
XOR = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
seeds = st.integers(0, 10_000)
FEATURES = {
    "normal": lambda Z: Z,
    "whole numbers, so that scores tie": lambda Z: Z.round(),
    "tenths, so that rounding decides ties": lambda Z: (2 * Z).round() / 10,
    "scales from 1e-9 to 1e9": lambda Z: Z.round() * np.geomspace(1e-9, 1e9, Z.shape[1]),
    "an offset of 1e9": lambda Z: Z + 1e9,
    "constant and repeated columns": lambda Z: np.column_stack([Z, Z, np.full(len(Z), 0.3)]),
}


def problem(seed, m, n, flipped=0.0, margin=0.0):
    """Features, labels, and the unit vector that separates them before any label is flipped."""
    rng = np.random.default_rng(seed)
    Z, u = rng.normal(size=(m, n)), rng.normal(size=n)
    u /= np.linalg.norm(u)
    y = (Z @ u > 0) ^ (rng.random(m) < flipped)
    y[:2] = False, True
    if margin:
        Z += np.outer((2 * y - 1) * (margin + abs(Z @ u)) - Z @ u, u)
    return Z, y.astype(int), u


@pytest.mark.parametrize(
    ("unit", "theta", "updates", "tested"),
    [(0, [-5, -3, 2], 15, [1, 0, 0]), (1, [-1, 1, -4], 5, [0, 0, 1])],
)
def test_the_assignment(unit, theta, updates, tested):
    run, model = p.perceptron(X, T[unit]), p.fit_perceptron(X, T[unit])
    assert run.path[-1].tolist() == model.theta.tolist() == theta
    assert len(run.rows) == sum(model.mistakes) == updates and model.converged
    assert model.predict([[-2, 2], [0, 1], [3, -1]]).tolist() == tested


def test_a_score_of_zero_fires():
    assert p.perceptron(X, T[0]).rows[:9] == [0, 1, 6, 9, 0, 2, 7, 2, 7]
    model = p.fit_perceptron(X, T[0])
    assert model.theta @ [1, *X[9]] == 0 and model.predict(X[9:]) == 1


@pytest.mark.parametrize("kind", FEATURES)
@pytest.mark.parametrize(
    ("m", "n", "flipped"), [(2, 3, 0), (9, 40, 0.5), (151, 3, 0.2), (900, 4, 0)]
)
def test_fast_and_plain_forms_agree_to_the_last_bit(kind, m, n, flipped):
    for seed in range(3):
        Z, y, _ = problem(seed, m, n, flipped)
        Z = FEATURES[kind](Z)
        run, model = p.perceptron(Z, y, max_epochs=8), p.fit_perceptron(Z, y, max_epochs=8)
        assert model.mistakes == run.mistakes
        assert np.array_equal(model.theta, run.path[-1])


@given(seeds, st.sampled_from(list(FEATURES)))
def test_each_fast_epoch_is_the_plain_one(seed, kind):
    Z, y, _ = problem(seed, 130, 3, flipped=0.1)
    Z = FEATURES[kind](Z)
    start = p.perceptron(Z, y, max_epochs=1).path[-1]
    run = p.perceptron(Z, y, start=start, max_epochs=1)
    tables, doubt = p.update_tables(Z, y == 1), 1e-9 * (1 + np.max(Z**2))
    for theta, count in (p.scanning_epoch(start, Z, y == 1), p.table_epoch(start, tables, doubt)):
        assert count == len(run.rows) and np.array_equal(theta, run.path[-1])


def test_forms_agree_on_real_readings_with_one_decimal():
    table = data.load_table("seattle_weather").head(400)
    Z, y = table[["precipitation", "temp_max", "wind"]], table.weather == "rain"
    run = p.perceptron(np.ascontiguousarray(Z), y.to_numpy())
    model = p.fit_perceptron(Z, y)
    assert model.mistakes == run.mistakes and np.array_equal(model.theta, run.path[-1])


@given(seeds, st.sampled_from([0, 0.1]))
def test_it_agrees_with_scikit_learn_where_no_score_ties(seed, flipped):
    Z, y, _ = problem(seed, 300, 6, flipped)
    model = p.fit_perceptron(Z, y, max_epochs=20)
    peer = Perceptron(shuffle=False, tol=None, max_iter=20).fit(Z, y)
    assert model.theta == pytest.approx([*peer.intercept_, *peer.coef_[0]])


def test_an_update_is_a_step_down_the_perceptron_loss():
    start, x = np.array([0.5, -1, 2]), np.array([1, 3, 1])
    slopes = numerical_gradient(lambda theta: max(0, -theta @ x), start)
    run = p.perceptron(x[None, 1:], np.array([1]), 0.25, start, max_epochs=1)
    assert run.path[-1] == pytest.approx(start - 0.25 * slopes)


@given(seeds, st.sampled_from([0.05, 0.3, 2]))
def test_theta_stays_between_the_floor_and_the_ceiling(seed, rho):
    Z, y, u = problem(seed, 40, 5, margin=rho)
    run, R = p.perceptron(Z, y, max_epochs=10_000), np.sqrt(1 + (Z**2).sum(axis=1).max())
    M = np.arange(len(run.path))
    assert np.all(run.path[:, 1:] @ u >= M * rho)
    assert np.all(np.linalg.norm(run.path, axis=1) <= R * np.sqrt(M) + 1e-12)
    assert run.mistakes[-1] == 0 and M[-1] <= (R / rho) ** 2


@pytest.mark.parametrize("alpha", [1 / 16, 1 / 2, 8])
def test_alpha_only_rescales_theta_and_its_start(alpha):
    assert np.array_equal(p.perceptron(X, T[0], alpha).path, alpha * p.perceptron(X, T[0]).path)
    start = np.array([0, 4, -2])
    scaled = p.perceptron(X, T[0], 1, start / alpha)
    assert np.array_equal(p.perceptron(X, T[0], alpha, start).path, alpha * scaled.path)


def test_the_experiment_with_a_start_away_from_zero():
    runs = [p.perceptron(X, T[0], alpha, (0, 4, -2)) for alpha in (1 / 4, 1 / 8, 1 / 16)]
    assert [len(run.rows) for run in runs] == [15, 25, 45]
    assert all(np.mean(np.diff(np.linalg.norm(run.path, axis=1)) < 0) > 0.5 for run in runs)


@pytest.mark.parametrize(
    ("add", "updates"), [(lambda b, u, v: b + (u + v), 15), (lambda b, u, v: (b + u) + v, 5)]
)
def test_at_a_step_of_a_tenth_the_order_of_the_sum_decides(add, updates, monkeypatch):
    def output(theta, x):
        return add(theta[0], *(theta[1:] * x)) >= 0

    monkeypatch.setitem(p.perceptron.__globals__, "output", output)
    assert len(p.perceptron(X, T[0], 0.1).rows) == updates


def test_xor_never_converges_until_it_is_given_a_product():
    Z, y = XOR
    model = p.fit_perceptron(Z, y)
    assert not model.converged and model.mistakes == p.perceptron(Z, y).mistakes
    assert len(model.mistakes) == 100 and model.predict(Z).tolist() == [1, 1, 0, 0]
    lifted = np.column_stack([Z, Z.prod(axis=1)])
    assert p.fit_perceptron(lifted, y).predict(lifted).tolist() == y.tolist()


def test_the_pocket_keeps_the_first_of_the_best():
    path = np.array([[0, 0, 0], [-1, 2, 2], [-1, 1, 1], [0, -1, 1]])
    assert p.pocket(path, *XOR).tolist() == [-1, 2, 2]


@given(seeds, st.sampled_from(list(FEATURES)))
def test_converged_means_every_training_example_is_right(seed, kind):
    Z, y, _ = problem(seed, 12, 8)
    Z = np.asfortranarray(FEATURES[kind](Z))
    model = p.fit_perceptron(Z, y)
    assert np.array_equal(model.predict(Z), y) if model.converged else len(model.mistakes) == 100


@given(seeds)
def test_any_order_of_separable_rows_ends_with_no_mistake(seed):
    order = np.random.default_rng(seed).permutation(10)
    assert np.array_equal(p.fit_perceptron(X[order], T[0, order]).predict(X), T[0])


@pytest.mark.parametrize("names", [(-1, 1), (1, 2), ("no", "yes"), (False, True)])
def test_labels_of_any_kind(names):
    y = np.array(names)[T[0]]
    for labels in (y, y.tolist(), y[:, None], pd.Series(y)):
        model = p.fit_perceptron(pd.DataFrame(X), labels)
        assert model.theta.tolist() == [-5, -3, 2] and model.classes.tolist() == list(names)
        assert np.array_equal(model.predict(X.tolist()), y)


def test_raw_pixels_do_not_wrap_round_and_are_left_alone():
    faces = data.load_faces("orl")
    pixels, people = faces.images[:20].reshape(20, -1), faces.people[:20]
    kept, model = pixels.copy(), p.fit_perceptron(pixels, people)
    assert model.converged and np.array_equal(model.predict(pixels), people)
    assert np.array_equal(model.theta, p.perceptron(1.0 * pixels, people == people[-1]).path[-1])
    assert np.array_equal(pixels, kept)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: p.fit_perceptron([[0], [np.nan]], [0, 1]), "NaN"),
        (lambda: p.fit_perceptron(X, np.zeros(10)), "single class"),
        (lambda: p.fit_perceptron(X, T[0] + 2 * T[1]), "3 classes"),
        (lambda: p.fit_perceptron(X, T), "one value for each example"),
        (lambda: p.fit_perceptron([], []), "empty"),
        (lambda: p.fit_perceptron(X, T[0, :9]), "different lengths"),
        (lambda: p.fit_perceptron(X, T[0], max_epochs=0), "max_epochs"),
        (lambda: p.fit_perceptron(X, T[0]).predict(X.T), "10 features"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
