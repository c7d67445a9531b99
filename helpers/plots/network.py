"""The course's network of two perceptrons: its samples, its updates and its lines."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, FancyArrow, Patch, Polygon
from matplotlib.ticker import MaxNLocator, MultipleLocator

from helpers.plots.plane import boundary_line
from helpers.plots.style import GREY, INK, PALE, RED, SMALL, class_style
from helpers.plots.view import View

TARGETS = ("(0, 0)", "(1, 0)", "(0, 1)")
SHADE = 0.2  # how much colour the side that fires gets


class History(Protocol):
    """What lesson 04's `perceptron` returns."""

    path: np.ndarray
    rows: list[int]
    mistakes: list[int]


def spell(vector: np.ndarray) -> str:
    """A vector as it is written in the text: (−5, −3, 2)."""
    return "(" + ", ".join(f"{value + 0:.4g}" for value in vector).replace("-", "−") + ")"


def firing_side(theta: np.ndarray, ax: Axes) -> np.ndarray:
    """The corners of a polygon that covers the part of `ax` where the score is 0 or more."""
    box = np.array([ax.get_xlim(), ax.get_ylim()]).T
    if not theta[1:].any():
        (left, bottom), (right, top) = box
        corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
        return corners if theta[0] >= 0 else corners[:1]
    ends, size = boundary_line(theta, ax).T, box[1] - box[0]
    normal = theta[1:] * size
    return np.vstack([ends, ends[::-1] + 4 * size * normal / np.hypot(*normal)])


def shade(ax: Axes, colour: str, theta: np.ndarray | None = None) -> Polygon:
    """Tint the side where a unit fires. Move it with `set_xy(firing_side(theta, ax))`."""
    corners = np.zeros((1, 2)) if theta is None else firing_side(theta, ax)
    patch = Polygon(corners, color=colour, alpha=SHADE, lw=0, zorder=0)
    ax.add_artist(patch)
    return patch


def arrow(ax: Axes, start: Sequence[float], move: Sequence[float], colour: str) -> FancyArrow:
    patch = FancyArrow(
        start[0], start[1], move[0], move[1], width=0.06, head_width=0.3, head_length=0.3,
        length_includes_head=True, color=colour, lw=0, zorder=4,
    )  # fmt: skip
    ax.add_artist(patch)
    return patch


def frame(ax: Axes, xlim: tuple[float, float], ylim: tuple[float, float]) -> None:
    """Equal scales, so that a right angle looks like one."""
    ax.set(xlim=xlim, ylim=ylim, aspect="equal", xlabel="x₁", ylabel="x₂")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MultipleLocator(2))
    ax.axhline(0, color=PALE, lw=1, zorder=0)
    ax.axvline(0, color=PALE, lw=1, zorder=0)


def draw_samples(ax: Axes, X: np.ndarray, T: np.ndarray, *, test: bool = False) -> list[Line2D]:
    """One kind of marker for each pair of targets. Test samples are hollow."""
    markers = []
    for kind, name in enumerate(TARGETS):
        colour, marker = class_style(kind)
        markers += ax.plot(
            *X[T[0] + 2 * T[1] == kind].T, marker, ms=10, zorder=3, mew=2 if test else 0.6,
            mfc="white" if test else colour, mec=colour if test else "white",
            label=None if test else f"targets {name}",
        )  # fmt: skip
    if test:
        ax.plot([], [], "o", ms=9, mfc="white", mec=GREY, mew=2, label="hollow: test")
    return markers


def _number(ax: Axes, X: np.ndarray) -> None:
    for i, x in enumerate(X, 1):
        ax.annotate(str(i), x, (8, -16), textcoords="offset points", size=SMALL)


def samples(X: np.ndarray, T: np.ndarray, X_test: np.ndarray, T_test: np.ndarray) -> View:
    """The numbered training samples, and the test samples."""
    view = View(width=7, height=2.8)
    (ax,) = view.axes
    frame(ax, (-3.5, 4.5), (-3, 2.6))
    draw_samples(ax, X, T)
    draw_samples(ax, X_test, T_test, test=True)
    _number(ax, X)
    ax.set_title("Three kinds of sample, for two outputs")
    ax.legend(loc="center left", bbox_to_anchor=(1.02, 0.5))
    return view


def diagram() -> View:
    """Two inputs and a constant, wired to two units."""
    view = View(width=8, height=2.4)
    (ax,) = view.axes
    ax.set(xlim=(-0.5, 9.5), ylim=(-1.45, 1.45), aspect="equal")
    ax.set_axis_off()
    inputs = ((1, "1", "b"), (0, "x₁", "w₁"), (-1, "x₂", "w₂"))
    for level, name, weight in inputs:
        ax.add_patch(Circle((0, level), 0.35, fc="white", ec=INK, lw=1.5, zorder=3))
        ax.text(0, level, name, ha="center", va="center", size=14, zorder=4)
        on_wire = {"fc": "white", "lw": 0, "pad": 1}
        ax.text(1.9, (1.1 * level + 1.33) / 3, weight, ha="center", va="center", bbox=on_wire)
    for unit, (height, name) in enumerate(((0.7, "one"), (-0.7, "two")), 1):
        colour = class_style(unit)[0]
        for start, _, _ in inputs:
            ax.plot([0, 3], [start, height], color=colour, lw=1.6)
        ax.plot([3, 7.2], [height, height], color=colour, lw=1.6)
        box = {"boxstyle": "round,pad=0.5", "fc": "white", "ec": colour, "lw": 2}
        for at, words in ((3.3, "score"), (5.4, "is it ≥ 0?")):
            ax.text(at, height, words, ha="center", va="center", size=14, bbox=box)
        ax.text(7.3, height, f"output {name}", va="center", size=14)
    return view


def one_update(before: np.ndarray, after: np.ndarray, x: np.ndarray) -> View:
    """A sample with target 1 on the wrong side, and the line after x is added to w."""
    view = View(2, width=9, height=3.1)
    colour, marker = class_style(1)
    titles = ("Before: x should fire, but does not", "After: w has turned towards x")
    for ax, theta, title in zip(view.axes, (before, after), titles, strict=True):
        frame(ax, (-3.5, 4.5), (-1.8, 3.6))
        ax.set_title(title)
        shade(ax, colour, theta)
        ax.plot(*boundary_line(theta, ax), color=INK)
        ax.plot(*x, marker, color=colour, ms=13, mec=INK, zorder=5)
        ax.text(x[0] + 0.3, x[1] - 0.15, "x", size=14)
        arrow(ax, (0, 0), theta[1:].tolist(), INK)
    left, right = view.axes
    left.text(before[1] - 0.5, before[2], "w", size=14)
    arrow(right, (0, 0), before[1:].tolist(), GREY)
    arrow(right, before[1:].tolist(), x.tolist(), RED)
    right.text(after[1] + 0.15, after[2] - 0.1, "w + x", size=14)
    return view


class Replay(View):
    """One update of one output, beside the number of samples that are wrong after each."""

    def __init__(self, X: np.ndarray, T: np.ndarray, updates: int) -> None:
        super().__init__(2, width_ratios=[1.15, 1])
        plane, curve = self.axes
        frame(plane, (-4, 4.4), (-2.7, 2.7))
        for markers in draw_samples(plane, X, T):
            self.moving(markers)
        _number(plane, X)
        plane.set_title("The shaded side fires")
        curve.set(xlim=(-0.5, updates + 0.5), ylim=(-0.5, len(X) + 0.5), xlabel="update")
        curve.set(ylabel="samples that are wrong", title="Does each update help?")
        curve.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        self._X = X
        self._side = self.moving(shade(plane, INK))
        self._old = self.line(plane, "--", color=GREY, lw=1.6, label="line before")
        self._new = self.line(plane, color=INK, label="line after")
        self._used = self.line(plane, "o", ms=20, mfc="none", mec=INK, mew=2, label="sample used")
        self._wrong = self.line(plane, "x", color=RED, ms=12, mew=2.4, zorder=5, label="wrong now")
        self._curve = self.line(curve, ".-", color=RED, ms=9)
        self._now = self.line(curve, "o", color=RED, ms=11, mec=INK)
        keys = [self._old, self._new, self._used, self._wrong]
        curve.legend(handles=keys, loc="upper right", ncols=2, markerscale=0.65, columnspacing=1)

    def show(self, unit: int, run: History, update: int, wrong: np.ndarray) -> None:
        """`wrong[k, i]` says whether sample i is wrong after k updates."""
        plane, theta, counts = self.axes[0], run.path[update], wrong.sum(axis=1)
        before = run.path[max(update - 1, 0)]
        self._side.set(xy=firing_side(theta, plane), color=class_style(unit + 1)[0])
        self._old.set_data(boundary_line(before, plane))
        self._new.set_data(boundary_line(theta, plane))
        self._used.set_data(self._X[run.rows[:update][-1:]].T)
        self._wrong.set_data(self._X[wrong[update]].T)
        self._curve.set_data(np.arange(update + 1), counts[: update + 1])
        self._now.set_data([update], [counts[update]])
        state = f"Wrong now: {counts[update]} of {len(self._X)}."
        if update == 0:
            self.say(f"At the start θ = {spell(theta)}. Every score is 0, so all fire. {state}")
            return
        row, move = run.rows[update - 1], theta - before
        x, epoch = np.append(1, self._X[row]), np.searchsorted(np.cumsum(run.mistakes), update) + 1
        fault, sign = ("should fire", "+") if move[0] > 0 else ("should not fire", "−")
        score = f"{x @ before + 0:g}".replace("-", "−")
        self.say(
            f"Epoch {epoch}: sample {row + 1} {fault}, but its score is {score}. "
            f"So θ = {spell(before)} {sign} {spell(abs(move[0]) * x)} = {spell(theta)}. {state}"
        )


def answer(
    X: np.ndarray, T: np.ndarray, X_test: np.ndarray, T_test: np.ndarray, thetas: np.ndarray
) -> View:
    """Both learned lines with all the samples, and the region where both outputs fire."""
    view = View(width=9, height=3.7)
    (ax,) = view.axes
    frame(ax, (-6.5, 4.5), (-3.6, 3))
    draw_samples(ax, X, T)
    draw_samples(ax, X_test, T_test, test=True)
    for unit, (theta, name) in enumerate(zip(thetas, ("one", "two"), strict=True), 1):
        colour = class_style(unit)[0]
        shade(ax, colour, theta)
        ax.plot(*boundary_line(theta, ax), color=colour, label=f"line of output {name}")
    xs, ys = np.linspace(*ax.get_xlim(), 300), np.linspace(*ax.get_ylim(), 300)
    least = np.min([b + w1 * xs + w2 * ys[:, None] for b, w1, w2 in thetas], axis=0)
    both = class_style(3)[0]
    ax.contourf(xs, ys, least, [0, np.inf], colors=[both], zorder=1)
    keys = [*ax.get_legend_handles_labels()[0], Patch(color=both, label="both outputs fire")]
    ax.legend(handles=keys, loc="center left", bbox_to_anchor=(1.02, 0.5))
    ax.set_title("Two lines make four regions, and one has no sample")
    return view


def many_lines(X: np.ndarray, T: np.ndarray, thetas: Sequence[Sequence[np.ndarray]]) -> View:
    """The lines that each output learns from the same samples in different orders."""
    view = View(width=7, height=3.2)
    (ax,) = view.axes
    frame(ax, (-5, 5), (-3, 3))
    for unit, lines in enumerate(thetas, 1):
        for theta in lines:
            ax.plot(*boundary_line(theta, ax), color=class_style(unit)[0], lw=1, alpha=0.7)
    draw_samples(ax, X, T)
    ax.set_title(f"{len(thetas[0])} orders of the samples, and many lines for each output")
    ax.legend(loc="center left", bbox_to_anchor=(1.02, 0.5))
    return view
