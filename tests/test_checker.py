"""The slips that the checker names in any exercise."""

import numpy as np
import pytest

from helpers import check
from helpers.exercises import cases
from helpers.exercises.cases import Case, Exercise
from helpers.exercises.checker import NOT_STARTED, PASSED, verdict

# The mean of (p − y) · p
MEAN = Exercise([Case(([4.0, 5, 6], [1.0, 2, 4]), 13), Case(([1.0, 2, 3, 4], [2.0, 0, 0, 0]), 7)])
SOFTPLUS = Exercise([Case(([0.0, 1000],), [np.log(2), 1000])])


def untouched(p, y):
    raise NotImplementedError()


def in_place(p, y):
    y -= p
    return -np.mean(y * p)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda p, y: np.mean((p - y) * p), PASSED),
        (lambda p, y: sum(a * a - a * b for a, b in zip(p, y, strict=True)) / len(p), PASSED),
        (lambda p, y: ((p - y)[None] @ p[:, None] / len(p)).astype(np.float32), PASSED),
        (untouched, NOT_STARTED),
        (lambda p, y: np.mean((y - p) * p), cases.SIGN),
        (lambda p, y: np.sum((p - y) * p), cases.SUM),
        (lambda p, y: np.mean((p - y) * p) / len(p), cases.EXTRA_MEAN),
        (lambda p, y: 2 * np.mean((p - y) * p), cases.DOUBLE),
        (lambda p, y: np.mean((p - y) * p) / 2, cases.HALF),
        (lambda p, y: np.mean((p - y.reshape(-1, 1)) * p), cases.BROADCAST),
        (lambda p, y: (p - y.reshape(-1, 1)) @ p / len(p), cases.BROADCAST),
        (in_place, cases.IN_PLACE.format("y")),
        (lambda p, y: None, cases.NOTHING),
        (lambda p, y: (p - y) * p, "has shape (3,), but should be one number"),
        (lambda p, y: "13 or so", "should be a number"),
        (lambda p, y: str(np.mean((p - y) * p)), "should be a number"),
        (lambda p, y: np.mean(p ^ 2 - p * y), cases.POWER),
        (lambda p, y: np.sum(0 * p) / np.sum(0 * y), cases.UNDEFINED),
        (lambda p, y: -5e-17, "you gave = 0"),
        (lambda p, y: np.mean((p - y) * p) + 1j, "real numbers"),
        (lambda p, y: p[7], "raised IndexError"),
        (lambda p, y: 39, "p = [4, 5, 6]\n    y = [1, 2, 4]\n    expected = 13\n    you gave = 39"),
    ],
)
def test_diagnoses(answer, said):
    assert said in verdict(MEAN, answer)


def test_a_factor_that_fits_by_chance_is_not_named():
    assert cases.SUM not in verdict(MEAN, lambda p, y: 39)


def test_overflow_is_named_only_where_it_spoils_the_result():
    assert cases.OVERFLOW in verdict(SOFTPLUS, lambda z: np.log(1 + np.exp(z)))
    assert PASSED in verdict(SOFTPLUS, lambda z: np.where(z > 50, z, np.log(1 + np.exp(z))))


def test_a_wrong_formula_is_not_blamed_on_its_overflow():
    exercise = Exercise([Case(([0.0, 1],), np.log([2, 1 + np.e])), *SOFTPLUS.cases])
    assert cases.SIGN in verdict(exercise, lambda z: -np.log(1 + np.exp(z)))


def test_only_grading_turns_a_failure_into_an_error(monkeypatch, capsys):
    check(MEAN, untouched)
    assert capsys.readouterr().out.startswith(NOT_STARTED)
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    with pytest.raises(AssertionError, match="Not started"):
        check(MEAN, untouched)
