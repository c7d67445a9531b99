"""A hyperspectral scene and its map of classes, from .mat, .npy or .npz files."""

from pathlib import Path
from typing import Literal

import numpy as np

from helpers.data.files import RefusedFileError, dimensions, existing, first_bytes, tell
from helpers.data.matfiles import Arrays, read_arrays
from helpers.data.records import Scene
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


def read_scene(
    cube_path: str | Path,
    labels_path: str | Path | None = None,
    *,
    cube: str | None = None,
    labels: str | None = None,
    shape: tuple[int, int] | None = None,
    order: Literal["F", "C"] | None = None,
) -> Scene:
    """Read a scene from a pair of files, or from one file that holds both parts.

    The variables are recognised by their shapes, whatever they are called.

    cube, labels: the variables' names, where several would fit.
    shape: (height, width), for pixels that are stored flat and do not make a square.
    order: how flat pixels run: "F" is column by column, the default for a .mat file,
        and "C" is row by row, the default for NumPy's files.
    """
    cube_path = existing(cube_path)
    labels_path = cube_path if labels_path is None else existing(labels_path)
    check_order(cube_path, order)
    shape = None if shape is None else checked_shape(cube_path, shape, "shape")
    cube_file = read_arrays(cube_path)
    labels_file = cube_file if labels_path == cube_path else read_arrays(labels_path)
    cube, labels = _choose(
        cube_path,
        named(cube_path, cube_file, cube),
        labels_path,
        named(labels_path, labels_file, labels),
    )
    values, classes = cube_file[cube], _class_numbers(labels_path, labels, labels_file[labels])
    check_finite(cube_path, cube, values)

    band_axes = _band_axes(values, classes)
    if band_axes == [1, 0]:
        raise RefusedFileError(
            cube_path,
            f"{cube!r} is {dimensions(values.shape)}, so either axis could be the bands. "
            "Save it as height × width × bands.",
        )
    if values.ndim == 3 and band_axes[0] == 0:
        tell(cube_path, f"{cube!r} is {dimensions(values.shape)}, read with its bands first.")
    values = np.moveaxis(values, band_axes[0], -1)

    stated = values.shape[:2] if values.ndim == 3 else classes.shape if classes.ndim == 2 else None
    if stated and shape and stated != shape:
        raise RefusedFileError(cube_path, f"shape={shape}, but the scene is {dimensions(stated)}.")
    shape = stated or picture_shape(cube_path, classes.size, shape)
    if values.ndim == 2:
        values = unflatten(values, shape, order or _usual_order(cube_path, stated is not None))
    if classes.ndim == 1:
        classes = unflatten(classes, shape, order or _usual_order(labels_path, stated is not None))
    return Scene(values, classes)


def _choose(
    cube_path: Path, cube_file: Arrays, labels_path: Path, labels_file: Arrays
) -> tuple[str, str]:
    """The names of the cube and of the labels."""
    numeric = {name: a for name, a in cube_file.items() if is_numeric(a)}
    solid = {name: a for name, a in numeric.items() if a.ndim == 3}
    cubes = solid or {name: a for name, a in numeric.items() if a.ndim == 2}
    maps = {name: a for name, a in labels_file.items() if is_numeric(a) and a.ndim <= 2}
    fitting = {name: a for name, a in cubes.items() if any(_band_axes(a, m) for m in maps.values())}
    if not fitting:
        raise _mismatch(cube_path, cube_file, labels_path, labels_file)
    cube = only(cube_path, fitting, "the cube", "cube")
    maps = {name: a for name, a in maps.items() if _band_axes(cubes[cube], a)}
    if len(maps) > 1:  # wavelengths are few beside the pixels, and heights are not whole numbers
        most = max(a.size for a in maps.values())
        maps = {name: a for name, a in maps.items() if a.size == most}
        maps = {n: a for n, a in maps.items() if whole_if_possible(a).dtype.kind == "i"} or maps
    return cube, only(labels_path, maps, "the labels", "labels")


def _band_axes(cube: np.ndarray, labels: np.ndarray) -> list[int]:
    """The cube's last or first axis, if without it there is one pixel for each label."""
    pixels = {cube.ndim - 1: cube.shape[:-1], 0: cube.shape[1:]}
    if cube.ndim == 3 and labels.ndim == 2:
        return [axis for axis, shape in pixels.items() if shape == labels.shape]
    return [axis for axis, shape in pixels.items() if np.prod(shape) == labels.size]


def _mismatch(
    cube_path: Path, cube_file: Arrays, labels_path: Path, labels_file: Arrays
) -> RefusedFileError:
    has_cube = any(a.ndim == 3 for a in cube_file.values())
    held = describe(cube_file)
    if labels_path == cube_path:
        lack = "no labels of the cube's shape" if has_cube else "no cube with labels of its shape"
        return RefusedFileError(
            cube_path,
            f"it holds {held}, but {lack}. For two files, use read_scene(cube_path, labels_path).",
        )
    if not has_cube and any(a.ndim == 3 for a in labels_file.values()):
        return RefusedFileError(
            cube_path, f"it holds {held}, and the cube is in {labels_path.name}. Swap the paths."
        )
    return RefusedFileError(
        labels_path,
        f"the labels have the wrong shape. It holds {describe(labels_file)}, and {cube_path.name} "
        f"holds {held}. A cube of height × width × bands needs labels of height × width.",
    )


def _class_numbers(path: Path, name: str, labels: np.ndarray) -> np.ndarray:
    check_finite(path, name, labels)
    labels = whole_if_possible(labels)
    if labels.dtype.kind != "i" or labels.min() < 0:
        odd = labels[(labels < 0) | (labels % 1 != 0) | (labels == labels.max())].min()
        raise RefusedFileError(
            path,
            f"the labels {name!r} must be whole numbers, with 0 for unlabelled and none negative. "
            f"They run from {labels.min():g} to {labels.max():g}, and include {odd:g}.",
        )
    return labels


def _usual_order(path: Path, has_to_match: bool) -> str:
    """The order of the program that wrote the file. Against a stated map it matters, so say it."""
    order = "C" if first_bytes(path).startswith((b"PK", b"\x93NUMPY")) else "F"
    if has_to_match:
        run, other = ("row by row", "F") if order == "C" else ("column by column", "C")
        tell(path, f"flat pixels laid out {run}; order={other!r} is the other way.")
    return order
