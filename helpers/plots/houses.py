"""The course's two price sets, and why descent stalls on the first."""

import numpy as np

from helpers.plots.descent import Run, cost_rises
from helpers.plots.fits import draw_points
from helpers.plots.style import BLUE, GREEN, INK, ORANGE, PURPLE, RED
from helpers.plots.view import View


def both_sets(X1: np.ndarray, y1: np.ndarray, X2: np.ndarray, y2: np.ndarray) -> View:
    """Price against each feature. Both matrices have their column of ones."""
    view = View(3, height=2.5)
    by_area, by_bedrooms, second = view.axes
    draw_points(by_area, X1[:, 2], y1, ("area", "price"))
    draw_points(by_bedrooms, X1[:, 1], y1, ("bedrooms", "price"))
    draw_points(second, X2[:, 1], y2, ("x", "y"))
    by_area.set_title("Set 1: area says most")
    by_bedrooms.set(title="Set 1: bedrooms say less", xticks=np.unique(X1[:, 1]))
    second.set(title="Set 2: nearly a line", xticks=X2[:, 1])
    return view


class Stall(View):
    """J against the step, and its excess split among the three eigenvectors of the Hessian."""

    def __init__(self, steps: int) -> None:
        super().__init__(2)
        total, parts = self.axes
        self._steps = steps
        for ax in self.axes:
            ax.set(xlim=(-1, 1.03 * steps), yscale="log", xlabel="step")
        total.set(ylim=(0.1, 1e8), ylabel="cost J", title="Where the run stops")
        parts.set(ylim=(1e-6, 1e9), ylabel="excess cost", title="What is left, in each direction")
        self._least = self.line(total, "--", color=GREEN, lw=1.5, label="the least cost")
        self._curve = self.line(total, color=RED)
        self._end = self.line(total, "o", color=ORANGE, ms=10, mec=INK, label="it stops")
        looks = {"steepest": (BLUE, "-"), "middle": (ORANGE, "--"), "flattest": (PURPLE, ":")}
        self._parts = [
            self.line(parts, color=colour, ls=dashes, lw=3, marker="o", label=name)
            for name, (colour, dashes) in looks.items()
        ]
        for line in self._parts:
            line.set_markevery([-1])
        total.legend(loc="upper right", ncols=2, borderaxespad=0)
        parts.legend(loc="upper right", ncols=3, markerscale=0, columnspacing=1, borderaxespad=0)

    def show(self, run: Run, X: np.ndarray, y: np.ndarray, best: np.ndarray) -> None:
        least = np.mean((X @ best - y) ** 2) / 2
        h, directions = np.linalg.eigh(X.T @ X / len(X))
        parts = h * ((run.path - best) @ directions) ** 2 / 2
        steps = np.arange(len(run.costs))
        self._least.set_data(self.axes[0].get_xlim(), [least, least])
        self._curve.set_data(steps, run.costs)
        self._end.set_data(steps[-1:], run.costs[-1:])
        for line, part in zip(self._parts, parts.T[::-1], strict=True):
            line.set_data(steps, part.clip(min=1e-12))
        ratio = run.costs[-1] / least
        cost = f"J is {ratio:,.{2 * (ratio < 100)}f} times the least"
        if cost_rises(run):
            outcome = "It diverges: α is past 2/L, so the steepest part grows in every step."
        elif run.converged and run.steps < self._steps:
            outcome = f"It reports convergence in step {run.steps + 1}, where {cost}."
        else:
            outcome = f"It runs out of steps, and {cost}."
        self.say(f"L = {h[-1]:.4g} and L/μ = {h[-1] / h[0]:,.0f}. {outcome}")
