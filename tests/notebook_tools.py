"""Read and run notebooks, for tests."""

import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from helpers.paths import NOTEBOOKS

ALL = sorted(NOTEBOOKS.glob("*.ipynb"))
LESSONS = [path for path in ALL if not path.name.startswith("00")]
BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
STRICT = "import warnings; warnings.simplefilter('error', RuntimeWarning)"
SWEEP = f"import runpy; runpy.run_path({str(Path(__file__).with_name('sweep.py'))!r})['sweep']()"


def read(path):
    return nbformat.read(path, as_version=4)


def run(notebook, folder=NOTEBOOKS, then=()):
    """Run All with RuntimeWarning an error, then some more cells. Returns what was printed."""
    notebook.cells.insert(0, nbformat.v4.new_code_cell(STRICT))
    notebook.cells += map(nbformat.v4.new_code_cell, then)
    resources = {"metadata": {"path": folder}}
    options = {
        "timeout": 1800,
        "store_widget_state": False,
        "extra_arguments": ["--colors=nocolor"],
    }
    NotebookClient(notebook, resources=resources, **options).execute()
    streams = [o for cell in notebook.cells for o in cell.get("outputs", []) if "text" in o]
    assert not [o.text for o in streams if o.name == "stderr"]
    return "".join(o.text for o in streams)


def edited(path, *changes):
    """The notebook with each (old, new) text replaced, as a student would edit it."""
    notebook = read(path)
    for old, new in changes:
        cells = [cell for cell in notebook.cells if cell.cell_type == "code" and old in cell.source]
        assert cells, f"{old!r} is not in {path.name}"
        for cell in cells:
            cell.source = cell.source.replace(old, new)
    return notebook


def only_own_data(notebook):
    """Cut the notebook down to its imports, its definitions and "Your own data"."""
    notebook.cells = [
        cell
        for cell in notebook.cells
        if cell.cell_type == "code"
        and (
            "definition" in cell.metadata.get("tags", []) or re.search("import |_own", cell.source)
        )
    ]
