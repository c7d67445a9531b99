"""`check`: the one line under each coding exercise."""

import importlib
import os
from collections.abc import Callable
from typing import Any

from helpers.exercises.attempts import Attempt
from helpers.exercises.cases import Exercise
from helpers.exercises.diagnosis import diagnose
from helpers.paths import NOTEBOOKS

PASSED, NOT_STARTED, NOT_YET = "✓ Passed", "○ Not started", "✗ Not yet"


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
        return f"{NOT_STARTED}. Replace `raise NotImplementedError()`, then run both cells."
    diagnosis = diagnose(exercise, attempts)
    return f"{NOT_YET}. {diagnosis}" if diagnosis else f"{PASSED} all {len(attempts)} cases."


def find(number: str) -> Exercise:
    """The cases of an exercise, from the module that is named after its lesson."""
    for notebook in NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"):
        if number.startswith(f"{int(notebook.stem[:2])}."):
            exercises = importlib.import_module(f"helpers.exercises.{notebook.stem[3:]}").EXERCISES
            if number in exercises:
                return exercises[number]
    raise ValueError(f"There is no coding exercise {number!r}.")
