"""What every reader shares: the size limits, the first look at a file, and how it speaks."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

MAX_BYTES = 2_000_000_000  # of one file, both as stored and unpacked
MAX_VALUES = 250_000_000  # cells, pixels or array elements in one data set

_WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|!--|(html|head|body|table)[\s>])", re.I
)


class RefusedFileError(ValueError):
    """A file that cannot be read as it is. The message names the file and the cause."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(path, cause)

    def __str__(self) -> str:
        return "{}: {}".format(*self.args)


class MissingFileError(RefusedFileError, FileNotFoundError):
    """A path that leads nowhere."""


def tell(path: Path, news: str) -> None:
    """Say, in one line, what a reader decided for itself."""
    print(f"{path.name}: {news}")


def listing(items: Iterable[object], most: int = 12) -> str:
    """Items for a message, with the middle of a long list left out."""
    texts = [str(item) for item in items]
    if len(texts) > most:
        texts = [*texts[: most - 2], f"… {len(texts) - most + 1} more …", texts[-1]]
    return ", ".join(texts)


def dimensions(shape: Iterable[int]) -> str:
    """A shape as people write it."""
    return " × ".join(map(str, shape))


def existing(path: str | Path) -> Path:
    """The path with ~ expanded, provided that something is there."""
    path = Path(path).expanduser()
    with reading(path, "a path"):
        if not path.exists():
            where = "" if path.is_absolute() else f" (relative paths start from {Path.cwd()})"
            raise MissingFileError(path, f"there is no such file or folder{where}.")
    return path


def first_bytes(path: Path) -> bytes:
    """The start of a file, once it is known not to be empty, too large or a failed download."""
    if not path.is_file():
        raise RefusedFileError(path, "this is a folder or a device. Give the path of one file.")
    check_limit(path, path.stat().st_size, MAX_BYTES, "bytes")
    with reading(path, "a file"), path.open("rb") as file:
        start = file.read(1024)
    if not start:
        raise RefusedFileError(path, "the file is empty.")
    if start.startswith(b"version https://git-lfs"):
        raise RefusedFileError(
            path, "this is a Git LFS pointer, not the data. Run `git lfs pull`, or download it."
        )
    if _WEB_PAGE.match(start):
        raise RefusedFileError(
            path, "this is a web page (HTML), not the data. Use the page's Download or Raw link."
        )
    if start.startswith((b"# Created by Octave", b"# name: ", b"Octave-1-")):
        raise RefusedFileError(
            path, "this is Octave's own text or binary format. In Octave, use `save -v7`."
        )
    if start.startswith((b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")):
        raise RefusedFileError(path, "this is a pickle, which can run code and is never opened.")
    return start


def check_limit(path: Path, amount: int, limit: int, unit: str) -> None:
    """Refuse a file that is past a limit."""
    if amount > limit:
        raise RefusedFileError(path, f"too large: {amount:,} {unit}, and the limit is {limit:,}.")


@contextmanager
def reading(path: Path, kind: str) -> Iterator[None]:
    """Turn whatever a library raises on a bad file into a refusal that names the file."""
    try:
        yield
    except (RefusedFileError, MemoryError, ImportError):
        raise
    except PermissionError as error:
        cause = "permission denied. If it is open in another program, close it."
        raise RefusedFileError(path, cause) from error
    except Exception as error:  # the libraries share no narrower class for a damaged file
        cause = f"cannot be read as {kind}; it may be damaged or cut off ({error})."
        raise RefusedFileError(path, cause) from error
