"""Two ways to see least squares: as a projection, and as the likeliest line."""

import numpy as np

from helpers.plots.fits import draw_points
from helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, RED, SKY
from helpers.plots.view import View


class Shadow(View):
    """Two examples and a line through the origin, beside the same fit as vectors."""

    def __init__(self, column: np.ndarray, y: np.ndarray) -> None:
        super().__init__(2, width_ratios=[1, 1.25])
        fit, space = self.axes
        self._column, self._y = column, y
        draw_points(fit, column, y, ("x", "y"))
        fit.set(xlim=(0, 4), ylim=(0, 6.5), title="One point for each example")
        for i, point in enumerate(zip(column, y, strict=True), start=1):
            fit.annotate(f"example {i}", point, (6, 4), textcoords="offset points")
        space.set(xlim=(-0.4, 7), ylim=(-0.4, 4.7), aspect="equal")
        space.set(xlabel="example 1", ylabel="example 2", title="One axis for each example")
        space.axline((0, 0), tuple(column), color=GREY, lw=1.5, label="column space")
        space.plot(*y, "o", color=BLUE, ms=10, label="y")
        self._line = self.line(fit, color=ORANGE, lw=3)
        self._errors = self.line(fit, color=RED, lw=2)
        self._prediction = self.line(space, "o", color=ORANGE, ms=10, mec=INK, label="Xθ", zorder=4)
        self._error = self.line(space, color=RED, label="error e")
        self._corner = self.line(space, color=GREEN, lw=2.5)
        space.legend(loc="upper left", bbox_to_anchor=(0.72, 1.02))

    def show(self, theta: float, e: np.ndarray) -> None:
        predicted, length = self._y + e, np.linalg.norm(e)
        self._line.set_data([0, 4], [0, 4 * theta])
        ends = np.column_stack([self._y, predicted, [np.nan, np.nan]])
        self._errors.set_data(np.repeat(self._column, 3), ends.ravel())
        self._prediction.set_data(predicted[:, None])
        self._error.set_data(np.column_stack([self._y, predicted]))
        along, up = self._column / np.linalg.norm(self._column), -e / length
        angle = np.degrees(np.arccos(-along @ up))
        normal = abs(angle - 90) < 1e-6
        self._corner.set_data((predicted + 0.45 * np.array([along, along + up, up])).T)
        self._corner.set_visible(bool(normal))
        self.say(
            f"The error has length {length:.3f}, and makes an angle of {angle:.0f}° with the "
            f"column. Xᵀe = {self._column @ e:z.1f}." + " No θ gives a shorter error." * int(normal)
        )


def bells(x: np.ndarray, y: np.ndarray, best: np.ndarray, poor: np.ndarray, sigma: float) -> View:
    """The noise's density around two lines. A bar shows each example's density."""

    def density(e: np.ndarray) -> np.ndarray:
        return np.exp(-(e**2) / (2 * sigma**2)) / (np.sqrt(2 * np.pi) * sigma)

    view = View(2, height=2.6, sharey=True)
    noise, width = np.linspace(-3.5, 3.5, 71) * sigma, 0.55 / density(np.zeros(1))[0]
    titles = ("A poor line: some points are unlikely", "The best line: all are likely")
    for ax, theta, title in zip(view.axes, (poor, best), titles, strict=True):
        centres = theta[0] + theta[1] * x
        for at, centre in zip(x, centres, strict=True):
            ax.fill_betweenx(centre + noise, at, at + width * density(noise), color=SKY, alpha=0.45)
        ax.axline((0, theta[0]), slope=theta[1], color=ORANGE)
        ax.hlines(y, x, x + width * density(centres - y), color=RED, lw=3, label="density")
        draw_points(ax, x, y, ("x", "y"))
        ax.set(xlim=(x.min() - 0.3, x.max() + 0.8), ylim=(0, y.max() + 1.2), title=title, xticks=x)
    view.axes[0].legend(loc="upper left")
    return view
