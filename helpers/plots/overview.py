"""Supervised learning in one picture."""

from matplotlib.axes import Axes

from helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE
from helpers.plots.view import View


def _box(ax: Axes, x: float, y: float, text: str, colour: str) -> None:
    frame = {"boxstyle": "round,pad=0.5", "fc": (colour, 0.15), "ec": colour, "lw": 2}
    ax.text(x, y, text, ha="center", va="center", size=13, bbox=frame)


def supervised_learning() -> View:
    view = View(height=1.9)
    (ax,) = view.axes
    ax.set(xlim=(0, 10), ylim=(0, 2))
    ax.set_axis_off()
    _box(ax, 1.0, 1.45, "Training set\npairs (x, y)", BLUE)
    _box(ax, 3.6, 1.45, "Learning\nalgorithm", ORANGE)
    _box(ax, 6.2, 1.45, "Hypothesis\na function h", GREEN)
    _box(ax, 8.9, 1.45, "Prediction\nh(x)", GREY)
    _box(ax, 6.2, 0.25, "A new input x", GREY)
    arrows = [((1.8, 1.45), (2.95, 1.45)), ((4.25, 1.45), (5.4, 1.45)), ((7.0, 1.45), (8.25, 1.45))]
    for tail, head in [*arrows, ((6.2, 0.5), (6.2, 1.05))]:
        ax.annotate("", head, tail, arrowprops={"arrowstyle": "-|>", "color": INK, "lw": 2})
    return view
