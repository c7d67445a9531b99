"""An image that fills its axes and is quick to redraw."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from PIL import Image


class Raster(Artist):
    """What `imshow` does for a face, a map or a shaded plane, without its general resampling."""

    def __init__(self, ax: Axes, *, smooth: bool = False) -> None:
        super().__init__()
        self._box = ax.bbox
        self._resampling = Image.Resampling.BILINEAR if smooth else Image.Resampling.NEAREST
        self._image: Image.Image | None = None
        self.set_zorder(0)
        ax.add_artist(self)

    def set_pixels(self, pixels: np.ndarray) -> None:
        """Take uint8 pixels, top row first: (height, width) grey, or (height, width, 3 or 4)."""
        self._image = Image.fromarray(pixels)

    def draw(self, renderer: RendererBase) -> None:
        if self._image is None or not self.get_visible():
            return
        left, bottom, right, top = np.round(self._box.extents).astype(int).tolist()
        image = self._image.resize((right - left, top - bottom), self._resampling).convert("RGBA")
        context = renderer.new_gc()
        renderer.draw_image(context, left, bottom, np.array(image)[::-1])
        context.restore()


def picture_axes(ax: Axes, shape: tuple[int, ...], *, smooth: bool = False) -> Raster:
    """Make `ax` a bare frame for a (height, width) picture, with (column, row) as coordinates."""
    ax.set(xlim=(-0.5, shape[1] - 0.5), ylim=(shape[0] - 0.5, -0.5), xticks=[], yticks=[])
    ax.set_aspect("equal")
    ax.spines[:].set_visible(False)
    return Raster(ax, smooth=smooth)
