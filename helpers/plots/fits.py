"""Data with a numeric target, and how well a model predicts it."""

import numpy as np
from matplotlib.axes import Axes

from helpers.plots.plane import limits
from helpers.plots.style import BLUE, GREY, ORANGE, RED
from helpers.plots.view import View

MOST_POINTS = 5000  # more would only hide each other


def draw_points(ax: Axes, x: np.ndarray, y: np.ndarray, names: tuple[str, str]) -> None:
    """A scatter plot whose limits are fixed on the data."""
    every, crowded = -(-len(x) // MOST_POINTS), len(x) > 100
    looks = {"ms": 4, "alpha": 0.5, "mew": 0} if crowded else {"ms": 6}
    ax.plot(x[::every], y[::every], "o", color=BLUE)[0].set(**looks)
    ax.set(xlim=limits(x), ylim=limits(y), xlabel=names[0], ylabel=names[1])


def points(
    x: np.ndarray,
    y: np.ndarray,
    title: str,
    names: tuple[str, str] = ("x", "y"),
    line: np.ndarray | None = None,
) -> View:
    """One feature against the target, and the line with θ = `line` if there is one."""
    view = View(width=7, height=3)
    (ax,) = view.axes
    draw_points(ax, x, y, names)
    if line is not None:
        ax.axline((0, line[0]), slope=line[1], color=ORANGE)
    ax.set_title(title)
    return view


def draw_predictions(ax: Axes, y: np.ndarray, predicted: np.ndarray, target: str) -> None:
    """Predictions against the truth: a perfect model would lie on the diagonal."""
    draw_points(ax, y, predicted, (f"true {target}", f"predicted {target}"))
    ax.plot(limits(y), limits(y), "--", color=GREY, lw=1.5)
    ax.set_title(f"The typical error is {np.sqrt(np.mean((predicted - y) ** 2)):.3g}")


class FirstLine(View):
    """A few points, a line through the predictions, and the gaps between them."""

    def __init__(self, x: np.ndarray, y: np.ndarray) -> None:
        super().__init__(height=3)
        (ax,) = self.axes
        draw_points(ax, x, y, ("x", "y"))
        ax.set(ylim=limits(y, margin=0.5), title="Make the red gaps short")
        self._x, self._y = x, y
        self._gaps = self.line(ax, color=RED, lw=1.5)
        self._line = self.line(ax, color=ORANGE, lw=3)

    def show(self, predictions: np.ndarray, error: float) -> None:
        self._gaps.set_data(gaps(self._x, self._y, predictions))
        self._line.set_data(self._x, predictions)
        cheer = "Well done!" if error < 0.03 else "Can you get it below 0.03?"
        self.say(f"The mean squared gap is {error:.4f}. {cheer}")


def gaps(x: np.ndarray, y: np.ndarray, predicted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An upright stroke from each point to its prediction, for `set_data`."""
    return np.repeat(x, 3), np.column_stack([y, predicted, np.full(len(x), np.nan)]).ravel()
