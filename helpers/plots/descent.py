"""Gradient descent on a line: the fit, the cost's contours, and the cost against the step."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
from matplotlib.axes import Axes

from helpers.plots.fits import draw_points, draw_predictions, gaps
from helpers.plots.plane import limits
from helpers.plots.style import GREEN, INK, ORANGE, RED, class_style, counted
from helpers.plots.view import View

Cost = Callable[[np.ndarray], tuple[float, np.ndarray]]
CONTOUR = "#A9C6DB"


class Run(Protocol):
    """What lesson 01's `gradient_descent` returns."""

    theta: np.ndarray
    costs: np.ndarray
    path: np.ndarray
    steps: int
    converged: bool
    diverged: bool


def draw_contours(ax: Axes, cost: Cost, best: np.ndarray, reach: tuple[float, float]) -> None:
    """The contours of a cost of two parameters, up to `reach` either side of its minimum."""
    xs, ys = (np.linspace(at - far, at + far, 61) for at, far in zip(best, reach, strict=True))
    least = cost(best)[0]
    heights = np.sqrt([[max(cost(np.array([a, b]))[0] - least, 0) for a in xs] for b in ys])
    ax.contour(
        xs,
        ys,
        heights,
        heights.max() * np.linspace(0.15, 1, 9) ** 2,
        colors=CONTOUR,
        linewidths=1.2,
    )
    ax.plot(*best, "*", color=GREEN, ms=16, mec="white")
    ax.set(xlabel="intercept θ₀", ylabel="slope θ₁")


def cost_rises(run: Run) -> bool:
    """Whether J went up in the last step, by more than rounding."""
    return run.diverged or (run.steps > 0 and run.costs[-1] > run.costs[-2] * (1 + 1e-9))


def _turns_back(run: Run) -> bool:
    """Whether the last step undid part of the one before, by more than rounding."""
    moves = np.diff(run.path[-3:], axis=0)
    return len(moves) == 2 and moves[0] @ moves[1] < -1e-9 * (moves[0] @ moves[0])


class _LineAndContours(View):
    def __init__(
        self, x: np.ndarray, y: np.ndarray, cost: Cost, best: np.ndarray, columns: int
    ) -> None:
        super().__init__(columns)
        fit, contours = self.axes[:2]
        draw_points(fit, x, y, ("x", "y"))
        fit.set(ylim=(0, 1.15 * y.max()), title="The line")
        draw_contours(contours, cost, best, (3.6, 2.1))
        contours.set_title("The contours of J")
        self._least, self._ends = cost(best)[0], np.array(fit.get_xlim())
        self._fit = self.line(fit, color=ORANGE, lw=3)
        self._here = self.line(contours, "o", color=ORANGE, ms=10, mec=INK, zorder=4)

    def _place(self, theta: np.ndarray) -> None:
        self._fit.set_data(self._ends, theta[0] + theta[1] * self._ends)
        self._here.set_data(theta[:1], theta[1:])


class ByHand(_LineAndContours):
    """A line with its errors, beside the same line as one point on the cost's contours."""

    def __init__(self, x: np.ndarray, y: np.ndarray, cost: Cost, best: np.ndarray) -> None:
        super().__init__(x, y, cost, best, columns=2)
        self._x, self._y = x, y
        self._errors = self.line(self.axes[0], color=RED, lw=1, zorder=1)

    def show(self, theta: np.ndarray, J: float) -> None:
        self._place(theta)
        self._errors.set_data(gaps(self._x, self._y, theta[0] + theta[1] * self._x))
        self.say(f"J = {J:.3f}. The least possible cost, at the star, is {self._least:.3f}.")


class Descent(_LineAndContours):
    """The fit, the path on the contours, and J against the step."""

    def __init__(
        self, x: np.ndarray, y: np.ndarray, cost: Cost, best: np.ndarray, steps: int
    ) -> None:
        super().__init__(x, y, cost, best, columns=3)
        curve = self.axes[2]
        curve.set_xscale("symlog", linthresh=1, linscale=0.3)
        curve.set(yscale="log", xlim=(0, 1.2 * steps), ylim=(self._least / 2, 1e3))
        curve.set(xlabel="step", ylabel="cost J", title="J against the step")
        curve.axhline(self._least, color=GREEN, ls="--", lw=1.5)
        self._path = self.line(self.axes[1], ".-", color=RED, lw=1, ms=5)
        self._curve = self.line(curve, color=RED)
        self._end = self.line(curve, "o", color=ORANGE, ms=10, mec=INK)
        self._warning = self.moving(
            self.axes[0].text(0.04, 0.9, "", color=RED, transform=self.axes[0].transAxes)
        )

    def show(self, run: Run) -> None:
        self._place(run.theta)
        self._path.set_data(run.path.T)
        self._curve.set_data(np.arange(len(run.costs)), run.costs)
        self._end.set_data([run.steps], run.costs[-1:])
        self._warning.set_text("Diverging" if cost_rises(run) else "")
        state = f"After {counted(run.steps, 'step')}, J = {run.costs[-1]:.3g}"
        if cost_rises(run):
            self.say(
                f"{state} and rising. Each step jumps across the valley and lands higher: "
                "α is too large."
            )
            return
        manner = "Each step overshoots across the valley." if _turns_back(run) else ""
        self.say(
            f"{state} (the least is {self._least:.3g}) "
            f"at θ = ({run.theta[0]:.2f}, {run.theta[1]:.2f}). "
            + ("It has converged." if run.converged else manner)
        )


class Stopping(View):
    """Where each stopping rule ends one run: on the contours, and by distance from the optimum."""

    def __init__(self, cost: Cost, best: np.ndarray, rules: Sequence[str]) -> None:
        super().__init__(2)
        contours, curve = self.axes
        draw_contours(contours, cost, best, (2.4, 1.2))
        contours.set_title("Where each rule stops")
        curve.set_xscale("symlog", linthresh=1, linscale=0.3)
        curve.set(
            yscale="log", xlim=(0, 2000), ylim=(1e-4, 5), title="How far there is still to go"
        )
        curve.set(xlabel="step", ylabel="distance to the optimum")
        self._best, self._rules = best, rules
        self._lines = [self.line(ax, color=RED, lw=1.5) for ax in self.axes]
        self._ends = [
            [self.line(ax, marker, color=colour, ms=11, mec=INK, label=rule) for ax in self.axes]
            for rule, (colour, marker) in zip(rules, map(class_style, (0, 1, 3)), strict=True)
        ]
        curve.legend(loc="lower left")

    def show(self, runs: Sequence[Run]) -> None:
        path = max((run.path for run in runs), key=len)
        distances = np.linalg.norm(path - self._best, axis=1)
        curves = (path.T, np.array([np.arange(len(path)), distances]))
        for line, curve in zip(self._lines, curves, strict=True):
            line.set_data(curve)
        words = []
        for rule, run, ends in zip(self._rules, runs, self._ends, strict=True):
            for end, curve in zip(ends, curves, strict=True):
                end.set_data(curve[:, [run.steps] if run.converged else []])
            left = f"{distances[run.steps]:.2g}" if run.converged else "not stopped yet"
            words.append(f"{rule}, {left} (after {counted(run.steps, 'step')})")
        self.say(f"The distance left, by rule: {'; '.join(words)}.")


class Scaling(View):
    """The contours around the optimum, on equal axes, beside the condition number."""

    def __init__(self) -> None:
        super().__init__(2, width_ratios=[1, 1.3])
        contours, gauge = self.axes
        contours.set(xlim=(-12, 12), ylim=(-12, 12), aspect="equal", title="Contours and path")
        contours.set(xlabel="gap in θ₀", ylabel="gap in θ₁")
        gauge.set(xscale="log", yscale="log", xlim=(0.7, 15_000), ylim=(0.4, 1e9))
        gauge.set(
            xlabel="pounds in one unit",
            ylabel="condition number L/μ",
            title="Round contours have L/μ = 1",
        )
        gauge.axhline(1, color=GREEN, ls="--", lw=1.5)
        self._contours = self.line(contours, color=CONTOUR, lw=1.4)
        self.moving(contours.plot(0, 0, "*", color=GREEN, ms=16, mec="white")[0])
        self._path = self.line(contours, ".-", color=RED, lw=1.2, ms=7)
        self._gauge = self.line(gauge, "o", color=ORANGE, ms=11, mec=INK)

    def show(self, H: np.ndarray, errors: np.ndarray, unit: float) -> None:
        """`H` is the curvature matrix, and `errors` the path with the optimum subtracted."""
        (mu, L), directions = np.linalg.eigh(H)
        angles = np.append(np.linspace(0, 2 * np.pi, 121), np.nan)
        ellipse = directions @ np.array(
            [min(np.sqrt(L / mu), 300) * np.cos(angles), np.sin(angles)]
        )
        self._contours.set_data(np.hstack([radius * ellipse for radius in np.arange(1.5, 16, 2)]))
        self._path.set_data(errors.T)
        self._gauge.set_data([unit], [L / mu])
        left = np.linalg.norm(errors[-1]) / np.linalg.norm(errors[0])
        self.say(
            f"L/μ = {L / mu:,.{int(L < 100 * mu)}f}. "
            f"After {counted(len(errors) - 1, 'step')} with α = 1/L, "
            f"{left:.0%} of the distance is left."
        )


class Batches(View):
    """A run on mini-batches: its path, and its cost against the passes through the data."""

    def __init__(self, cost: Cost, best: np.ndarray, epochs: int) -> None:
        super().__init__(2)
        contours, curve = self.axes
        draw_contours(contours, cost, best, (26, 16))
        contours.set(aspect="equal", title="The path")
        curve.set(
            yscale="log", xlim=(0, epochs), ylim=(1e-4, 1e3), title="Progress for the work done"
        )
        curve.set(xlabel="epoch", ylabel="J above its least")
        self._cost, self._least, self._epochs = cost, cost(best)[0], epochs
        self._path = self.line(contours, color=RED, lw=1)
        self._end = self.line(contours, "o", color=ORANGE, ms=8, mec=INK)
        self._curve = self.line(curve, ".-", color=RED, lw=1.2, ms=4)

    def show(self, path: np.ndarray) -> None:
        steps = len(path) - 1
        drawn = np.linspace(0, steps, min(steps, 60) + 1).round().astype(int)
        excess = np.array([self._cost(theta)[0] - self._least for theta in path[drawn]])
        self._path.set_data(path.T)
        self._end.set_data(path[-1:].T)
        self._curve.set_data(self._epochs * drawn / steps, excess)
        self.say(
            f"{steps:,} steps in {self._epochs} epochs end with J {excess[-1]:.3g} above its least."
        )


def _draw_costs(ax: Axes, run: Run) -> None:
    ax.plot(run.costs, color=RED)
    ax.locator_params(axis="x", integer=True)
    ax.set(
        xlabel="step",
        ylabel="cost J",
        title=f"J after {counted(run.steps, 'step')}: {run.costs[-1]:.3g}",
    )


def answer(x: np.ndarray, y: np.ndarray, run: Run, best: np.ndarray) -> View:
    """The line that a run ends on, beside the best line, and J against the step."""
    view = View(2, height=3.1)
    fit, curve = view.axes
    draw_points(fit, x, y, ("x", "y"))
    ends = np.array(limits(x))
    fit.plot(ends, run.theta[0] + run.theta[1] * ends, color=ORANGE, label="where it stops")
    fit.plot(ends, best[0] + best[1] * ends, "--", color=GREEN, label="the best line")
    fit.set_title("It stops with the line too steep" if run.theta[1] > best[1] else "The fit")
    fit.legend()
    _draw_costs(curve, run)
    return view


def own_data(y: np.ndarray, predicted: np.ndarray, run: Run, target: str) -> View:
    """Predictions against the truth, and J against the step."""
    view = View(2, height=3.1)
    draw_predictions(view.axes[0], y, predicted, target)
    _draw_costs(view.axes[1], run)
    return view
