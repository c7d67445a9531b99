"""A notebook's `definition` cells as a module, so that each algorithm is written once."""

import json
import linecache
import os
import sys
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from helpers.paths import NOTEBOOKS


def lesson(name: str) -> ModuleType:
    """Run the cells tagged `definition` in a lesson, such as "gradient_descent".

    The lesson is looked for beside the open notebook, then in the working directory, then in the
    installed course. It is read from its file, so save an edit before you expect it here.
    """
    folders = [Path.cwd(), NOTEBOOKS]
    if open_notebook := os.environ.get("JPY_SESSION_NAME"):  # set by the Jupyter server
        folders.insert(0, Path(open_notebook).resolve().parent)
    notebooks = [path for folder in folders for path in sorted(folder.glob("[0-9][0-9]_*.ipynb"))]
    for path in notebooks:
        if name in (path.stem, path.stem[3:]):
            # A lesson builds on earlier ones, so an edit to any notebook makes it stale.
            module = _load(path, tuple((each, each.stat().st_mtime_ns) for each in notebooks))
            sys.modules[module.__name__] = module  # pickle must find this one, not another folder's
            return module
    names = ", ".join(dict.fromkeys(path.stem[3:] for path in notebooks))
    raise ValueError(f"There is no lesson {name!r}. The lessons are {names}.")


@lru_cache(maxsize=16)
def _load(path: Path, version: object) -> ModuleType:
    try:
        cells = json.loads(path.read_bytes())["cells"]
    except (ValueError, KeyError) as error:
        raise ValueError(f"{path} is damaged: it cannot be read as a notebook.") from error
    module = ModuleType(f"lesson_{path.stem[3:]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look a class's module up here
    for number, cell in enumerate(cells, start=1):
        if cell["cell_type"] == "code" and "definition" in cell["metadata"].get("tags", []):
            source, place = "".join(cell["source"]), f"{path}, cell {number}"
            linecache.cache[place] = (len(source), None, (source + "\n").splitlines(True), place)
            exec(compile(source, place, "exec"), vars(module))
    return module
