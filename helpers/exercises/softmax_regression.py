"""Worked cases for lesson 05."""

from helpers.exercises.cases import INTERCEPT, SUM, Case, Exercise

# Each is X, with its ones, and then Y.
THREE = ([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]], [[1.0, 1.0, 0.0], [0.0, 0.0, 1.0]])
FIVE = (
    [[1.0, 0.0, 2.0], [1.0, 1.0, -1.0], [1.0, 2.0, 0.0], [1.0, -1.0, 1.0], [1.0, 3.0, 1.0]],
    [[1.0, 1.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 0.0, 1.0, 0.0]],
)
ZERO, SMALL = [[0.0, 0.0], [0.0, 0.0]], [[1.0, -1.0], [0.0, 0.5]]
WIDE = [[0.5, 1.0, -1.0], [0.0, -0.5, 1.0], [-1.0, 0.0, 0.5]]

WRONG_AXIS = "You normalised each row. The classes of one example are a column: use axis=0."
NO_LOG = "These are the probabilities. The exercise asks for their logarithms."
ONE_TOTAL = "You used one total for the whole matrix. Each column needs its own: use axis=0."
ONCE = "Each class counts one right pixel at most. `np.any` says whether; `np.sum` says how many."
PRECISION = "You divide by the pixels that were called c. Divide by the pixels that truly are c."
OVERALL = "That is the overall accuracy. Find each class's accuracy first, then take their mean."
PER_CENT = "That is in per cent. Return a share from 0 to 1."
NO_MEAN = "You added up the classes' accuracies. Divide by the number of classes."
EXTRA_CLASS = "You counted a class that is only in `predicted`. Use the classes of `truth`."
ONLY_LAST = "Only the last row changed, so the probabilities changed too. Shift every row."
FIRST_ROW = "You made the first class the reference. The exercise asks for the last."
CENTRED = "That centres the rows. Here the last row must become zero."
COLUMN = "You subtracted the last column. A class is a row of theta."
UNBALANCED = "Every example still counts 1/m. One in a class of size m_c should count 1/(k m_c)."
HALF_BALANCED = "J is right, but in the gradient every example still counts 1/m."
NO_K = "You added up the classes' mean losses. Divide by k as well."
PER_EXAMPLE = "The penalty is added once for each example. Add it once, after the mean."
NO_PULL = "The penalty is missing from the gradient: add λ times the weights."
NO_HALF = "The penalty in J is twice too large. It is λ/2 times the sum of squares."
OWN_BLOCKS = "You used only p(1 − p), each class's own block. The blocks between classes count too."
NO_CENTRE = "A term is missing: subtract Σ p_b a_b from each a_c before you multiply by p_c."
NO_PENALTY = "The penalty is missing. It adds λ times d, without d's intercepts."

EXERCISES = {
    "5.1": Exercise(
        [
            Case(
                ([[0.0, 1.0, 2.0], [0.0, 3.0, -1.0]],),
                [[-0.6931472, -2.126928, -0.04858735], [-0.6931472, -0.126928, -3.048587]],
                {
                    WRONG_AXIS: [
                        [-2.407606, -1.407606, -0.407606],
                        [-3.065884, -0.0658839, -4.065884],
                    ],
                    NO_LOG: [[0.5, 0.1192029, 0.9525741], [0.5, 0.8807971, 0.04742587]],
                    ONE_TOTAL: [
                        [-3.483108, -2.483108, -1.483108],
                        [-3.483108, -0.4831077, -4.483108],
                    ],
                },
            ),
            Case(
                ([[1.0, -2.0, 0.0, 4.0], [2.0, 0.0, 0.0, 1.0], [3.0, 1.0, 0.0, -1.0]],),
                [
                    [-2.407606, -3.349012, -1.098612, -0.05498524],
                    [-1.407606, -1.349012, -1.098612, -3.054985],
                    [-0.407606, -0.3490122, -1.098612, -5.054985],
                ],
            ),
            Case(
                ([[1000.0, -1000, 5], [-1000, -1000, 5]],),
                [[0, -0.6931472, -0.6931472], [-2000, -0.6931472, -0.6931472]],
            ),
        ]
    ),
    "5.2": Exercise(
        [
            Case(
                ([1, 1, 1, 1, 1, 2, 2], [1, 1, 1, 1, 2, 2, 2]),
                0.9,
                {
                    ONCE: 0.35,
                    PRECISION: 0.8333333,
                    f"{ONCE} {PRECISION}": 0.2916667,
                    OVERALL: 0.8571429,
                    PER_CENT: 90,
                    NO_MEAN: 1.8,
                },
            ),
            Case(([0, 0, 0, 10, 10, 14], [0, 10, 0, 10, 10, 0]), 0.5555556),
            Case(([3, 3, 5, 5], [3, 7, 5, 5]), 0.75, {EXTRA_CLASS: 0.5}),
        ]
    ),
    "5.5": Exercise(
        [
            Case(
                ([[1.0, 2], [4, 0], [1, 7]],),
                [[0, -5], [3, -7], [0, 0]],
                {
                    ONLY_LAST: [[1, 2], [4, 0], [0, 0]],
                    FIRST_ROW: [[0, 0], [3, -2], [0, 5]],
                    CENTRED: [[-1, -1], [2, -3], [-1, 4]],
                    COLUMN: [[-1, 0], [4, 0], [-6, 0]],
                },
            ),
            Case((SMALL,), [[1.0, -1.5], [0.0, 0.0]]),
            Case((WIDE,), [[1.5, 1.0, -1.5], [1.0, -0.5, 0.5], [0.0, 0.0, 0.0]]),
        ]
    ),
    "5.6": Exercise(
        [
            Case(
                (ZERO, *THREE, 0.0),
                (0.6931472, [[0.0, 0.375], [0.0, -0.375]]),
                {NO_K: (1.386294, [[0.0, 0.75], [0.0, -0.75]])},
            ),
            Case(
                (SMALL, *THREE, 0.0),
                (0.3852987, [[-0.1632487, -0.03641191], [0.1632487, 0.03641191]]),
                {
                    UNBALANCED: (0.4714222, [[-0.2573993, -0.1280178], [0.2573993, 0.1280178]]),
                    HALF_BALANCED: (0.3852987, [[-0.2573993, -0.1280178], [0.2573993, 0.1280178]]),
                },
            ),
            Case(
                (SMALL, *THREE, 0.5),
                (0.6977987, [[-0.1632487, -0.5364119], [0.1632487, 0.2864119]]),
                {
                    INTERCEPT: (0.9477987, [[0.3367513, -0.5364119], [0.1632487, 0.2864119]]),
                    PER_EXAMPLE: (1.322799, [[-0.1632487, -1.536412], [0.1632487, 0.7864119]]),
                    NO_PULL: (0.6977987, [[-0.1632487, -0.03641191], [0.1632487, 0.03641191]]),
                    NO_HALF: (1.010299, [[-0.1632487, -0.5364119], [0.1632487, 0.2864119]]),
                },
            ),
            Case(
                (WIDE, *FIVE, 0.1),
                (
                    2.504949,
                    [
                        [0.2061311, 0.6805813, -0.308597],
                        [0.05974893, -0.9618906, 0.5749942],
                        [-0.2658801, 0.3313093, -0.2163973],
                    ],
                ),
            ),
            Case(
                ([[0.0, 500], [0, -500]], *THREE, 0.0), (1000.173, [[0.375, 1.0], [-0.375, -1.0]])
            ),
        ],
        returns=("J", "gradient"),
    ),
    "5.7": Exercise(
        [
            Case(
                (ZERO, [[1.0, 2.0], [0.0, -1.0]], THREE[0], 0.0),
                [[1.0, 1.5], [-1.0, -1.5]],
                {
                    SUM: [[3.0, 4.5], [-3.0, -4.5]],
                    OWN_BLOCKS: [[0.75, 1.083333], [-0.25, -0.4166667]],
                    NO_CENTRE: [[1.5, 2.166667], [-0.5, -0.8333333]],
                },
            ),
            Case(
                (SMALL, [[1.0, 2.0], [0.0, -1.0]], THREE[0], 0.5),
                [[0.6238606, 1.803308], [-0.6238606, -1.303308]],
                {
                    INTERCEPT: [[1.123861, 1.803308], [-0.6238606, -1.303308]],
                    NO_PENALTY: [[0.6238606, 0.8033083], [-0.6238606, -0.8033083]],
                },
            ),
            Case(
                (WIDE, [[1.0, 0.0, 2.0], [-1.0, 1.0, 0.0], [0.5, 0.0, -1.0]], FIVE[0], 0.1),
                [
                    [0.09720683, 0.06581542, 0.3489687],
                    [-0.08488185, 0.1462007, -0.1083057],
                    [-0.01232498, -0.1120161, -0.1406629],
                ],
            ),
        ]
    ),
}
