"""What every notebook keeps to, and what nbval cannot see."""

import re

import nbformat
import pytest

from helpers import lesson
from helpers.exercises.checker import PASSED
from helpers.paths import NOTEBOOKS
from helpers.saving import WIDGET
from tests.notebook_tools import ALL, BEGIN, END, LESSONS, SWEEP, read, run

every_notebook = pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in read(path).cells if cell.cell_type == kind]


def graded(path, role):
    ids = [(c, c.metadata.get("nbgrader", {}).get("grade_id", "")) for c in read(path).cells]
    return [cell for cell, grade_id in ids if grade_id.startswith(role)]


@every_notebook
def test_run_all_then_sweep_every_control(path, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")  # a check that does not pass now raises
    printed = run(read(path), then=[SWEEP])
    assert printed.count(PASSED) == len(graded(path, "check"))


@every_notebook
def test_stored_outputs_come_from_one_clean_run(path):
    nbformat.validate(read(path))
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert set(cell.metadata.get("tags", [])) <= {"definition"}
        assert "NBVAL" not in cell.source
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert WIDGET not in output.get("data", {})
            assert "This panel stopped" not in output.get("data", {}).get("text/plain", "")
        if "@live" in cell.source:
            assert any("image/png" in output.get("data", {}) for output in cell.outputs)
    assert path.stat().st_size < 1.5e6
    assert str(NOTEBOOKS.parent) not in path.read_text(encoding="utf-8")


@every_notebook
def test_cells_fit_a_projector_and_hold_no_other_library(path):
    for cell in cells(path, "code"):
        assert len(cell.source.splitlines()) <= 26, cell.source
        assert not re.search(r"(import|from) (sklearn|scipy|matplotlib)", cell.source)


@every_lesson
def test_lesson_is_cut_into_slides(path):
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in read(path).cells]
    assert kinds[0] == "slide" and kinds.count("slide") > 20
    assert set(kinds) <= {"slide", "skip", None}  # jupyterlab-deck hides a cell marked "-"


@every_lesson
def test_definitions_are_silent_and_hold_no_exercise(path, capsys):
    assert vars(lesson(path.stem))
    assert capsys.readouterr() == ("", "")
    for cell in cells(path, "code"):
        if "definition" in cell.metadata.get("tags", []):
            assert not cell.outputs and BEGIN not in cell.source


@every_lesson
def test_lesson_ends_with_exercises(path):
    coding, written = graded(path, "solution"), graded(path, "answer")
    assert len(coding) >= 4 and len(written) >= 2
    assert len(graded(path, "check")) == len(coding)
    for cell in coding + written:
        assert BEGIN in cell.source and END in cell.source
    text = "\n".join(cell.source for cell in cells(path, "markdown"))
    assert text.count("<summary>Hint") >= len(coding + written)
    assert "Your own data" in text


@every_notebook
def test_links_lead_to_files_of_the_course(path):
    for cell in cells(path, "markdown"):
        for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"\$[^$]*\$|`[^`]*`", "", cell.source)):
            name = target.partition("#")[0]
            assert target.startswith("https://") or (
                "/" not in name and (NOTEBOOKS / name).exists()
            )


@every_notebook
def test_math_follows_githubs_rules(path):
    faults = []
    for cell in cells(path, "markdown"):
        text = re.sub(r"```.*?```|`[^`]*`", "", cell.source, flags=re.S)
        blocks = list(re.finditer(r"\$\$(.*?)\$\$", text, flags=re.S))
        for block in blocks:
            before, after = "\n\n" + text[: block.start()], text[block.end() :] + "\n\n"
            if not (before.endswith("\n\n") and after.startswith("\n\n")):
                faults.append(f"needs empty lines around it: {block[0]}")
            if re.search(r"\n\s*([-+*>#] |=*\n|\d+\. )", block[1]):
                faults.append(f"has a line that Markdown would claim: {block[0]}")
        rest = re.sub(r"\$\$.*?\$\$", "", text, flags=re.S)
        inline = list(re.finditer(r"(?<!\\)\$([^$]+)\$", rest))
        for span in inline:
            before, after = (" " + rest[: span.start()])[-1], (rest[span.end() :] + " ")[0]
            if (
                span[1] != span[1].strip()
                or "\n" in span[1]
                or before not in " \n("
                or after.isalnum()
            ):
                faults.append(f"is not delimited as GitHub needs: {before}{span[0]}{after}")
        for formula in blocks + inline:
            if re.search(r"\\[,;:!{}|%#&_]|\\\\(?!\n)|\*|<[a-zA-Z/]|\\operatorname", formula[1]):
                faults.append(f"has something that GitHub unescapes or refuses: {formula[0]}")
    assert not faults, "\n".join(faults)
