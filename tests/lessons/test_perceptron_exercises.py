"""Lesson 04 as a student uses it: right and wrong answers, and their own files."""

import re

import numpy as np
import pandas as pd
import pytest

from helpers.exercises import cases
from helpers.exercises import perceptron as worked
from helpers.exercises.checker import PASSED, verdict
from helpers.paths import NOTEBOOKS
from helpers.plots import style
from tests.notebook_tools import edited, only_own_data, run

norm = np.linalg.norm


def ones(X):
    return np.insert(X, 0, 1, axis=1)


def network(fires=np.greater_equal, reset=True, epochs=100, clean=1):
    def answer(P, T):
        thetas, mistakes = np.zeros((len(T), len(P) + 1)), 0
        for epoch in range(epochs):
            mistakes *= not reset
            for x, t in zip(ones(P.T), T.T, strict=True):
                change = t - fires(thetas @ x, 0)
                thetas += change[:, None] * x
                mistakes += abs(change).sum()
            if not mistakes:
                return thetas[:, 1:], thetas[:, 0], epoch + clean
        return thetas[:, 1:], thetas[:, 0], epochs

    return answer


def bound(radius=ones, length=norm, worst=min, sign=lambda y: 2 * y - 1, power=2, guard=True):
    def answer(theta, X, y):
        least = worst(sign(y) * (ones(X) @ theta))
        if least == 0 or (guard and least < 0):
            return float("inf")
        return (max(norm(radius(X), axis=1)) * length(theta) / least) ** power

    return answer


def averaged(finish=lambda path: path[1:].mean(axis=0), fires=np.greater_equal, stop=False):
    def answer(X, y, epochs):
        path = [np.zeros(X.shape[1] + 1)]
        for _ in range(epochs):
            for x, target in zip(ones(X), y, strict=True):
                path.append(path[-1] + (target - fires(path[-1] @ x, 0)) * x)
            if stop and not np.ptp(path[-len(y) - 1 :], axis=0).any():
                break
        return finish(np.array(path))

    return answer


def at_mistakes(path):
    return path[1:][np.diff(path, axis=0).any(axis=1)].mean(axis=0)


def counts(sign=lambda y: 2 * y - 1, wrong=lambda score, target: (score >= 0) != target):
    def answer(K, y, epochs):
        a, scores = [0] * len(y), np.zeros(len(y))
        for j in list(range(len(y))) * epochs:
            if wrong(scores[j], y[j]):
                a[j] += 1
                scores += sign(y[j]) * K[j]
        return a

    return answer


def counts_all_at_once(K, y, epochs):
    a = np.zeros(len(y))
    for _ in range(epochs):
        a += (K @ (a * (2 * y - 1)) >= 0) != y
    return a


@pytest.mark.parametrize(
    ("number", "answer", "said"),
    [
        ("4.1", lambda t, X: ones(X) @ (t / sum(t[1:] ** 2) ** 0.5), PASSED),
        ("4.1", lambda t, X: ones(X) @ t, "Those are the scores"),
        ("4.1", lambda t, X: ones(X) @ t / norm(t), worked.BIAS_IN_LENGTH),
        ("4.1", lambda t, X: ones(X) @ t / sum(t[1:] ** 2), "square root"),
        ("4.1", lambda t, X: abs(ones(X) @ t) / norm(t[1:]), "minus sign"),
        ("4.1", lambda t, X: X @ t[1:] / norm(t[1:]), "bias is missing"),
        ("4.1", lambda t, X: -ones(X) @ t / norm(t[1:]), cases.SIGN),
        ("4.2", network(), PASSED),
        ("4.2", network(epochs=0), worked.NO_EPOCH),
        ("4.2", network(reset=False), worked.NOT_RESET),
        ("4.2", network(np.greater), worked.TIE),
        ("4.2", network(np.greater, reset=False), "Two bugs are left"),
        ("4.2", network(clean=0), "clean epoch too"),
        ("4.5", bound(), PASSED),
        ("4.5", bound(radius=lambda X: X), "R must include"),
        ("4.5", bound(length=lambda theta: 1), "length 1"),
        ("4.5", bound(length=lambda theta: norm(theta[1:])), "includes the bias"),
        ("4.5", bound(power=1), "its square"),
        ("4.5", bound(worst=max), "not the largest"),
        ("4.5", bound(sign=lambda y: y), worked.SIGNS),
        ("4.5", bound(guard=False), worked.PROVES_NOTHING),
        ("4.6", averaged(), PASSED),
        ("4.6", averaged(fires=np.greater), worked.TIE),
        ("4.6", averaged(lambda path: path[:-1].mean(axis=0)), "not before it"),
        ("4.6", averaged(at_mistakes), "only at mistakes"),
        ("4.6", averaged(lambda path: path[-1]), "the last θ"),
        ("4.6", averaged(lambda path: path.sum(axis=0)), "the total"),
        ("4.6", averaged(lambda path: path.mean(axis=0)), "starting θ"),
        ("4.6", averaged(lambda path: path.sum(axis=0) / 4), "divided by m"),
        ("4.6", averaged(stop=True), "Do not stop"),
        ("4.7", counts(), PASSED),
        ("4.7", counts(sign=lambda y: y), worked.SIGNS),
        ("4.7", counts(sign=lambda y: 1), "signs are missing"),
        ("4.7", counts(wrong=lambda score, y: (score > 0) != y), worked.TIE),
        ("4.7", counts(wrong=lambda score, y: (2 * y - 1) * score <= 0), "only when the target"),
        ("4.7", counts_all_at_once, "one example at a time"),
        ("4.7", lambda K, y, epochs: counts()(K, y, epochs) * (2 * y - 1), "without their signs"),
    ],
)
def test_exercises(number, answer, said):
    assert said in verdict(number, answer)


def own_accuracies(path, target):
    """Run "Your own data" on a file: the last θ's, the pocket's and the baseline's accuracy."""
    change = ('data.shipped_file("seattle_weather.csv"), "weather"', f"{str(path)!r}, {target}")
    notebook = edited(NOTEBOOKS / "04_perceptron.ipynb", change)
    only_own_data(notebook)
    printed = run(notebook)
    assert "image/png" in notebook.cells[-1].outputs[-1].data
    return [float(share) for share in re.findall(r"([\d.]+)%", printed)]


def test_own_table_with_awkward_names(tmp_path):
    has_chinese_font = len(style.matplotlib.rcParams["font.family"]) > 1
    common = "$x_1$ <b>" + "价格" * has_chinese_font
    size = np.r_[1:31, 61:71] * 1e6
    table = {"$x_1$": size, "same": 7, "<b>": np.where(size < 5e7, common, "other")}
    pd.DataFrame(table).to_csv(tmp_path / "mine.csv", index=False)
    last, pocket, baseline = own_accuracies(tmp_path / "mine.csv", "'<b>'")
    assert last == pocket == 100 and baseline < 85


@pytest.mark.parametrize("name", ["ex2data1.txt", "ex6data1.mat", "iris.data"])
def test_own_data_on_public_samples(samples, name):
    _, pocket, baseline = own_accuracies(samples / "tables" / name, -1)
    assert pocket >= baseline + 15
