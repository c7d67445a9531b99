"""The perceptron where no line is right: XOR, a new feature, and the pocket."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from helpers.plots.fits import MOST_POINTS
from helpers.plots.network import SHADE, History, shade, spell
from helpers.plots.plane import boundary_line, scatter_classes
from helpers.plots.style import GREEN, INK, ORANGE, RED, class_style, counted
from helpers.plots.view import View


def _draw_xor(ax: Axes, X: np.ndarray, y: np.ndarray) -> None:
    scatter_classes(ax, X, y, ["target 0", "target 1"], size=13)
    ax.set(xlim=(-0.6, 1.6), ylim=(-0.6, 1.6), xticks=[0, 1], yticks=[0, 1], aspect="equal")
    ax.set(xlabel="x₁", ylabel="x₂")


def cycle(X: np.ndarray, y: np.ndarray, path: np.ndarray) -> View:
    """XOR under each θ of `path`, from left to right. The side that fires is shaded."""
    view = View(len(path), height=2.5, sharey=True)
    for ax, theta in zip(view.axes, path, strict=True):
        _draw_xor(ax, X, y)
        shade(ax, ORANGE, theta)
        ax.plot(*boundary_line(theta, ax), color=INK)
        ax.set_title(f"θ = {spell(theta)}", size=12)
        ax.label_outer()
    view.figure.suptitle("After one epoch of four updates, θ is back where it began", size=13)
    return view


def lifted(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> View:
    """A unit on (x₁, x₂, x₁x₂): its flat boundary seen edge on, and its curve in the plane."""
    view = View(2, width=9, height=3.1, width_ratios=[1.3, 1])
    side, plane = view.axes
    b, w1, w2, w3 = theta
    scatter_classes(side, np.column_stack([X @ [w1, w2], X.prod(axis=1)]), y, size=13)
    side.set(ylim=(-0.5, 1.4), yticks=[0, 1], xlabel="w₁x₁ + w₂x₂", ylabel="new feature x₁x₂")
    side.set_xlim(np.add(side.get_xlim(), [-0.4, 0.4]).tolist())
    side.set_title("With x₁x₂, a flat cut works")
    edge_on = np.array([b, 1, w3])
    shade(side, ORANGE, edge_on)
    side.plot(*boundary_line(edge_on, side), color=INK)
    _draw_xor(plane, X, y)
    x1, x2 = np.meshgrid(*[np.linspace(-0.6, 1.6, 200)] * 2)
    scores = b + w1 * x1 + w2 * x2 + w3 * x1 * x2
    plane.contourf(x1, x2, scores, [0, np.inf], colors=[ORANGE], alpha=SHADE)
    plane.contour(x1, x2, scores, [0], colors=INK)
    plane.set_title("In the plane, it is curved")
    plane.legend(loc="center left", bbox_to_anchor=(1.02, 0.5), markerscale=0.8)
    return view


class Pocket(View):
    """The last line and the best line so far, and how many examples each gets wrong."""

    def __init__(self, X: np.ndarray, y: np.ndarray, epochs: int) -> None:
        super().__init__(2, width_ratios=[1, 2])
        plane, curve = self.axes
        plane.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), aspect="equal", xlabel="x₁", ylabel="x₂")
        plane.set(title="Ringed labels are flipped", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        curve.set(xlim=(0, epochs + 0.1), ylim=(-1, len(y) + 5), xlabel="epochs done")
        curve.set(ylabel="examples that are wrong", title="The pocket never gets worse")
        self._X, self._y = X, y
        self._classes = [
            self.line(plane, marker, color=colour, ms=7, mec="white", mew=0.5, zorder=3)
            for colour, marker in map(class_style, (0, 1))
        ]
        self._flipped = self.line(plane, "o", ms=13, mfc="none", mec=INK, mew=1.2, zorder=4)
        self._lines = [self.line(plane, color=RED), self.line(plane, color=GREEN, lw=3)]
        self._curves = [
            self.line(curve, color=RED, lw=1.2, drawstyle="steps-post", label="the last θ"),
            self.line(curve, color=GREEN, lw=3, drawstyle="steps-post", label="the pocket's θ"),
        ]
        curve.legend(loc="upper right", ncols=2)

    def show(
        self, y: np.ndarray, run: History, wrong: np.ndarray, best: np.ndarray, epochs: int
    ) -> None:
        """`wrong` counts the wrong examples for each θ of the run, and `best` is the pocket's."""
        for label, points in enumerate(self._classes):
            points.set_data(self._X[y == label].T)
        self._flipped.set_data(self._X[y != self._y].T)
        for line, theta in zip(self._lines, (run.path[-1], best), strict=True):
            line.set_data(boundary_line(theta, self.axes[0]))
        done = np.repeat(np.arange(len(run.mistakes)), run.mistakes) + np.divide(run.rows, len(y))
        for curve, counts in zip(self._curves, (wrong, np.minimum.accumulate(wrong)), strict=True):
            curve.set_data([0, *done, epochs], [*counts, counts[-1]])
        ending = "It has converged." if run.mistakes[-1] == 0 else "It has not converged."
        self.say(
            f"After {counted(len(run.rows), 'update')}, the last θ gets {wrong[-1]} of {len(y)} "
            f"examples wrong, and the pocket's θ gets {wrong.min()}. {ending}"
        )


def own_data(mistakes: Sequence[int], scores: np.ndarray, y: np.ndarray, name: object) -> View:
    """The mistakes in each epoch, and the test scores of the class `name` and of the rest."""
    view = View(2, height=2.7)
    curve, spread = view.axes
    curve.plot(np.arange(1, len(mistakes) + 1), mistakes, ".-", color=RED, lw=1.4, clip_on=False)
    ending = "The mistakes stop" if mistakes[-1] == 0 else "The mistakes have not stopped"
    curve.set(xlabel="epoch", ylabel="mistakes", title=ending, ylim=(0, 1.15 * max(mistakes)))
    for axis in (curve.xaxis, curve.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True))
    every = -(-len(y) // MOST_POINTS)
    heights = y + np.random.default_rng(0).uniform(-0.3, 0.3, len(y))
    for label in (0, 1):
        colour, marker = class_style(label)
        points = np.array([scores, heights])[:, y == label][:, ::every]
        spread.plot(*points, marker, color=colour, ms=5, mew=0, alpha=0.7)
    reach = 1.5 * max(1, np.abs(scores).max())
    spread.set_xscale("symlog", linthresh=1)
    spread.axvspan(0, reach, color=ORANGE, alpha=SHADE, lw=0)
    spread.axvline(0, color=INK)
    spread.set(xlim=(-reach, reach), ylim=(-0.5, 1.5), xlabel="score of the pocket's θ")
    spread.set_yticks([0, 1], ["the rest", str(name)[:20]])
    spread.set_title("Test examples: the shaded side fires")
    return view
