"""Faces and who is in them, from a folder of pictures or from a .mat or .npz file."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import numpy as np

from helpers.data.files import RefusedFileError, dimensions, existing, first_bytes, listing, tell
from helpers.data.matfiles import Arrays, holds_arrays, read_arrays
from helpers.data.records import Faces
from helpers.data.variables import (
    check_finite,
    check_order,
    checked_shape,
    describe,
    is_numeric,
    named,
    only,
    picture_shape,
    unflatten,
    whole_if_possible,
)


def read_faces(
    path: str | Path,
    *,
    shape: tuple[int, int] | None = None,
    images: str | None = None,
    people: str | Callable[[Path], object] | None = None,
    order: Literal["F", "C"] | None = None,
    axis: int | None = None,
) -> Faces:
    """Read faces from a folder of pictures, or from a file of arrays such as `fea` and `gnd`.

    shape: (height, width). A folder's pictures are brought to it. A file needs it when its
        pixels are stored flat and do not make a square.
    images, people: the variables' names, where several would fit. For a folder, `people` is a
        function from a picture's path to its person, such as `lambda p: p.name[:3]`.
    order: how flat pixels run: "F" is column by column, as in MATLAB, and "C" is row by row.
    axis: the axis that counts the images, where two have that length.
    """
    path = existing(path)
    check_order(path, order)
    shape = None if shape is None else checked_shape(path, shape, "shape")
    if path.is_dir():
        from helpers.data.folders import read_folder

        if isinstance(people, str) or (images, order, axis) != (None, None, None):
            raise RefusedFileError(path, "a folder takes only shape= and a function for people=.")
        return read_folder(path, shape, people)

    start = first_bytes(path)
    if not holds_arrays(path, start):
        advice = "Unpack it, and give" if start.startswith((b"PK", b"\x1f\x8b")) else "Give"
        raise RefusedFileError(
            path, f"this is not a .mat or .npz file. {advice} the folder that holds the pictures."
        )
    if callable(people):
        raise RefusedFileError(path, "for a file, people= takes the name of a variable.")
    arrays = read_arrays(path)
    images, people = _choose(path, named(path, arrays, images), named(path, arrays, people), arrays)
    for name in (images, people):
        check_finite(path, name, arrays[name])
    stack = _images_first(path, images, arrays[images], len(arrays[people]), axis)
    if stack.ndim == 2:
        shape = picture_shape(path, stack.shape[1], shape)
        run = order or _upright_order(path, stack, shape, start.startswith(b"PK"))
        stack = np.moveaxis(unflatten(stack.T, shape, run), -1, 0)
    elif shape not in (None, stack.shape[1:]):
        cause = f"shape={shape}, but the images are {dimensions(stack.shape[1:])}."
        raise RefusedFileError(path, cause)
    return Faces(np.ascontiguousarray(stack), whole_if_possible(arrays[people]))


def _choose(path: Path, stacks: Arrays, vectors: Arrays, everything: Arrays) -> tuple[str, str]:
    """The names of the images and of the people."""
    vectors = {name: a for name, a in vectors.items() if a.ndim == 1}
    counts = {len(a) for a in vectors.values()}
    stacks = {
        name: a
        for name, a in stacks.items()
        if is_numeric(a) and a.ndim in (2, 3) and counts & {a.shape[0], a.shape[-1]}
    }
    if not stacks:
        raise RefusedFileError(
            path,
            "found no images with one label each: the labels are missing or have the wrong shape. "
            f"It holds {describe(everything)}.",
        )
    images = only(path, stacks, "the images", "images")
    ends = stacks[images].shape[0], stacks[images].shape[-1]
    vectors = {name: a for name, a in vectors.items() if len(a) in ends}
    usual = {name: a for name, a in vectors.items() if name.lower() in ("gnd", "y")}
    people = only(path, usual or vectors, "the people", "people")
    if others := [repr(name) for name in vectors if name != people]:
        tell(path, f"the people are {people!r}; people= can choose {listing(others)} instead.")
    return images, people


def _images_first(path: Path, name: str, stack: np.ndarray, m: int, axis: int | None) -> np.ndarray:
    axes = [end for end in (0, -1) if stack.shape[end] == m]
    if axis is not None:
        axes = [end for end in axes if axis in (end, end % stack.ndim)]
    if len(axes) != 1:
        raise RefusedFileError(
            path,
            f"{name!r} is {dimensions(stack.shape)} and there are {m} labels. Pass axis=0 if its "
            "first axis (the rows) counts the images, or axis=-1 if its last (the columns) does.",
        )
    return np.moveaxis(stack, axes[0], 0)


def _upright_order(path: Path, rows: np.ndarray, shape: tuple[int, int], from_numpy: bool) -> str:
    """The order of the program that the format belongs to, unless the mean face clearly objects.

    Python also writes .mat files. In the wrong order a square face lies on its side, so it is no
    longer its own mirror image; any other shape falls apart into stripes.
    """
    usual, other = ("C", "F") if from_numpy else ("F", "C")
    if min(shape) < 12:  # too few pixels to judge by
        return usual
    mean = rows.mean(axis=0, dtype=float)
    kept, turned = (unflatten(mean - mean.mean(), shape, order) for order in (usual, other))
    measure = _lopsidedness if shape[0] == shape[1] else _roughness
    as_kept, as_turned = measure(kept), measure(turned)
    if as_turned >= as_kept:
        return usual
    # An uncropped face, off centre, can look more even on its side, but not by this much.
    very_even = as_turned < 0.3 * np.square(turned).sum()
    if as_turned >= (0.5 if very_even else 0.25) * as_kept:
        tell(path, f"if the faces lie on their side or look striped, pass order={other!r}.")
        return usual
    run = "row by row" if other == "C" else "column by column"
    tell(path, f"pixels read {run}, which makes the faces upright; order={usual!r} overrides it.")
    return other


def _lopsidedness(face: np.ndarray) -> float:
    return float(np.square(face - face[:, ::-1]).sum())


def _roughness(face: np.ndarray) -> float:
    return float(sum(np.square(np.diff(face, axis=axis)).sum() for axis in (0, 1)))
