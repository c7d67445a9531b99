"""Lesson 05 as a student meets it: the exercises, and data of their own."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import special

from helpers import data, score
from helpers.exercises import cases
from helpers.exercises import softmax_regression as worked
from helpers.exercises.checker import PASSED, verdict
from helpers.paths import NOTEBOOKS
from helpers.plots import scenes
from tests.notebook_tools import edited, run

PATH = NOTEBOOKS / "05_softmax_regression.ipynb"


def accuracy(count=np.sum, precision=False, mean=np.mean, classes=lambda t, p: set(t)):
    def answer(t, p):
        among = p if precision else t
        return mean([count(p[t == c] == c) / max(1, sum(among == c)) for c in classes(t, p)])

    return answer


def balanced(count=lambda k, size, m: k * size, slope=None, first=1, times=1, pull=1, half=2):
    def answer(theta, X, Y, lam):
        w = theta * (np.arange(theta.shape[1]) >= first)
        J, gradient = times * lam * np.sum(w**2) / half, times * pull * lam * w
        for x, c in zip(X, Y.argmax(axis=0), strict=True):
            logs, sizes = special.log_softmax(theta @ x), (len(Y), Y[c].sum(), len(X))
            J -= logs[c] / count(*sizes)
            gradient += np.outer(np.exp(logs) - np.eye(len(Y))[c], x) / (slope or count)(*sizes)
        return J, gradient

    return answer


def curved(middle=lambda p: np.diag(p) - np.outer(p, p), first=1, mean=np.mean, pull=1):
    def answer(theta, d, X, lam):
        terms = [middle(special.softmax(theta @ x)) @ d @ np.outer(x, x) for x in X]
        return mean(terms, axis=0) + pull * lam * d * (np.arange(d.shape[1]) >= first)

    return answer


def in_place(theta):
    theta -= theta[-1].copy()
    return theta


@pytest.mark.parametrize(
    ("number", "answer", "said"),
    [
        ("5.1", lambda Z: Z - np.logaddexp.reduce(Z), PASSED),
        ("5.1", lambda Z: special.log_softmax(Z, axis=1), worked.WRONG_AXIS),
        ("5.1", lambda Z: special.log_softmax(Z), worked.ONE_TOTAL),
        ("5.1", lambda Z: special.softmax(Z, axis=0), worked.NO_LOG),
        ("5.1", lambda Z: np.log(special.softmax(Z, axis=0)), cases.OVERFLOW),
        ("5.1", lambda Z: Z - np.log(np.exp(Z).sum(axis=0)), cases.OVERFLOW),
        ("5.1", lambda Z: np.logaddexp.reduce(Z) - Z, cases.SIGN),
        ("5.2", lambda t, p: score(t, p).aa, PASSED),
        ("5.2", accuracy(count=np.any), worked.ONCE),
        ("5.2", accuracy(precision=True), worked.PRECISION),
        ("5.2", accuracy(np.any, precision=True), f"{worked.ONCE} {worked.PRECISION}"),
        ("5.2", accuracy(mean=np.sum), worked.NO_MEAN),
        ("5.2", accuracy(classes=np.union1d), worked.EXTRA_CLASS),
        ("5.2", lambda t, p: np.mean(t == p), worked.OVERALL),
        ("5.2", lambda t, p: 100 * score(t, p).aa, worked.PER_CENT),
        ("5.5", lambda t: [row - t[len(t) - 1] for row in t], PASSED),
        ("5.5", lambda t: np.vstack([t[:-1], 0 * t[-1]]), worked.ONLY_LAST),
        ("5.5", lambda t: t - t[0], worked.FIRST_ROW),
        ("5.5", lambda t: t - t.mean(axis=0), worked.CENTRED),
        ("5.5", lambda t: t - t[:, -1:], worked.COLUMN),
        ("5.5", in_place, "in place"),
        ("5.6", balanced(), PASSED),
        ("5.6", balanced(count=lambda k, size, m: size), worked.NO_K),
        ("5.6", balanced(count=lambda k, size, m: m), worked.UNBALANCED),
        ("5.6", balanced(slope=lambda k, size, m: m), worked.HALF_BALANCED),
        ("5.6", balanced(first=0), cases.INTERCEPT),
        ("5.6", balanced(times=3), worked.PER_EXAMPLE),
        ("5.6", balanced(pull=0), worked.NO_PULL),
        ("5.6", balanced(half=1), worked.NO_HALF),
        ("5.7", curved(), PASSED),
        ("5.7", curved(mean=np.sum), cases.SUM),
        ("5.7", curved(lambda p: np.diag(p * (1 - p))), worked.OWN_BLOCKS),
        ("5.7", curved(np.diag), worked.NO_CENTRE),
        ("5.7", curved(first=0), cases.INTERCEPT),
        ("5.7", curved(pull=0), worked.NO_PENALTY),
    ],
)
def test_exercises(number, answer, said):
    assert said in verdict(number, answer)


def own_table(path, target):
    """The OA that the "Your own data" cells print for this file."""
    shipped = 'data.shipped_file("seattle_weather.csv"), "weather"'
    notebook = edited(PATH, (shipped, f"{str(path)!r}, {target!r}"))
    notebook.cells = [
        cell
        for cell in notebook.cells
        if cell.cell_type == "code"
        and (cell.metadata.get("tags") or re.search(r"^from |\by_own\b", cell.source))
    ]
    return int(re.search(r"OA (\d+)%", run(notebook))[1])


def test_own_table_with_odd_names(tmp_path):
    y = np.arange(90) % 3
    x = 1e6 * (y + np.random.default_rng(0).normal(0, 0.1, 90))
    table = pd.DataFrame({"$x_1$": x, "one": 1, "<b>": np.array(["$\\a$", "<i>", "c"])[y]})
    table.to_csv(tmp_path / "mine.csv", index=False)
    assert own_table(tmp_path / "mine.csv", "<b>") == 100


def test_own_table_with_no_header(samples):
    assert own_table(samples / "tables/iris.data", -1) > 90


def test_the_whole_lesson_runs_on_another_scene(samples):
    paths = [str(samples / f"scenes/SalinasA_{part}.mat") for part in ("corrected", "gt")]
    printed = run(edited(PATH, ("data.load_indian_pines()", f"data.read_scene(*{paths!r})")))
    assert int(re.search(r"Softmax regression: OA (\d+)%", printed)[1]) > 80


@pytest.mark.parametrize("k", [2, 30])
def test_scene_pictures_take_any_shape_and_class_numbers(k):
    labels = 7 * (np.arange(6 * 40).reshape(6, 40) % k)
    scene = data.Scene(np.ones((6, 40, 2)), labels)
    pixels = scenes.map_pixels(scene, labels.ravel())
    assert pixels.shape == (6, 40, 3) and len(np.unique(pixels.reshape(-1, 3), axis=0)) == k
    result = score(labels, np.roll(labels, 1))
    for view in (
        scenes.SceneOverview(scene),
        scenes.PredictedMap(scene, labels),
        scenes.ClassAccuracy(scene, result),
        scenes.Confusion(scene, result),
        scenes.Confusion(None, result),
    ):
        assert np.ptp(view.render()) > 0
