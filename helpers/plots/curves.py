"""Curves through the cars' fuel economy: ridge polynomials and locally weighted lines."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, SKY
from helpers.plots.view import View

HELD_OUT = "#BBBBBB"
WEIGHT = "weight (pounds)"


def _draw_cars(ax: Axes, x: np.ndarray, y: np.ndarray, held_out: np.ndarray, title: str) -> None:
    ax.plot(x[held_out], y[held_out], "o", color=HELD_OUT, ms=3.5, mew=0)
    ax.set(xlim=(1500, 5300), ylim=(0, 50), xlabel=WEIGHT, ylabel="miles per gallon", title=title)


class Ridge(View):
    """A polynomial fit, its errors against λ, and its coefficient paths."""

    def __init__(
        self, x: np.ndarray, y: np.ndarray, train: np.ndarray, valid: np.ndarray, grid: np.ndarray
    ) -> None:
        super().__init__(3, width_ratios=[1.25, 1, 1])
        fit, errors, paths = self.axes
        _draw_cars(fit, x, y, valid, f"A fit to the {len(train)} blue cars")
        self.moving(fit.plot(x[train], y[train], "o", color=BLUE, mec="white", ms=7, zorder=3)[0])
        for ax in (errors, paths):
            ax.set_xscale("symlog", linthresh=1e-8, linscale=1)
            ax.set(xlim=(-4e-9, 25), xticks=[0, 1e-6, 1e-3, 1], xlabel="penalty λ")
        errors.set(yscale="log", ylim=(1.4, 100), ylabel="miles per gallon", title="Typical error")
        errors.set_yticks([2, 5, 10, 20, 50])
        paths.set_yscale("symlog", linthresh=1, linscale=0.7)
        paths.set(ylim=(-5e4, 5e4), yticks=[-1e3, -10, 0, 10, 1e3])
        paths.set(ylabel="θ₁, θ₂, …", title="Coefficient paths")
        paths.axhline(0, color=GREY, lw=0.8)
        self._grid = grid
        self._curve = self.line(fit, color=ORANGE, lw=3)
        self._errors = [
            self.line(errors, "--", color=BLUE, label="training"),
            self.line(errors, color=GREY, label="validation"),
        ]
        self._paths = self.line(paths, color=PURPLE, lw=1.4)
        self._cursors = [self.moving(ax.axvline(0, color=ORANGE, lw=1.5)) for ax in (errors, paths)]
        self._dots = [self.line(ax, "o", color=ORANGE, mec=INK, ms=7) for ax in (errors, paths)]
        errors.legend(loc="upper right")

    def show(
        self, lam: float, fits: Mapping[float, tuple[np.ndarray, float, float]], curve: np.ndarray
    ) -> None:
        """`fits` maps each λ to θ, its training error and its validation error."""
        lams = list(fits)
        thetas, *errors = map(np.array, zip(*fits.values(), strict=True))
        self._curve.set_data(self._grid, curve)
        for line, values in zip(self._errors, errors, strict=True):
            line.set_data(lams, values)
        slopes = np.pad(thetas[:, 1:].T, ((0, 0), (0, 1)), constant_values=np.nan)
        self._paths.set_data(np.tile([*lams, np.nan], len(slopes)), slopes.ravel())
        theta, training, validation = fits[lam]
        marked = (np.array([training, validation]), theta[1:])
        for cursor, dots, heights in zip(self._cursors, self._dots, marked, strict=True):
            cursor.set_xdata([lam, lam])
            dots.set_data([lam] * len(heights), heights)
        self.say(
            f"The typical error is {training:.2f} on the training cars and {validation:.2f} on "
            "the validation cars, which are grey."
        )


class Local(View):
    """One query's weighted line, the curve that all queries trace, and that curve's residuals."""

    def __init__(
        self, x: np.ndarray, y: np.ndarray, train: np.ndarray, unseen: np.ndarray, grid: np.ndarray
    ) -> None:
        super().__init__(2, width_ratios=[1.5, 1])
        fit, left = self.axes
        _draw_cars(fit, x, y, unseen, "Larger dots count for more at the query")
        left.set(xlim=fit.get_xlim(), ylim=(-15, 20), xlabel=WEIGHT, ylabel="miles per gallon")
        left.set_title("Residuals of the held-out cars")
        self._x, self._y, self._train, self._unseen, self._grid = x, y, train, unseen, grid
        self._cars = self.moving(fit.scatter(x[train], y[train], color=BLUE, ec="white", lw=0.5))
        self._bell = self.line(fit, color=SKY, label="importance")
        self._curve = self.line(fit, color=ORANGE, lw=3, label="all predictions")
        self._line = self.line(fit, color=INK, label="the query's line")
        self._query = self.line(fit, "D", color=GREEN, mec="white", ms=9)
        self._residuals = self.line(left, "o", color=GREY, ms=3.5, mew=0)
        self.moving(left.axhline(0, color=ORANGE))
        fit.legend(loc="upper right")

    def show(
        self, curve: np.ndarray, q: float, tau: float, theta: np.ndarray, importance: np.ndarray
    ) -> None:
        """`curve` holds the predictions on the grid. The cars' errors are read off it."""
        self._cars.set_sizes(10 + 80 * importance)
        spread = np.linspace(-4, 4, 161)
        self._bell.set_data(q + tau * spread, 8 * np.exp(-(spread**2) / 2))
        self._curve.set_data(self._grid, curve)
        reach = np.array([-1, 1]) * max(2 * tau, 300)
        self._line.set_data(q + reach, theta[0] + theta[1] * reach)
        self._query.set_data([q], theta[:1])
        left = self._y - np.interp(self._x, self._grid, curve)
        self._residuals.set_data(self._x[self._unseen], left[self._unseen])
        training, unseen = (np.sqrt(np.mean(left[i] ** 2)) for i in (self._train, self._unseen))
        self.say(
            f"At {q:,.0f} pounds it predicts {theta[0]:.1f} miles per gallon. The curve's typical "
            f"error is {training:.2f} on the training cars and {unseen:.2f} on the held-out cars."
        )
