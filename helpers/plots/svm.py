"""Lesson 06, the ideas: margins, a multiplier, the hinge loss and a lifted feature."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from helpers.plots.plane import boundary_line, scatter_classes
from helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, RED, SMALL, counted
from helpers.plots.view import View

NAMES = ("y = −1", "y = +1")
RING = {"ms": 14, "mfc": "none", "mew": 1.8, "zorder": 4}


def draw_classes(ax: Axes, X: np.ndarray, y: np.ndarray, shape: float = 1.5) -> list:
    """Two classes, with one unit for both axes so that distances are true."""
    centre, half = (X.max(axis=0) + X.min(axis=0)) / 2, np.ptp(X, axis=0) / 2
    reach = 1.15 * max(half[0] / shape, half[1]) * np.array([[-shape, -1], [shape, 1]])
    xlim, ylim = (centre + reach).T
    ax.set(xlim=xlim, ylim=ylim, xlabel="x₁", ylabel="x₂", aspect="equal")
    return scatter_classes(ax, X, y, NAMES, size=8)


def _street(w: np.ndarray, b: float, rho: float) -> np.ndarray:
    """The corners of a long strip that reaches ρ to each side of the line w·x + b = 0."""
    normal = w / np.linalg.norm(w)
    foot, along = -b * w / (w @ w), 100 * np.array([-normal[1], normal[0]])
    return foot + np.array([[1, rho], [1, -rho], [-1, -rho], [-1, rho]]) @ [along, normal]


def distance() -> View:
    """A point, its foot on the line, and the step along w between them."""
    view = View(width=7, height=2.7)
    (ax,) = view.axes
    ax.set(xlim=(-3.6, 4.4), ylim=(-1, 2), aspect="equal", title="The shortest way runs along w")
    ax.set_axis_off()
    ax.axline((0, 0), slope=-0.25, color=INK)
    ax.plot([0, 0.4], [0, 1.6], "--", color=RED)
    ax.plot(0, 0, "o", color=INK, mfc="white")
    ax.plot(0.4, 1.6, "^", color=ORANGE, ms=11)
    ax.annotate("", (-1.78, 1.38), (-2, 0.5), arrowprops={"color": BLUE, "width": 1.5})
    words = {"x": (0.6, 1.55), "distance δ": (0.35, 0.7), "x − δ w/‖w‖": (-1.5, -0.45)}
    for text, (x, y) in (words | {"w": (-2.3, 1.05), "f = 0": (3.2, -0.6)}).items():
        ax.text(x, y, text, size=14)
    return view


class Street(View):
    """A line that is set by hand, and each point's geometric margin."""

    def __init__(self, X: np.ndarray, y: np.ndarray) -> None:
        super().__init__(2)
        plane, bars = self.axes
        self.X = X
        for points in draw_classes(plane, X, y):
            self.moving(points)
        plane.set_title("How wide is the empty street?")
        self._street = self.moving(Polygon([[0, 0]], color=GREEN, alpha=0.2))
        plane.add_artist(self._street)
        self._line = self.line(plane, color=INK)
        self._nearest = self.line(plane, "o", mec=INK, **RING)
        self._y, self._numbers = y, np.arange(1, len(y) + 1)
        bars.set(xlim=(0.3, len(y) + 0.7), ylim=(-2.5, 4), xticks=self._numbers[1::2])
        bars.set(xlabel="point", ylabel="geometric margin", title="The lowest point sets ρ")
        bars.axhline(0, color=GREY, lw=1)
        self._dots = {
            -1: self.line(bars, "o", color=BLUE, ms=8, label=NAMES[0]),
            1: self.line(bars, "^", color=ORANGE, ms=8, label=NAMES[1]),
        }
        self._rho = self.line(bars, "--", color=GREEN, label="ρ")
        bars.legend(loc="lower left", ncols=3)

    def show(self, w: np.ndarray, b: float, margins: np.ndarray) -> None:
        rho = margins.min()
        nearest = margins < rho + 0.02
        self._line.set_data(boundary_line([b, *w], self.axes[0]))
        self._street.set_xy(_street(w, b, max(rho, 0)))
        self._nearest.set_data(self.X[nearest].T)
        self._rho.set_data(self.axes[1].get_xlim(), [rho, rho])
        for label, dots in self._dots.items():
            dots.set_data(self._numbers[self._y == label], margins[self._y == label])
        wrong = np.count_nonzero(margins <= 0)
        if wrong:
            self.say(f"ρ = {rho:z.2f}. Points on the wrong side, or on the line: {wrong}.")
        else:
            self.say(f"ρ = {rho:.2f}. Points that touch the street (ringed): {nearest.sum()}.")


def splits(X: np.ndarray, lines: Mapping[float, np.ndarray]) -> View:
    """For each margin, one line (b, w₁, w₂) for each way of splitting the points."""
    view = View(len(lines), height=3, sharey=True)
    for ax, (rho, thetas) in zip(view.axes, lines.items(), strict=True):
        for points in draw_classes(ax, X, np.arange(len(X)) % 2, shape=1.45):
            points.set(color=INK, marker="o", ms=6)
        for theta in thetas:
            ax.plot(*boundary_line(theta, ax), color=GREEN, lw=1.2, alpha=0.7)
        count = counted(len(thetas), "split")
        ax.set_title(f"ρ ≥ {rho:g} allows {count}")
        ax.label_outer()
    return view


class Multiplier(View):
    """Minimise w²/2 subject to w ≥ c: the Lagrangian over w, and its least value over a."""

    def __init__(self) -> None:
        super().__init__(2, sharey=True)
        left, right = self.axes
        self.ws, self.multipliers = np.linspace(-1.5, 2.5, 81), np.linspace(0, 2, 41)
        left.set(xlim=(-1.5, 2.5), ylim=(-1.2, 2.4), xlabel="w", ylabel="value")
        right.set(xlim=(-0.05, 2.05), xlabel="multiplier a")
        left.set_title("Where w is allowed, ℒ is below the cost")
        right.set_title("So D never passes the least cost")
        self._wall = self.moving(Polygon([[0, 0]], color=PALE, zorder=0))
        left.add_artist(self._wall)
        self.line(left, color=BLUE, label="cost w²/2").set_data(self.ws, self.ws**2 / 2)
        self._lagrangian = self.line(left, color=ORANGE, label="ℒ(w, a)")
        self._best = self.line(left, "*", color=BLUE, ms=17, zorder=4)
        self._least = self.line(right, "--", color=BLUE, label="least allowed cost")
        self._dual = self.line(right, color=ORANGE, label="D(a): the lowest point of ℒ")
        self._dots = [self.line(ax, "o", color=ORANGE, mec=INK, ms=8, zorder=5) for ax in self.axes]
        left.legend(loc="lower right")
        right.legend(loc="upper right")

    def show(self, a: float, c: float, lagrangian: np.ndarray, duals: np.ndarray) -> None:
        """`lagrangian` holds its values over `.ws`, and `duals` those of D over `.multipliers`."""
        best, D = max(c, 0), np.interp(a, self.multipliers, duals)
        self._wall.set_xy([[-1.48, -1.18], [c, -1.18], [c, 3], [-1.48, 3]])
        self._lagrangian.set_data(self.ws, lagrangian)
        self._best.set_data([best], [best**2 / 2])
        self._least.set_data([-1, 3], [best**2 / 2] * 2)
        self._dual.set_data(self.multipliers, duals)
        self._dots[0].set_data([self.ws[lagrangian.argmin()]], [D])
        self._dots[1].set_data([a], [D])
        gap = abs(best**2 / 2 - D)
        verdict = "The gap is closed." if gap < 1e-9 else f"The gap is {gap:.3f}."
        self.say(
            f"The grey part is forbidden. The least allowed cost (star) is {best**2 / 2:.3f}, "
            f"and D = {D:z.3f}. {verdict}"
        )


def losses(z: np.ndarray, curves: Mapping[str, np.ndarray]) -> View:
    """Each loss against the functional margin z."""
    view = View(width=8, height=3)
    (ax,) = view.axes
    ax.plot([z[0], 0, 0, z[-1]], [1, 1, 0, 0], ":", color=GREY, label="a mistake counts 1")
    for (name, loss), colour in zip(curves.items(), (RED, BLUE, PURPLE), strict=True):
        ax.plot(z, loss, "--" if colour == PURPLE else "-", color=colour, label=name)
    ax.set(xlabel="functional margin z = y f(x)", ylabel="loss", xlim=(z[0], z[-1]))
    ax.set_title("The hinge asks for a margin of 1, and then for nothing more")
    ax.legend()
    return view


def lifted(x: np.ndarray, y: np.ndarray) -> View:
    """Points on a line, and the same points with x² as a second feature."""
    view = View(2, height=2.7)
    flat, bent = view.axes
    scatter_classes(flat, np.column_stack([x, 0 * x]), y, NAMES, size=9)
    flat.set(xlabel="x", yticks=[], title="No single cut separates these")
    flat.spines["left"].set_visible(False)
    flat.legend(loc="upper center", ncols=2)
    scatter_classes(bent, np.column_stack([x, x**2]), y, NAMES, size=9)
    level = (np.max(x[y < 0] ** 2) + np.min(x[y > 0] ** 2)) / 2
    bent.axhline(level, color=INK)
    bent.text(0, level + 0.15, "f = 0", ha="center", size=SMALL)
    bent.set(xlabel="x", ylabel="x²", title="With x² beside x, a line does")
    return view
