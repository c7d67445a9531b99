"""Lesson 06, the machine at work: SMO's steps, C and γ in the plane, and scores on a scene."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon, Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from helpers.data.records import Scene
from helpers.plots import scenes
from helpers.plots.plane import Plane, boundary_line
from helpers.plots.raster import picture_axes
from helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, RED
from helpers.plots.svm import RING, draw_classes
from helpers.plots.view import View
from helpers.scores import Scores

AT_WALL = 1 - 1e-9  # a multiplier above this share of C is at C


class Steps(View):
    """One moment of SMO with a linear kernel: the line, the coming step, and the duality gap."""

    def __init__(self, X: np.ndarray, y: np.ndarray, C: float, steps: int) -> None:
        super().__init__(3, width_ratios=[1.25, 1, 1])
        plane, square, gap = self.axes
        self.X, self.y, self.C = X, y, C
        for points in draw_classes(plane, X, y, shape=1.2):
            self.moving(points)
        plane.set_title("The next pair is ringed")
        self._lines = [self.line(plane, form, color=INK, lw=1.5) for form in ("--", "-", "--")]
        self._pair = [self.line(plane, "o", mec=colour, **RING) for colour in (RED, PURPLE)]

        reach = (-0.3 * C, 1.3 * C)
        square.set(xlim=reach, ylim=reach, xticks=[0, C], yticks=[0, C], aspect="equal")
        square.set(xticklabels=["0", "C"], yticklabels=["0", "C"], title="It moves along a line")
        square.set_xlabel("aᵢ", color=RED, size=15)
        square.set_ylabel("aⱼ", color=PURPLE, size=15, rotation=0)
        square.add_patch(Rectangle((0, 0), C, C, fc="#F2F2F2", ec=GREY))
        self._allowed = self.line(square, ":", color=GREY, lw=1.5)
        self._move = self.line(square, "-o", color=GREEN, lw=3, ms=9, markevery=[1])
        self._start = self.line(square, "o", color=GREEN, mfc="white", ms=7)
        self._top = self.line(square, "x", color=INK, ms=9, mew=2)

        gap.set(xlim=(-0.3, steps + 0.3), ylim=(-0.3, 1.05 * C * len(y)))
        gap.set(xlabel="step", ylabel="value", title="The gap closes")
        gap.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        self._gap = self.moving(Polygon([[0, 0]], color=PALE))
        gap.add_artist(self._gap)
        self._primal = self.line(gap, "-o", color=BLUE, ms=4, label="primal P")
        self._dual = self.line(gap, "-o", color=ORANGE, ms=4, label="dual D")
        gap.legend(loc="upper right")

    def show(self, runs: Sequence[Any], primals: Sequence[float], duals: Sequence[float]) -> None:
        """`runs` are the solutions after 0, 1, 2… steps. The last but one is drawn."""
        now, after = runs[-2:]
        w, pair = self.X.T @ now.beta, list(now.pair)
        for level, line in zip((-1, 0, 1), self._lines, strict=True):
            line.set_data(boundary_line([now.b - level, *w], self.axes[0]))
        P, D, steps = primals[:-1], duals[:-1], np.arange(len(runs) - 1)
        self._primal.set_data(steps, P)
        self._dual.set_data(steps, D)
        self._gap.set_xy(np.column_stack([[*steps, *steps[::-1]], [*P, *D[::-1]]]))
        for artist in (*self._pair, self._allowed, self._move, self._start, self._top):
            artist.set_visible(not now.converged)
        words = "The KKT conditions hold, within the tolerance."
        if not now.converged:
            words = self._show_move(pair, w, now.beta[pair], after.beta[pair])
        self.say(f"After step {now.steps}, P − D = {P[-1] - D[-1]:.2f}. {words}")

    def _show_move(self, pair: list[int], w: np.ndarray, old: np.ndarray, new: np.ndarray) -> str:
        X, y = self.X[pair], self.y[pair]
        for ring, point in zip(self._pair, X, strict=True):
            ring.set_data(point[:, None])
        start, end, along, apart = y * old, y * new, y * [1, -1], X[0] - X[1]
        top = start + along * (y[0] - y[1] - w @ apart) / max(apart @ apart, 1e-12)
        self._allowed.set_data((start + 2 * self.C * np.outer([-1, 1], along)).T)
        self._move.set_data(np.column_stack([start, end]))
        self._start.set_data(start[:, None])
        self._top.set_data(top[:, None])
        if np.allclose(top, end):
            return "The next step (green) reaches the best point on its line (×)."
        return "The best point on the line (×) is outside the box, so the next step is clipped."


class Boundary(View):
    """The boundary and margins of a kernel machine, and its multipliers. Evaluate f on `.grid`."""

    def __init__(self, X: np.ndarray, y: np.ndarray) -> None:
        super().__init__(2, width_ratios=[1.25, 1])
        plane, sizes = self.axes
        self.X = X
        for points in draw_classes(plane, X, y, shape=1.75):
            self.moving(points)
        plane.set_title("f = 0 (solid) and f = ±1 (dashed)")
        self._plane = Plane(self, plane, resolution=90)
        self.grid = self._plane.grid
        self._boundary = self.line(plane, color=INK)
        self._margins = self.line(plane, "--", color=INK, lw=1)
        self._rings = [self.line(plane, "o", mec=c, **RING | {"ms": 12}) for c in (GREEN, RED)]
        sizes.set(xlim=(0, len(y) + 1), yscale="log", ylim=(1e-4, 300))
        sizes.set(xlabel="points, by their multiplier", ylabel="multiplier a")
        sizes.set_title("No multiplier passes C")
        self._cap = self.line(sizes, color=GREY, lw=1.5)
        self._dots = [
            self.line(sizes, "o", color=colour, ms=5, label=name)
            for colour, name in ((GREEN, "0 < a < C"), (RED, "a = C"))
        ]
        sizes.legend(loc="lower left", ncols=2, columnspacing=0.8, handletextpad=0.2)

    def show(self, solution: Any, C: float, f: np.ndarray, train: float, test: float) -> None:
        """`train` and `test` are the shares of old and of new points that are right."""
        a = np.abs(solution.beta)
        capped = a > AT_WALL * C
        free = (a > (1 - AT_WALL) * C) & ~capped
        self._plane.shade(np.column_stack([-f, f]).clip(0, 1) ** 0.5)
        self._boundary.set_data(self._plane.curve(f))
        lift = np.full((2, 1), np.nan)
        self._margins.set_data(np.hstack([self._plane.curve(f, -1), lift, self._plane.curve(f, 1)]))
        rank = 1 + np.argsort(np.argsort(-a, kind="stable"))
        for kind, rings, dots in zip((free, capped), self._rings, self._dots, strict=True):
            rings.set_data(self.X[kind].T)
            dots.set_data(rank[kind], a[kind])
        self._cap.set_data([0, len(a) + 1], [C, C])
        self.say(
            f"C = {C:g}, so λ = 1/(C m) = {1 / (C * len(a)):.2g}. Support vectors: "
            f"{free.sum() + capped.sum()} of {len(a)}, with {capped.sum()} at C. "
            f"Right: {train:.0%} of these, {test:.0%} of new points."
            + ("" if solution.converged else " SMO ran out of steps.")
        )


def _mark_pixels(ax: Axes, scene: Scene, pixels: np.ndarray, title: str) -> None:
    faded = 255 - (255 - scenes.map_pixels(scene, scene.labels)) * 0.45
    picture_axes(ax, scene.labels.shape).set_pixels(faded.astype(np.uint8))
    rows, columns = np.unravel_index(pixels, scene.labels.shape)
    ax.plot(columns, rows, "s", color=INK, ms=1.8, mew=0)
    ax.set_title(title)


def training_pixels(scene: Scene, draws: Mapping[str, np.ndarray]) -> View:
    """Where each named set of training pixels lies. One set is shown beside the class map."""
    view = View(3, height=3.2, width_ratios=[1, 1, 1.15])
    if len(draws) == 1:
        scenes.draw_map(view.axes[0], scene, scene.labels, "The class of each pixel")
    for ax, (title, pixels) in zip(view.axes[2 - len(draws) : 2], draws.items(), strict=True):
        _mark_pixels(ax, scene, pixels, title)
    scenes.class_legend(view.axes[2], scene)
    return view


def search(Cs: Sequence[float], gammas: Sequence[float], table: np.ndarray) -> View:
    """Cross-validated accuracy, with a row for each C and a column for each γ."""
    view = View(width=7, height=2.9)
    (ax,) = view.axes
    ax.imshow(table, cmap="Blues", aspect="auto", origin="lower")
    for (row, column), share in np.ndenumerate(table):
        colour = "white" if share > table.min() + 0.6 * np.ptp(table) else INK
        ax.text(column, row, f"{share:.0%}", ha="center", va="center", color=colour)
    row, column = divmod(int(table.argmax()), len(gammas))
    ax.add_patch(Rectangle((column - 0.48, row - 0.47), 0.96, 0.94, fill=False, ec=ORANGE, lw=3))
    ax.set_xticks(range(len(gammas)), [f"{gamma:.2g}" for gamma in gammas])
    ax.set_yticks(range(len(Cs)), [f"{C:g}" for C in Cs])
    title = f"Cross-validation chooses C = {Cs[row]:g} and γ = {gammas[column]:.2g}"
    ax.set(xlabel="γ", ylabel="C", title=title)
    return view


def draws(random: Sequence[Scores], scan: Scores) -> View:
    """OA, AA and κ of each random draw, beside those of the pixels taken in scan order."""
    view = View(width=8, height=2.5)
    (ax,) = view.axes
    values = np.array([[each.oa, each.aa, each.kappa] for each in random])
    rows = np.arange(3) + np.linspace(-0.15, 0.15, len(random))[:, None]
    ax.plot(values.ravel(), rows.ravel(), "o", color=BLUE, alpha=0.6, label="a random draw")
    in_order = [scan.oa, scan.aa, scan.kappa]
    ax.plot(in_order, range(3), "D", color=RED, ms=8, label="scan order")
    for row, (value, form) in enumerate(zip(in_order, (".0%", ".0%", ".2f"), strict=True)):
        ax.text(value + 0.015, row, format(value, form), color=RED, va="center")
    ax.set(xlim=(0, 1.02), ylim=(2.5, -0.5), xlabel="score on the test pixels")
    ax.set_yticks(range(3), ["OA", "AA", "κ"])
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    oa = values[:, 0]
    spread = f"{oa.mean():.1%} ± {oa.std(ddof=1):.1%} (standard deviation)"
    ax.set_title(f"OA is {spread}, but {scan.oa:.1%} in scan order")
    ax.legend(loc="center left")
    return view


def confusion(scores: Scores) -> View:
    """The confusion matrix for classes of any kind, under OA and its baseline."""
    view = scenes.Confusion(None, scores)
    commonest = scores.confusion.sum(axis=1).max() / scores.confusion.sum()
    title = f"OA is {scores.oa:.0%}. Always guessing the commonest class gives {commonest:.0%}"
    view.axes[0].set_title(title)
    return view


def promise(estimate: float, scores: Scores) -> str:
    """A caption: what cross-validation expected, and what the test pixels gave."""
    return (
        f"Cross-validation on the training pixels gives {estimate:.0%}. "
        f"The test pixels give OA {scores.oa:.0%} and AA {scores.aa:.0%}."
    )
