"""`check`: the one line under each coding exercise."""

import importlib
import os
from collections.abc import Callable
from typing import Any

from helpers.exercises.attempts import Attempt
from helpers.exercises.cases import Exercise
from helpers.exercises.diagnosis import diagnose

PASSED, NOT_STARTED, NOT_YET = "✓ Passed", "○ Not started", "✗ Not yet"
# Each lesson's module of cases, by the lesson's number.
MODULES = {
    "1": "gradient_descent",
    "2": "normal_equations",
    "3": "logistic_regression",
    "4": "perceptron",
    "5": "softmax_regression",
    "6": "svm",
    "7": "spatial_context",
}


def check(exercise: str | Exercise, function: Callable[..., Any]) -> None:
    """Try `function` on an exercise, such as "1.2", and say what is probably wrong.

    It only prints, so Run All goes on. While nbgrader grades, anything but a pass also raises.
    """
    report = verdict(exercise, function)
    print(report)
    if os.environ.get("NBGRADER_EXECUTION") and not report.startswith(PASSED):
        raise AssertionError(report)


def verdict(exercise: str | Exercise, function: Callable[..., Any]) -> str:
    """What `check` prints."""
    if not callable(function):
        raise ValueError("Give check the function itself, with no brackets after its name.")
    if isinstance(exercise, str):
        exercise = find(exercise)
    attempts = [Attempt(function, case) for case in exercise.cases]
    if all(isinstance(attempt.error, NotImplementedError) for attempt in attempts):
        return f"{NOT_STARTED}. Put your code in place of the `raise` line, then run both cells."
    diagnosis = diagnose(exercise, attempts)
    return f"{NOT_YET}. {diagnosis}" if diagnosis else f"{PASSED} all {len(attempts)} cases."


def find(number: str) -> Exercise:
    """The cases of one of the course's exercises."""
    module = MODULES.get(number.partition(".")[0])
    exercises = importlib.import_module(f"helpers.exercises.{module}").EXERCISES if module else {}
    if number not in exercises:
        raise ValueError(f"There is no coding exercise {number!r}.")
    return exercises[number]
