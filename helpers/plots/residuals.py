"""What a fit leaves unexplained."""

from collections.abc import Mapping, Sequence

import numpy as np

from helpers.plots.fits import draw_points, draw_predictions
from helpers.plots.style import BLUE, ORANGE, RED
from helpers.plots.view import View


def quartet(
    fits: Mapping[str, tuple[np.ndarray, np.ndarray, np.ndarray]], titles: Sequence[str]
) -> View:
    """Each (x, y, θ) of Anscombe's quartet with its line, above its residuals."""
    view = View(len(fits), 2, height=4, sharex=True, sharey="row")
    for i, ((x, y, theta), title) in enumerate(zip(fits.values(), titles, strict=True)):
        above, below = view.axes[i], view.axes[i + len(fits)]
        left = y - theta[0] - theta[1] * x
        above.axline((0, theta[0]), slope=theta[1], color=ORANGE)
        above.plot(x, y, "o", color=BLUE)
        above.set(xlim=(2, 20), ylim=(2, 14), title=title, ylabel="" if i else "y")
        below.axhline(0, color=ORANGE)
        below.vlines(x, 0, left, color=RED, lw=1)
        below.plot(x, left, "o", color=BLUE)
        below.set(ylim=(-2.5, 3.8), xlabel="x", ylabel="" if i else "residual")
    return view


def held_out(y: np.ndarray, predicted: np.ndarray, baseline: float, target: str) -> View:
    """Held-out predictions and their residuals, scored beside always saying `baseline`."""
    view = View(2, height=3)
    truth, left = view.axes
    draw_predictions(truth, y, predicted, target)
    draw_points(left, predicted, y - predicted, (f"predicted {target}", "residual"))
    left.axhline(0, color=ORANGE)
    left.set_title("Is there a pattern in the residuals?")
    ours, plain = (np.sqrt(np.mean((guess - y) ** 2)) for guess in (predicted, baseline))
    view.say(
        f"Held-out rows: {len(y):,}. The typical error is {ours:.3g}. "
        f"Always saying the training mean gives {plain:.3g}."
    )
    return view
