"""Time and peak memory of the readers at a usual size and at ten times, beside the bare library.

Run with `python -m benchmarks.readers`. Memory is resident memory, since the parsers allocate in C
and Rust. It is watched in a fresh process that has first read a tiny file of the same kind.
"""

import contextlib
import io
import multiprocessing
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import psutil
from PIL import Image
from scipy.io import loadmat, savemat

from benchmarks.measure import duration, print_table, side_by_side
from helpers.data.faces import read_faces
from helpers.data.scenes import read_scene
from helpers.data.tables import read_table


class Case(NamedTuple):
    """A kind of file, how to make one with n rows, and the two ways to read it."""

    size: str
    n: int
    suffix: str
    write: Callable[[Path, int], object]
    ours: Callable[[Path], object]
    bare_name: str
    bare: Callable[[Path], object]


def _table(n: int, columns: int = 12) -> pd.DataFrame:
    values = np.random.default_rng(0).normal(50, 20, (n, columns)).round(4)
    return pd.DataFrame(values).add_prefix("c")


def _pixels(*shape: int, top: int = 255) -> np.ndarray:
    return np.random.default_rng(0).integers(top, size=shape, dtype=np.min_scalar_type(top))


def _write_folder(folder: Path, n: int) -> None:
    for i, image in enumerate(_pixels(n, 112, 92)):
        (folder / f"s{i // 10}").mkdir(parents=True, exist_ok=True)
        Image.fromarray(image).save(folder / f"s{i // 10}" / f"{i % 10}.pgm")


def _write_scene(path: Path, n: int) -> None:
    variables = {"cube": _pixels(n, 145, 200, top=9000), "gt": _pixels(n, 145, top=17)}
    savemat(path, variables, do_compression=True)


CASES = {
    "CSV": Case(
        "{:,} × 12",
        10_000,
        ".csv",
        lambda path, n: _table(n).to_csv(path, index=False),
        read_table,
        "pandas.read_csv",
        pd.read_csv,
    ),
    "CSV, decimal commas": Case(
        "{:,} × 12",
        10_000,
        ".csv",
        lambda path, n: _table(n).to_csv(path, index=False, sep=";", decimal=","),
        read_table,
        "pandas.read_csv",
        lambda path: pd.read_csv(path, sep=";", decimal=","),
    ),
    "CSV, a note below": Case(
        "{:,} × 12",
        10_000,
        ".csv",
        lambda path, n: path.write_text(_table(n).to_csv(index=False) + "Source: a survey\n"),
        read_table,
        "pandas.read_csv",
        lambda path: pd.read_csv(path, skipfooter=1, engine="python"),
    ),
    "CSV like MNIST": Case(
        "{:,} × 785",
        7_000,
        ".csv",
        lambda path, n: np.savetxt(path, _pixels(n, 785), fmt="%d", delimiter=","),
        read_table,
        "pandas.read_csv",
        lambda path: pd.read_csv(path, header=None),
    ),
    "Excel": Case(
        "{:,} × 5",
        10_000,
        ".xlsx",
        lambda path, n: _table(n, 5).to_excel(path, index=False),
        read_table,
        "pandas.read_excel",
        pd.read_excel,
    ),
    "Faces, .mat": Case(
        "{:,} × 32 × 32",
        400,
        ".mat",
        lambda path, n: savemat(
            path, {"fea": _pixels(n, 1024), "gnd": np.arange(n) // 10}, do_compression=True
        ),
        read_faces,
        "scipy.io.loadmat",
        loadmat,
    ),
    "Faces, folder": Case(
        "{:,} × 112 × 92",
        400,
        "",
        _write_folder,
        read_faces,
        "PIL.Image.open",
        lambda path: np.stack([np.asarray(Image.open(p)) for p in path.glob("*/*")]),
    ),
    "Scene, .mat": Case(
        "{:,} × 145 × 200", 145, ".mat", _write_scene, read_scene, "scipy.io.loadmat", loadmat
    ),
}


def _memory(name: str, ours: bool, tiny: Path, path: Path) -> str:
    """How far resident memory rises during one read."""
    read = CASES[name].ours if ours else CASES[name].bare
    process, done = psutil.Process(), threading.Event()
    samples = []

    def watch() -> None:
        while not done.wait(0.001):
            samples.append(process.memory_info().rss)

    with contextlib.redirect_stdout(io.StringIO()):
        read(tiny)
        before = process.memory_info().rss
        watcher = threading.Thread(target=watch)
        watcher.start()
        result = read(path)
        samples.append(process.memory_info().rss)
        done.set()
        watcher.join()
        del result
    return f"{(max(samples) - before) / 1e6:,.0f} MB"


def _rows(folder: Path) -> Iterator[list[str]]:
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        for name, case in CASES.items():
            tiny = folder / f"tiny{case.suffix}"
            case.write(tiny, 20)
            for n in (case.n, 10 * case.n):
                path = folder / f"{n}{case.suffix}"
                case.write(path, n)
                with contextlib.redirect_stdout(io.StringIO()):
                    times = side_by_side(partial(case.ours, path), partial(case.bare, path))
                ours, bare = (
                    [duration(seconds), pool.submit(_memory, name, mine, tiny, path).result()]
                    for mine, seconds in zip((True, False), times, strict=True)
                )
                yield [name, case.size.format(n), *ours, f"`{case.bare_name}`", *bare]


def main() -> None:
    """Print the measurements as a Markdown table."""
    header = ["File", "Size", "Time", "Memory", "Bare call", "Its time", "Its memory"]
    with tempfile.TemporaryDirectory() as folder:
        print_table(header, _rows(Path(folder)))


if __name__ == "__main__":
    main()
