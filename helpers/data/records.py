"""What the loaders and readers return."""

from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True, eq=False, repr=False)
class Faces:
    """Upright grey pictures, and who is in each."""

    images: np.ndarray  # (m, height, width)
    people: np.ndarray  # (m,)

    def __repr__(self) -> str:
        m, height, width = self.images.shape
        return f"Faces({m} images of {len(np.unique(self.people))} people, {height} × {width})"


@dataclass(frozen=True, eq=False, repr=False)
class Scene:
    """A picture with many bands, and the class of each pixel; 0 means unlabelled."""

    cube: np.ndarray  # (height, width, bands)
    labels: np.ndarray  # (height, width)
    names: dict[int, str] = field(default_factory=dict)
    wavelengths: np.ndarray | None = None  # (bands,), in nanometres, where they are known

    def name(self, label: int) -> str:
        """What a class is called: its name where the scene has one, else its number."""
        return self.names.get(int(label), f"Class {label}" if label else "Unlabelled")

    def __repr__(self) -> str:
        height, width, bands = self.cube.shape
        k = np.count_nonzero(np.unique(self.labels))
        return f"Scene({height} × {width} pixels, {bands} bands, {k} classes)"
