"""`fit_perceptron` beside scikit-learn's Perceptron: no shuffling, and the same epochs."""

from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import Perceptron

from benchmarks.measure import duration, print_table, side_by_side
from helpers import data, lesson
from helpers.memory import peak_megabytes

TARGET = 2
Problem = tuple[str, np.ndarray, np.ndarray]


def lesson_problems() -> Iterator[Problem]:
    standardise = lesson("gradient_descent").standardise
    X = np.array([[-1.0, 1, 0, 3, 2, 2, 1, -1, -2, -1], [0, 1, 2, 1, -1, 0, -2, 2, 1, 1]]).T.copy()
    yield "Course, output one", X, np.array([0, 0, 0, 0, 0, 0, 0, 1, 1, 1])
    yield "Course, output two", X, np.array([0, 0, 0, 0, 1, 1, 1, 0, 0, 0])
    yield "XOR", np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    cars = data.load_table("cars").query("Cylinders in (4, 8)").dropna(subset="Horsepower")
    X, y = data.features_and_target(cars, "Cylinders", ["Displacement", "Horsepower"])
    yield "Cars, standardised", standardise(X)[0], y
    yield "Cars, raw", X, y
    readings = ["precipitation", "temp_max", "temp_min", "wind"]
    X, y = data.features_and_target(data.load_table("seattle_weather"), "weather", readings)
    yield "Seattle, sun or not", standardise(X)[0], y == "sun"


def large_problems() -> Iterator[Problem]:
    """Synthetic normal features. Each class is pushed away from a plane, or labels are flipped."""
    rng = np.random.default_rng(0)
    X, u = rng.normal(size=(100_000, 50)), rng.normal(size=50)
    u /= np.linalg.norm(u)
    # At the first score, which is 0, both rules update only if the target is 0.
    u *= -np.sign(X[0] @ u)
    y = (X @ u > 0).astype(int)
    for margin in (0.5, 0.1, 0.03):
        yield f"Margin {margin}", X + np.outer(margin * (2 * y - 1), u), y
    for share in (0.01, 0.1):
        flipped = rng.random(len(y)) < share
        flipped[0] = False
        yield f"{share:.0%} of labels flipped", X, y ^ flipped


def row(name: str, X: np.ndarray, y: np.ndarray) -> list[str]:
    fit = lesson("perceptron").fit_perceptron
    model = fit(X, y)
    epochs = len(model.mistakes)
    peer = Perceptron(shuffle=False, tol=None, max_iter=epochs)
    jobs = (lambda: fit(X, y), lambda: peer.fit(X, y))
    ours, theirs = side_by_side(*jobs, seconds=1.5)
    same = np.allclose(model.theta, np.append(peer.intercept_, peer.coef_))
    return [
        f"{name} ({X.shape[0]:,} × {X.shape[1]})",
        f"{epochs}, {sum(model.mistakes):,}",
        "yes" if same else "no",
        f"{np.mean(model.predict(X) == y):.1%} / {peer.score(X, y):.1%}",
        duration(ours),
        duration(theirs),
        f"{theirs / ours:.2g}×",
        "met" if theirs >= TARGET * ours else "short",
        # Tracing slows each mistake down, and the peak is reached in the second epoch.
        f"{peak_megabytes(lambda: fit(X, y, min(epochs, 3))):.2f} / {peak_megabytes(jobs[1]):.2f}",
    ]


def main() -> None:
    header = ["Data", "Epochs, updates", "Same θ", "Training accuracy, ours / peer"]
    header += [
        "fit_perceptron",
        "scikit-learn",
        "Ratio",
        f"Target {TARGET}×",
        "Peak MB, ours / peer",
    ]
    for problems in (lesson_problems, large_problems):
        print_table(header, (row(*problem) for problem in problems()))


if __name__ == "__main__":
    main()
