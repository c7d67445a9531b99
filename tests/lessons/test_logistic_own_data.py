"""Lesson 03's "Your own data", with only its paths and its column name changed."""

import matplotlib
import numpy as np
import pandas as pd
import pytest
from PIL import Image

from helpers.paths import NOTEBOOKS
from helpers.plots import faces, forecasts
from tests.notebook_tools import edited, run

HAS_CHINESE = len(matplotlib.rcParams["font.family"]) > 1  # helpers.plots adds such a font


def captions(table, target, pictures):
    """What the table's picture and the faces' picture say."""
    notebook = edited(
        NOTEBOOKS / "03_logistic_regression.ipynb",
        ('data.shipped_file("seattle_weather.csv"), "weather"', f"{str(table)!r}, {target!r}"),
        ('data.shipped_file("orl_faces.npz")', repr(str(pictures))),
    )
    first, last = (
        next(i for i, cell in enumerate(notebook.cells) if cell.source.startswith(heading))
        for heading in ("## Your own data", "## Exercises")
    )
    notebook.cells = [
        cell
        for i, cell in enumerate(notebook.cells)
        if first <= i < last or cell.metadata.get("tags") or "from helpers" in cell.source
    ]
    run(notebook)
    outputs = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    return [out["text/plain"] for out in outputs if "image/png" in out]


@pytest.mark.parametrize("names", [("$x_1$", "<b>"), ("价格", "面积")])
def test_odd_names_and_unequal_numbers_of_pictures(tmp_path, names):
    if not names[0].isascii() and not HAS_CHINESE:
        pytest.skip("No Chinese font is installed")
    rng, y = np.random.default_rng(0), np.arange(40) % 2
    table = pd.DataFrame({names[0]: 1e9 + 9 * y + rng.random(40), names[1]: np.array(names)[y]})
    table.to_csv(tmp_path / "table.csv", index=False)
    for name, count in zip(names, (16, 19), strict=True):
        folder = tmp_path / "faces" / name.strip("<>")  # Windows allows neither in a name
        folder.mkdir(parents=True)
        face = rng.integers(0, 200, (24, 20))
        for i in range(count):
            picture = face + rng.integers(0, 50, face.shape)
            Image.fromarray(picture.astype(np.uint8)).save(folder / f"{i}.png")
    of_table, of_faces = captions(tmp_path / "table.csv", names[1], tmp_path / "faces")
    assert "Accuracy 100.0%" in of_table and "commoner class gives 50.0%" in of_table
    assert names[0] in of_faces and "16 of 16" in of_faces and "Not every picture" in of_faces


@pytest.mark.parametrize(
    ("table", "pictures", "tested"),
    [("ex2data1.txt", "yalefaces", 12), ("winequality-red.csv", "v73/ORL_32x32.mat", 10)],
)
def test_public_samples(samples, table, pictures, tested):
    if "v73" in pictures:
        pytest.importorskip("h5py")
    of_table, of_faces = captions(samples / "tables" / table, -1, samples / "faces" / pictures)
    ours, baseline = (float(of_table.split(word)[1][:4]) for word in ("Accuracy ", "gives "))
    assert ours > baseline + 10
    assert f"of {tested}. Training" in of_faces


def test_a_class_with_no_test_example_is_still_drawn():
    view = forecasts.report(np.zeros(3, bool), np.array([0.1, 0.2, 0.3]), ("no", "yes"))
    assert view.render() and "Recall" not in view.caption and "0 of 3" in view.caption


def test_mistakes_are_shown_first_when_pictures_are_left_out():
    rows = np.arange(120)
    places, split, columns = faces._arrange(rows % 2 == 1, rows >= 60, np.isin(rows, [118, 119]))
    assert {118, 119} <= set(places) and len(set(places.values())) == 2 * columns > 2 * split
