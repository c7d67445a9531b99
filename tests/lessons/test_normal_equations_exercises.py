import numpy as np
import pytest

from helpers.exercises import cases
from helpers.exercises import normal_equations as worked
from helpers.exercises.checker import PASSED, verdict


def gradient(first=1, times=lambda m: 1):
    def answer(theta, X, y, lam):
        penalised = theta * (np.arange(len(theta)) >= first)
        return (X @ theta - y) @ X / len(y) + times(len(y)) * lam * penalised

    return answer


def forecast(solve, origin=0, move_when=True):
    def answer(years, y, when):
        X = np.vander(years - origin, 3)
        return np.polyval(solve(X, y), when - origin * move_when)

    return answer


def by_pinv(X, y):
    return np.linalg.pinv(X.T @ X) @ (X.T @ y)


def substitute(order=lambda n: range(n)[::-1], sign=-1, divide=True, like=False):
    def answer(R, c):
        theta = np.zeros_like(c, None if like else float)
        for j in order(len(c)):
            theta[j] = (c[j] + sign * R[j] @ theta) / (R[j, j] if divide else 1)
        return theta

    return answer


def leave_one_out(first=1, times=lambda m: m, drop=True):
    def answer(X, y, lam):
        penalty, errors = times(len(y)) * lam * np.diag(np.arange(X.shape[1]) >= first), []
        for i in range(len(y)):
            A, b = (np.delete(each, [i] * drop, axis=0) for each in (X, y))
            errors.append(X[i] @ np.linalg.solve(A.T @ A + penalty, A.T @ b) - y[i])
        return errors

    return answer


@pytest.mark.parametrize(
    ("number", "answer", "said"),
    [
        ("2.1", lambda t, X, y: (y.var() - np.mean((y - X @ t) ** 2)) / y.var(), PASSED),
        ("2.1", lambda t, X, y: np.mean((y - X @ t) ** 2) / y.var(), worked.SHARE_LEFT),
        ("2.1", lambda t, X, y: 1 - sum((y - X @ t) ** 2) / (y @ y), worked.ZERO_BASELINE),
        ("2.2", gradient(), PASSED),
        ("2.2", gradient(first=0), cases.INTERCEPT),
        ("2.2", gradient(times=lambda m: m), worked.EACH_EXAMPLE),
        ("2.2", gradient(first=0, times=lambda m: m), "second bug"),
        ("2.2", gradient(times=lambda m: 0), worked.NO_PENALTY),
        ("2.2", gradient(times=lambda m: 1 / m), worked.THINNED),
        ("2.4", lambda years, y, when: np.polynomial.Polynomial.fit(years, y, 2)(when), PASSED),
        ("2.4", forecast(lambda X, y: np.linalg.lstsq(X, y)[0]), PASSED),
        ("2.4", forecast(lambda X, y: np.linalg.lstsq(X, y)[0], origin=2000), PASSED),
        ("2.4", forecast(by_pinv), worked.PINV),
        ("2.4", forecast(by_pinv, origin=3, move_when=False), worked.OLD_ORIGIN),
        ("2.4", forecast(lambda X, y: np.linalg.inv(X.T @ X) @ X.T @ y), "nearer zero"),
        ("2.6", substitute(), PASSED),
        ("2.6", substitute(order=range), worked.DIAGONAL_ONLY),
        ("2.6", substitute(order=lambda n: range(n - 1, 0, -1)), "first row"),
        ("2.6", substitute(sign=1), "are added"),
        ("2.6", substitute(divide=False), "division"),
        ("2.6", substitute(like=True), worked.WHOLE_NUMBERS),
        ("2.7", leave_one_out(), PASSED),
        ("2.7", leave_one_out(drop=False), worked.TRAINING),
        ("2.7", leave_one_out(first=0), cases.INTERCEPT),
        ("2.7", leave_one_out(times=lambda m: 1), worked.LOST_M),
        ("2.7", leave_one_out(times=lambda m: m - 1), "Yours has m − 1"),
        ("2.7", lambda X, y, lam: -np.array(leave_one_out()(X, y, lam)), cases.SIGN),
    ],
)
def test_exercises(number, answer, said):
    assert said in verdict(number, answer)
