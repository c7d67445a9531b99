"""Lesson 05 on a scene: its spectra and class sizes, and what λ does to scores, weights and map."""

from collections.abc import Mapping

import numpy as np
from matplotlib.ticker import PercentFormatter

from helpers.data.records import Scene
from helpers.plots.scenes import PredictedMap, class_colours, class_legend
from helpers.plots.style import BLUE, GREY, ORANGE, SMALL, power_of_ten
from helpers.plots.view import View
from helpers.scores import Scores, score


def spectra(scene: Scene) -> View:
    """The mean spectrum of each labelled class."""
    view = View(2, height=3.3, width_ratios=[2, 1.15])
    ax, names = view.axes
    known = scene.wavelengths is not None
    places = np.arange(scene.cube.shape[2]) if scene.wavelengths is None else scene.wavelengths
    order, places = np.argsort(places), np.sort(places).astype(float)
    steps = np.diff(places)
    gaps = np.flatnonzero(steps > 3 * np.median(steps)) + 1  # where bands were taken out
    for label, colour in class_colours(scene).items():
        if label:
            mean = scene.cube[scene.labels == label].mean(axis=0)[order]
            ax.plot(
                np.insert(places, gaps, np.nan), np.insert(mean, gaps, np.nan), c=colour, lw=1.4
            )
    ax.set(xlabel="wavelength (nm)" if known else "band", ylabel="raw sensor value")
    ax.set_title("The classes' mean spectra are much alike")
    class_legend(names, scene)
    return view


def class_sizes(scene: Scene) -> View:
    """The number of pixels in each class, largest first."""
    view = View(height=3)
    (ax,) = view.axes
    labels, counts = np.unique(scene.labels, return_counts=True)
    order, colours = np.argsort(-counts, kind="stable"), class_colours(scene)
    labels, counts, places = labels[order].tolist(), counts[order], range(len(order))
    bars = ax.bar(places, counts, color=[colours[label] for label in labels], ec=GREY, lw=0.5)
    ax.bar_label(bars, size=SMALL)
    names = [scene.name(label) for label in labels]
    ax.set_xticks(places, names, rotation=35, ha="right", rotation_mode="anchor")
    ax.set(ylabel="pixels", ylim=(0, 1.2 * counts[0]), xlim=(-0.7, len(labels) - 0.3))
    ax.set_title(
        f"The largest class has {counts[0] / counts[-1]:.0f} times the pixels of the smallest"
    )
    return view


def accuracy_against_lam(
    fitting: Mapping[float, Scores], validation: Mapping[float, Scores]
) -> View:
    """OA and AA against λ, on the pixels that were fitted and on those held out."""
    view = View(2, height=3.3, sharey=True)
    for ax, measure in zip(view.axes, ("oa", "aa"), strict=True):
        for name, results, form, colour in (
            ("fitting pixels", fitting, "o--", BLUE),
            ("validation pixels", validation, "s-", ORANGE),
        ):
            values = [getattr(each, measure) for each in results.values()]
            ax.plot(list(results), values, form, color=colour, label=name)
        best = list(validation)[int(np.argmax(values))]
        ax.set(xscale="log", xlabel="penalty λ", ylim=(0, 1))
        ax.set_title(f"Validation {measure.upper()} is best at λ = {power_of_ten(best)}")
    view.axes[0].set_ylabel("accuracy")
    view.axes[0].yaxis.set_major_formatter(PercentFormatter(1))
    view.axes[0].legend(loc="lower left")
    return view


def weights(scene: Scene, thetas: Mapping[float, np.ndarray]) -> View:
    """Each class's weights over the bands, for each λ."""
    view = View(len(thetas), height=4.3, sharey=True)
    for ax, (lam, theta) in zip(view.axes, thetas.items(), strict=True):
        reach = np.percentile(np.abs(theta[:, 1:]), 99)
        image = ax.imshow(
            theta[:, 1:], "RdBu_r", vmin=-reach, vmax=reach, aspect="auto", interpolation="nearest"
        )
        view.figure.colorbar(image, ax.inset_axes((1.03, 0, 0.04, 1)), label="weight")
        typical = np.median(np.abs(theta[:, 1:]))
        ax.set(xlabel="band", title=f"λ = {power_of_ten(lam)}: a typical weight is ±{typical:.1g}")
    labels = np.unique(scene.labels)
    if len(labels) == len(theta):  # else a tiny class was not in the fit, and rows keep numbers
        view.axes[0].set_yticks(range(len(labels)), [scene.name(label) for label in labels])
    return view


class LiveMap(PredictedMap):
    """A predicted map, scored on the pixels that were fitted and on the `validation` pixels."""

    def __init__(self, scene: Scene, validation: np.ndarray) -> None:
        super().__init__(scene)
        self._validation = validation

    def show_fit(self, predicted: np.ndarray, fitted: np.ndarray, converged: bool) -> None:
        labels = self.scene.labels.ravel()
        seen, unseen = (score(labels[i], predicted[i]) for i in (fitted, self._validation))
        self.show(predicted, f"OA {unseen.oa:.1%}, AA {unseen.aa:.1%}")
        self.say(
            f"OA is {seen.oa:.0%} on the {len(fitted):,} fitted pixels, and {unseen.oa:.0%} on the "
            f"validation pixels. Classes on the map: {len(np.unique(predicted))} of "
            f"{len(np.unique(labels))}."
            + " It stopped early, and has not converged."
            * (not converged)
        )
