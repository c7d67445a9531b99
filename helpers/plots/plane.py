"""Classes in two dimensions: their points, the regions a model gives them, and boundaries."""

from collections.abc import Iterable

import contourpy
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from helpers.plots.raster import Raster
from helpers.plots.style import class_style
from helpers.plots.view import View

TINT = 0.3  # how much of a class's colour its region gets


def limits(values: ArrayLike, margin: float = 0.08) -> tuple[float, float]:
    """The range of some values, with a little room at each end."""
    low, high = float(np.min(values)), float(np.max(values))
    room = margin * (high - low) or 0.5 * max(1, abs(low))
    return low - room, high + room


def scatter_classes(
    ax: Axes, X: np.ndarray, y: ArrayLike, names: Iterable[object] | None = None, size: float = 7
) -> list[Line2D]:
    """Draw the rows of X, with one set of markers for each class, in sorted order."""
    classes = np.unique(np.asarray(y))
    lines = []
    for i, (label, name) in enumerate(
        zip(classes, classes if names is None else names, strict=True)
    ):
        colour, marker = class_style(i)
        points = X[np.asarray(y) == label].T
        lines += ax.plot(
            *points, marker, color=colour, ms=size, mec="white", mew=0.6, label=str(name), zorder=3
        )
    return lines


def boundary_line(theta: ArrayLike, ax: Axes) -> np.ndarray:
    """The line θ₀ + θ₁x₁ + θ₂x₂ = 0 across `ax`, for `set_data`. Empty where θ₁ = θ₂ = 0."""
    b, w = np.asarray(theta, float)[0], np.asarray(theta, float)[1:]
    if not w.any():
        return np.empty((2, 0))
    corners = np.array([ax.get_xlim(), ax.get_ylim()]).T
    centre, size = corners.mean(axis=0), corners[1] - corners[0]
    normal = w * size  # in units where the axes are a square of side 1
    length = np.hypot(*normal)
    normal, distance = normal / length, np.clip((b + w @ centre) / length, -2, 2)
    along = np.array([-normal[1], normal[0]])
    return (centre + size * (np.array([along, -along]) - distance * normal)).T


class Plane:
    """A grid of points over `ax`, whose limits must be set. Evaluate a model on `.grid`."""

    def __init__(self, view: View, ax: Axes, resolution: int = 80) -> None:
        self._xs = np.linspace(*ax.get_xlim(), resolution)
        self._ys = np.linspace(*ax.get_ylim(), resolution)
        self.grid = np.stack(np.meshgrid(self._xs, self._ys), axis=-1).reshape(-1, 2)
        self._shape = (resolution, resolution)
        self._raster = view.moving(Raster(ax, smooth=True))

    def shade(self, shares: np.ndarray) -> None:
        """Tint the plane. `shares` is (points, k), from 0 to 1: probabilities, or one-hot rows."""
        colours = np.array([to_rgb(class_style(i)[0]) for i in range(shares.shape[1])])
        tints = 255.5 - 255 * TINT * (shares @ (1 - colours)).clip(0, 1)
        self._raster.set_pixels(tints.astype(np.uint8).reshape(*self._shape, 3)[::-1])

    def curve(self, values: np.ndarray, level: float = 0) -> np.ndarray:
        """Where `values`, one for each grid point, cross `level`, for `set_data`."""
        contours = contourpy.contour_generator(
            self._xs, self._ys, values.reshape(self._shape), line_type="ChunkCombinedNan"
        )
        points = contours.lines(level)[0][0]
        return np.empty((2, 0)) if points is None else points.T
