"""Worked cases for lesson 02."""

from collections.abc import Callable

from helpers.exercises.cases import INTERCEPT, Case, Exercise

THREE = ([[1.0, 1], [1, 2], [1, 3]], [3.0, 5, 7])
BENT = (THREE[0], [1.0, 3, 2])
FIVE = ([[1.0, 0, 2], [1, 1, -1], [1, 2, 0], [1, -1, 1], [1, 3, 1]], [1.0, 0, 2, -1, 4])

SHARE_LEFT = "That is the share of the error which is left. Subtract it from 1."
ZERO_BASELINE = "Your baseline always says 0. It should say the mean of y."
EACH_EXAMPLE = "The penalty is added once for each example. Add it once, after the loop."
NO_PENALTY = "The penalty is missing. Its gradient is λθⱼ for each slope."
THINNED = "The penalty is divided by m. Only the sum over the examples is."
PINV = "That is the answer of pinv(XᵀX), which drops a real direction. Do not form XᵀX."
OLD_ORIGIN = "You moved the years, but not `when`. Count both from the same year."
DIAGONAL_ONLY = "The unknowns to the right were taken as 0. Work from the last row upwards."
WHOLE_NUMBERS = "θ was cut to whole numbers. It must be an array of floats, even where c is not."
TRAINING = "Those are the full fit's errors. Example i must not take part in its own fit."
LOST_M = "The penalty is too weak. Its term is mλD, with the full m in every fit."


def _forecast_of(right: float) -> Callable[[float], str | None]:
    def judge(result: float) -> str | None:
        miss = abs(float(result) / right - 1)
        if miss < 1e-5:
            return None
        cause = "Rounding has cost you digits" if miss < 1e-2 else "The forecast is far off"
        return f"{cause}: it should be {right:g}. Count the years from a nearer zero."

    return judge


EXERCISES = {
    "2.1": Exercise(
        [
            Case(([2.0, 1.5], *THREE), 0.9375, {SHARE_LEFT: 0.0625, ZERO_BASELINE: 0.9939759}),
            Case(([1.0, 0.5, -1], *FIVE), -0.1317568),
            Case(([1.0, 2], *THREE), 1),
            Case(([5.0, 0], *THREE), 0),
        ]
    ),
    "2.2": Exercise(
        [
            Case(
                ([1.0, 1], *THREE, 0.5),
                [-2, -4.166667],
                {
                    INTERCEPT: [-1.5, -4.166667],
                    EACH_EXAMPLE: [-2, -3.166667],
                    f"{EACH_EXAMPLE} There is a second bug, too.": [-0.5, -3.166667],
                    NO_PENALTY: [-2, -4.666667],
                    THINNED: [-2, -4.5],
                },
            ),
            Case(([1.0, 0.5, -1], *FIVE, 0.2), [-0.3, -1, -1.9]),
            Case(([0.0, 2], *THREE, 0.0), [-1, -2]),
        ]
    ),
    "2.4": Exercise(
        [
            Case(([1.0, 2, 3, 4, 5], [1.0, 4, 9, 16, 25], 6.0), 36, {OLD_ORIGIN: 81}),
            Case(
                ([2001.0, 2002, 2003, 2004, 2005], [1.0, 4, 9, 16, 25], 2006.0),
                slips={PINV: 29.02304},
                judge=_forecast_of(36),
            ),
            Case(
                ([1990.0, 1995, 2000, 2010, 2015, 2020], [5.0, 3, 2, 4, 7, 12], 2030.0),
                judge=_forecast_of(25.040816),
            ),
        ]
    ),
    "2.6": Exercise(
        [
            Case(
                ([[2.0, 1, 1], [0, 3, 1], [0, 0, 2]], [7.0, 9, 6]),
                [1, 2, 3],
                {
                    DIAGONAL_ONLY: [3.5, 3, 3],
                    "The division by the diagonal entry is missing.": [-2, 3, 6],
                    "The known terms are added. Subtract them from c.": [7, 4, 3],
                    "The first row was never solved. Check where the loop ends.": [0, 2, 3],
                },
            ),
            Case(
                ([[2, 1, 0], [0, 4, 2], [0, 0, 2]], [1, 2, 1]),
                [0.375, 0.25, 0.5],
                {WHOLE_NUMBERS: [0, 0, 0]},
            ),
            Case(
                ([[1.0, -2, 0, 3], [0, -2, 1, 1], [0, 0, 4, -1], [0, 0, 0, 0.5]], [9.0, 5, 2, 1]),
                [1, -1, 1, 2],
            ),
        ]
    ),
    "2.7": Exercise(
        [
            Case((*BENT, 0.0), [3, -1.5, 3], {TRAINING: [0.5, -1, 0.5]}),
            Case(
                (*BENT, 1.0),
                [1.714286, -1.5, 0.4285714],
                {
                    INTERCEPT: [0, -1.836735, 0.5806452],
                    LOST_M: [2, -1.5, 1],
                    f"{LOST_M} Yours has m − 1.": [1.8, -1.5, 0.6],
                },
            ),
            Case((*FIVE, 0.2), [-0.1986301, 0.7413793, -0.0642202, 0.5071429, -1.055556]),
        ]
    ),
}
