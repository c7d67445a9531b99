"""`fit_svm` beside libsvm, and beside scikit-learn-intelex where that is installed."""

from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from sklearn import datasets
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from benchmarks.measure import duration, print_table, side_by_side
from helpers import data, lesson
from helpers.memory import peak_megabytes


class Problem(NamedTuple):
    name: str
    X: np.ndarray
    y: np.ndarray
    new: np.ndarray
    C: float
    gamma: float
    target: str = ""


def scene_problems() -> Iterator[Problem]:
    scene = data.load_indian_pines()
    pixels, labels = scale(scene.cube.reshape(-1, 200).astype(float)), scene.labels.ravel()
    for per_class, target in ((30, "8×"), (100, "6×"), (500, "5×")):
        train, _ = data.split_per_class(labels, per_class, seed=1, ignore=0)
        name = f"Indian Pines, {per_class} a class"
        yield Problem(name, pixels[train], labels[train], pixels, 100, 0.005, target)


def other_problems() -> Iterator[Problem]:
    """The faces, the weather and the spheres played no part in tuning the solver."""
    faces, weather = data.load_faces(), data.load_table("seattle_weather")
    readings = weather[["precipitation", "temp_max", "temp_min", "wind"]].to_numpy()
    noisy = datasets.make_classification(8000, 20, n_informative=10, flip_y=0.05, random_state=1)
    sets = {
        "ORL faces, 40 classes": (faces.images.reshape(400, -1), faces.people, 10),
        "Seattle weather, 5 classes": (readings, weather["weather"].to_numpy(str), 10),
        "Synthetic spheres, 2 classes": (*datasets.make_hastie_10_2(8000, random_state=1), 10),
        "Synthetic, noisy, 2 classes, C = 1": (*noisy, 1),
        "Synthetic, noisy, 2 classes, C = 100": (*noisy, 100),
    }
    for name, (raw, y, C) in sets.items():
        X = scale(raw.astype(float))
        yield Problem(name, X[::2], y[::2], X[1::2], C, 1 / X.shape[1])


def compare(
    problem: Problem, peer: Callable[..., Any], kind: type[np.floating], target: str
) -> list[object]:
    """The peer is handed its data as `kind`, untimed, and a cache that holds the whole kernel."""
    name, X, y, new, C, gamma, _ = problem
    fit_svm = lesson("svm").fit_svm
    their_X, their_new = X.astype(kind, order="C"), new.astype(kind, order="C")
    ours, theirs = fit_svm(X, y, C, gamma), peer(C=C, gamma=gamma, cache_size=1000).fit(their_X, y)
    fit, their_fit, predict, their_predict = side_by_side(
        lambda: fit_svm(X, y, C, gamma),
        lambda: theirs.fit(their_X, y),
        lambda: ours.predict(new),
        lambda: theirs.predict(their_new),
    )
    times = [(fit, their_fit), (predict, their_predict), (fit + predict, their_fit + their_predict)]
    return [
        f"{name} ({len(X):,} → {len(new):,})",
        *(f"{duration(us)} / {duration(them)} = {them / us:.2f}×" for us, them in times),
        target,
        f"{np.mean(ours.predict(new) == theirs.predict(their_new)):.2%}",
        f"{peak_megabytes(lambda: fit_svm(X, y, C, gamma).predict(new)):.0f} MB",
    ]


def main() -> None:
    header = ["Training", "Predicting", "Total", "Target", "Agreement", "Our peak"]
    problems = [*scene_problems(), *other_problems()]
    rows = (compare(problem, SVC, np.float64, problem.target) for problem in problems)
    print_table(["Ours / libsvm (rows fitted → predicted)", *header], rows)
    if find_spec("sklearnex") is None:
        print("\nscikit-learn-intelex is not installed, so it is not timed.")
        return
    from sklearnex.svm import SVC as IntelSVC

    rows = (compare(problem, IntelSVC, np.float32, "2×") for problem in scene_problems())
    print_table(["Ours / scikit-learn-intelex in float32", *header], rows)


if __name__ == "__main__":
    main()
