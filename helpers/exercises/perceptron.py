"""Worked cases for lesson 04."""

import numpy as np

from helpers.exercises.cases import Case, Exercise

POINTS = [[0.0, 0], [3, 4], [-1, 2]]
LINE = ([[0.0], [1], [2], [3]], [0, 0, 1, 1])
SHUFFLED_LINE = ([[1.0], [3], [2], [0]], [0, 1, 1, 0])
XOR = ([[0.0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
CORNERS = [[0.0, 0, 1, 1], [0, 1, 0, 1]]
COURSE = (
    [[-1.0, 0], [1, 1], [0, 2], [3, 1], [2, -1], [2, 0], [1, -2], [-1, 2], [-2, 1], [-1, 1]],
    [0, 0, 0, 0, 0, 0, 0, 1, 1, 1],
)

TIE = "A score of exactly 0 must fire. Compare with >=, not >."
NO_EPOCH = "No epoch ran, so nothing was trained. The loop must go on while there are mistakes."
NOT_RESET = "The loop never stops early. Set the count of mistakes to 0 as each epoch begins."
BIAS_IN_LENGTH = (
    "You divided by the length of all of θ. Leave the bias out: only w has a direction."
)
SIGNS = (
    "You need the signs s = 2y − 1 here. With y itself, examples with target 0 count for nothing."
)
PROVES_NOTHING = "Here an example is on the line or on the wrong side, so ρ ≤ 0. Return np.inf."

EXERCISES = {
    "4.1": Exercise(
        [
            Case(
                ([-5.0, 3, 4], POINTS),
                [-1, 4, 0],
                {
                    "Those are the scores. Divide them by the length of w.": [-5, 20, 0],
                    BIAS_IN_LENGTH: [-0.7071068, 2.828427, 0],
                    "You divided by ‖w‖². Take its square root.": [-0.2, 0.8, 0],
                    "Keep the minus sign on the side that does not fire.": [1, 4, 0],
                    "The bias is missing from the score.": [0, 5, 1],
                },
            ),
            Case(([-10.0, 6, 8], POINTS), [-1, 4, 0]),
            Case(([3.0, -2], LINE[0]), [1.5, 0.5, -0.5, -1.5]),
            Case(([1.0, 2, -1, 2], [[1.0, 0, 0], [0, 7, 0], [1, 1, 2]]), [1, -2, 2]),
        ]
    ),
    "4.2": Exercise(
        [
            Case(
                ([[1.0, -1, 2], [0, 1, 2]], [[1, 0, 1], [0, 1, 1]]),
                ([[3, 1], [0, 2]], [0, -1], 3),
                {
                    NO_EPOCH: ([[0, 0], [0, 0]], [0, 0], 0),
                    NOT_RESET: ([[3, 1], [0, 2]], [0, -1], 100),
                    TIE: ([[1, 0], [-1, 1]], [1, 1], 2),
                    f"Two bugs are left. {TIE} {NOT_RESET}": ([[1, 0], [-1, 1]], [1, 1], 100),
                    "Count the last, clean epoch too.": ([[3, 1], [0, 2]], [0, -1], 2),
                },
            ),
            Case(
                (CORNERS, [[0, 1, 1, 1], [0, 0, 0, 1], [1, 1, 0, 0]]),
                ([[1, 1], [2, 1], [-1, 0]], [-1, -3, 0], 6),
            ),
            Case((CORNERS, [XOR[1]]), ([[-1, 0]], [0], 100)),
        ],
        returns=("W", "b", "epochs"),
    ),
    "4.5": Exercise(
        [
            Case(
                ([-3.0, 2], *LINE),
                130,
                {
                    "R must include the x₀ = 1 of each example.": 117,
                    "u must have length 1. Divide θ by its length.": 10,
                    "In the theorem, the length of θ includes the bias.": 40,
                    "That is R/ρ. The bound is its square.": 11.40175,
                    "ρ is set by the example with the least s uᵀx, not the largest.": 14.44444,
                    f"This θ does separate the classes. {SIGNS}": np.inf,
                },
            ),
            Case(([-10.0, -8, 4], *COURSE), 495),
            Case(([-1.0, 2], *LINE), np.inf, {PROVES_NOTHING: 50}),
            Case(([-2.0, 1], *LINE), np.inf),
        ]
    ),
    "4.6": Exercise(
        [
            Case(
                (*SHUFFLED_LINE, 1),
                [-0.5, 1.25],
                {
                    TIE: [0.5, 2.25],
                    "Note θ after each example's update, not before it.": [-0.25, 0.75],
                    "You noted θ only at mistakes. Note it after every example.": [-2 / 3, 1],
                    "That is the last θ. Return the mean of all of them.": [-1, 2],
                    "That is the total. Divide it by the number of terms.": [-2, 5],
                    "The starting θ is not one of the terms.": [-0.4, 1],
                },
            ),
            Case(
                (*SHUFFLED_LINE, 10),
                [-1.85, 1.025],
                {
                    "Do not stop at a clean epoch: run all of them.": [-1.5, 1.083333],
                    "There are epochs × m terms, but you divided by m.": [-18.5, 10.25],
                },
            ),
            Case((*XOR, 3), [-1 / 6, -7 / 12, 0.5]),
        ]
    ),
    "4.7": Exercise(
        [
            Case(
                ([[2.0, 0, 3], [0, 2, -1], [3, -1, 5]], [0, 1, 0], 2),
                [1, 0, 0],
                {
                    SIGNS: [2, 0, 2],
                    "The signs are missing: the score of j is the sum of aᵢ sᵢ Kᵢⱼ.": [2, 1, 2],
                    TIE: [0, 1, 0],
                    "A score of 0 fires, so it is a mistake only when the target is 0.": [1, 1, 0],
                    "Take one example at a time: each mistake changes the next score.": [1, 0, 1],
                    "Return the counts a, without their signs.": [-1, 0, 0],
                },
            ),
            Case(
                ([[2.0, 4, 3, 1], [4, 10, 7, 1], [3, 7, 5, 1], [1, 1, 1, 1]], [0, 1, 1, 0], 3),
                [2, 1, 0, 1],
            ),
            Case(
                ([[1.0, 1, 1, 1], [1, 4, 1, 4], [1, 1, 4, 4], [1, 4, 4, 9]], XOR[1], 20),
                [7, 5, 5, 4],
            ),
        ]
    ),
}
