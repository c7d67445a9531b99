"""One picture file as upright grey pixels."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageFile, ImageOps

from helpers.data.files import RefusedFileError, check_limit, reading

MAX_PIXELS = 80_000_000  # in one picture
SUFFIXES = {".pgm", ".ppm", ".pbm", ".pnm", ".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif"}
SUFFIXES |= {".tiff", ".webp", ".heic", ".heif"}  # HEIC is not read, but it is no stray file

_FORMATS = ("PPM", "PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP")
_QUARTER_TURNS = (5, 6, 7, 8)  # values of EXIF's Orientation


def measure(path: Path) -> tuple[int, int] | None:
    """The upright (height, width) from a picture's header, or None if it is not a picture."""
    with reading(path, "a picture"):
        try:
            with _opened(path) as picture:
                width, height = picture.size
                # PNG's own getexif decodes the whole picture, and TIFF's size is already upright.
                turn = Image.Image.getexif(picture).get(ExifTags.Base.Orientation)
                turned = turn in _QUARTER_TURNS and picture.format != "TIFF"
        except (RefusedFileError, PermissionError):
            raise
        except (OSError, ValueError):  # not a picture, though it may start like one
            return None
    return (width, height) if turned else (height, width)


def read_picture(path: Path, shape: tuple[int, int]) -> np.ndarray:
    """A picture as (height, width) grey levels from 0 to 255."""
    with reading(path, "a picture"), _opened(path) as picture:
        _check_line_ends(path, picture)
        ImageOps.exif_transpose(picture, in_place=True)
        grey = _grey(path, picture)
        if grey.size != shape[::-1]:
            grey = grey.resize(shape[::-1], Image.Resampling.LANCZOS, reducing_gap=3)
        return np.asarray(grey)


@contextmanager
def _opened(path: Path) -> Iterator[ImageFile.ImageFile]:
    with path.open("rb") as file:
        try:
            with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
                picture = Image.open(file, formats=_FORMATS)
        except (Image.DecompressionBombWarning, Image.DecompressionBombError) as error:
            cause = f"too large: the limit for one picture is {MAX_PIXELS:,} pixels."
            raise RefusedFileError(path, cause) from error
        check_limit(path, picture.width * picture.height, MAX_PIXELS, "pixels in one picture")
        yield picture


def _grey(path: Path, picture: Image.Image) -> Image.Image:
    if picture.mode == "F" or (picture.mode == "I" and picture.format != "PPM"):
        raise RefusedFileError(path, "32-bit pictures have no fixed white. Save it in 8 or 16.")
    if picture.mode.startswith("I"):  # 16 bits, which Pillow's convert would clip to white
        return Image.fromarray(np.rint(np.asarray(picture) / 257).astype(np.uint8))
    if picture.mode == "P":  # by way of RGBA, as Pillow asks of a palette with transparency
        picture = picture.convert("RGBA")
    return picture if picture.mode == "L" else picture.convert("L")


def _check_line_ends(path: Path, picture: ImageFile.ImageFile) -> None:
    """Refuse a binary PGM whose every byte 10 became 13, 10. Pillow would read it, shifted."""
    if picture.format != "PPM" or picture.mode not in ("L", "RGB"):
        return
    codec, _, offset, _ = picture.tile[0]
    spare = path.stat().st_size - offset - picture.width * picture.height * len(picture.mode)
    if codec == "ppm_plain" or spare <= 0:
        return
    data = path.read_bytes()
    if data[offset - 1 : offset + 1] == b"\r\n" or data[-spare:].strip():
        raise RefusedFileError(
            path,
            f"the picture is damaged: it has {spare} more bytes than pixels, as happens when line "
            "endings are converted (by Git or FTP in text mode). Get a fresh copy.",
        )
