import numpy as np
import pytest
from scipy.special import expit, log_expit
from sklearn.metrics import precision_score, recall_score, roc_auc_score

from helpers.exercises import cases
from helpers.exercises import logistic_regression as worked
from helpers.exercises.checker import PASSED, verdict


def rates(above=np.greater, empty=1, order=1):
    def answer(p, y, tau):
        called = above(p, tau)
        return [precision_score(y, called, zero_division=empty), recall_score(y, called)][::order]

    return answer


def gradient(sign=1, times=1, first=0):
    def answer(theta, X, y, lam):
        penalty = lam * theta * [first, *[1] * (len(theta) - 1)]
        return sign * (expit(X @ theta) - y) @ X / len(y) + times * penalty

    return answer


def balanced(J_even=True, gradient_even=True, first=(0, 0), halves=(0.5, 1), log=log_expit, sign=1):
    def answer(theta, X, y, lam):
        def mean(values, even):
            return (values[y == 0].mean(0) + values[y == 1].mean(0)) / 2 if even else values.mean(0)

        z, (w, v) = X @ theta, (np.append(each * theta[0], theta[1:]) for each in first)
        J = mean(-log((2 * y - 1) * z), J_even) + halves[0] * lam * w @ w
        return J, mean(sign * (expit(z) - y)[:, None] * X, gradient_even) + halves[1] * lam * v

    return answer


def pairs(tie, total=np.mean):
    return lambda p, y: total([(a > b) + tie * (a == b) for a in p[y == 1] for b in p[y == 0]])


def row_by_row(X, s, v):
    return sum(each * (x @ v) * x for x, each in zip(X, s, strict=True))


def product(first=0, curved=True, penalised=lambda v, theta: v, data=row_by_row):
    def answer(v, theta, X, lam):
        s = expit(X @ theta) * expit(-X @ theta) if curved else np.ones(len(X))
        return data(X, s, v) / len(X) + lam * penalised(v, theta) * [first, *[1] * (len(v) - 1)]

    return answer


@pytest.mark.parametrize(
    ("number", "answer", "said"),
    [
        ("3.1", rates(), PASSED),
        ("3.1", rates(order=-1), worked.SWAPPED),
        ("3.1", rates(above=np.greater_equal), worked.AT_THRESHOLD),
        ("3.1", rates(empty=0), "the precision is 1"),
        ("3.1", lambda *args: np.array(rates()(*args)), PASSED),
        ("3.1", lambda p, y, tau: [np.mean((p > tau) & (y == 1))] * 2, worked.OVER_ALL),
        ("3.1", rates(empty=np.nan), f"In precision: {cases.UNDEFINED}"),
        ("3.2", gradient(), PASSED),
        ("3.2", lambda t, X, y, lam: len(y) * gradient()(t, X, y, lam / len(y)), cases.SUM),
        ("3.2", lambda t, X, y, lam: gradient()(t, X[:1], y[:1], lam) / len(y), cases.FIRST_ONLY),
        ("3.2", gradient(sign=-1, times=4, first=1), "sign is flipped"),
        ("3.2", gradient(times=4, first=1), "Then look at θ₀"),
        ("3.2", gradient(times=4), worked.EACH_EXAMPLE),
        ("3.2", gradient(first=1), cases.INTERCEPT),
        ("3.2", gradient(times=0), worked.NO_PENALTY),
        ("3.2", gradient(times=1 / 4), worked.PENALTY_OVER_M),
        ("3.5", balanced(), PASSED),
        ("3.5", balanced(False, False), worked.UNBALANCED),
        ("3.5", balanced(True, False), worked.UNBALANCED_GRADIENT),
        ("3.5", balanced(first=(1, 1)), cases.INTERCEPT),
        ("3.5", balanced(first=(1, 0)), f"In J: {cases.INTERCEPT}"),
        ("3.5", balanced(first=(0, 1)), f"In gradient: {cases.INTERCEPT}"),
        ("3.5", balanced(halves=(1, 1)), worked.PENALTY_HALF),
        ("3.5", balanced(halves=(0, 0)), worked.NO_PENALTY),
        ("3.5", balanced(log=lambda z: np.log(expit(z))), cases.OVERFLOW),
        ("3.5", balanced(halves=(0, 1)), f"In J: {worked.NO_PENALTY}"),
        ("3.5", balanced(halves=(0.5, 0)), f"In gradient: {worked.NO_PENALTY}"),
        ("3.5", balanced(halves=(0.5, 7)), "In gradient: The result is wrong"),
        ("3.5", balanced(sign=-1), f"In gradient: {cases.SIGN}"),
        ("3.5", balanced(log=lambda z: 2 * log_expit(z)), f"In J: {cases.DOUBLE}"),
        ("3.6", lambda p, y: roc_auc_score(y, p), PASSED),
        ("3.6", lambda p, y: roc_auc_score(y, -p), worked.REVERSED),
        ("3.6", pairs(tie=0), worked.TIES),
        ("3.6", pairs(tie=1), "Not as one"),
        ("3.6", pairs(tie=0.5, total=np.sum), "count of pairs"),
        ("3.7", product(), PASSED),
        ("3.7", product(data=lambda X, s, v: X.T @ np.diag(s) @ X @ v), cases.MATRIX),
        ("3.7", product(data=lambda X, s, v: (X.T * s) @ X @ v), cases.MATRIX),
        ("3.7", product(data=lambda X, s, v: (X.T * s) @ (X @ v)), PASSED),
        ("3.7", product(data=lambda X, s, v: len(X) * row_by_row(X, s, v)), cases.SUM),
        ("3.7", product(first=1), cases.INTERCEPT),
        ("3.7", product(curved=False), worked.NO_CURVATURE),
        ("3.7", product(penalised=lambda v, theta: 0 * v), worked.NO_PENALTY),
        ("3.7", product(penalised=lambda v, theta: theta), "not λ times θ"),
    ],
)
def test_exercises(number, answer, said):
    assert said in verdict(number, answer)
