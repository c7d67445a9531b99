"""The named arrays in a .mat, .npy or .npz file, measured before they are loaded."""

import math
import struct
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any

import numpy as np

from helpers.data.files import (
    MAX_BYTES,
    MAX_VALUES,
    RefusedFileError,
    check_limit,
    first_bytes,
    reading,
)

Arrays = dict[str, np.ndarray]

_COMPRESSED = 15  # miCOMPRESSED in MathWorks' "MAT-File Format"
_OBJECT_HANDLE = 0xDD000000  # starts the numbers that stand in for a MATLAB table or string


def holds_arrays(path: Path, start: bytes) -> bool:
    """Whether a file's name or first bytes say that it is for `read_arrays`."""
    by_content = start.startswith((b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT", b"\x93NUMPY"))
    return by_content or path.suffix.lower() in (".mat", ".npy", ".npz")


def read_arrays(path: Path) -> Arrays:
    """Every array of real numbers or of text, without its axes of length 1.

    Axes are in the order that MATLAB or NumPy shows. A struct's fields are named `struct.field`.
    """
    start = first_bytes(path)
    if start.startswith(b"\x93NUMPY"):
        with reading(path, "a .npy file"):
            variables = _load_npy(path)
    elif start.startswith(b"PK"):
        with reading(path, "a .npz file"):
            variables = _load_npz(path)
    elif start.startswith(b"MATLAB") or start[126:128] in (b"IM", b"MI"):
        with reading(path, "a .mat file"):
            variables = _load_mat(path, start)
    else:
        raise RefusedFileError(
            path,
            "this is not a MATLAB file of version 5 to 7.3, nor a .npy or .npz file. "
            f"It starts with {start[:24]!r}.",
        )
    arrays = dict(_plain_arrays(path, variables))
    if not arrays:
        raise RefusedFileError(
            path,
            "it holds no array of real numbers. It may be cut off. "
            "A MATLAB table has to be saved as a matrix (table2array) or as CSV.",
        )
    return arrays


def _load_npy(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        _check_numpy_headers(path, [file])
    return {path.stem: np.load(path, allow_pickle=False)}


def _load_npz(path: Path) -> dict[str, Any]:
    with zipfile.ZipFile(path) as archive:
        members = [name for name in archive.namelist() if name.endswith(".npy")]
        _check_numpy_headers(path, [archive.open(name) for name in members])
    with np.load(path, allow_pickle=False) as arrays:
        return {name.removesuffix(".npy"): arrays[name] for name in members}


def _check_numpy_headers(path: Path, files: list[IO[bytes]]) -> None:
    values = size = 0
    for file in files:
        if np.lib.format.read_magic(file) == (1, 0):
            shape, _, dtype = np.lib.format.read_array_header_1_0(file)
        else:
            shape, _, dtype = np.lib.format.read_array_header_2_0(file)
        if dtype.hasobject:
            raise RefusedFileError(
                path, "it holds pickled Python objects, which can run code and are never opened."
            )
        values += math.prod(shape)
        size += math.prod(shape) * dtype.itemsize
    check_limit(path, values, MAX_VALUES, "values")
    check_limit(path, size, MAX_BYTES, "bytes unpacked")


def _load_mat(path: Path, start: bytes) -> dict[str, Any]:
    if len(start) < 128:
        raise RefusedFileError(path, "the file is cut off inside its header.")
    if start[512:516] == b"\x89HDF":
        return _load_version_73(path)
    from scipy.io import loadmat

    _check_version_5(path, "<" if start[126:128] == b"IM" else ">")
    return loadmat(path, simplify_cells=True, spmatrix=False)


def _check_version_5(path: Path, byte_order: str) -> None:
    from scipy.io import whosmat

    # whosmat cannot see inside a struct or a cell, but each variable's tag states its full size.
    unpacked, position, end = 0, 128, path.stat().st_size
    with path.open("rb") as file:
        while position < end:
            file.seek(position)
            kind, size = struct.unpack(f"{byte_order}II", file.read(8))
            position += 8 + size
            if position > end:
                raise RefusedFileError(path, f"the file is cut off after {end:,} bytes.")
            if kind == _COMPRESSED:
                tag = zlib.decompressobj().decompress(file.read(1024), 8)
                _, size = struct.unpack(f"{byte_order}II", tag)
            unpacked += size
    check_limit(path, unpacked, MAX_BYTES, "bytes unpacked")
    try:
        shapes = [shape for _, shape, _ in whosmat(path)]
    except TypeError:  # a MATLAB object, such as a table or a string, has no shape to list
        return
    check_limit(path, sum(map(math.prod, shapes)), MAX_VALUES, "values")


def _load_version_73(path: Path) -> dict[str, Any]:
    if not find_spec("h5py"):
        raise RefusedFileError(
            path,
            "MATLAB's version 7.3 needs h5py, which has no build for Python 3.15. "
            "Save the file with `save -v7`, or use Python 3.11 to 3.14.",
        )
    import h5py
    from pymatreader import read_mat

    with h5py.File(path, "r") as file:
        names: list[str] = []
        file.visit(names.append)
        datasets = [file[name] for name in names if isinstance(file[name], h5py.Dataset)]
        check_limit(path, sum(dataset.size for dataset in datasets), MAX_VALUES, "values")
        check_limit(path, sum(dataset.nbytes for dataset in datasets), MAX_BYTES, "bytes unpacked")
    with warnings.catch_warnings():  # such objects are dropped, and a refusal then says so
        warnings.filterwarnings("ignore", "Complex objects", UserWarning)
        return read_mat(path)


def _plain_arrays(path: Path, variables: dict[str, Any]) -> Iterator[tuple[str, np.ndarray]]:
    for name, value in variables.items():
        if name.startswith(("__", "#")):
            continue
        if isinstance(value, dict):
            yield from _plain_arrays(path, {f"{name}.{key}": v for key, v in value.items()})
            continue
        if hasattr(value, "toarray"):  # sparse
            check_limit(path, math.prod(value.shape), MAX_VALUES, "values")
            value = value.toarray()
        if isinstance(value, np.ndarray) and value.dtype == object:
            value = value.tolist()
        if isinstance(value, list) and all(isinstance(item, str | int | float) for item in value):
            value = np.array(value)  # a cell array of labels
        if not isinstance(value, np.ndarray) or value.size < 2:
            continue
        if value.dtype == np.uint32 and value.flat[0] == _OBJECT_HANDLE:
            continue
        if value.dtype.kind in "US":
            yield name, np.strings.rstrip(value.astype(str)).squeeze()  # MATLAB pads with spaces
        elif value.dtype.kind in "biuf":
            yield name, value.astype(value.dtype.newbyteorder("="), copy=False).squeeze()
