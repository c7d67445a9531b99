import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

from helpers import lesson, numerical_gradient
from helpers.exercises import cases
from helpers.exercises import gradient_descent as worked
from helpers.exercises.checker import PASSED, verdict
from helpers.paths import NOTEBOOKS
from helpers.plots import descent
from tests import notebook_tools

gd = lesson("gradient_descent")
HAND = gd.least_squares(gd.add_ones(np.array([1, 2, 3])), np.array([3, 5, 7]))
seeds = st.integers(0, 10_000)


def problem(seed):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(40, 3)) * [1e-3, 1, 1e4] + [5, -100, 0], rng.normal(size=40)


def test_the_check_by_hand():
    run = gd.gradient_descent(HAND, [0, 0], 0.1)
    assert run.converged and not run.diverged
    assert run.theta == pytest.approx([1, 2], abs=1e-5)
    assert len(run.costs) == run.steps + 1 and np.all(np.diff(run.costs) < 0)


def test_the_limit_on_alpha_is_sharp():
    assert 2 / gd.curvatures(gd.add_ones(np.array([1, 2, 3])))[1] == pytest.approx(0.3606, abs=5e-5)
    assert gd.gradient_descent(HAND, [0, 0], 0.360).converged
    for alpha in (0.361, 1, 1e6):
        run = gd.gradient_descent(HAND, [0, 0], alpha)
        assert run.diverged and not run.converged and np.isfinite(run.theta).all()


def test_defaults_stop_at_the_first_small_gradient_or_after_10_000_steps():
    run = gd.gradient_descent(HAND, [0, 0], 0.1, keep_path=True)
    sizes = [np.linalg.norm(HAND(theta)[1]) for theta in run.path[-2:]]
    assert sizes[1] < 1e-6 <= sizes[0]
    slow = gd.gradient_descent(HAND, [0, 0], 1e-6)
    assert (slow.steps, slow.converged, len(slow.path)) == (10_000, False, 1)
    assert gd.gradient_descent(HAND, [1, 2], 0.1).steps == 0


@pytest.mark.parametrize("alpha", [0.005, 0.05])
def test_each_rule_stops_where_the_lesson_says(alpha):
    X = gd.add_ones(np.arange(1.0, 6))
    y = np.array([3.0, 6, 6.5, 9.5, 11])
    cost, best, mu = gd.least_squares(X, y), np.linalg.lstsq(X, y)[0], gd.curvatures(X)[0]
    promised = {
        gd.gradient_size: 1e-5 / mu,
        gd.theta_change: 1e-5 / (alpha * mu),
        gd.cost_change: np.sqrt(1e-5 * cost(best)[0] / alpha) / mu,
    }
    for rule, distance in promised.items():
        run = gd.gradient_descent(cost, [0, 0], alpha, 100_000, rule, 1e-5)
        assert np.linalg.norm(run.theta - best) == pytest.approx(distance, rel=0.05)


@given(seeds)
def test_gradient_matches_the_slopes(seed):
    rng = np.random.default_rng(seed)
    cost, theta = gd.least_squares(rng.normal(size=(9, 4)), rng.normal(size=9)), rng.normal(size=4)
    slopes = numerical_gradient(lambda point: cost(point)[0], theta)
    assert cost(theta)[1] == pytest.approx(slopes, abs=1e-7)


@given(seeds)
def test_standardised_descent_agrees_with_scikit_learn(seed):
    X, y = problem(seed)
    Z, mean, std = gd.standardise(np.column_stack([X, np.full(40, 0.1)]))
    start = np.zeros(5)
    run = gd.gradient_descent(gd.least_squares(gd.add_ones(Z), y), start, 0.5, tol=1e-12)
    theta, peer = gd.original_units(run.theta, mean, std), LinearRegression(tol=1e-14).fit(X, y)
    assert theta == pytest.approx([peer.intercept_, *peer.coef_, 0], rel=1e-5, abs=1e-10)
    assert not start.any()


@pytest.mark.parametrize(
    ("cost", "theta", "alpha", "cause"),
    [
        (HAND, [0, 0], -0.1, "alpha must be"),
        (HAND, [np.nan, 0], 0.1, "NaN"),
        (lambda theta: theta @ theta, [1, 1], 0.1, "must return a pair"),
        (lambda theta: (1.0, theta[:, None]), [1, 1], 0.1, r"shape \(2, 1\)"),
        (lambda theta: (np.nan, theta), [1, 1], 0.1, "NaN or infinite"),
    ],
)
def test_bad_input_is_named(cost, theta, alpha, cause):
    with pytest.raises(ValueError, match=cause):
        gd.gradient_descent(cost, theta, alpha)


def test_the_caption_speaks_of_overshooting_only_past_1_over_L():
    x, y = np.array([1.0, 2, 3]), np.array([3.0, 5, 8])
    X = gd.add_ones(x)
    cost, L = gd.least_squares(X, y), gd.curvatures(X)[1]
    view = descent.Descent(x, y, cost, np.linalg.lstsq(X, y)[0], steps=30)

    def overshoots(alpha, steps):
        view.show(gd.gradient_descent(cost, [-3, 0], alpha, steps, keep_path=True))
        return "overshoots" in view.caption

    for share in (0.2, 0.5, 1):
        assert not any(overshoots(share / L, steps) for steps in range(30))
    assert overshoots(1.9 / L, 10) and overshoots(2 / L, 29)


def test_a_rule_that_is_not_met_is_given_no_distance():
    view = descent.Stopping(HAND, np.array([1, 2]), ["tight", "loose", "lax"])
    view.show(
        [
            gd.gradient_descent(HAND, [0, 0], 0.1, 50, tol=tol, keep_path=True)
            for tol in (1e-9, 1, 2)
        ]
    )
    assert "tight, not stopped yet" in view.caption and "loose, 0." in view.caption


@pytest.mark.parametrize("unit", [1e-9, 1e12])
def test_own_data_is_right_in_any_unit_of_the_target(tmp_path, unit):
    X = np.random.default_rng(0).normal(size=(40, 2))
    table = np.column_stack([X, unit * (4 + X @ [2, -3])])
    np.savetxt(tmp_path / "mine.csv", table, delimiter=",", header="a,b,c", comments="")
    old = 'data.shipped_file("seattle_weather.csv"), "temp_max"'
    notebook = notebook_tools.edited(
        NOTEBOOKS / "01_gradient_descent.ipynb", (old, f"{str(tmp_path / 'mine.csv')!r}, 'c'")
    )
    notebook_tools.only_own_data(notebook)
    printed = notebook_tools.run(notebook)
    assert "It converged." in printed
    assert f"intercept: {4 * unit:.4g}, a: {2 * unit:.4g}, b: {-3 * unit:.4g}" in printed


def descend(sign=-1, reset=True, mean=True):
    def answer(theta, X, y, alpha, steps):
        gradient = 0
        for _ in range(steps):
            gradient = (not reset) * gradient + (X @ theta - y) @ X / (len(y) if mean else 1)
            theta = theta + sign * alpha * gradient
        return theta

    return answer


def momentum(sign=-1, keep=1):
    def answer(cost, theta, alpha, beta, steps):
        before = theta
        for _ in range(steps):
            push = keep * beta * (theta - before) + sign * alpha * cost(theta)[1]
            before, theta = theta, theta + push
        return theta

    return answer


def log_cosh(loss=lambda e: abs(e) + np.log1p(np.exp(-2 * abs(e))) - np.log(2), slope=np.tanh):
    return lambda theta, X, y: [loss(X @ theta - y).mean(), slope(X @ theta - y) @ X / len(y)]


@pytest.mark.parametrize(
    ("number", "answer", "said"),
    [
        ("1.1", lambda t, X, y: np.linalg.norm(y - X @ t) / len(y) ** 0.5, PASSED),
        ("1.1", lambda t, X, y: np.linalg.norm(y - X @ t), cases.SUM),
        ("1.1", lambda t, X, y: np.mean((y - X @ t) ** 2), "square root is missing"),
        ("1.1", lambda t, X, y: np.mean((y - X @ t) ** 2 / 2) ** 0.5, "no half"),
        ("1.1", lambda t, X, y: np.mean(abs(y - X @ t)), "mean absolute"),
        ("1.1", lambda t, X, y: np.mean((y[:, None] - X @ t) ** 2) ** 0.5, cases.BROADCAST),
        ("1.2", descend(), PASSED),
        ("1.2", descend(sign=1, reset=False), worked.UPHILL),
        ("1.2", descend(reset=False), worked.NOT_RESET),
        ("1.2", descend(mean=False), cases.SUM),
        ("1.2", descend(sign=0), worked.NO_STEP),
        ("1.2", lambda t, X, y, a, steps: descend()(t, X, y, a, 1), worked.ONE_STEP),
        ("1.2", lambda t, X, y, a, s: descend()(t, X[:1], y[:1], a / len(y), 1), cases.FIRST_ONLY),
        ("1.5", momentum(), PASSED),
        ("1.5", lambda c, *rest: momentum()(lambda t: c(t)[::-1], *rest), worked.NOT_GRADIENT),
        ("1.5", momentum(sign=1), worked.UPHILL),
        ("1.5", momentum(keep=0), "plain descent"),
        ("1.5", lambda c, t, a, b, steps: momentum()(c, t, a, b, steps - 1), "lags by a step"),
        ("1.6", log_cosh(), PASSED),
        ("1.6", log_cosh(loss=lambda e: np.logaddexp(e, -e)), "too large by log 2"),
        ("1.6", log_cosh(loss=lambda e: np.log(np.cosh(e))), cases.OVERFLOW),
        ("1.6", log_cosh(slope=lambda e: e), "Use tanh"),
        ("1.6", log_cosh(slope=lambda e: -np.tanh(e)), f"In gradient: {cases.SIGN}"),
    ],
)
def test_exercises(number, answer, said):
    assert said in verdict(number, answer)
