"""Worked cases for lesson 01."""

import numpy as np

from helpers.exercises.cases import FIRST_ONLY, SUM, Case, Exercise

THREE = ([[1.0, 1], [1, 2], [1, 3]], [3.0, 5, 7])
FIVE = ([[1.0, 0, 2], [1, 1, -1], [1, 2, 0], [1, -1, 1], [1, 3, 1]], [1.0, 0, 2, -1, 4])

UPHILL = "The sign is flipped: you add the gradient, so θ climbs. Subtract it."
NOT_RESET = "The gradient is not reset between steps, so each step carries all the earlier ones."
ONE_STEP = "θ took only one step. Is `return` inside the loop? Indent it less."
LAGS = "θ lags by a step. Update v first, then θ with the new v, and return after the loop."
NOT_GRADIENT = "You stepped by J. `cost(theta)` gives J first, and the gradient second."
NO_STEP = "θ did not move, so the loop never ran or never stored its step. Check its condition."


def _bowl(theta: np.ndarray) -> tuple[float, np.ndarray]:
    """J = (θ₀² + 4θ₁²) / 2"""
    return (theta[0] ** 2 + 4 * theta[1] ** 2) / 2, np.array([theta[0], 4 * theta[1]])


EXERCISES = {
    "1.1": Exercise(
        [
            Case(
                ([0.0, 1], *THREE),
                3.109126,
                {
                    SUM: 5.385165,
                    "The square root is missing.": 9.666667,
                    "A factor of two is off under the root: this formula has no half.": 2.198484,
                    "That is the mean absolute error. Take the root after the mean.": 3,
                },
            ),
            Case(([1.0, 0.5, -1], *FIVE), 1.830301),
            Case(([1.0, 2], *THREE), 0),
        ]
    ),
    "1.2": Exercise(
        [
            Case(
                ([0.0, 0], *THREE, 0.3, 1),
                [1.5, 3.4],
                {UPHILL: [-1.5, -3.4], SUM: [4.5, 10.2], NO_STEP: [0, 0], FIRST_ONLY: [0.3, 0.3]},
            ),
            Case(
                ([0.0, 0], *THREE, 0.3, 2),
                [0.51, 1.14],
                {NOT_RESET: [2.01, 4.54], ONE_STEP: [1.5, 3.4]},
            ),
            Case(([1.0, 0.5, -1], *FIVE, 0.1, 4), [1.004262, 0.7574198, -0.4639081]),
            Case(([1.0, 2], *THREE, 0.1, 5), [1, 2]),
        ]
    ),
    "1.5": Exercise(
        [
            Case(
                (_bowl, [1.0, 1], 0.1, 0.5, 2),
                [0.76, 0.16],
                {
                    UPHILL: [1.26, 2.16],
                    "That is plain descent: v must last from one step to the next.": [0.81, 0.36],
                    LAGS: [0.9, 0.6],
                    NOT_GRADIENT: [0.484375, 0.484375],
                    NO_STEP: [1, 1],
                },
            ),
            Case((_bowl, [1.0, 1], 0.1, 0.5, 3), [0.614, -0.124]),
            Case((_bowl, [2.0, -1], 0.25, 0.0, 2), [1.125, 0]),
            Case((_bowl, [3.0, -2], 0.2, 0.6, 300), [0, 0]),
        ]
    ),
    "1.6": Exercise(
        [
            Case(
                ([0.0, 1], *THREE),
                (2.313840, [-0.9861372, -1.984042]),
                {
                    "J is right, but that is the squared error's gradient. Use tanh(e) for e.": (
                        2.313840,
                        [-3, -6.666667],
                    ),
                    "J is too large by log 2: cosh is a mean of two terms, not their sum.": (
                        3.006987,
                        [-0.9861372, -1.984042],
                    ),
                },
            ),
            Case(([1.0, 0.5, -1], *FIVE), (1.014451, [-0.1003821, -0.4870692, -0.6878333])),
            Case(([0.0, 0], THREE[0], [1000.0, -1000, 0]), (666.2046, [0, 0.3333333])),
        ],
        returns=("J", "gradient"),
    ),
}
