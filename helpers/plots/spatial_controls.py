"""Controls that know no spectrum, and splits that keep test pixels apart. Lesson 07."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.ticker import PercentFormatter

from helpers.data.records import Scene
from helpers.plots.raster import picture_axes
from helpers.plots.scenes import draw_map, false_colour
from helpers.plots.spatial import HEIGHT, draw_training
from helpers.plots.style import BLUE, GREEN, INK, ORANGE
from helpers.plots.view import View

_METHODS = (ORANGE, BLUE, GREEN)
# Unlabelled, left out, test, training.
_ROLES = np.array([[238, 238, 238], [245, 205, 130], [130, 190, 230], [0, 0, 0]], np.uint8)


def position(scene: Scene, training_map: np.ndarray, nearest: np.ndarray, oa: float) -> View:
    """The map of the nearest training pixel, whole and on the pixels that are scored."""
    view = View(3, height=HEIGHT)
    given, whole, scored = view.axes
    draw_training(given, scene, training_map)
    draw_map(whole, scene, nearest, "The nearest one's class")
    draw_map(scored, scene, nearest * (scene.labels > 0), f"Where it is scored: OA {oa:.0%}")
    return view


def noise(
    scene: Scene, cube: np.ndarray, smoothed: np.ndarray, predicted: np.ndarray, oa: float
) -> View:
    """A cube of noise, its window mean, and the map that an SVM makes of that."""
    view = View(3, height=HEIGHT)
    titles = ("Synthetic noise", "Its window mean")
    for ax, image, title in zip(view.axes, (cube, smoothed), titles, strict=False):
        picture_axes(ax, image.shape).set_pixels(false_colour(image))
        ax.set_title(title)
    draw_map(view.axes[2], scene, predicted * (scene.labels > 0), f"The SVM's map: OA {oa:.0%}")
    return view


def splits(results: Mapping[str, Sequence[Sequence[float]]], methods: Sequence[str]) -> View:
    """Each split has a row of OAs for each draw. A bar is their mean, and a dot is one draw."""
    view = View(len(results), height=2.6, sharey=True)
    for ax, (split, rows) in zip(view.axes, results.items(), strict=True):
        ax.set(ylim=(0, 1.05), title=split if rows else f"{split}: no test pixels")
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        if rows:
            places, means = range(len(methods)), np.mean(rows, axis=0)
            ax.bar(places, means, 0.6, color=_METHODS)
            ax.plot(places, np.transpose(rows), "o", color=INK, ms=4, clip_on=False)
            ax.set_xticks(places, [f"{m}\n{oa:.0%}" for m, oa in zip(methods, means, strict=True)])
            ax.tick_params(axis="x", labelsize=12)
    view.axes[0].set_ylabel("OA (a dot: one draw)")
    return view


class Gap(View):
    """Which pixels train and which test, beside each method's accuracy on those test pixels."""

    def __init__(self, scene: Scene, random_split: Mapping[str, float]) -> None:
        """`random_split` has each method's OA on a random draw with no gap, to compare with."""
        super().__init__(3, height=HEIGHT, width_ratios=[1, 0.45, 1.3])
        split, key, bars = self.axes
        self._labels = scene.labels
        self._split = self.moving(picture_axes(split, scene.labels.shape))
        split.set_title("The split")
        for name, colour in zip(("training", "test", "in the gap"), _ROLES[:0:-1], strict=True):
            key.plot([], [], "s", color=colour / 255, ms=11, label=name)
        key.legend(loc="center", frameon=False, handletextpad=0.2).set_in_layout(False)
        key.set_axis_off()
        places = range(len(random_split))
        self._bars = [self.moving(bar) for bar in bars.bar(places, 0, 0.6, color=_METHODS)]
        self._before = bars.hlines(
            list(random_split.values()), np.array(places) - 0.4, np.array(places) + 0.4,
            colors=INK, linestyles="--", lw=1.5, zorder=3,
        )  # fmt: skip
        self.moving(self._before)
        bars.set_xticks(places, list(random_split))
        bars.set(ylim=(0, 1.03), ylabel="OA", title="Dashes: a random draw, no gap")
        bars.yaxis.set_major_formatter(PercentFormatter(1))

    def show(
        self, training_map: np.ndarray, test: np.ndarray, maps: Mapping[str, np.ndarray]
    ) -> None:
        """`test` marks the pixels to score, and `maps` has each method's predicted map."""
        roles = np.select([training_map > 0, test, self._labels > 0], [3, 2, 1])
        self._split.set_pixels(_ROLES[roles])
        truth, words = self._labels[test], []
        for bar, (name, predicted) in zip(self._bars, maps.items(), strict=True):
            oa = np.sum(predicted[test] == truth) / max(1, len(truth))
            bar.set_height(oa)
            words.append(f"{name} {oa:.0%}")
        left = f"{len(truth):,} test pixels are left, in {len(np.unique(truth))} of the classes."
        self.say(f"{left} OA: {', '.join(words)}." if len(truth) else "No test pixel is left.")
