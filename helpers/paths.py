"""Where the course lives: inside the package when installed, beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
COURSE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent
DATA = COURSE / "data"
NOTEBOOKS = COURSE / "notebooks"
