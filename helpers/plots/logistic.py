"""The parts of logistic regression: the sigmoid, the loss, and two ways down the cost."""

from collections.abc import Callable

import numpy as np

from helpers.plots.descent import Cost, draw_contours
from helpers.plots.style import BLUE, GREY, INK, ORANGE, RED, SMALL, counted
from helpers.plots.view import View

CLOSE = 1e-6  # the distance from the optimum that counts as arrival


def sigmoid_curve(sigmoid: Callable[[np.ndarray], np.ndarray]) -> View:
    """The sigmoid, with the odds at three scores."""
    view = View(width=8, height=2.7)
    (ax,) = view.axes
    z = np.linspace(-7, 7, 201)
    for side, colour in ((-7, BLUE), (7, ORANGE)):
        ax.axvspan(0, side, color=colour, alpha=0.15, lw=0)
    ax.plot(z, sigmoid(z), color=INK)
    for odds, words in ((1 / 9, "odds 1/9"), (1, "odds 1"), (9, "odds 9")):
        point = np.log(odds), float(sigmoid(np.log(np.array(odds))))
        ax.plot(*point, "o", color=RED, ms=8)
        ax.annotate(words, point, (10, -12), textcoords="offset points")
    ax.text(-6.8, 0.5, "predict class 0", va="center")
    ax.text(6.8, 0.5, "predict class 1", va="center", ha="right")
    ax.set(xlim=(-7, 7), yticks=[0, 0.5, 1], xlabel="score z", ylabel="probability σ(z)")
    ax.set_title("The sigmoid turns any score into a probability")
    return view


def losses(z: np.ndarray, log_loss: np.ndarray, squared: np.ndarray) -> View:
    """Two losses of one positive example against its score, and how hard each pushes."""
    view = View(2, height=3)
    heights, slopes = view.axes
    for loss, name, looks in ((log_loss, "log loss", "-"), (squared, "squared error", "--")):
        colour = BLUE if loss is log_loss else RED
        heights.plot(z, loss, looks, color=colour, label=name)
        slopes.plot(z, -np.gradient(loss, z), looks, color=colour)
    heights.set(ylim=(-0.1, 3), ylabel="loss", title="Squared error levels off")
    slopes.set(ylabel="size of the slope", title="So a sure mistake gets no push")
    for ax in view.axes:
        ax.set_xlabel("← wrong      score z, when y = 1      right →")
    heights.legend(loc="upper right")
    return view


class Race(View):
    """Descent and Newton's method from one start: their paths, and the distance left."""

    def __init__(self, cost: Cost, best: np.ndarray, steps: int) -> None:
        super().__init__(2, height=3.2)
        contours, curve = self.axes
        draw_contours(contours, cost, best, (2, 4.5))
        contours.set_title("Two paths on the contours of J")
        curve.set_xscale("symlog", linthresh=1, linscale=0.3)
        curve.set(yscale="log", xlim=(0, 1.2 * steps), ylim=(1e-8, 1e3), yticks=[1e-6, 1e-3, 1])
        curve.set(xlabel="step", ylabel="distance to the optimum", title="How far is left to go")
        curve.axhline(CLOSE, color=GREY, ls=":", lw=1.5)
        curve.text(0.1, 2 * CLOSE, "arrived", color=GREY, size=SMALL)
        self._best = best
        self._lines = [
            [
                self.line(ax, form, color=colour, lw=1.6, ms=size, label=name, mfc="none")
                for ax in self.axes
            ]
            for name, form, colour, size in (("descent", ".-", RED, 4), ("Newton", "s-", BLUE, 8))
        ]
        curve.legend(loc="upper right", ncols=2, columnspacing=1)

    def show(self, descent: np.ndarray, newton: np.ndarray) -> None:
        """Each path holds θ at the start and after each step."""
        words = []
        for path, (route, curve) in zip((descent, newton), self._lines, strict=True):
            distances = np.linalg.norm(path - self._best, axis=1)
            route.set_data(path.T)
            curve.set_data(np.arange(len(path)), distances.clip(1e-12))
            if distances[-1] < CLOSE:
                words.append(f"arrives in {counted(int(np.argmax(distances < CLOSE)), 'step')}")
            elif distances[-1] > 2 * distances[0]:
                words.append("diverges: it jumps past the optimum and lands somewhere worse")
            else:
                words.append(f"is still {distances[-1]:.2g} away after {len(path) - 1} steps")
        self.say(f"Descent {words[0]}. Newton's method {words[1]}.")
