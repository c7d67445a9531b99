"""Input checks for the `fit_*` functions: one line in a cell, a named cause on bad input.

Arrays come back as read-only float64, so a fit cannot change what it was given.
"""

from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

# Squares of larger numbers, summed over many rows, overflow float64.
LARGEST = 1e150


def features(X: ArrayLike, n: int | None = None) -> np.ndarray:
    """X as an (m, n) matrix. A flat list is one feature. Give `n` to check the width at predict."""
    matrix = _numbers(X, "X")
    if matrix.ndim == 1:
        if n not in (None, 1):
            raise ValueError(
                f"X is a flat list, but the model was fitted on {n} features. "
                "Give one row for each example, such as [[...]] for a single one."
            )
        matrix = matrix[:, None]
    if matrix.ndim != 2:
        raise ValueError(
            f"X must have one row for each example, shape (m, n), but its shape is {matrix.shape}."
            + (" Flatten pictures with X.reshape(len(X), -1)." if matrix.ndim > 2 else "")
        )
    if n is not None and matrix.shape[1] != n:
        raise ValueError(f"X has {matrix.shape[1]} features, but the model was fitted on {n}.")
    return matrix


def regression(X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> tuple[np.ndarray, np.ndarray]:
    """X as (m, n) and y as (m,)."""
    not_negative(lam=lam)
    matrix = features(X)
    return matrix, _one_per_row(_numbers(y, "y"), len(matrix))


def classification(
    X: ArrayLike, y: ArrayLike, lam: float = 0.0, *, binary: bool = False
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """X as (m, n), each label's index among the classes, and the sorted classes."""
    not_negative(lam=lam)
    matrix = features(X)
    labels = _one_per_row(np.asarray(y), len(matrix))
    if labels.dtype.kind in "OUS":  # NumPy spells a NaN among texts "nan", so look at the original
        missing = np.array([_is_missing(label) for label in np.asarray(y, dtype=object).flat])
    else:
        missing = ~np.isfinite(labels)
    if missing.any():
        raise ValueError(f"y has a missing (NaN) or infinite label in row {missing.argmax()}.")
    try:
        classes, index = np.unique(labels, return_inverse=True)
    except TypeError as error:
        raise ValueError("y mixes text and numbers. Use one kind of label.") from error
    if len(classes) == 1:
        raise ValueError(f"y has a single class, {classes.tolist()[0]!r}. At least two are needed.")
    if binary and len(classes) > 2:
        raise ValueError(
            f"y has {len(classes)} classes, but this model separates two classes. "
            "Keep two of them, or use fit_softmax or fit_svm."
        )
    if len(classes) > 20 and classes.dtype.kind == "f" and np.any(classes % 1):
        raise ValueError(
            f"y has {len(classes)} different values with decimals: it is a measurement, "
            "not a class. Use fit_linear, or cut it into classes."
        )
    return matrix, index, classes


def scene(cube: ArrayLike, training_map: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The cube, in its own type to save memory, and the training map as whole numbers."""
    image, labels = np.asarray(cube).view(), np.asarray(training_map)
    if image.ndim != 3 or image.size == 0:
        raise ValueError(
            f"cube must have shape (height, width, bands), and not be empty: it is {image.shape}."
        )
    if labels.shape != image.shape[:2]:
        raise ValueError(
            f"training_map has shape {labels.shape}, but the cube's (height, width) is "
            f"{image.shape[:2]}. The bands must be the cube's last axis."
        )
    for name, given, array in (("cube", cube, image), ("training_map", training_map, labels)):
        if array.dtype.kind not in "biuf":
            raise ValueError(f"{name} must hold real numbers, but it holds {array.dtype} values.")
        if np.ma.is_masked(given):
            raise ValueError(f"{name} has masked (missing) values. Fill them in.")
    if not (float(image.min()) >= -LARGEST and float(image.max()) <= LARGEST):
        bad = ~(np.abs(image) <= np.float64(LARGEST))
        row, column, band = np.unravel_index(bad.argmax(), bad.shape)
        raise ValueError(
            f"cube has a missing (NaN), infinite or huge value in row {row}, column {column}, "
            f"band {band} (counting from 0). Drop that band, or fill the value in."
        )
    classes = np.unique(labels)
    for label in classes.tolist():
        if not (0 <= label < 2**63 and label % 1 == 0):
            raise ValueError(
                f"training_map holds {label}. A class must be a whole number above 0, not "
                "negative or NaN, and 0 marks a pixel whose class is withheld."
            )
    if np.count_nonzero(classes) < 2:
        found = f"a single class, {classes[-1]}" if classes.any() else "no training pixel, only 0"
        raise ValueError(f"training_map has {found}. At least two classes are needed.")
    image.flags.writeable = False
    return image, labels.astype(int if labels.dtype.kind == "f" else labels.dtype)


def pictures_of(people: np.ndarray, pair: Sequence[object], needed: int) -> list[np.ndarray]:
    """The rows of each of two different people, who must have `needed` pictures each."""
    if len(pair) != 2 or pair[0] == pair[1]:
        raise ValueError(f"Two different people are needed, not {np.asarray(pair).tolist()}.")
    rows = [np.flatnonzero(people == person) for person in pair]
    for person, own in zip(pair, rows, strict=True):
        if not len(own):
            names = np.unique(people).tolist()
            shown = ", ".join(map(repr, names[:12])) + ", ..." * (len(names) > 12)
            raise ValueError(f"There is no person {person!r}. The people are {shown}.")
        if len(own) < needed:
            raise ValueError(
                f"Training and testing need {needed} pictures of each person, "
                f"but {person} has {len(own)}."
            )
    return rows


def start(cost: Callable[[np.ndarray], Any], theta: ArrayLike, alpha: float) -> np.ndarray:
    """A float copy of an optimiser's first θ, once `cost` is seen to give (J, gradient) there."""
    positive(alpha=alpha)
    point = _numbers(theta, "theta").copy()
    result = cost(point)
    if not (isinstance(result, tuple | list) and len(result) == 2 and np.ndim(result[0]) == 0):
        raise ValueError("cost(theta) must return a pair: one number J, then the gradient.")
    J, gradient = result
    if np.shape(gradient) != point.shape:
        raise ValueError(f"The gradient has shape {np.shape(gradient)}, but θ has {point.shape}.")
    if not (np.isfinite(J) and np.isfinite(gradient).all()):
        raise ValueError(
            "The cost or its gradient is NaN or infinite at the start. Check the data."
        )
    return point


def positive(**settings: float) -> None:
    """Refuse a setting that is not a finite number above 0: `positive(C=C, gamma=gamma)`."""
    for name, value in settings.items():
        if not (isinstance(value, Real) and 0 < value < np.inf):
            raise ValueError(f"{name} must be a finite, positive number, not {value!r}.")


def not_negative(**settings: float) -> None:
    """Refuse a setting that is not a finite number from 0 up."""
    for name, value in settings.items():
        if not (isinstance(value, Real) and 0 <= value < np.inf):
            raise ValueError(f"{name} must be a finite number that is not negative, not {value!r}.")


def _one_per_row(y: np.ndarray, m: int) -> np.ndarray:
    if y.ndim == 2 and y.shape in ((m, 1), (1, m)):
        y = y.ravel()
    if y.ndim not in (1, 2) or (y.ndim == 2 and y.shape[1] != 1):
        raise ValueError(f"y must hold one value for each example, but its shape is {y.shape}.")
    if len(y) != m:
        raise ValueError(f"X and y have different lengths: {m} rows in X, {len(y)} values in y.")
    return y


def _is_missing(value: Any) -> bool:
    same = value == value  # false for NaN; pandas' NA answers with NA
    return value is None or not (isinstance(same, bool | np.bool_) and same)


def _place(values: Any, index: tuple[int, ...]) -> str:
    """Name a cell as its owner knows it: by the column's name where the table has names."""
    if len(index) != 2:
        name = getattr(values, "name", None)
        return f"row {index[0] if index else 0}" + (f", column {name!r}" if name else "")
    column = list(values.columns)[index[1]] if hasattr(values, "columns") else index[1]
    return f"row {index[0]}, column {column!r}"


def _numbers(values: Any, name: str) -> np.ndarray:
    try:
        raw = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"The rows of {name} have different lengths.") from error
    if raw.size == 0:
        raise ValueError(f"{name} is empty: its shape is {raw.shape}.")
    if raw.dtype.kind in "cmM":
        raise ValueError(f"{name} holds {raw.dtype} values. Turn them into real numbers first.")
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked (missing) values. Drop those rows, or fill them in.")
    try:
        array = raw.astype(float, copy=False).view()
    except (TypeError, ValueError):
        array = np.array([_number(values, name, *cell) for cell in np.ndenumerate(raw)])
        array = array.reshape(raw.shape)
    if raw.dtype.kind not in "biu":
        _refuse_missing_or_huge(values, name, array)
    array.flags.writeable = False
    return array


def _number(values: Any, name: str, index: tuple[int, ...], cell: Any) -> float:
    try:
        return np.nan if _is_missing(cell) else float(cell)
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} has the text {str(cell)[:40]!r} in {_place(values, index)}, where a number "
            "is needed. Leave that column out, or turn it into numbers."
        ) from None


def _refuse_missing_or_huge(values: Any, name: str, array: np.ndarray) -> None:
    flat = array.ravel(order="K")
    with np.errstate(over="ignore", invalid="ignore"):
        if flat @ flat < LARGEST**2:  # one fast pass settles the usual case
            return
    for index in np.argwhere(~(np.abs(np.atleast_1d(array)) <= LARGEST))[:1].tolist():
        value, place = np.atleast_1d(array)[tuple(index)], _place(values, tuple(index))
        if np.isnan(value):
            raise ValueError(
                f"{name} has a missing value (NaN) in {place} (counting from 0). "
                "Drop that row, or fill it in."
            )
        kind = "an infinite value" if np.isinf(value) else f"a value beyond {LARGEST:g}"
        raise ValueError(f"{name} has {kind} in {place} (counting from 0).")
