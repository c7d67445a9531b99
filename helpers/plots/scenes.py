"""Scenes as maps with named classes, and how well each class was found. Lessons 05 to 07."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import hsv_to_rgb, to_rgb
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from helpers.data.records import Scene
from helpers.plots import style
from helpers.plots.raster import picture_axes
from helpers.plots.view import View
from helpers.scores import Scores

UNLABELLED = "#EEEEEE"
# In Indian Pines' order: corn is warm, grass is green, soybean is blue.
_PALETTE = (
    "#882255", "#D55E00", "#E69F00", "#F0E442", "#99CC55", "#009E73", "#00DDBB", "#CC79A7",
    "#FF2255", "#56B4E9", "#0072B2", "#332288", "#D2B48C", "#114422", "#8C6D31", "#000000",
)  # fmt: skip


def class_colours(scene: Scene) -> dict[int, tuple[float, ...]]:
    """The colour of each class number in the scene, and of 0."""
    colours: dict[int, tuple[float, ...]] = {0: to_rgb(UNLABELLED)}
    for i, label in enumerate(np.setdiff1d(scene.labels, [0]).tolist()):
        spare = (0.618 * i % 1, 0.6, 0.9 - 0.25 * (i % 2))
        colours[label] = to_rgb(_PALETTE[i]) if i < len(_PALETTE) else tuple(hsv_to_rgb(spare))
    return colours


def map_pixels(scene: Scene, classes: ArrayLike) -> np.ndarray:
    """A class for every pixel, as a map or row by row, in the scene's colours, for a `Raster`."""
    colours = class_colours(scene)
    labels, index = np.unique(np.ravel(classes), return_inverse=True)
    table = np.array([colours.get(label, to_rgb(style.GREY)) for label in labels.tolist()])
    return (255 * table).round().astype(np.uint8)[index].reshape(*scene.labels.shape, 3)


def false_colour(cube: np.ndarray) -> np.ndarray:
    """Three bands as red, green and blue. With AVIRIS's bands, living plants come out red."""
    bands = cube.shape[2]
    chosen = np.array([0.22, 0.14, 0.08] if bands > 20 else [1, 0.5, 0]) * (bands - 1)
    picture = cube[:, :, chosen.round().astype(int)].astype(float)
    low, high = np.percentile(picture, [2, 98], axis=(0, 1))
    return (255 * ((picture - low) / np.where(high > low, high - low, 1)).clip(0, 1)).astype("u1")


def draw_map(ax: Axes, scene: Scene, classes: ArrayLike, title: str) -> None:
    """A map that does not move."""
    picture_axes(ax, scene.labels.shape).set_pixels(map_pixels(scene, classes))
    ax.set_title(title)


def class_legend(ax: Axes, scene: Scene) -> None:
    """Fill `ax`, a spare column about 3.6 inches wide, with the classes' names."""
    colours = list(class_colours(scene).items())
    patches = [Patch(fc=c, ec=style.GREY, lw=0.5, label=scene.name(i)) for i, c in colours[:26]]
    if len(colours) > 26:
        patches[-1] = Patch(fc="white", label=f"and {len(colours) - 25} more")
    ax.set_axis_off()
    ax.legend(
        handles=patches, loc="center", ncols=1 + (len(patches) > 10), frameon=False,
        handlelength=0.9, handletextpad=0.4, columnspacing=0.8, labelspacing=0.45, borderpad=0,
    ).set_in_layout(False)  # fmt: skip


class SceneOverview(View):
    """The scene in false colour, beside its class map."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(3, width_ratios=[1, 1, 1.15])
        photo, truth, names = self.axes
        picture_axes(photo, scene.labels.shape).set_pixels(false_colour(scene.cube))
        photo.set_title(f"False colour: 3 of {scene.cube.shape[2]} bands")
        draw_map(truth, scene, scene.labels, "The class of each pixel")
        class_legend(names, scene)


class PredictedMap(View):
    """A predicted map beside the true one. In a panel, leave `predicted` out and call `show`."""

    def __init__(
        self, scene: Scene, predicted: ArrayLike | None = None, title: str = "Predicted"
    ) -> None:
        super().__init__(3, width_ratios=[1, 1, 1.15])
        truth, ours, names = self.axes
        self.scene = scene
        draw_map(truth, scene, scene.labels, "The truth")
        self._map = self.moving(picture_axes(ours, scene.labels.shape))
        self._title = self.title(ours)
        class_legend(names, scene)
        if predicted is not None:
            self.show(predicted, title)

    def show(self, predicted: ArrayLike, title: str = "Predicted") -> None:
        """`predicted` has a class for every pixel. A title has room for about 30 characters."""
        self._map.set_pixels(map_pixels(self.scene, predicted))
        self._title.set_text(title)


class ClassAccuracy(View):
    """A bar for each class. `others` adds named results as markers, for comparison."""

    def __init__(
        self, scene: Scene, scores: Scores, others: Mapping[str, Scores] | None = None
    ) -> None:
        super().__init__(height=4.2)
        (ax,) = self.axes
        tested = scores.confusion.sum(axis=1)
        labels, shares = scores.classes[tested > 0].tolist(), list(scores.per_class.values())
        colours, places = class_colours(scene), range(len(labels))
        fills = [colours.get(label, style.GREY) for label in labels]
        bars = ax.bar(places, shares, color=fills, ec=style.GREY, lw=0.5)
        ax.axhline(scores.aa, color=style.INK, ls="--", lw=1.2, label="AA", zorder=0)
        ax.bar_label(
            bars, [f"{100 * share:.0f}" for share in shares], size=style.SMALL, padding=3,
            bbox={"fc": "white", "ec": "none", "pad": 0.5},
        )  # fmt: skip
        for i, (name, other) in enumerate((others or {}).items()):
            theirs = [other.per_class.get(label, np.nan) for label in labels]
            ax.plot(places, theirs, style.class_style(i)[1], mfc="white", mec=style.INK, label=name)
        names = [f"{scene.name(i)} ({n})" for i, n in zip(labels, tested[tested > 0], strict=True)]
        ax.set_xticks(places, names, rotation=40, ha="right", rotation_mode="anchor")
        ax.set(ylim=(0, 1.1), xlim=(-0.7, len(labels) - 0.3))
        ax.set(ylabel="test pixels right", xlabel="class (test pixels)")
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        hardest = scene.name(labels[int(np.argmin(shares))])
        finding = f"the hardest class is {hardest}" if min(shares) < 1 else "no mistakes"
        ax.set_title(f"OA {scores.oa:.1%}, AA {scores.aa:.1%}: {finding}")


class Confusion(View):
    """What each class was called, in per cent of that class. Without a scene, labels are names."""

    def __init__(self, scene: Scene | None, scores: Scores) -> None:
        k = len(scores.classes)
        super().__init__(height=min(max(3.2, 1 + 0.215 * k), 12))
        (ax,) = self.axes
        shares = scores.confusion / scores.confusion.sum(axis=1, keepdims=True).clip(1)
        ax.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
        for row, column in np.argwhere(shares >= 0.02).tolist()[:1000]:
            share = shares[row, column]
            looks = {"size": style.SMALL, "color": "white" if share > 0.55 else style.INK}
            ax.text(column, row, f"{100 * share:.0f}", looks, ha="center", va="center_baseline")
        labels = scores.classes.tolist()
        names = [scene.name(label) if scene else str(label)[:24] for label in labels]
        # Columns go by number where their names would not fit side by side.
        crowded = k * max(map(len, names)) > 75
        keys = [str(key) for key in (labels if scene else range(1, k + 1))]
        if scene or crowded:
            rows = [f"{name}  {key:>2}" for name, key in zip(names, keys, strict=True)]
        else:
            rows = keys = names
        every = 1 + k // 50
        ax.set_xticks(range(0, k, 1 + k // 30), keys[:: 1 + k // 30])
        ax.set_yticks(range(0, k, every), rows[::every])
        ax.set_xlabel("predicted class (each row in %; under 2% is left blank)")
        ax.set_ylabel("true class")
        mistakes = scores.confusion - np.diag(scores.confusion.diagonal())
        true, called = (names[i] for i in divmod(int(mistakes.argmax()), k))
        often = style.counted(mistakes.max(), "time")
        finding = f"The commonest mistake: {true} called {called} ({often})"
        ax.set_title(finding if mistakes.any() else "No mistakes")
