"""Worked cases for lesson 03."""

import numpy as np

from helpers.exercises.cases import FIRST_ONLY, INTERCEPT, SUM, Case, Exercise

FOUR = ([[1.0, 0], [1, 1], [1, 2], [1, -1]], [0, 1, 0, 0])
FIVE = ([[1.0, 0, 2], [1, 1, -1], [1, 2, 0], [1, -1, 1], [1, 3, 1]], [1, 0, 1, 0, 1])

SWAPPED = "The two are swapped. Precision divides by the predicted 1s, and recall by the true 1s."
OVER_ALL = "Do not divide by m. Precision divides by the predicted 1s, and recall by the true 1s."
AT_THRESHOLD = "A p that equals τ is class 0. Use >, not >=."
EACH_EXAMPLE = "The penalty is added once for each example. Add it once, after the loop."
NO_PENALTY = "The penalty is missing."
PENALTY_OVER_M = "The penalty is divided by m. Only the losses are averaged."
UNBALANCED = "That is the ordinary cost. Average each class alone, then take half of each."
UNBALANCED_GRADIENT = "J is right, but the gradient needs the same shares as the losses."
PENALTY_HALF = "A factor of two is off in J: the penalty is λ/2 times the sum of squares."
REVERSED = "The order is reversed. Count the pairs in which the positive has the higher p."
TIES = "A tie must count as half."
NO_CURVATURE = "S is missing: multiply each example by p(1 − p)."

EXERCISES = {
    "3.1": Exercise(
        [
            Case(
                ([0.9, 0.8, 0.7, 0.6, 0.2], [1, 0, 1, 0, 1], 0.5),
                (0.5, 2 / 3),
                {
                    SWAPPED: (2 / 3, 0.5),
                    OVER_ALL: (0.4, 0.4),
                    f"In precision: {OVER_ALL}": (0.4, 2 / 3),
                    f"In recall: {OVER_ALL}": (0.5, 0.4),
                },
            ),
            Case(
                ([0.3, 0.3, 0.8, 0.1], [1, 0, 1, 1], 0.3),
                (1, 1 / 3),
                {AT_THRESHOLD: (2 / 3, 2 / 3)},
            ),
            Case(
                ([0.2, 0.4, 0.6], [0, 1, 1], 0.9),
                (1, 0),
                {"When nothing is predicted to be 1, the precision is 1.": (0, 0)},
            ),
        ],
        returns=("precision", "recall"),
    ),
    "3.2": Exercise(
        [
            Case(
                ([0.0, 0], *FOUR, 0.0),
                [0.25, 0],
                {
                    "The sign is flipped. The error is the prediction minus the answer.": [
                        -0.25,
                        0,
                    ],
                    SUM: [1, 0],
                    FIRST_ONLY: [0.125, 0],
                },
            ),
            Case(
                ([1.0, -1], *FOUR, 0.5),
                [0.3451993, -0.7107286],
                {
                    EACH_EXAMPLE: [0.3451993, -2.210729],
                    INTERCEPT: [0.8451993, -0.7107286],
                    f"{EACH_EXAMPLE} Then look at θ₀.": [2.345199, -2.210729],
                    NO_PENALTY: [0.3451993, -0.2107286],
                    PENALTY_OVER_M: [0.3451993, -0.3357286],
                },
            ),
            Case(([0.5, -1, 0.25], *FIVE, 0.2), [-0.1636785, -1.176046, -0.1322804]),
        ]
    ),
    "3.5": Exercise(
        [
            Case(
                ([0.0, 0], *FOUR, 0.0),
                (0.6931472, [0, -0.1666667]),
            ),
            Case(
                ([1.0, -1], *FOUR, 0.0),
                (0.9721488, [0.06346618, -0.3071524]),
                {
                    UNBALANCED: (1.11165, [0.3451993, -0.2107286]),
                    UNBALANCED_GRADIENT: (0.9721488, [0.3451993, -0.2107286]),
                },
            ),
            Case(
                ([0.5, -1, 0.25], *FIVE, 0.2),
                (1.408004, [-0.03866755, -1.057633, -0.05763935]),
                {
                    INTERCEPT: (1.433004, [0.06133245, -1.057633, -0.05763935]),
                    f"In J: {INTERCEPT}": (1.433004, [-0.03866755, -1.057633, -0.05763935]),
                    f"In gradient: {INTERCEPT}": (1.408004, [0.06133245, -1.057633, -0.05763935]),
                    PENALTY_HALF: (1.514254, [-0.03866755, -1.057633, -0.05763935]),
                    NO_PENALTY: (1.301754, [-0.03866755, -0.857633, -0.10763935]),
                    f"In J: {NO_PENALTY}": (1.301754, [-0.03866755, -1.057633, -0.05763935]),
                    f"In gradient: {NO_PENALTY}": (1.408004, [-0.03866755, -0.857633, -0.10763935]),
                },
            ),
            Case(([0.0, 1000], *FOUR, 0.0), (333.4489, [0.25, 0.3333333])),
        ],
        returns=("J", "gradient"),
    ),
    "3.6": Exercise(
        [
            Case(
                ([0.1, 0.4, 0.3, 0.8, 0.45], [0, 0, 1, 1, 1]),
                5 / 6,
                {REVERSED: 1 / 6, "That is the count of pairs. Divide by all the pairs.": 5},
            ),
            Case(
                ([0.2, 0.5, 0.5, 0.9], [0, 1, 0, 1]), 0.875, {TIES: 0.75, f"{TIES} Not as one.": 1}
            ),
            Case(([0.5, 0.5, 0.5], [1, 0, 0]), 0.5),
            Case(([0.7, 0.1, 0.6, 0.2, 0.9, 0.6], [0, 1, 1, 0, 1, 0]), 0.5),
        ]
    ),
    "3.7": Exercise(
        [
            Case(
                ([1.0, 2, -1], [0.0, 0, 0], FIVE[0], 0.0),
                [0.6, 1.7, -0.1],
                {NO_CURVATURE: [2.4, 6.8, -0.4], SUM: [3, 8.5, -0.5]},
            ),
            Case(
                ([1.0, 2], [1.0, -1], FOUR[0], 0.5),
                [0.4561695, 1.705278],
                {
                    INTERCEPT: [0.9561695, 1.705278],
                    NO_PENALTY: [0.4561695, 0.7052782],
                    "The penalty's part is λ times v, not λ times θ.": [0.4561695, 0.2052782],
                },
            ),
            Case(
                ([-1.0, 0.5, 2], [0.5, -1, 0.25], FIVE[0], 0.2), [0.06476156, 0.1078265, 0.8006237]
            ),
        ],
        without_matrices=[
            (np.ones(n), np.zeros(n), np.eye(m, n), 0.1) for m, n in [(20, 600), (600, 20)]
        ],
    ),
}
