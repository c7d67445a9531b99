"""`helpers.lesson`."""

import os
import pickle
import subprocess
import sys
import traceback

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from helpers import lesson


def write(path, source):
    cells = [new_code_cell("1 / 0"), new_code_cell(source, metadata={"tags": ["definition"]})]
    nbformat.write(new_notebook(cells=cells), path)


def test_the_notebook_beside_the_open_one_wins_and_edits_arrive(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "03_logistic_regression.ipynb"))
    write(tmp_path / "01_gradient_descent.ipynb", "mine = 1")
    write(
        tmp_path / "09_later.ipynb",
        "import helpers\nmine = helpers.lesson('gradient_descent').mine",
    )
    assert lesson("later").mine == 1
    write(tmp_path / "01_gradient_descent.ipynb", "mine = 2")
    os.utime(tmp_path / "01_gradient_descent.ipynb", (1, 1))
    assert lesson("later").mine == 2


def test_a_traceback_names_the_notebook_and_shows_the_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "09_later.ipynb", "def f():\n    return [][3]")
    with pytest.raises(IndexError) as caught:
        lesson("later").f()
    text = "".join(traceback.format_exception(caught.value))
    assert '09_later.ipynb, cell 2", line 2' in text and "return [][3]" in text


def test_an_unknown_or_damaged_lesson_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "09_later.ipynb").write_text('{"cells": [')
    with pytest.raises(ValueError, match=r"09_later\.ipynb is damaged"):
        lesson("later")
    with pytest.raises(ValueError, match=r"no lesson 'svn'.*gradient_descent"):
        lesson("svn")


def test_results_can_be_pickled_after_a_visit_to_another_folder(tmp_path, monkeypatch):
    lesson("gradient_descent")
    write(tmp_path / "01_gradient_descent.ipynb", "mine = 1")
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir(tmp_path)
        assert lesson("gradient_descent").mine == 1
    run = lesson("gradient_descent").gradient_descent(lambda t: (t @ t, 2 * t), [1.0], 0.5)
    assert pickle.loads(pickle.dumps(run)).steps == 1


def test_definitions_load_without_the_heavy_libraries():
    code = """
import sys, helpers.paths
for path in helpers.paths.NOTEBOOKS.glob("*.ipynb"):
    helpers.lesson(path.stem)
print(sorted({"matplotlib", "ipywidgets", "pandas", "scipy", "sklearn"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
