"""Lesson 07's exercises, and the notebook on a student's own scene."""

import re

import numpy as np
import pytest
from scipy import io, ndimage

from helpers.exercises import spatial_context as worked
from helpers.exercises.checker import PASSED, verdict
from helpers.paths import NOTEBOOKS
from tests.notebook_tools import edited, run

PATH = NOTEBOOKS / "07_spatial_context.ipynb"


def test_the_whole_lesson_runs_on_salinas(samples):
    paths = [str(samples / "scenes" / f"SalinasA_{part}.mat") for part in ("corrected", "gt")]
    printed = run(edited(PATH, ("data.load_indian_pines()", f"data.read_scene(*{paths!r})")))
    assert re.search(r"OA 9[89]\.\d% ±", printed) and "nan" not in printed


@pytest.mark.parametrize(("field", "said"), [(20, "gap: OA 100"), (3, "no labelled pixel is left")])
def test_your_own_data(tmp_path, field, said):
    labels = np.array([[3, 0, 8], [8, 20, 3]]).repeat(field, 0).repeat(field, 1)
    cube = labels[:, :, None] + np.random.default_rng(0).normal(0, 0.01, (*labels.shape, 4))
    path = tmp_path / "$x_1$ <b>.mat"
    io.savemat(path, {"picture": cube, "truth": labels.astype(np.uint8)})
    notebook = edited(PATH, ('data.shipped_file("indian_pines.npz")', repr(str(path))))
    notebook.cells = [
        cell
        for cell in notebook.cells
        if cell.metadata.get("tags") or "from helpers" in cell.source or "own_map" in cell.source
    ]
    printed = run(notebook)
    assert said in printed and "Random draw: OA 100" in printed


def agreement(steps=((0, 1), (1, 0)), least=1, wrap=False):
    def answer(labels):
        height, width = labels.shape
        pairs = [
            (labels[i, j], labels[(i + down) % height, (j + right) % width])
            for i, j in np.ndindex(height, width)
            for down, right in steps
            if wrap or (i + down < height and j + right < width)
        ]
        return np.mean([a == b for a, b in pairs if min(a, b) >= least] or [0])

    return answer


def blur(reuse=False, dtype=float, first=0):
    def answer(band):
        result = band.astype(dtype or band.dtype)
        for i, j in np.ndindex(band.shape):
            source = result if reuse else band
            window = source[max(i - 1, first) : i + 2, max(j - 1, first) : j + 2]
            result[i, j] = window.mean() if window.size else np.nan
        return result

    return answer


def in_windows(choose):
    return lambda predicted, size: ndimage.generic_filter(
        predicted.astype(float), lambda w: choose(w[w > 0].astype(int)), size, mode="constant"
    )


commonest = in_windows(lambda votes: np.bincount(votes).argmax())


def apart(far=lambda d, gap: d > gap, tie=1, per_class=False, default=None):
    def answer(training_map, gap):
        places, y = np.argwhere(training_map), training_map[training_map > 0]
        right = []
        for i, place in enumerate(places):
            distances = np.hypot(*(places - place).T)
            usable = [(d, tie * j, y[j]) for j, d in enumerate(distances) if far(d, gap)]
            right.append((min(usable)[2] if usable else default) == y[i])
        if per_class:
            return np.mean([np.mean(right, where=y == label) for label in set(y)])
        return np.mean(right)

    return answer


ACROSS, DOWN = agreement([(0, 1)]), agreement([(1, 0)])


@pytest.mark.parametrize(
    ("number", "answer", "said"),
    [
        ("7.1", agreement(), PASSED),
        ("7.1", agreement(least=0), worked.ZEROS_COUNTED),
        ("7.1", agreement(wrap=True), worked.WRAPPED),
        ("7.1", ACROSS, worked.ONE_DIRECTION),
        ("7.1", DOWN, worked.ONE_DIRECTION),
        ("7.1", lambda labels: (ACROSS(labels) + DOWN(labels)) / 2, worked.MEAN_OF_SHARES),
        ("7.2", blur(), PASSED),
        ("7.2", blur(reuse=True, first=-1), worked.EMPTY_WINDOW),
        ("7.2", blur(reuse=True), worked.REUSED),
        ("7.2", blur(dtype=None), worked.TRUNCATED),
        ("7.2", lambda band: ndimage.uniform_filter(1.0 * band, mode="constant"), worked.PADDED),
        ("7.5", commonest, PASSED),
        ("7.5", lambda p, size: 10 - commonest(10 - p, size), worked.LARGEST_WINS),
        ("7.5", in_windows(np.mean), worked.AVERAGED),
        ("7.5", lambda p, size: np.unique(p).searchsorted(commonest(p, size)), worked.INDEX),
        ("7.6", apart(), PASSED),
        ("7.6", apart(far=lambda d, gap: True), worked.OWN_NEIGHBOUR),
        ("7.6", apart(far=lambda d, gap: d > 0 and d >= gap), worked.AT_THE_GAP),
        ("7.6", apart(far=lambda d, gap: d**2 > gap), worked.SQUARED),
        ("7.6", apart(per_class=True), worked.PER_CLASS),
        ("7.6", apart(tie=-1), worked.LAST_WINS),
        ("7.6", apart(default=3), worked.NONE_LEFT),
    ],
)
def test_exercises(number, answer, said):
    assert said in verdict(number, answer)
