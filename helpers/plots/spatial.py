"""What neighbouring pixels share, and what smoothing does to a scene. Lesson 07."""

from collections.abc import Mapping
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.ticker import PercentFormatter
from scipy.ndimage import morphological_gradient, uniform_filter

from helpers.data.records import Scene
from helpers.plots.raster import picture_axes
from helpers.plots.scenes import class_colours, draw_map, false_colour, map_pixels
from helpers.plots.style import BLUE, GREY, INK, ORANGE, YELLOW, power_of_ten
from helpers.plots.view import View

HEIGHT = 3.2


def photo(scene: Scene, image: np.ndarray) -> np.ndarray:
    """An image of all the bands, or of their 20 groups, in about the colours of the whole cube."""
    grouped = scene.cube.shape[2] > image.shape[2] == 20
    return false_colour(image[:, :, [1, 2, 4]] if grouped else image)


def draw_training(ax: Axes, scene: Scene, training_map: np.ndarray) -> None:
    """The training pixels, as dots large enough to see."""
    draw_map(
        ax, scene, np.zeros_like(training_map), f"{np.sum(training_map > 0):,} training pixels"
    )
    rows, columns = np.nonzero(training_map)
    colours = class_colours(scene)
    fills = [colours[label] for label in training_map[rows, columns].tolist()]
    ax.scatter(columns, rows, s=12, c=fills, lw=0)


def speckle(scene: Scene, training_map: np.ndarray, predicted: np.ndarray) -> View:
    """The training pixels, the map made from them, and its middle enlarged."""
    view = View(3, height=HEIGHT)
    given, whole, close = view.axes
    draw_training(given, scene, training_map)
    draw_map(whole, scene, predicted, "The map is speckled")
    top, left = (3 * side // 8 for side in predicted.shape)
    part = map_pixels(scene, predicted)[top : len(predicted) - top, left : -left or None]
    picture_axes(close, part.shape).set_pixels(np.ascontiguousarray(part))
    close.set_title("Its middle, enlarged")
    height, width = part.shape[:2]
    corners = np.array([[0, width, width, 0, 0], [0, 0, height, height, 0]])
    whole.plot(*(corners + np.array([[left], [top]]) - 0.5), color="white", lw=2)
    return view


def neighbours(training_map: np.ndarray) -> View:
    """How often two training pixels share a class, against the distance between them."""
    view = View(height=HEIGHT)
    (ax,) = view.axes
    places, y = np.argwhere(training_map), training_map[training_map > 0]
    i, j = np.triu_indices(len(y), 1)
    distance, same = np.hypot(*(places[i] - places[j]).T).round(), y[i] == y[j]
    steps = np.unique(distance[distance <= 50])
    ax.plot(steps, [same[distance == step].mean() for step in steps], "o-", color=BLUE, ms=5)
    ax.axhline(same.mean(), color=GREY, ls="--", lw=1.5, label="any two training pixels")
    ax.set(xlim=(0, 51), ylim=(0, 1.05), title="Near pixels nearly always share a class")
    ax.set(xlabel="distance between two training pixels (pixels)", ylabel="pairs of one class")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend()
    return view


class _Smoothing(View):
    """The smoothed scene on the left, and the map made from it in the middle."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(3)
        self._scene = scene
        self._photo, self._map = (
            self.moving(picture_axes(ax, scene.labels.shape)) for ax in self.axes[:2]
        )
        self.axes[0].set_title("The smoothed scene")
        self.axes[1].set_title("The SVM's map")

    def _place(self, features: np.ndarray, predicted: np.ndarray) -> None:
        self._photo.set_pixels(photo(self._scene, features))
        self._map.set_pixels(map_pixels(self._scene, predicted))


class Window(_Smoothing):
    """A window mean, its map, and the cross-validated accuracy of each size of window."""

    def __init__(self, scene: Scene, accuracies: Mapping[int, float]) -> None:
        super().__init__(scene)
        curve = self.axes[2]
        curve.plot(list(accuracies), list(accuracies.values()), ".-", color=BLUE)
        curve.set(xscale="log", ylim=(min(0.7, min(accuracies.values()) - 0.05), 1.02))
        curve.set(xlabel="window size (pixels)", title="Cross-validation")
        ticks = list(accuracies)
        curve.set_xticks(ticks, [str(size) for size in ticks])
        curve.minorticks_off()
        curve.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        self._frame = self.line(self.axes[0], color=YELLOW, lw=2)
        self._here = self.line(curve, "o", color=ORANGE, ms=11, mec=INK)

    def show(self, size: int, features: np.ndarray, predicted: np.ndarray, accuracy: float) -> None:
        self._place(features, predicted)
        middle = np.array([[predicted.shape[1] // 2], [predicted.shape[0] // 2]])
        self._frame.set_data(middle + size / 2 * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]))
        self._here.set_data([size], [accuracy])
        self.say(
            f"The yellow square is one {size} × {size} window. "
            f"Cross-validation gets {accuracy:.0%} of the training pixels right."
        )


class Row(View):
    """One row of pixels under a window mean, and under the edge-preserving filter."""

    def __init__(self, truth: np.ndarray) -> None:
        super().__init__(2, height=HEIGHT, sharey=True)
        self._truth, self._pixels = truth, np.arange(len(truth))
        self._dots, self._curves = [], []
        titles = ("The window mean", "The edge-preserving filter")
        for ax, title, colour in zip(self.axes, titles, (ORANGE, BLUE), strict=True):
            ax.plot(truth, color=INK, lw=1.2, drawstyle="steps-mid", label="without noise")
            ax.set(title=title, xlabel="pixel (synthetic data)")
            ax.set_ylim(truth.min() - 0.5, truth.max() + 0.6)
            self._dots.append(self.line(ax, ".", color=GREY, ms=4))
            self._curves.append(self.line(ax, color=colour, lw=2.5))
        self.axes[0].set_ylabel("brightness")
        self.axes[0].legend(loc="upper left")

    def show(self, row: np.ndarray, mean: np.ndarray, filtered: np.ndarray) -> None:
        for dots, curve, values in zip(self._dots, self._curves, (mean, filtered), strict=True):
            dots.set_data(self._pixels, row.ravel())
            curve.set_data(self._pixels, values.ravel())
        raw, window, edge = (
            np.sqrt(np.mean((values.ravel() - self._truth) ** 2))
            for values in (row, mean, filtered)
        )
        self.say(
            f"The typical error is {raw:.3f} before smoothing, {window:.3f} after the window, "
            f"and {edge:.3f} after the filter."
        )


def _calm_places(picture: np.ndarray) -> list[tuple[int, int]]:
    """Nine pixels that lie inside fields: the smoothest near the middle of each ninth."""
    roughness = uniform_filter(morphological_gradient(picture, (3, 3, 1)).mean(axis=2), 5)
    bands = [
        [
            np.unique((side * (third + np.linspace(0.2, 0.8, 30)) / 3).astype(int))
            for third in range(3)
        ]
        for side in roughness.shape
    ]
    places = []
    for rows, columns in product(*bands):
        i, j = divmod(int(roughness[np.ix_(rows, columns)].argmin()), len(columns))
        places.append((int(rows[i]), int(columns[j])))
    return places


class Edges(_Smoothing):
    """The filtered scene, its map, and where the filter carries a few drops of ink."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        ax, shape = self.axes[2], scene.labels.shape
        picture = false_colour(scene.cube)
        places = _calm_places(picture)
        self.drops = np.zeros((*shape, len(places)), np.float32)  # one band for each drop
        for band, place in enumerate(places):
            self.drops[(*place, band)] = 1
        self._paper = 60 + 0.75 * picture.mean(axis=2, keepdims=True)
        self._ink = self.moving(picture_axes(ax, shape))
        self.line(ax, "o", color=YELLOW, mec=INK, ms=5).set_data(np.transpose(places)[::-1])
        ax.set_title("Where nine drops spread")

    def show(
        self, features: np.ndarray, predicted: np.ndarray, ink: np.ndarray, accuracy: float
    ) -> None:
        """`ink` is `drops` after the filter."""
        self._place(features, predicted)
        strength = (2.5 * ink / ink.max(axis=(0, 1))).max(axis=2, keepdims=True).clip(0, 0.9)
        pixels = (1 - strength) * self._paper + strength * 255 * np.array(to_rgb("#0033CC"))
        self._ink.set_pixels(pixels.clip(0, 255).astype(np.uint8))
        self.say(
            "Blue is where a yellow pixel's value goes. "
            f"Cross-validation gets {accuracy:.0%} of the training pixels right."
        )


def components(features: np.ndarray, variances: np.ndarray) -> View:
    """Four principal components as pictures, each with its variance before whitening."""
    n = features.shape[2]
    chosen = np.unique(np.minimum([0, 4, 14, n - 1], n - 1)).tolist()
    view = View(len(chosen), height=3)
    for ax, j in zip(view.axes, chosen, strict=True):
        image = features[:, :, [j]]
        image = image * np.sign(np.mean(image**3))  # an eigenvector's sign is arbitrary
        picture_axes(ax, image.shape).set_pixels(false_colour(image))
        ax.set_title(f"Component {j + 1}")
        ax.set_xlabel(f"variance {power_of_ten(float(f'{variances[j]:.2g}'))}")
    return view
