"""How long the perceptron takes on separable data: the step size, the margin and the bound."""

from collections.abc import Sequence

import numpy as np

from helpers.plots.network import (
    History,
    draw_samples,
    firing_side,
    frame,
    shade,
    spell,
)
from helpers.plots.plane import boundary_line, scatter_classes
from helpers.plots.style import BLUE, GREEN, INK, ORANGE, RED, class_style, counted
from helpers.plots.view import View


class StepSize(View):
    """The line that a run ends on, beside the length of θ after each update."""

    def __init__(self, X: np.ndarray, T: np.ndarray, course: History) -> None:
        super().__init__(2, width_ratios=[1.15, 1])
        plane, curve = self.axes
        frame(plane, (-4, 4.4), (-2.7, 2.7))
        for markers in draw_samples(plane, X, T):
            self.moving(markers)
        plane.plot(*boundary_line(course.path[-1], plane), color="#BBBBBB", lw=8, zorder=1)
        plane.set_title("The final line")
        curve.set(yscale="log", xlim=(-1, 48), ylim=(0.05, 400), title="The size of the weights")
        curve.set(xlabel="update", ylabel="length of θ")
        curve.plot(*self._lengths(course), color="#BBBBBB", lw=6, label="α = 1, from zero")
        self._course = course.path[-1] / np.linalg.norm(course.path[-1])
        self._side = self.moving(shade(plane, ORANGE))
        self._line = self.line(plane, color=INK)
        self._curve = self.line(curve, ".-", color=INK, lw=1.6, ms=7, label="this run")
        curve.legend(loc="upper right")

    @staticmethod
    def _lengths(run: History) -> np.ndarray:
        lengths = np.linalg.norm(run.path, axis=1)
        return np.array([np.arange(len(lengths)), lengths])[:, lengths > 0]

    def show(self, run: History) -> None:
        plane, theta = self.axes[0], run.path[-1]
        self._side.set_xy(firing_side(theta, plane))
        self._line.set_data(boundary_line(theta, plane))
        self._curve.set_data(self._lengths(run))
        same = np.allclose(theta, np.linalg.norm(theta) * self._course)
        self.say(
            f"{counted(len(run.rows), 'update')} lead from θ = {spell(run.path[0])} to "
            f"{spell(theta)}. That is {'the same line as' if same else 'a different line from'} "
            "the course's, which is grey."
        )


class Bound(View):
    """Data with a margin, the two steps of the proof, and the mistakes against the bound."""

    def __init__(self, u: np.ndarray, R: float, others: Sequence[tuple[float, int]]) -> None:
        """`others` holds the margin and the number of mistakes of some runs to compare with."""
        super().__init__(3, width_ratios=[1, 1.15, 1.15])
        plane, proof, count = self.axes
        plane.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), aspect="equal", xlabel="x₁", ylabel="x₂")
        plane.set(title="Synthetic data", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        margins, mistakes = np.array(others).T
        most = 2 * (R / margins.min()) ** 2
        proof.set(xscale="log", yscale="log", xlim=(0.8, most), ylim=(margins.min() / 3, 1000))
        proof.set(xlabel="mistakes so far, M", ylabel="length", title="The floor meets the ceiling")
        self._span = np.array([0.8, most])
        proof.plot(self._span, R * np.sqrt(self._span), color=RED, label="ceiling R√M")
        rhos = np.array([0.8 * margins.min(), 1.25 * margins.max()])
        count.set(xscale="log", yscale="log", xlim=rhos, ylim=(0.7, 2 * most))
        count.set(xlabel="margin ρ", ylabel="mistakes in all", title="No run passes the bound")
        count.plot(rhos, (R / rhos) ** 2, color=RED, label="(R/ρ)²")
        count.plot(margins, mistakes, ".", color="#AAAAAA", label="other runs")
        count.legend(loc="upper right")
        self._u, self._R = u, R
        self._classes = [
            self.line(plane, marker, color=colour, ms=6, mec="white", mew=0.5, zorder=3)
            for colour, marker in map(class_style, (0, 1))
        ]
        self._gap = self.moving(shade(plane, GREEN))
        self._line = self.line(plane, color=INK, lw=1.6, zorder=4)
        self._length = self.line(proof, ".-", color=INK, lw=1.4, ms=4, label="‖θ‖")
        self._floor = self.line(proof, color=GREEN, label="floor Mρ")
        self._meeting = self.line(proof, "D", color=RED, ms=8, mec=INK)
        self._limit = self.line(count, "D", color=RED, ms=8, mec=INK)
        self._count = self.line(count, "o", color=INK, ms=9)
        proof.legend(loc="lower right", handlelength=1, borderaxespad=0.2)

    def show(self, X: np.ndarray, y: np.ndarray, rho: float, run: History) -> None:
        plane, M, bound = self.axes[0], len(run.rows), (self._R / rho) ** 2
        for label, points in enumerate(self._classes):
            points.set_data(X[y == label].T)
        low, high = (boundary_line(self._u - [side, 0, 0], plane).T for side in (-rho, rho))
        self._gap.set_xy(np.vstack([low, high[::-1]]))
        self._line.set_data(boundary_line(run.path[-1], plane))
        self._length.set_data(np.arange(1, M + 1), np.linalg.norm(run.path[1:], axis=1))
        self._floor.set_data(self._span, rho * self._span)
        self._meeting.set_data([bound], [rho * bound])
        self._limit.set_data([rho], [bound])
        self._count.set_data([rho], [M])
        ending = "It has converged." if run.mistakes[-1] == 0 else "It needs more epochs."
        self.say(
            f"{counted(M, 'mistake')} in {counted(len(run.mistakes), 'epoch')} on {len(y)} "
            f"examples. {ending} The bound, at the diamonds, is (R/ρ)² = {bound:,.0f}."
        )


def scaling(
    X: np.ndarray,
    y: np.ndarray,
    names: tuple[str, str],
    classes: Sequence[str],
    raw: Sequence[int],
    scaled: Sequence[int],
) -> View:
    """Two classes, beside the mistakes made on raw and on standardised features."""
    view = View(2, height=2.9)
    plane, curve = view.axes
    scatter_classes(plane, X, y, classes, size=6)
    plane.set(xlabel=names[0], ylabel=names[1], title="A line can separate these")
    plane.legend(loc="upper left")
    for counts, colour, name in ((raw, RED, "raw"), (scaled, BLUE, "standardised")):
        curve.plot(np.arange(1, len(counts) + 1), np.cumsum(counts), color=colour, label=name)
        curve.plot(len(counts), sum(counts), "o", color=colour, ms=9)
    curve.set(xscale="log", yscale="log", xlabel="epoch", ylabel="mistakes so far")
    curve.set_title("The scale decides when it stops")
    curve.legend()
    return view
