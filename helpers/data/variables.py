"""Which of a file's arrays plays which part, and the shape of pixels that are stored flat."""

import math
from pathlib import Path

import numpy as np

from helpers.data.files import RefusedFileError, dimensions, listing, tell
from helpers.data.matfiles import Arrays


def describe(arrays: Arrays) -> str:
    """Names and shapes, for a message."""
    return listing(f"{name!r} ({dimensions(array.shape)})" for name, array in arrays.items())


def is_numeric(array: np.ndarray) -> bool:
    """Whether an array holds numbers rather than text."""
    return array.dtype.kind in "biuf"


def named(path: Path, arrays: Arrays, name: str | None) -> Arrays:
    """Only the variable that was asked for, or all of them if none was."""
    if name is None:
        return arrays
    if name not in arrays:
        raise RefusedFileError(path, f"there is no variable {name!r}. It holds {describe(arrays)}.")
    return {name: arrays[name]}


def only(path: Path, candidates: Arrays, part: str, argument: str) -> str:
    """The name of the one candidate; of several, the user has to choose."""
    name, *others = candidates
    if others:
        raise RefusedFileError(
            path,
            f"several variables could be {part}: {describe(candidates)}. "
            f"Choose one, as in {argument}={name!r}.",
        )
    return name


def whole_if_possible(labels: np.ndarray) -> np.ndarray:
    """Whole numbers as int64: MATLAB keeps them as doubles, or as bytes that wrap around."""
    if is_numeric(labels) and np.all((labels == np.round(labels)) & (np.abs(labels) < 2.0**53)):
        return labels.astype(np.int64)
    return labels


def picture_shape(path: Path, pixels: int, shape: tuple[int, int] | None) -> tuple[int, int]:
    """The height and width of a flat run of pixels: as given, or else a square."""
    if shape is not None:
        height, width = checked_shape(path, shape, "shape")
        if height * width != pixels:
            raise RefusedFileError(
                path, f"shape={shape} makes {height * width:,} pixels, but there are {pixels:,}."
            )
        return height, width
    side = math.isqrt(pixels)
    if side * side == pixels:
        tell(path, f"{pixels:,} pixels read as a square, {side} × {side}; shape= sets another.")
        return side, side
    widths = [width for width in range(side, 1, -1) if pixels % width == 0][:2]
    shapes = [pair for w in widths for pair in ((pixels // w, w), (w, pixels // w))]
    raise RefusedFileError(
        path,
        f"{pixels:,} pixels do not make a square, and the file does not state their shape. "
        f"Pass shape=(height, width){', such as ' + listing(shapes) if shapes else ''}.",
    )


def checked_shape(path: Path, shape: tuple[int, int], argument: str) -> tuple[int, int]:
    """A (height, width) argument, provided that it is two positive whole numbers."""
    if np.shape(shape) != (2,) or not all(isinstance(n, int | np.integer) and n > 0 for n in shape):
        raise RefusedFileError(path, f"{argument}= takes (height, width) in pixels, not {shape!r}.")
    return int(shape[0]), int(shape[1])


def check_order(path: Path, order: str | None) -> None:
    """Refuse an `order` argument that is neither of NumPy's two."""
    if order not in (None, "F", "C"):
        raise RefusedFileError(
            path, f"order= takes 'F' (column by column) or 'C' (row by row), not {order!r}."
        )


def check_finite(path: Path, name: str, array: np.ndarray) -> None:
    """Refuse an array with a NaN or an infinity, and say where the first one is."""
    if array.dtype.kind == "f" and not (finite := np.isfinite(array)).all():
        first = tuple(map(int, np.unravel_index(finite.argmin(), array.shape)))
        raise RefusedFileError(
            path, f"{name!r} has missing (NaN) or infinite values, the first at index {first}."
        )


def unflatten(flat: np.ndarray, shape: tuple[int, int], order: str) -> np.ndarray:
    """Turn the first axis, a run of pixels, into (height, width)."""
    if order == "C":
        return flat.reshape(*shape, *flat.shape[1:])
    return flat.reshape(*shape[::-1], *flat.shape[1:]).swapaxes(0, 1)
