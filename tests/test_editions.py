"""`workbook copy` and `workbook handout`."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from helpers.cli import main
from helpers.exercises.checker import NOT_STARTED, PASSED
from tests.notebook_tools import ALL, BEGIN, END, LESSONS, read, run


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("作业 1")
    main(["handout", str(folder)])
    return folder


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_handout_holds_no_solution_and_runs_untouched(handout, path):
    solved, blank = read(path), read(handout / path.name)
    nbformat.validate(blank)
    text = (handout / path.name).read_text(encoding="utf-8")
    assert "SOLUTION" not in text and "<summary>Solution" not in text and PASSED not in text
    for before, after in zip(solved.cells, blank.cells, strict=True):
        solution = before.source.partition(BEGIN)[2].partition(END)[0]
        assert (after.source == before.source) == (not solution)
        assert not any(len(line) > 30 and line in after.source for line in solution.splitlines())
    printed = run(blank, handout)
    assert printed.count(NOT_STARTED) == text.count("raise NotImplementedError") >= 4


@pytest.mark.parametrize("command", ["copy", "handout"])
def test_a_second_run_keeps_work_and_restores_what_is_missing(tmp_path, capsys, command):
    main(["copy", str(tmp_path)])
    assert all((tmp_path / path.name).read_bytes() == path.read_bytes() for path in ALL)
    (tmp_path / ALL[1].name).write_text("my work")
    (tmp_path / ALL[0].name).unlink()
    capsys.readouterr()
    main([command, str(tmp_path)])
    assert (tmp_path / ALL[1].name).read_text() == "my work"
    said = capsys.readouterr().out
    assert f"kept   {ALL[1].name}" in said and f"wrote  {ALL[0].name}" in said
    assert ("Do not hand this folder out" in said) == (command == "handout")


def own_course(folder, *cells):
    nbformat.write(new_notebook(cells=list(cells)), folder / "mine.ipynb")
    main(["handout", str(folder / "out"), "--from", str(folder)])
    return (folder / "out" / "mine.ipynb").read_text()


def test_a_lecturers_solutions_leave_text_and_later_outputs(tmp_path):
    text = own_course(
        tmp_path,
        new_code_cell("print(1)", outputs=[new_output("stream", text="stays")]),
        new_code_cell("def f():\n    # begin solution\n    return 'secret'\n    # end solution"),
        new_code_cell("print(f())", outputs=[new_output("stream", text="secret")]),
        new_markdown_cell("secret", metadata={"nbgrader": {"solution": True}}),
    )
    assert "stays" in text and "secret" not in text


@pytest.mark.parametrize("region", ["HIDDEN TESTS", "MARK SCHEME"])
def test_nbgraders_other_secrets_are_removed(tmp_path, capsys, region):
    source = f"stays\n### BEGIN {region}\nsecret\n### END {region}"
    code = new_code_cell(source, outputs=[new_output("stream", text="secret")])
    text = own_course(tmp_path, code, new_markdown_cell(source))
    assert text.count("stays") == 2 and "secret" not in text
    assert "Do not hand" not in capsys.readouterr().out


def test_unpaired_markers_write_nothing(tmp_path):
    with pytest.raises(SystemExit, match=r"mine\.ipynb: in cell 1"):
        own_course(tmp_path, new_code_cell(f"{BEGIN}\nsecret = 1"))
    assert not (tmp_path / "out").exists()


def test_a_file_is_not_a_folder(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(SystemExit, match="is a file"):
        main(["copy", str(tmp_path / "notes")])
