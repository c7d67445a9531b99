"""Faces as faces: two people's pictures, the weights that tell them apart, and the mistakes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol, cast

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.gridspec import GridSpec
from PIL import Image

from helpers.data.records import Faces
from helpers.plots.raster import Raster
from helpers.plots.style import BLUE, GREY, INK, ORANGE, RED, SMALL, class_style
from helpers.plots.view import View

MOST_COLUMNS = 12
HIGHEST_SCORE = 13
SHEET, FRAME = (680, 166), (200, 230)  # the pixels for the faces, and for the weights
Features = Callable[[np.ndarray], np.ndarray]
_WEIGHT_COLOURS = LinearSegmentedColormap.from_list("", [BLUE, "white", ORANGE])(
    np.arange(256), bytes=True
)[:, :3]


class Model(Protocol):
    """What lesson 03's `fit_logistic` returns."""

    theta: np.ndarray
    classes: np.ndarray
    ending: str

    def scores(self, X: np.ndarray) -> np.ndarray: ...


def gallery(faces: Faces, people: Sequence[object], title: str) -> View:
    """One row of pictures for each person."""
    view = View(height=2.6)
    (ax,) = view.axes
    rows = [np.hstack(list(faces.images[faces.people == person])) for person in people]
    ax.imshow(np.vstack(rows), cmap="gray")
    middles = (np.arange(len(people)) + 0.5) * faces.images.shape[1]
    ax.set_yticks(middles, [f"person {person}" for person in people])
    ax.set(xticks=[], title=title)
    ax.spines[:].set_visible(False)
    return view


class Pair(View):
    """Two people's pictures, each above its score, and the weights as a picture."""

    def __init__(self) -> None:
        super().__init__(2, 2, height=3.3, width_ratios=[3.4, 1], height_ratios=[2, 1])
        self._sheet, self._weights, self._chart, spare = self.axes
        spare.remove()
        self._weights.set_subplotspec(cast(GridSpec, self._sheet.get_gridspec())[:, 1])
        for ax, (width, height) in ((self._sheet, SHEET), (self._weights, FRAME)):
            ax.set(xlim=(0, 1), ylim=(2, 0), xticks=[], yticks=[], box_aspect=height / width)
            ax.spines[:].set_visible(False)
        self._sheet.set_title(" ")  # room for the two headings
        self._weights.set(title="The weights", xlabel="orange: +, blue: −")
        self._chart.set(xlim=(0, 1), ylim=(-HIGHEST_SCORE - 2, HIGHEST_SCORE + 2), xticks=[])
        self._chart.set(ylabel="score z", yticks=[-10, 0, 10])
        self._chart.spines["bottom"].set_visible(False)
        self._chart.axhline(0, color=GREY, lw=1)
        self._rasters = [self.moving(Raster(ax)) for ax in (self._sheet, self._weights)]
        self._headings = [
            self.moving(self._sheet.text(0, -0.08, words, size=13)) for words in ("Train", "Test")
        ]
        self._marks = []
        for row, index in enumerate((1, 0)):  # the positive person is on top, like their scores
            colour, marker = class_style(index)
            self._sheet.plot(-0.025, row + 0.5, marker, color=colour, ms=12, clip_on=False)
            self._marks.append(self.line(self._chart, marker, color=colour, ms=9, mec="white"))
        self._dividers = [
            self.line(ax, color=INK, lw=1.5, ls=":") for ax in (self._sheet, self._chart)
        ]
        self._frames = self.line(self._sheet, color=RED, lw=3, clip_on=False)
        self._rings = self.line(self._chart, "o", ms=15, mfc="none", mec=RED, mew=2)

    def show(
        self, faces: Faces, train: np.ndarray, test: np.ndarray, model: Model, features: Features
    ) -> None:
        """`train` and `test` are rows of `faces`, and `features` turns pictures into X."""
        rows = np.append(train, test)
        z = model.scores(features(faces.images[rows]))
        positive, tested = (
            faces.people[rows] == model.classes[1],
            np.arange(len(rows)) >= len(train),
        )
        wrong = (z > 0) != positive
        places, split, columns = _arrange(positive, tested, wrong)
        self._draw_sheet({place: faces.images[rows[i]] for i, place in places.items()}, columns)
        self._draw_weights(model.theta[1:].reshape(faces.images.shape[1:]))
        shown = np.array(list(places))
        row, column = np.array(list(places.values())).T
        across = (column + 0.35 + 0.3 * row) / columns  # the two people side by side
        points = np.array([across, z[shown].clip(-HIGHEST_SCORE, HIGHEST_SCORE)])
        for index, marks in enumerate(self._marks):
            marks.set_data(points[:, row == index])
        self._rings.set_data(points[:, wrong[shown]])
        square = np.array([[0.04, 0.96, 0.96, 0.04, 0.04, np.nan], [0, 0, 1, 1, 0, np.nan]])
        height, width = faces.images.shape[1:]
        square[1] = 0.5 + (square[1] - 0.5) * min(
            0.96, 2 * SHEET[0] / SHEET[1] / columns * height / width
        )
        self._frames.set_data(
            (column[wrong[shown], None] + square[0]).ravel() / columns,
            (row[wrong[shown], None] + square[1]).ravel(),
        )
        for divider, ax in zip(self._dividers, (self._sheet, self._chart), strict=True):
            divider.set_data([split / columns] * 2, ax.get_ylim())
        self._headings[1].set_x(split / columns + 0.01)
        self._show_results(True)
        right = ~wrong[tested]
        lower, upper = (str(person)[:30] for person in model.classes)
        self.say(
            f"Person {upper} (▲) against person {lower} (●). "
            f"Test accuracy {right.mean():.0%}: {right.sum()} of {len(test)}. "
            f"Training: {np.sum(~wrong[~tested])} of {len(train)}."
            + " Mistakes have a frame and a ring." * bool(wrong.any())
            + " With λ = 0 there is no optimum." * (model.ending == "separable")
            + " Not every picture is shown." * (len(shown) < len(rows))
        )

    def same_person(self, faces: Faces, person: object) -> None:
        """Show one person in both rows, and say why there is nothing to learn."""
        images = faces.images[faces.people == person][:MOST_COLUMNS]
        both = {(row, column): image for row in (0, 1) for column, image in enumerate(images)}
        self._draw_sheet(both, len(images))
        self._show_results(False)
        self.say(
            f"Both menus say person {person}. Each picture would belong to both classes, so there "
            "is nothing to tell apart. Choose two different people."
        )

    def _show_results(self, visible: bool) -> None:
        results = [*self._marks, *self._dividers, *self._headings, self._frames, self._rings]
        for artist in (*results, self._rasters[1]):
            artist.set_visible(visible)

    def _draw_sheet(self, images: Mapping[tuple[int, int], np.ndarray], columns: int) -> None:
        """Draw each image at its (row, column)."""
        stack = np.array(list(images.values()))
        if stack.dtype != np.uint8 or stack.max() < 64:
            stack = stack.astype(float) - stack.min()
            stack = (255 * stack / (stack.max() or 1)).astype(np.uint8)
        width, height = SHEET
        sheet = Image.new("L", (width, height), 255)
        for (row, column), image in zip(images, stack, strict=True):
            box = (column * width / columns + 1, row * height / 2 + 1)
            _paste(sheet, image, box, (width / columns - 2, height / 2 - 2))
        self._rasters[0].set_pixels(np.asarray(sheet))

    def _draw_weights(self, weights: np.ndarray) -> None:
        strongest = min(np.abs(weights).max(), 3.5 * np.sqrt(np.mean(weights**2))) or 1
        shades = (127.5 + 127.5 * weights / strongest).clip(0, 255)
        frame = Image.new("RGB", FRAME, "white")
        _paste(frame, _WEIGHT_COLOURS[shades.astype(np.uint8)], (0, 0), frame.size)
        self._rasters[1].set_pixels(np.asarray(frame))


def _paste(
    sheet: Image.Image, pixels: np.ndarray, corner: tuple[float, float], room: tuple[float, float]
) -> None:
    """Put a picture in the middle of its room, as large as fits."""
    zoom = min(room[0] / pixels.shape[1], room[1] / pixels.shape[0])
    size = max(1, round(zoom * pixels.shape[1])), max(1, round(zoom * pixels.shape[0]))
    left, top = (round(corner[i] + (room[i] - size[i]) / 2) for i in (0, 1))
    sheet.paste(Image.fromarray(pixels).resize(size, Image.Resampling.BILINEAR), (left, top))


def _arrange(
    positive: np.ndarray, tested: np.ndarray, wrong: np.ndarray
) -> tuple[dict[int, tuple[int, int]], int, int]:
    """The (row, column) of each picture that is shown, the first test column, and the count.

    Where there are too many pictures, the mistakes are kept first.
    """
    trains, tests = (
        max(np.sum(part & positive), np.sum(part & ~positive)) for part in (~tested, tested)
    )
    split = int(min(trains, max(MOST_COLUMNS - tests, MOST_COLUMNS // 3)))
    places: dict[int, tuple[int, int]] = {}
    for row, person in enumerate((positive, ~positive)):
        for part, first, room in ((~tested, 0, split), (tested, split, MOST_COLUMNS - split)):
            members = np.flatnonzero(person & part)
            kept = np.sort(members[np.argsort(~wrong[members], kind="stable")][:room])
            places |= {int(i): (row, first + column) for column, i in enumerate(kept)}
    return places, split, int(np.clip(split + tests, 10, MOST_COLUMNS))


def report(
    faces: Faces, train: np.ndarray, test: np.ndarray, model: Model, features: Features
) -> View:
    """One pair's result as a still picture."""
    view = Pair()
    view.show(faces, train, test, model, features)
    view.say(f"{view.caption} Guessing gives 50%.")
    return view


def all_pairs(accuracy: Mapping[tuple, float]) -> View:
    """How many pairs reach each accuracy, and which pairs are the worst."""
    view = View(2, height=3.1, width_ratios=[1.3, 1])
    counts, worst = view.axes
    levels, pairs = np.unique(np.round(100 * np.array(list(accuracy.values()))), return_counts=True)
    counts.bar_label(counts.bar(levels, pairs, width=4, color=BLUE), size=SMALL)
    counts.set(xlabel="test accuracy (%)", ylabel="pairs", ylim=(0, 1.15 * pairs.max()))
    counts.set_title(f"{pairs[-1]} of {len(accuracy)} pairs reach {levels[-1]:.0f}%")
    hardest = sorted(accuracy, key=accuracy.__getitem__)[:6][::-1]
    worst.barh(
        [f"{a} and {b}" for a, b in hardest], [100 * accuracy[p] for p in hardest], color=BLUE
    )
    worst.axvline(50, color=RED, ls="--", lw=1.5)
    worst.set(xlim=(0, 100), xlabel="test accuracy (%); dashed: guessing", ylabel="people")
    worst.set_title("The hardest pairs")
    return view
