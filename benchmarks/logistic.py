"""`fit_logistic` beside scikit-learn's fastest solver: `python -m benchmarks.logistic`."""

import time
import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from benchmarks.measure import duration, print_table, side_by_side
from helpers import data, lesson
from helpers.memory import peak_megabytes

TARGET = 2
ACCURACY = 1e-4  # how far any training score may be from its value at the optimum
TOLERANCES = 10.0 ** -np.arange(2, 13)
SOLVERS = ("lbfgs", "newton-cg", "newton-cholesky", "liblinear", "sag", "saga")
Problem = tuple[str, np.ndarray, np.ndarray, float]

logistic = lesson("logistic_regression")


def problems() -> Iterator[Problem]:
    faces = data.load_faces("orl")
    train, _ = logistic.split_pair(faces.people, [1, 2], 5, 5)
    yield "Two ORL faces", logistic.pixels(faces.images[train]), faces.people[train], 0.01
    table = data.load_table("seattle_weather")
    weather = table[["precipitation", "temp_max", "temp_min", "wind"]].to_numpy()
    yield "Seattle", weather[:1096], weather[1:1097, 0] > 0, 0.0
    rng = np.random.default_rng(0)
    independent = rng.normal(size=(100_000, 50))
    lags = np.abs(np.subtract.outer(np.arange(50), np.arange(50)))
    correlated = independent @ np.linalg.cholesky(0.8**lags).T
    for name, X in (("independent", independent), ("correlated", correlated)):
        y = X @ rng.normal(0, 0.3, size=50) + rng.logistic(size=len(X)) > 0
        yield f"Synthetic, {name}", X, y, 1e-4


def peer(solver: str, tol: float, m: int, lam: float) -> LogisticRegression:
    # liblinear penalises its intercept; a large constant feature makes that penalty negligible.
    return LogisticRegression(
        C=1 / (lam * m) if lam else 1e15 if solver == "liblinear" else np.inf,
        solver=solver,
        tol=tol,
        max_iter=30 if solver.startswith("sag") and m > 10_000 else 1000,
        intercept_scaling=1000,
        random_state=0,
    )


def accurate_peers(
    X: np.ndarray, y: np.ndarray, lam: float, optimum: np.ndarray
) -> Iterator[LogisticRegression]:
    """Each solver at the loosest tolerance that reaches ACCURACY, unless it is far behind."""
    fastest = np.inf
    for solver in SOLVERS:
        if solver == "newton-cholesky" and X.shape[1] > 5000:  # its Hessian would take 850 MB
            continue
        for tol in TOLERANCES:
            model, start = peer(solver, tol, len(X), lam), time.perf_counter()
            model.fit(X, y)
            taken = time.perf_counter() - start
            if taken > 5 * fastest:
                break
            if np.abs(model.decision_function(X) - optimum).max() < ACCURACY:
                fastest = min(fastest, taken)
                yield model
                break


def compare(name: str, X: np.ndarray, y: np.ndarray, lam: float) -> list[str]:
    optimum = peer("newton-cg", 1e-12, len(X), lam).fit(X, y).decision_function(X)
    ours = partial(logistic.fit_logistic, X, y, lam)
    error = np.abs(ours().scores(X) - optimum).max()
    if error >= ACCURACY:
        raise AssertionError(f"On {name}, a score of fit_logistic is {error:.1e} from the optimum.")
    peers = list(accurate_peers(X, y, lam, optimum))
    our_time, *times = side_by_side(ours, *(partial(each.fit, X, y) for each in peers), seconds=5)
    best, ratio = peers[int(np.argmin(times))], min(times) / our_time
    return [
        f"{name}, {len(X):,} × {X.shape[1]:,}, λ = {lam:g}",
        duration(our_time),
        f"{duration(min(times))} ({best.solver}, tol {best.tol:g})",
        f"{ratio:.1f}×",
        f"{TARGET}×: {'met' if ratio >= TARGET else 'not met'}",
        f"{error:.0e} / {np.abs(best.decision_function(X) - optimum).max():.0e}",
        f"{peak_megabytes(ours):.1f} / {peak_megabytes(partial(best.fit, X, y)):.1f}",
    ]


def main() -> None:
    header = ["Data", "fit_logistic", "scikit-learn", "Ratio", "Target"]
    header += ["Worst score error, ours / theirs", "Peak MB, ours / theirs"]
    with warnings.catch_warnings():
        # A solver that stops short is judged by its scores.
        warnings.simplefilter("ignore", ConvergenceWarning)
        print_table(header, (compare(*problem) for problem in problems()))
    faces, fit = data.load_faces("orl"), partial(logistic.fit_logistic, lam=0.01)
    (taken,) = side_by_side(partial(logistic.all_pairs, faces.images, faces.people, fit, 5, 5))
    print(f"\nAll 780 ORL pairs, fitted and tested: {duration(taken)}.")


if __name__ == "__main__":
    main()
