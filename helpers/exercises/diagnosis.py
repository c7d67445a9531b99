"""From a wrong result to the slip that probably caused it."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.exercises import cases
from helpers.exercises.attempts import Attempt, builds_matrix
from helpers.exercises.cases import Exercise
from helpers.tracebacks import explain


def diagnose(exercise: Exercise, attempts: Sequence[Attempt]) -> str | None:
    """What is wrong, with an input that shows it; None when every case is right."""
    failures = [(each, found) for each in attempts if (found := _suspects(exercise, each))]
    if not failures:
        built = (builds_matrix(attempts[0].function, args) for args in exercise.without_matrices)
        return cases.MATRIX if any(built) else None
    # A wrong formula can overflow too, so first deal with what is wrong on ordinary numbers.
    failures = [failure for failure in failures if not failure[0].overflowed] or failures
    # A worked slip or a judge is sure of itself. A bare factor may be chance, so it has to
    # explain most of the failures.
    for attempt, suspects in failures:
        for suspect, sure in suspects.items():
            explained = sum(suspect in others for _, others in failures)
            if suspect and (sure or explained > len(failures) / 2):
                return f"{suspect}\n{_evidence(attempt)}"
    attempt = failures[0][0]
    square = np.ndim(_parts(exercise, attempt.case.expected)[0]) == 2
    if not square and attempt.broadcasts():
        return f"{cases.BROADCAST}\n{_evidence(attempt)}"
    part = _first_wrong_part(exercise, attempt)[0]
    return f"{part}The result is wrong on this small input. Work it by hand.\n{_evidence(attempt)}"


def _suspects(exercise: Exercise, attempt: Attempt) -> dict[str, bool]:
    """Each diagnosis that fits, and whether it is sure. "" stands for a wrong result."""
    if fault := _fault(exercise, attempt):
        return {fault: True}
    case, result = attempt.case, attempt.result
    wrong = case.expected is not None and not _same(exercise, result, case.expected)
    if wrong or case.expected is None:
        for slip, value in case.slips.items():
            if _same(exercise, result, value):
                return {slip: True}
    if wrong:
        return _compare(exercise, attempt)
    try:
        complaint = case.judge(result) if case.judge else None
    except (TypeError, ValueError, IndexError, AttributeError):
        complaint = "The result is not of the kind or the shape that the exercise asks for."
    return {cases.OVERFLOW if attempt.overflowed else complaint: True} if complaint else {}


def _fault(exercise: Exercise, attempt: Attempt) -> str | None:
    """What went wrong before there is a value to compare."""
    if attempt.error:
        if attempt.overflowed:
            return cases.OVERFLOW
        hint = f"\n{cases.BROADCAST}" if attempt.broadcasts() else ""
        if re.search(r"bitwise_xor|for \^", str(attempt.error)):
            hint = f"\n{cases.POWER}"
        return f"Your function raised {explain(attempt.error)}{hint}"
    if attempt.result is None:
        return cases.NOTHING
    if attempt.changed:
        return cases.IN_PLACE.format(attempt.changed)
    count, result = len(exercise.returns), attempt.result
    several = isinstance(result, tuple | list) or (isinstance(result, np.ndarray) and result.ndim)
    if count and not (several and len(result) == count):
        return f"Return {count} things, in this order: {', '.join(exercise.returns)}."
    return None


def _first_wrong_part(exercise: Exercise, attempt: Attempt) -> tuple[str, Any, Any]:
    """The words that name it, what it is, and what it should be."""
    pairs = zip(
        _parts(exercise, attempt.result), _parts(exercise, attempt.case.expected), strict=True
    )
    index, (got, right) = next(
        (i, pair) for i, pair in enumerate(pairs) if not _close(*pair, exercise.tolerance)
    )
    return f"In {exercise.returns[index]}: " if exercise.returns else "", got, right


def _compare(exercise: Exercise, attempt: Attempt) -> dict[str, bool]:
    """Compare the first wrong part of a result with what is expected."""
    part, got, right = _first_wrong_part(exercise, attempt)
    if np.asarray(right).dtype.kind not in "biuf":
        return {"": False}
    got, right = _numbers(got), np.asarray(right, float)
    if got is None:
        return {f"{part}The result should be a number, or an array of real numbers.": True}
    if attempt.overflowed:
        return {part + cases.OVERFLOW: True}
    if np.isnan(got).any():
        return {part + cases.UNDEFINED: True}
    if got.shape != right.shape and (got.size, right.size) != (1, 1):
        if right.ndim < 2 and attempt.broadcasts():
            return {part + cases.BROADCAST: True}
        wanted = f"shape {right.shape}" if right.ndim else "one number"
        return {f"{part}The result has shape {got.shape}, but should be {wanted}.": True}
    m = attempt.examples()
    factors = {
        cases.SIGN: -1,
        cases.DOUBLE: 2,
        cases.HALF: 0.5,
        cases.SUM: m,
        cases.EXTRA_MEAN: 1 / m,
    }
    fits = [slip for slip, by in factors.items() if _close(got, by * right, exercise.tolerance)]
    return {"": False} | {part + slip: False for slip in fits}


def _parts(exercise: Exercise, result: Any) -> list[Any]:
    return list(result) if exercise.returns and result is not None else [result]


def _same(exercise: Exercise, result: Any, target: Any) -> bool:
    pairs = zip(_parts(exercise, result), _parts(exercise, target), strict=True)
    return all(_close(got, right, exercise.tolerance) for got, right in pairs)


def _close(got: Any, right: Any, tolerance: float) -> bool:
    right = np.asarray(right)
    if right.dtype.kind not in "biuf":
        return np.array_equal(got, right)
    if (got := _numbers(got)) is None:
        return False
    fits = got.shape == right.shape or got.size == right.size == 1
    return fits and np.allclose(got, right, rtol=tolerance, atol=tolerance / 100)


def _numbers(value: Any) -> np.ndarray | None:
    """The value as an array of floats; None if it is anything else, even text such as "3.1"."""
    try:
        array = np.real_if_close(value)
        return None if array.dtype.kind in "SUc" else np.asarray(array, float)
    except (TypeError, ValueError):
        return None


def _evidence(attempt: Attempt) -> str:
    rows = list(zip(attempt.names(), attempt.args, strict=True))
    if attempt.case.expected is not None:
        rows.append(("expected", attempt.case.expected))
    if attempt.error is None:
        rows.append(("you gave", attempt.result))
    return "\n".join(f"    {name} = {_spell(value)}" for name, value in rows)


def _spell(value: Any) -> str:
    if isinstance(value, tuple | list):
        inside = ", ".join(map(_spell, value[:12])) + (", ..." if len(value) > 12 else "")
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    if isinstance(value, np.ndarray | np.generic):
        return _spell(value.tolist())
    if callable(value):
        return f"a function: {value.__doc__}" if value.__doc__ else "a function"
    return f"{round(value, 12) + 0:.6g}" if isinstance(value, float) else repr(value)
