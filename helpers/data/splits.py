"""Seeded splits into training and test examples. Each returns sorted indices."""

import numpy as np
from numpy.typing import ArrayLike

Split = tuple[np.ndarray, np.ndarray]


def _order(m: int, seed: int | None) -> np.ndarray:
    return np.arange(m) if seed is None else np.random.default_rng(seed).permutation(m)


def random_split(m: int, train_size: int, seed: int = 0) -> Split:
    """`train_size` of the m examples for training, and the rest for testing."""
    if not 0 < train_size < m:
        raise ValueError(f"train_size must be between 1 and {m - 1}, not {train_size}.")
    order = _order(m, seed)
    return np.sort(order[:train_size]), np.sort(order[train_size:])


def split_per_class(
    y: ArrayLike,
    per_class: int,
    seed: int | None = 0,
    *,
    ignore: object = None,
    at_most: float = 0.5,
) -> Split:
    """`per_class` training examples of each class, and the rest for testing.

    A small class gives only the share `at_most` of its examples, and always at least one.
    With `seed=None` the first examples of each class train. The label `ignore` is in neither
    part. A map of labels is read row by row, as `labels.ravel()` does.
    """
    if per_class < 1:
        raise ValueError(f"per_class must be at least 1, not {per_class}.")
    labels = np.ravel(y)
    order = _order(len(labels), seed)
    order = order[labels[order] != ignore]
    training = np.zeros(len(labels), bool)
    for label in np.unique(labels[order]):
        members = order[labels[order] == label]
        training[members[: max(1, min(per_class, int(at_most * len(members))))]] = True
    return np.flatnonzero(training), np.sort(order[~training[order]])


def folds(y: ArrayLike, count: int = 5, seed: int = 0) -> list[Split]:
    """`count` (training, validation) pairs that share each class out as evenly as it allows."""
    labels = np.ravel(y)
    if not 2 <= count <= len(labels):
        raise ValueError(f"count must be between 2 and {len(labels)}, not {count}.")
    order = _order(len(labels), seed)
    fold = np.empty(len(labels), int)
    fold[order[np.argsort(labels[order], kind="stable")]] = np.arange(len(labels)) % count
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(count)]
