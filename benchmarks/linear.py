"""`fit_linear` beside scikit-learn's least-squares solvers: python -m benchmarks.linear"""

import warnings
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy.linalg import LinAlgWarning
from sklearn.linear_model import LinearRegression, Ridge

from benchmarks.measure import duration, print_table, side_by_side
from helpers import data, lesson
from helpers.memory import peak_megabytes

TARGET = 2
AGREEMENT = 1e-7  # of the largest effect that a feature has on the predictions
Problem = tuple[str, np.ndarray, np.ndarray, float]


def problems() -> Iterator[Problem]:
    houses = np.array(
        [[1, 2, 1, 2, 2, 2, 3, 2, 3, 2], [40, 40, 50, 50, 80, 82, 83, 88, 120, 120]], float
    )
    prices = np.array([805, 807, 1005, 1007, 1608, 1646, 1670, 1769, 2411, 2407], float)
    yield "Houses", houses.T, prices, 0
    yield "Longley", *data.features_and_target(data.load_table("longley"), "TOTEMP"), 0
    cars = data.load_table("cars").dropna(subset="Miles_per_Gallon")
    weight, mpg = data.features_and_target(cars, "Miles_per_Gallon", "Weight_in_lbs")
    yield "Cars, degree 9", ((weight - 3400) / 1800) ** np.arange(1, 10), mpg, 0.01
    weather, readings = data.load_table("seattle_weather"), ["precipitation", "temp_min", "wind"]
    yield "Seattle", *data.features_and_target(weather, "temp_max", readings), 0
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100_000, 50))
    y = X @ rng.normal(size=50) + rng.normal(size=len(X))
    yield "Synthetic", X, y, 0
    yield "Synthetic", X, y, 0.01
    yield "Synthetic, a repeated column", np.column_stack([X[:, :-1], X[:, 0]]), y, 0
    yield "Synthetic, wide", X.reshape(-1, 10_000)[:200], y[:200], 0.01


def slopes_by(model: LinearRegression | Ridge, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return model.fit(X, y).coef_


def peers(X: np.ndarray, y: np.ndarray, lam: float) -> dict[str, Callable[[], np.ndarray]]:
    models = {
        f"Ridge, {solver}": Ridge(len(y) * lam, solver=solver, tol=1e-10)
        for solver in ("cholesky", "svd", "lsqr", "sparse_cg")
    }
    if lam == 0:
        models["LinearRegression"] = LinearRegression(tol=1e-12)
    return {name: partial(slopes_by, model, X, y) for name, model in models.items()}


def compare(name: str, X: np.ndarray, y: np.ndarray, lam: float) -> list[object]:
    """One row: ours against the fastest peer that finds the same slopes."""
    ours = partial(lesson("normal_equations").fit_linear, X, y, lam)
    slopes, std = ours().theta[1:], X.std(axis=0)
    equal = {
        peer: job
        for peer, job in peers(X, y, lam).items()
        if np.abs((job() - slopes) * std).max() <= AGREEMENT * np.abs(slopes * std).max()
    }
    first_look = dict(zip(equal, side_by_side(*equal.values(), seconds=0, rounds=2), strict=True))
    peer = min(first_look, key=first_look.__getitem__)
    our_time, peer_time = side_by_side(ours, equal[peer], seconds=4)
    ratio = peer_time / our_time
    return [
        f"{name} ({X.shape[0]:,} × {X.shape[1]:,}, λ = {lam})",
        duration(our_time),
        f"{duration(peer_time)} ({peer})",
        f"{ratio:.2f}×",
        f"{TARGET}×, {'met' if ratio >= TARGET else 'missed'}",
        f"{peak_megabytes(ours):.2f} / {peak_megabytes(equal[peer]):.2f}",
    ]


def main() -> None:
    header = ["Data", "fit_linear", "scikit-learn", "Ratio", "Target", "Peak MB, ours / theirs"]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", LinAlgWarning)  # each peer's answer is checked instead
        print_table(header, (compare(*problem) for problem in problems()))


if __name__ == "__main__":
    main()
