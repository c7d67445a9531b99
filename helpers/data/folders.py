"""A folder of face pictures: which files count, who is in each, and their common size."""

import os
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np

from helpers.data.files import (
    MAX_VALUES,
    RefusedFileError,
    dimensions,
    first_bytes,
    listing,
    tell,
)
from helpers.data.pictures import SUFFIXES, measure, read_picture
from helpers.data.records import Faces

MAX_FILES = 100_000

_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}
_NOTES = {".txt", ".md", ".csv", ".json", ".xml", ".info", ".log", ".pts", ".mat", ".zip"}
_PERSON_IN_NAME = [
    re.compile(r"([^\W\d_]*[-_ .]?\d+)[-_ .]"),  # subject01.happy, s1_2, person-3-left, User.1.2
    re.compile(r"(.*[^\W\d_])[-_ .(]*\d+\)?$"),  # Ann_Lee_0001, ann (2), ann3
    re.compile(r"(.+)[-_.]"),  # ann.happy, ann_lee_sad
]


def read_folder(
    folder: Path, shape: tuple[int, int] | None, person: Callable[[Path], object] | None
) -> Faces:
    """Every picture in or below a folder, in natural order and at one size."""
    shapes = {path: measure(path) for path in _files(folder)}
    pictures = [path for path, found in shapes.items() if found]
    strays = [path for path, found in shapes.items() if not found]
    _check_strays(strays, pictures)
    if not pictures:
        held = f" It holds {listing((path.name for path in strays), 6)}." if strays else ""
        raise RefusedFileError(folder, f"there are no pictures in this folder.{held}")
    people = {path: person(path) for path in pictures} if person else _people(folder, pictures)

    sizes = Counter(size for path in people if (size := shapes[path]))
    height, width = shape or sizes.most_common(1)[0][0]
    if len(people) * height * width > MAX_VALUES:
        raise RefusedFileError(
            folder,
            f"too large: {len(people):,} pictures of {height} × {width}, and the limit is "
            f"{MAX_VALUES:,} pixels in all. Pass a smaller size, such as shape=(48, 48).",
        )
    images = np.empty((len(people), height, width), np.uint8)
    for image, path in zip(images, people, strict=True):
        image[:] = read_picture(path, (height, width))

    if strays:
        tell(folder, f"skipped, as not pictures: {listing((path.name for path in strays), 4)}.")
    if shape is None and len(sizes) > 1:
        tell(
            folder,
            f"pictures of different sizes: {len(people) - sizes[height, width]} of {len(people)} "
            f"resized to {dimensions((height, width))}; shape= sets another size.",
        )
    return Faces(images, np.array(list(people.values())))


def _files(folder: Path) -> list[Path]:
    def visible(names: list[str]) -> list[str]:
        return [n for n in names if not n.startswith(".") and n.lower() not in _SYSTEM_FILES]

    def refuse(error: OSError) -> None:
        raise RefusedFileError(Path(error.filename), f"cannot be listed ({error.strerror}).")

    files: list[Path] = []
    seen = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        real = os.path.realpath(parent)
        if real in seen:  # a link back to a folder that is already listed
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(visible(folders))
        files += [Path(parent, name) for name in visible(names)]
        if len(files) + len(seen) > MAX_FILES:
            raise RefusedFileError(folder, f"too large: the limit is {MAX_FILES:,} files.")
    files = [path for path in files if path.is_file() or not path.exists()]  # no pipes or devices
    return sorted(files, key=lambda path: [_natural(part) for part in path.parts])


def _natural(name: str) -> tuple[list[int | str], str]:
    """A sort key that puts s2 before s10."""
    pieces = re.split(r"(\d+)", name.casefold())
    return [int(piece) if i % 2 else piece for i, piece in enumerate(pieces)], name


def _check_strays(strays: list[Path], pictures: list[Path]) -> None:
    """A file that is named like the pictures but is not one is damaged, not stray."""
    suffixes = SUFFIXES | {path.suffix.lower() for path in pictures if path.suffix}
    stems = {path.with_suffix("") for path in pictures if path.suffix.lower() not in SUFFIXES}
    for path in strays:
        suffix = path.suffix.lower()
        if suffix in suffixes or (path.with_suffix("") in stems and suffix not in _NOTES):
            first_bytes(path)
            raise RefusedFileError(
                path, "the picture is damaged, or is not PGM, PNG, JPEG, BMP, GIF, TIFF or WebP."
            )


def _people(folder: Path, pictures: list[Path]) -> dict[Path, object]:
    """Each picture's person: by folder where there are several, and otherwise by file name."""
    places = {path: path.parent.relative_to(folder).parts for path in pictures}
    if len(set(places.values())) == 1:
        return _people_by_name(folder, pictures)
    depth, count = Counter(map(len, places.values())).most_common(1)[0]
    kept = {path: place for path, place in places.items() if len(place) == depth}
    loose = [path for path, place in places.items() if len(place) < depth]
    levels = [i for i in range(depth) if len({place[i] for place in kept.values()}) > 1]
    halves = {"train", "test"} <= {part.lower()[:5] for place in kept.values() for part in place}
    if len(levels) != 1 or halves or count + len(loose) < len(pictures):
        examples = {place: path.relative_to(folder).as_posix() for path, place in places.items()}
        raise RefusedFileError(
            folder,
            f"cannot tell which name is the person's in {listing(examples.values(), 4)}. Give an "
            "inner folder, or a rule such as people=lambda p: p.parent.name.",
        )
    if loose:
        tell(folder, f"skipped, as in no person's folder: {listing((p.name for p in loose), 4)}.")
    return {path: place[levels[0]] for path, place in kept.items()}


def _people_by_name(folder: Path, pictures: list[Path]) -> dict[Path, object]:
    stems = [path.stem if path.suffix.lower() in SUFFIXES else path.name for path in pictures]
    for pattern in _PERSON_IN_NAME:
        # The Yale set's own subject01.gif has nothing after the person but its extension.
        found = [
            pattern.match(stem) or (pattern is _PERSON_IN_NAME[0] and pattern.match(f"{stem}."))
            for stem in stems
        ]
        people = [match[1] for match in found if match]
        people = _without_conditions(people)
        whole = sum(map(str.__eq__, people, stems))
        if len(people) == len(stems) and len(set(people)) > 1 and 2 * whole <= len(stems):
            tell(folder, f"people taken from the file names: {listing(dict.fromkeys(people), 4)}.")
            return dict(zip(pictures, people, strict=True))
    raise RefusedFileError(
        folder,
        f"the file names ({listing((path.name for path in pictures), 4)}) do not tell two people "
        "apart. Use a folder for each person, names such as subject01.happy or ann_1.png, or a "
        "rule such as people=lambda p: p.name[:3].",
    )


def _without_conditions(people: list[str]) -> list[str]:
    """ann and bo, from ann_happy, ann_sad, bo_happy and bo_sad: surnames do not pair up so."""
    pairs = [re.split(r"[-_. ]", person, maxsplit=1) for person in people]
    firsts, rests = {pair[0] for pair in pairs}, {pair[-1] for pair in pairs}
    paired = len(set(people)) == len(firsts) * len(rests) and min(len(firsts), len(rests)) > 1
    return [pair[0] for pair in pairs] if paired and all(map(str.isalpha, rests)) else people
