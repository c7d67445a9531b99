"""Lesson 05's small panels: scores and probabilities, three classes, and conditioning."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.ticker import PercentFormatter

from helpers.plots.descent import Run
from helpers.plots.plane import Plane, scatter_classes
from helpers.plots.style import GREY, INK, PALE, RED, class_style, power_of_ten
from helpers.plots.view import View


def _jumps(run: Run) -> bool:
    """Whether J rose in the second half of a run, by more than rounding."""
    late = run.costs[len(run.costs) // 2 :]
    return bool(np.any(np.diff(late) > 1e-9 * late[1:]))


class Probabilities(View):
    """Three scores, and what the textbook softmax and the stable one make of them."""

    def __init__(self) -> None:
        super().__init__(3, height=3.2)
        scores, textbook, stable = self.axes
        scores.set(ylim=(-5.4, 6.4), ylabel="score − shift", title="The scores")
        scores.axhline(0, color=GREY, lw=1)
        for ax, title in ((textbook, "The textbook softmax"), (stable, "The stable softmax")):
            ax.set(ylim=(0, 1), ylabel="probability", title=title)
            ax.yaxis.set_major_formatter(PercentFormatter(1))
        colours = [class_style(i)[0] for i in range(3)]
        self._bars = []
        for ax in self.axes:
            ax.set_xlabel("class")
            self._bars.append([self.moving(b) for b in ax.bar(list("123"), 0, color=colours)])
        self._scores = [self.moving(scores.text(i, 0, "", ha="center")) for i in range(3)]
        self._failure = self.moving(textbook.text(1, 0.5, "", color=RED, ha="center", size=14))

    def show(self, z: np.ndarray, shift: float, textbook: np.ndarray, stable: np.ndarray) -> None:
        failed = not np.isfinite(textbook).all()
        heights = (z - shift, np.zeros(3) if failed else textbook, stable)
        for bars, values in zip(self._bars, heights, strict=True):
            for bar, value in zip(bars, values, strict=True):
                bar.set_height(value)
        for text, value in zip(self._scores, z, strict=True):
            text.set(text=f"{value:g}".replace("-", "−"), y=max(value - shift, 0) + 0.3)
        fault = "∞ / ∞" if shift > 0 else "0 / 0"
        self._failure.set_text(f"{fault}\nno answer" if failed else "")
        shares = ", ".join(f"{p:.3f}" for p in stable)
        verdict = f"The textbook form computes {fault}." if failed else "The two forms agree."
        self.say(f"p = ({shares}), and p₂ / p₃ = {stable[1] / stable[2]:.2f}. {verdict}")


class ThreeClasses(View):
    """The regions of three classes, the paths of their weights, and J against the step."""

    def __init__(self, X: np.ndarray, y: np.ndarray) -> None:
        super().__init__(3)
        regions, weights, curve = self.axes
        regions.set(xlim=(-4, 4), ylim=(-4, 4), xlabel="x₁", ylabel="x₂", title="The probabilities")
        self._plane = Plane(self, regions, 60)
        for markers in scatter_classes(regions, X, y, size=6):
            self.moving(markers)
        self._borders = self.line(regions, color=INK, lw=1.2)
        weights.set(xlim=(-3, 7), ylim=(-3, 7), title="Weights, and their mean (+)")
        weights.set(xlabel="weight of x₁", ylabel="weight of x₂")
        weights.axhline(0, color=PALE, lw=1.2)
        weights.axvline(0, color=PALE, lw=1.2)
        looks = [class_style(i) for i in range(3)] + [(INK, "P")]
        self._paths = [
            self.line(weights, color=colour, marker=marker, markevery=[-1], ms=10, lw=1.3)
            for colour, marker in looks
        ]
        curve.set(xlim=(0, 100), yscale="log", ylim=(0.2, 30), title="J against the step")
        curve.set(xlabel="step", ylabel="cost J", yticks=[0.3, 1, 3, 10, 30])
        self._curve = self.line(curve, color=RED, lw=1.6)
        self._warning = self.moving(regions.text(0, 3.3, "", color=RED, ha="center", zorder=5))

    def show(self, run: Run, probabilities: Callable[[np.ndarray], np.ndarray]) -> None:
        """`probabilities` takes (points, 2), and returns (3, points)."""
        P = probabilities(self._plane.grid)
        self._plane.shade(P.T)
        logs = np.log(P.clip(1e-300))
        leads = [logs[c] - np.delete(logs, c, axis=0).max(axis=0) for c in range(2)]
        gap = np.full((2, 1), np.nan)
        first, second = (self._plane.curve(lead) for lead in leads)
        self._borders.set_data(np.hstack([first, gap, second]))
        paths = run.path[:, :, 1:]
        mean = paths.mean(axis=1)
        for line, path in zip(self._paths, [*paths.swapaxes(0, 1), mean], strict=True):
            line.set_data(path.T)
        self._curve.set_data(np.arange(len(run.costs)), run.costs)
        exploded = run.diverged or (np.abs(paths[-1]).max() > 50 and run.costs[-1] > 100)
        self._warning.set_text("Diverging" if exploded else "")
        if exploded:
            self.say(
                "The weights explode. With αλ at 2 or more, the penalty no longer shrinks them."
            )
            return
        w1, w2 = mean[-1].round(2) + 0.0
        self.say(
            f"J = {run.costs[-1]:.3f}. The mean weight is ({w1:.2f}, {w2:.2f}), and the mean "
            f"intercept is {run.theta[:, 0].mean():.2f}."
            + " The steps overshoot, so J does not settle: α is too large."
            * _jumps(run)
        )


class Conditioning(View):
    """J against the step, side by side for several forms of the same features."""

    def __init__(self, names: Sequence[str], steps: int) -> None:
        super().__init__(len(names), sharey=True)
        self._curves, self._titles, self._words = {}, {}, dict.fromkeys(names, "")
        for name, ax in zip(names, self.axes, strict=True):
            ax.set(xlim=(0, steps), yscale="log", ylim=(0.1, 100), xlabel="step")
            ax.set_yticks([0.1, 0.3, 1, 3, 10, 30, 100])
            ax.grid(axis="y", color=PALE)
            self._curves[name], self._titles[name] = self.line(ax, color=RED), self.title(ax)
            self._titles[name].set_text(name)
        self.axes[0].set_ylabel("cost J")

    def show(self, name: str, alpha: float, run: Run) -> None:
        self._curves[name].set_data(np.arange(len(run.costs)), run.costs)
        self._titles[name].set_text(f"{name}: α = {power_of_ten(float(f'{alpha:.2g}'))}")
        self._words[name] = f"{name} {run.costs[-1]:.2f}" + " (it jumps about)" * _jumps(run)
        self.say(f"J after {run.steps} steps: {', '.join(self._words.values())}.")
