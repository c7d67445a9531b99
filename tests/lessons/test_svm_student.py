"""Lesson 06 as a student meets it: the checker's words, and their own files."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

from helpers.exercises import cases
from helpers.exercises import svm as worked
from helpers.exercises.checker import PASSED, verdict
from helpers.paths import NOTEBOOKS
from tests.notebook_tools import edited, only_own_data, run

PATH = NOTEBOOKS / "06_svm.ipynb"


def kernel(metric="cityblock", sign=-1):
    return lambda A, B, gamma: np.exp(sign * gamma * cdist(A, B, metric))


def intercept(chosen=lambda a, C: a * (C - a) > 0, labelled=True):
    return lambda K, y, a, C: np.mean((y - K @ (a * y if labelled else a))[chosen(a, C)])


def hinge(first=1, times=lambda m: 1, mean=np.mean, pulls=lambda z: z < 1, half=0.5, pull=1):
    def answer(theta, X, y, lam):
        rows = y[:, None] * np.column_stack([np.ones(len(y)), X])
        z, w = rows @ theta, theta * (np.arange(len(theta)) >= first)
        lam = lam * times(len(y))
        gradient = pull * lam * w - mean(rows.T * pulls(z), axis=1)
        return mean((1 - z).clip(0)) + half * lam * w @ w, gradient

    return answer


def clip_range(a_i, a_j, y_i, y_j, C):
    return np.clip(sorted(a_j + y_i * y_j * (a_i - end) for end in (0, C)), 0, C).tolist()


def radius(K):
    centring = np.eye(len(K)) - 1 / len(K)
    return np.diag(centring @ K @ centring).max() ** 0.5


@pytest.mark.parametrize(
    ("number", "answer", "said"),
    [
        ("6.1", kernel(), PASSED),
        ("6.1", kernel(sign=1), worked.GROWS),
        ("6.1", kernel("euclidean"), worked.STRAIGHT),
        ("6.1", kernel("sqeuclidean"), worked.SQUARED),
        ("6.1", kernel(lambda x, z: abs(sum(x - z))), worked.CANCELS),
        ("6.1", kernel(lambda x, z: sum(x - z)), "absolute value is missing"),
        ("6.1", lambda A, B, gamma: kernel()(B, A, gamma), worked.TRANSPOSED),
        ("6.1", lambda A, B, gamma: kernel()(A, B, 1), "γ is not used"),
        ("6.2", intercept(), PASSED),
        ("6.2", intercept(lambda a, C: a > 0), worked.AT_C),
        ("6.2", intercept(lambda a, C: a < C), worked.AT_ZERO),
        ("6.2", intercept(labelled=False), worked.NO_LABELS),
        ("6.2", intercept(lambda a, C: a > 0, labelled=False), "Both bugs"),
        ("6.5", hinge(), PASSED),
        ("6.5", hinge(first=0), cases.INTERCEPT),
        ("6.5", hinge(times=lambda m: m), worked.PER_SAMPLE),
        ("6.5", hinge(mean=np.sum), cases.SUM),
        ("6.5", hinge(half=1), worked.NO_HALF),
        ("6.5", hinge(pull=0), worked.NO_PENALTY),
        ("6.5", hinge(pulls=lambda z: -1.0 * (z < 1)), cases.SIGN),
        ("6.5", hinge(pulls=lambda z: 1), worked.SAFE_POINTS),
        ("6.5", hinge(pulls=lambda z: z <= 1), worked.ON_THE_KINK),
        ("6.6", clip_range, PASSED),
        ("6.6", lambda a, b, y, z, C: clip_range(a, b, y, -z, C), worked.SWAPPED),
        ("6.6", lambda a, b, y, z, C: clip_range(b, a, z, y, C), worked.OTHER_ONE),
        ("6.6", lambda a, b, y, z, C: (0, C), worked.WHOLE_BOX),
        ("6.6", lambda a, b, y, z, C: (a + b - C, a + b), worked.OUTSIDE),
        ("6.7", radius, PASSED),
        ("6.7", lambda K: radius(K) ** 2, worked.NO_ROOT),
        ("6.7", lambda K: K.max() ** 0.5, worked.FROM_ORIGIN),
        ("6.7", lambda K: abs(max(K.diagonal() - 2 * K.mean(0))) ** 0.5, worked.NO_CENTRE),
        ("6.7", lambda K: max(K.diagonal() - K.mean(0) + K.mean()) ** 0.5, worked.CROSS_TERM),
    ],
)
def test_exercises(number, answer, said):
    assert said in verdict(number, answer)


def test_your_own_table(tmp_path):
    kinds = np.resize(["$x_1$", "<b>", "plain"], 60)
    size = 1e6 * (np.arange(60) % 3) + np.arange(60)
    pd.DataFrame({"$a$": size, "note": "a", "<i>": kinds}).to_csv(tmp_path / "own.csv", index=False)
    old = 'data.shipped_file("seattle_weather.csv"), "weather"'
    notebook = edited(PATH, (old, f'{str(tmp_path / "own.csv")!r}, "<i>"'))
    only_own_data(notebook)
    assert "Converged: True\nOA 1.0\n" in run(notebook, then=["print('OA', own_scores.oa)"])


def test_the_whole_lesson_runs_on_salinas_a(samples):
    paths = [str(samples / "scenes" / f"SalinasA_{part}.mat") for part in ("corrected", "gt")]
    printed = run(edited(PATH, ("data.load_indian_pines()", f"data.read_scene(*{paths!r})")))
    assert "15 machines. All converged: True" in printed
    assert int(printed.partition("The mean of ten draws: OA ")[2].partition("%")[0]) > 95
