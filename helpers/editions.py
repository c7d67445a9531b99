"""Write the course into a folder, solved or with the solutions removed. Nothing is overwritten."""

from pathlib import Path
from typing import Any

import nbformat

from helpers.paths import NOTEBOOKS

HIDDEN = ("HIDDEN TESTS", "MARK SCHEME")  # nbgrader's other secret regions, which get no stub
STUBS = {
    "code": ["# YOUR CODE HERE", "raise NotImplementedError()"],
    "markdown": ["*Your answer here. Double-click to write.*"],
}


def write_course(folder: Path, *, solved: bool, source: Path = NOTEBOOKS) -> dict[str, bool]:
    """For each of the course's files, whether it was written (True) or one was there already."""
    files = sorted([*source.glob("*.ipynb"), *source.glob("*.md")])
    if not files:
        raise ValueError(f"{source} holds no notebooks.")
    # All are prepared first, so that a faulty notebook leaves no half-written course.
    contents = {
        file.name: file.read_bytes() if solved or file.suffix == ".md" else _handout(file)
        for file in files
    }
    folder.mkdir(parents=True, exist_ok=True)
    return {name: _write_new(folder / name, content) for name, content in contents.items()}


def holds_solutions(path: Path) -> bool:
    """Whether a file, even a damaged one, has a solution's marker."""
    return path.is_file() and b"BEGIN SOLUTION" in path.read_bytes().upper()


def _write_new(path: Path, content: bytes) -> bool:
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # or the next run would keep a cut-off notebook as the student's work
        raise
    return True


def _handout(path: Path) -> bytes:
    try:
        notebook = nbformat.read(path, as_version=4)
        remove_solutions(notebook)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    return (nbformat.writes(notebook) + "\n").encode()


def remove_solutions(notebook: Any) -> None:
    """Put stubs for the solutions, and clear every output that could have come from one."""
    notebook.metadata.pop("widgets", None)
    after_a_solution = False
    for number, cell in enumerate(notebook.cells, start=1):
        stub = STUBS.get(cell.cell_type, [])
        source = _without("SOLUTION", cell.source, stub, number)
        # As in nbgrader: with no markers, the whole cell is the answer.
        if source == cell.source and cell.metadata.get("nbgrader", {}).get("solution"):
            source = "\n".join(stub)
        for region in HIDDEN:
            source = _without(region, source, [], number)
        if source != cell.source:
            cell.source, after_a_solution = source, True
            for name in list(cell.get("attachments", {})):
                if f"attachment:{name}" not in source:
                    del cell.attachments[name]
        if after_a_solution and cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None


def _without(region: str, source: str, stub: list[str], number: int) -> str:
    kept, inside = [], False
    for line in source.split("\n"):
        # nbgrader looks for the words alone, so `# BEGIN SOLUTION` counts too.
        begins, ends = (f"{side} {region}" in line.upper() for side in ("BEGIN", "END"))
        if (begins and inside) or (ends and not inside):
            raise ValueError(f"in cell {number}, BEGIN {region} and END {region} do not pair up.")
        if begins:
            indent = line[: len(line) - len(line.lstrip())]
            kept += [indent + each for each in stub]
        elif not inside:
            kept.append(line)
        inside = begins or (inside and not ends)
    if inside:
        raise ValueError(f"in cell {number}, BEGIN {region} has no END {region}.")
    return "\n".join(kept)
