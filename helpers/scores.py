"""How good a classifier's predictions are."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True, eq=False)
class Scores:
    """`confusion[i, j]` counts the examples of `classes[i]` that were called `classes[j]`."""

    classes: np.ndarray
    confusion: np.ndarray

    @property
    def oa(self) -> float:
        """Overall accuracy: the share of all examples that are right."""
        return float(np.trace(self.confusion) / self.confusion.sum())

    @property
    def per_class(self) -> dict[object, float]:
        """The share that is right, for each class that has examples."""
        rows = zip(self.classes.tolist(), self.confusion.diagonal(), self.confusion, strict=True)
        return {label: float(right / row.sum()) for label, right, row in rows if row.any()}

    @property
    def aa(self) -> float:
        """Average accuracy: the mean over the classes, so a rare class counts like a common one."""
        return float(np.mean(list(self.per_class.values())))

    @property
    def kappa(self) -> float:
        """Cohen's κ: 1 when all are right, 0 for guesses with the same class frequencies."""
        shares = self.confusion / self.confusion.sum()
        chance = float(shares.sum(axis=0) @ shares.sum(axis=1))
        return (self.oa - chance) / (1 - chance) if chance < 1 else float("nan")

    def __str__(self) -> str:
        return f"OA {self.oa:.1%}, AA {self.aa:.1%}, κ {self.kappa:.2f}"


def score(truth: ArrayLike, predicted: ArrayLike) -> Scores:
    """Compare predictions with the true labels."""
    if np.shape(truth) != np.shape(predicted) or not np.size(truth):
        raise ValueError(
            "The labels and the predictions must have the same shape, and not be empty: "
            f"they are {np.shape(truth)} and {np.shape(predicted)}."
        )
    classes, index = np.unique(np.append(truth, predicted), return_inverse=True)
    k, (actual, called) = len(classes), np.split(index, 2)
    return Scores(classes, np.bincount(actual * k + called, minlength=k * k).reshape(k, k))
