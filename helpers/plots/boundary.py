"""A boundary between two classes while it trains, beside its cost and the size of θ."""

from collections.abc import Callable

import numpy as np

from helpers.plots.descent import Cost, Run
from helpers.plots.plane import Plane, boundary_line, scatter_classes
from helpers.plots.style import INK, ORANGE, RED, counted
from helpers.plots.view import View

REACH = 3.6
LONGEST = 25  # the top of the axis for ‖θ‖
LOWEST, HIGHEST = 1e-4, 20  # the ends of the axis for J


class Training(View):
    """The plane tinted by probability, with J and ‖θ‖ against the step."""

    def __init__(
        self, y: np.ndarray, sigmoid: Callable[[np.ndarray], np.ndarray], steps: int
    ) -> None:
        super().__init__(3, height=3.2, width_ratios=[1.15, 1, 1])
        plane, costs, sizes = self.axes
        plane.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), xlabel="x₁", ylabel="x₂")
        plane.set_title("Dashed: p = 0.1 and 0.9")
        for ax in (costs, sizes):
            ax.set_xscale("symlog", linthresh=1, linscale=0.3)
            ax.set(xlim=(0, 1.4 * steps), xlabel="step")
        costs.set(yscale="log", ylim=(LOWEST, HIGHEST), ylabel="cost J", title="The cost")
        sizes.set(ylim=(0, LONGEST), ylabel="‖θ‖", title="The size of θ")
        self._y, self._sigmoid, self._plane = y, sigmoid, Plane(self, plane, resolution=50)
        self._points = [
            self.moving(line) for line in scatter_classes(plane, np.zeros((len(y), 2)), y)
        ]
        self._levels = {
            np.log(odds): self.line(plane, form, color=INK, lw=width)
            for odds, form, width in ((1, "-", 2.2), (9, "--", 1), (1 / 9, "--", 1))
        }
        self._curves = [self.line(ax, color=RED, lw=1.8) for ax in (costs, sizes)]
        self._ends = [self.line(ax, "o", color=ORANGE, ms=9, mec=INK) for ax in (costs, sizes)]

    def show(self, X: np.ndarray, run: Run, cost: Cost, lam: float) -> None:
        """`X` has its column of ones, and `run` has kept its path."""
        theta, sizes = run.theta, np.linalg.norm(run.path, axis=1)
        p = self._sigmoid(theta[0] + self._plane.grid @ theta[1:])
        self._plane.shade(np.column_stack([1 - p, p]))
        for label, points in enumerate(self._points):
            points.set_data(X[self._y == label, 1:].T)
        for level, line in self._levels.items():
            line.set_data(boundary_line(theta - [level, 0, 0], self.axes[0]))
        heights = run.costs.clip(LOWEST / 100), sizes.clip(0, 100 * LONGEST)
        for curve, end, values in zip(self._curves, self._ends, heights, strict=True):
            curve.set_data(*_thinned(values))
            end.set_data([run.steps], values[-1:])
        if run.diverged:
            self.say(f"θ explodes, so we gave up after {run.steps} steps: αλ is above 2.")
            return
        right = np.sum((X @ theta > 0) == self._y)
        self.say(
            f"After {counted(run.steps, 'step')}, {right} of {len(X)} points are "
            f"right, J = {run.costs[-1]:.3g} and ‖θ‖ = {sizes[-1]:.3g}. "
            + _state(run, cost, endless=lam == 0 and right == len(X))
        )


def _thinned(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Fewer late steps, where a log axis crowds them. They stay in pairs, so a bounce shows."""
    kept = np.geomspace(1, len(values), 90).round().astype(int) - 1
    steps = np.union1d(kept, (kept - 1).clip(0))
    return steps, values[steps]


def _state(run: Run, cost: Cost, endless: bool) -> str:
    gradient = cost(run.theta)[1]
    if endless:
        return "θ will never settle: doubling it would lower J again."
    if np.linalg.norm(gradient) < 1e-5:
        return "It has settled at the optimum."
    if np.any(np.diff(run.costs[-3:]) > 1e-9) or (
        run.steps > 50 and gradient @ cost(run.path[-2])[1] < 0
    ):
        return "It bounces across the valley: α is too large here."
    return "J is still falling." if run.steps else "Every p is 0.5, so there is no boundary yet."
