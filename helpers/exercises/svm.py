"""Worked cases for lesson 06."""

import numpy as np

from helpers.exercises.cases import INTERCEPT, SIGN, SUM, Case, Exercise

CORNERS = ([[0.0, 0], [1, 2], [3, 0]], [[0.0, 0], [2, 1]])
GROWS = "The sign in the exponent is flipped: a kernel must fade with distance."
STRAIGHT = "That is the straight-line distance. Add up the absolute differences instead."
SQUARED = "That is the RBF kernel. Add up the absolute differences, not their squares."
CANCELS = "Differences of opposite signs cancel. Take each absolute value before the sum."
TRANSPOSED = "The result is transposed: it needs a row for each row of A."

AT_C = "Points with a = C are counted, but they need not be on the edge. Leave them out."
AT_ZERO = "Points with a = 0 are counted, but they need not be on the edge. Leave them out."
NO_LABELS = "The labels are missing from f: each multiplier comes with its y."

PER_SAMPLE = "The penalty is added once for each example. Add it once, after the mean."
NO_HALF = "A factor of two is off in J: the penalty is λ/2 times ‖w‖²."
NO_PENALTY = "The gradient lacks the penalty's part, λw."
SAFE_POINTS = "Points with a margin of 1 or more are in the gradient. The hinge is flat there."
ON_THE_KINK = "A margin of exactly 1 has the slope 0 here. Compare with < rather than <=."

SWAPPED = "The two cases are swapped. Equal labels fix the sum, and different ones the difference."
OTHER_ONE = "That is the range of a_i. Swap i and j."
OUTSIDE = "The range leaves the box: a_j itself must also stay between 0 and C."
WHOLE_BOX = "That keeps a_j in the box, but a_i moves with it, and must stay inside too."

NO_ROOT = "That is R². Take the square root."
FROM_ORIGIN = "That is the distance from the origin. Measure from the mean of the points."
NO_CENTRE = "One term is missing: the squared length of the mean, which is the mean of all of K."
CROSS_TERM = "A factor of two is off: the middle term of ‖p − q‖² is −2 pᵀq."


def _fading(distances: list[list[float]]) -> np.ndarray:
    return np.exp(-np.array(distances))


def _on_a_line(*x: float) -> np.ndarray:
    return np.outer(x, x).astype(float)


EXERCISES = {
    "6.1": Exercise(
        [
            Case(
                (*CORNERS, 1.0),
                _fading([[0, 3], [3, 2], [3, 2]]),
                {
                    GROWS: _fading([[0, -3], [-3, -2], [-3, -2]]),
                    STRAIGHT: _fading([[0, 5**0.5], [5**0.5, 2**0.5], [3, 2**0.5]]),
                    SQUARED: _fading([[0, 5], [5, 2], [9, 2]]),
                    CANCELS: _fading([[0, 3], [3, 0], [3, 0]]),
                    f"The absolute value is missing. {CANCELS}": _fading([[0, -3], [3, 0], [3, 0]]),
                    TRANSPOSED: _fading([[0, 3, 3], [3, 2, 2]]),
                },
            ),
            Case(
                (*CORNERS, 0.5),
                _fading([[0, 1.5], [1.5, 1], [1.5, 1]]),
                {"γ is not used.": _fading([[0, 3], [3, 2], [3, 2]])},
            ),
            Case(
                ([[1.0, -1, 2]], [[1.0, -1, 2], [0, 0, 0], [2, 1, -1], [1, 1, 2]], 0.1),
                _fading([[0, 0.4, 0.6, 0.2]]),
            ),
        ]
    ),
    "6.2": Exercise(
        [
            Case(
                (_on_a_line(0, 1, 2, 4), [-1, 1, -1, 1], [0.375, 1, 1, 0.375], 1.0),
                -1,
                {AT_C: -0.875, NO_LABELS: -9, f"Both bugs are still there. {NO_LABELS}": -7.875},
            ),
            Case((_on_a_line(1, 3, 6), [1, -1, -1], [0.5, 0.5, 0], 10.0), 2, {AT_ZERO: 3}),
            Case(
                (_on_a_line(-3, -1, 0, 1, 2), [-1, 1, -1, 1, 1], [0.25, 0.5, 0.5, 0.25, 0], 0.5),
                0.5,
            ),
        ]
    ),
    "6.5": Exercise(
        [
            Case(
                ([1.0, 1], [[-3.0], [-1], [2]], [-1, 1, -1], 0.5),
                (23 / 12, [0, 1.5]),
                {
                    INTERCEPT: (13 / 6, [0.5, 1.5]),
                    f"In gradient: {INTERCEPT}": (23 / 12, [0.5, 1.5]),
                    PER_SAMPLE: (29 / 12, [0, 2.5]),
                    SUM: (5.25, [0, 3.5]),
                    f"In gradient: {SUM}": (23 / 12, [0, 3.5]),
                    f"In the hinge's gradient: {SIGN}": (23 / 12, [0, -0.5]),
                    NO_PENALTY: (23 / 12, [0, 1]),
                    SAFE_POINTS: (23 / 12, [1 / 3, 0.5]),
                },
            ),
            Case(
                (
                    [0.5, 1, -2],
                    [[0, 2], [1, -1], [2, 1], [-1, 1], [3, 1.5]],
                    [1, 1, -1, -1, 1],
                    0.1,
                ),
                (1.55, [-0.2, -0.1, -0.7]),
                {
                    f"In J: {INTERCEPT}": (1.5625, [-0.2, -0.1, -0.7]),
                    NO_HALF: (1.8, [-0.2, -0.1, -0.7]),
                },
            ),
            Case(
                ([0.0, 1], [[-1], [1], [0.5], [3]], [-1, 1, 1, 1], 0.0),
                (0.125, [-0.25, -0.125]),
                {ON_THE_KINK: (0.125, [-0.25, -0.625])},
            ),
        ],
        returns=("J", "gradient"),
    ),
    "6.6": Exercise(
        [
            Case(
                (1.0, 2.0, 1, 1, 10.0),
                (0, 3),
                {SWAPPED: (1, 10), WHOLE_BOX: (0, 10), OUTSIDE: (-7, 3)},
            ),
            Case((7.0, 5.0, -1, -1, 10.0), (2, 10), {OUTSIDE: (2, 12)}),
            Case((1.0, 4.0, 1, -1, 10.0), (3, 10), {OTHER_ONE: (0, 7), OUTSIDE: (3, 13)}),
            Case((1.5, 0.5, -1, 1, 2.0), (0, 1)),
            Case((0.0, 0.0, 1, 1, 1.0), (0, 0)),
        ],
        returns=("L", "H"),
    ),
    "6.7": Exercise(
        [
            Case(
                (_on_a_line(0, 1, 5),),
                3,
                {NO_ROOT: 9, FROM_ORIGIN: 5, NO_CENTRE: 5**0.5, CROSS_TERM: 19**0.5},
            ),
            Case(([[1.0, 0, -1, 3], [0, 4, 2, 6], [-1, 2, 2, 0], [3, 6, 0, 18]],), 2.704163),
            Case((np.eye(4),), 0.75**0.5),
        ]
    ),
}
