"""Worked cases for lesson 07."""

import numpy as np

from helpers.exercises.cases import Case, Exercise

ZEROS_COUNTED = "Pairs with an unlabelled pixel are counted. Both pixels must be above 0."
ONE_DIRECTION = "Only one direction is counted. Count pairs side by side, and one above the other."
MEAN_OF_SHARES = "You averaged the two directions' shares. Add up their pairs, and then divide."
WRAPPED = "Opposite borders are treated as neighbours. np.roll wraps around: use slices."

EMPTY_WINDOW = (
    "Some windows are empty, so their mean is NaN. At the border i - 1 is −1, which Python counts "
    "from the end. Start the slice at max(i - 1, 0)."
)
REUSED = "Later windows hold means that you wrote earlier. Read from image, and write elsewhere."
TRUNCATED = "The means are cut to whole numbers: a copy of an integer image holds only integers."
PADDED = "The border is too dark: you divide by 9 where the window has fewer pixels."

LARGEST_WINS = "A tie goes to the largest class, but it should go to the smallest."
AVERAGED = "You averaged the class numbers. They are only names: count the votes for each."
INDEX = "You returned each winner's place among the classes. Turn it back into the class number."

OWN_NEIGHBOUR = "Each pixel finds itself, at distance 0. Use only distances greater than gap."
AT_THE_GAP = "A pixel at exactly the distance gap is used. It must be farther away than that."
SQUARED = "A squared distance is compared with gap. Take its root, or square the gap."
PER_CLASS = "That is the mean over the classes (AA). Count each training pixel once."
LAST_WINS = "Of two equally near pixels you take the last. Take the first, reading row by row."
NONE_LEFT = "A pixel with no training pixel beyond the gap must count as wrong."

FIELDS = [[1, 1, 2], [1, 0, 0], [1, 1, 0]]
SPOT = [[0.0, 0, 0], [0, 36, 0], [0, 0, 0]]
LINE = [[1, 1, 1, 0, 0, 2, 0, 2, 0, 0, 1]]


def _no_empty_window(result: np.ndarray) -> str | None:
    return EMPTY_WINDOW if np.isnan(result).any() else None


EXERCISES = {
    "7.1": Exercise(
        [
            Case(([[1, 1, 2], [1, 2, 2], [1, 2, 2]],), 2 / 3, {WRAPPED: 5 / 9}),
            Case(
                (FIELDS,),
                0.8,
                {ZEROS_COUNTED: 0.5, ONE_DIRECTION: 2 / 3, MEAN_OF_SHARES: 5 / 6},
            ),
            Case(([[3, 3, 7, 7], [3, 3, 7, 7]],), 0.8, {ONE_DIRECTION: 1}),
            Case(([[5, 9, 9, 9, 0, 5]],), 2 / 3),
        ]
    ),
    "7.2": Exercise(
        [
            Case((SPOT,), judge=_no_empty_window),
            Case(
                (SPOT,),
                [[9, 6, 9], [6, 4, 6], [9, 6, 9]],
                {
                    PADDED: np.full((3, 3), 4),
                    REUSED: [
                        [9, 7.5, 10.875],
                        [8.75, 8.013889, 4.398148],
                        [4.190972, 4.225502, 4.159385],
                    ],
                },
            ),
            Case(([[1, 2, 4, 8]],), [[1.5, 7 / 3, 14 / 3, 6]], {TRUNCATED: [[1, 2, 4, 6]]}),
            Case((np.full((2, 3), 200, np.uint8),), np.full((2, 3), 200)),
        ]
    ),
    "7.5": Exercise(
        [
            Case(
                ([[2, 2, 7, 2, 7, 7]], 3),
                [[2, 2, 2, 7, 7, 7]],
                {
                    AVERAGED: [[2, 11 / 3, 11 / 3, 16 / 3, 16 / 3, 7]],
                    INDEX: [[0, 0, 0, 1, 1, 1]],
                },
            ),
            Case(([[5, 3, 3, 5]], 3), [[3, 3, 3, 3]], {LARGEST_WINS: [[5, 3, 3, 5]]}),
            Case(([[4, 4, 4], [4, 9, 4], [1, 1, 1]], 3), [[4, 4, 4], [4, 4, 4], [1, 1, 1]]),
            Case(([[1], [8], [8], [1], [1], [1]], 5), [[8], [1], [1], [1], [1], [1]]),
            Case(([[1, 2], [3, 4], [5, 6]], 1), [[1, 2], [3, 4], [5, 6]]),
        ]
    ),
    "7.6": Exercise(
        [
            Case((LINE, 0), 5 / 6, {OWN_NEIGHBOUR: 1, PER_CLASS: 7 / 8}),
            Case((LINE, 1), 2 / 3, {AT_THE_GAP: 5 / 6}),
            Case((LINE, 2), 0, {SQUARED: 2 / 3}),
            Case(([[1, 0, 0, 2], [0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 2]], 2.5), 0.25),
            Case(([[4, 4, 6]], 0), 2 / 3, {LAST_WINS: 1 / 3}),
            Case(([[3, 3], [0, 8]], 5), 0, {NONE_LEFT: 2 / 3}),
        ]
    ),
}
