"""Check a gradient against the slopes of its own cost."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike


def numerical_gradient(
    J: Callable[[np.ndarray], float], theta: ArrayLike, h: float = 1e-5
) -> np.ndarray:
    """(J(θ + h) − J(θ − h)) / 2h, for each entry of θ in turn. θ may have any shape."""
    point = np.asarray(theta, float)
    slopes = np.empty(point.shape)
    for index in np.ndindex(point.shape):
        nudge = np.zeros(point.shape)
        nudge[index] = h
        slopes[index] = (J(point + nudge) - J(point - nudge)) / (2 * h)
    return slopes


def check_gradient(
    cost: Callable[[np.ndarray], tuple[float, np.ndarray]], theta: ArrayLike
) -> None:
    """Say that `cost`, which returns (J, gradient), has the right gradient at θ, or raise."""
    formula = np.asarray(cost(np.array(theta, float))[1])
    slopes = numerical_gradient(lambda point: cost(point)[0], theta)
    tolerance = 1e-5 * np.abs(slopes).max() + 1e-9
    if formula.shape != slopes.shape or not np.all(np.abs(formula - slopes) <= tolerance):
        raise ValueError(
            f"The gradient is wrong. The formula gives\n{formula}\nbut J has slopes\n{slopes}"
        )
    print(f"The gradient matches the numerical slopes in all {slopes.size} directions.")
