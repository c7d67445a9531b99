"""The course's own data sets. data/README.md gives their sources and licences."""

import hashlib
import os
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from helpers.data.records import Faces, Scene
from helpers.paths import DATA

if TYPE_CHECKING:
    import pandas as pd

INDIAN_PINES_CLASSES = (
    "Unlabelled", "Alfalfa", "Corn-notill", "Corn-mintill", "Corn", "Grass-pasture",
    "Grass-trees", "Grass-mowed", "Hay-windrowed", "Oats", "Soybean-notill", "Soybean-mintill",
    "Soybean-clean", "Wheat", "Woods", "Buildings-grass", "Stone-steel",
)  # fmt: skip
YALE_URL = (
    "https://raw.githubusercontent.com/jundongl/scikit-feature/"
    "48cffad4e88ff4b9d2f1c7baffb314d1b3303792/skfeature/data/Yale.mat"
)
YALE_SHA256 = "cccd29abd2c520dd5cc8ff7645b422c2bdadd59406a6b6a0239143d9d44afcf3"
TIMEOUT_SECONDS = 15


def shipped_file(name: str) -> Path:
    """The path of a file that comes with the course, such as "cars.csv", once checked whole."""
    lines = (DATA / "SHA256SUMS").read_text().splitlines()
    checksums = {file: checksum for checksum, file in map(str.split, lines)}
    if name not in checksums:
        raise ValueError(f"The course ships no {name!r}. It has {', '.join(checksums)}.")
    path = DATA / name
    cure = "Restore it with `git restore data`, or install the workbook again."
    if not path.is_file():
        raise FileNotFoundError(f"{path} is missing. {cure}")
    if hashlib.sha256(path.read_bytes()).hexdigest() != checksums[name]:
        raise ValueError(f"{path} is damaged or was edited: its checksum is wrong. {cure}")
    return path


def load_table(name: str) -> "pd.DataFrame":
    """One of the shipped tables: "anscombe", "cars", "longley" or "seattle_weather"."""
    import pandas as pd

    return pd.read_csv(shipped_file(f"{name}.csv"))


def load_indian_pines() -> Scene:
    """The 145 × 145 scene in 200 bands, with its 16 named classes."""
    with np.load(shipped_file("indian_pines.npz")) as file:
        cube, labels = (np.ascontiguousarray(file[name]) for name in ("cube", "labels"))
        return Scene(cube, labels, dict(enumerate(INDIAN_PINES_CLASSES)), file["wavelengths"])


def load_faces(name: str = "orl") -> Faces:
    """The "orl" faces, which are shipped, or the "yale" faces, which are fetched once."""
    if name.lower() == "orl":
        with np.load(shipped_file("orl_faces.npz")) as file:
            return Faces(file["images"], file["people"])
    if name.lower() == "yale":
        from helpers.data.faces import read_faces

        return read_faces(_yale_file(), shape=(32, 32), order="F")
    raise ValueError(f'There are no faces called {name!r}. Choose "orl" or "yale".')


def _yale_file() -> Path:
    import pooch

    cached = Path(pooch.os_cache("ml-workbook")) / "Yale.mat"
    chosen = os.environ.get("WORKBOOK_DATA")
    # pooch would replace a file whose checksum is wrong, and that file may be a student's own.
    for path in ([Path(chosen).expanduser() / "Yale.mat"] if chosen else []) + [cached]:
        if path.is_file():
            if pooch.file_hash(str(path)) != YALE_SHA256:
                raise ValueError(
                    f"{path} is damaged, or is another edition of the Yale faces: its checksum "
                    "is wrong. Move it away, or open it with read_faces."
                )
            return path
    try:
        download = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)
        pooch.retrieve(YALE_URL, YALE_SHA256, cached.name, cached.parent, downloader=download)
    except (OSError, ValueError) as error:
        raise ValueError(
            f"The Yale faces could not be downloaded. Put Yale.mat in {cached.parent}, or in the "
            f"folder named by WORKBOOK_DATA. Get it from {YALE_URL}"
        ) from error
    return cached
