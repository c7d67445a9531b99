"""A figure that draws itself without pyplot, and redraws only what moves."""

import io
import textwrap
import threading
from collections.abc import Sequence
from typing import Any, TypeVar

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, LogFormatter, NullFormatter
from PIL import Image

from helpers.plots import style

A = TypeVar("A", bound=Artist)
DPI = 100
# Callbacks run beside the cells, on another thread, and matplotlib is not thread-safe.
_drawing = threading.RLock()


class View:
    """Axes in a grid, and a caption. As the last value of a cell it shows as a picture.

    A panel's view draws what stays in `__init__`, and marks the rest as `moving`. Its `show`
    method then only updates those artists. All text is drawn as typed: there is no `$…$` math.
    """

    def __init__(
        self,
        columns: int = 1,
        rows: int = 1,
        *,
        width: float = 10,
        height: float = 3.5,
        **grid: Any,
    ) -> None:
        self.figure = Figure((width, height), DPI, facecolor="white")
        self.canvas = FigureCanvasAgg(self.figure)
        self.axes: list[Axes] = list(
            self.figure.subplots(rows, columns, squeeze=False, **grid).flat
        )
        self.caption = ""
        self._moving: list[Artist] = []
        self._background: Any = None
        self._legends: list[Any] = []

    def moving(self, artist: A) -> A:
        """Draw this artist afresh in every frame, above all that stays."""
        self._moving.append(artist)
        return artist

    def line(self, ax: Axes, *form: str, **looks: Any) -> Line2D:
        """A moving line or set of markers, empty until `set_data` fills it."""
        return self.moving(ax.plot([], [], *form, **looks)[0])

    def title(self, ax: Axes) -> Text:
        """A moving title, empty until `set_text` fills it."""
        return self.moving(ax.set_title("", y=1))  # matplotlib loses a hidden title that it places

    def say(self, caption: str) -> None:
        """Put into words what the picture shows. A panel has room for two lines."""
        self.caption = caption

    def render(self) -> Image.Image:
        """The picture as it is now."""
        with _drawing:
            self._moving = [a for a in dict.fromkeys(self._moving) if a.figure is not None]
            artists = [a for a in self._moving if a.get_visible()]
            if self._background is None:
                self._draw_background(artists)
            self.canvas.restore_region(self._background)
            for artist in sorted(artists, key=Artist.get_zorder):
                _keep_text_as_typed(artist)
                self.figure.draw_artist(artist)
            for legend in self._legends:
                self.canvas.restore_region(legend)
            size = self.canvas.get_width_height()
            return Image.frombytes("RGB", size, self.canvas.buffer_rgba(), "raw", "RGBX")

    def _draw_background(self, moving: Sequence[Artist]) -> None:
        for ax in self.figure.axes:
            for axis in (ax.xaxis, ax.yaxis):
                if isinstance(axis.get_major_formatter(), LogFormatter):
                    axis.set_major_formatter(FuncFormatter(style.power_of_ten))
                    axis.set_minor_formatter(NullFormatter())
        _keep_text_as_typed(self.figure)
        ConstrainedLayoutEngine(w_pad=0.08, h_pad=0.06).execute(self.figure)
        # Hidden rather than "animated", since matplotlib draws an animated image all the same.
        for artist in moving:
            artist.set_visible(False)
        try:
            self.canvas.draw()
        finally:
            for artist in moving:
                artist.set_visible(True)
        self._background = self.canvas.copy_from_bbox(self.figure.bbox)
        legends = [ax.get_legend() for ax in self.figure.axes]
        self._legends = [
            self.canvas.copy_from_bbox(legend.get_window_extent().padded(1))
            for legend in legends
            if legend is not None and legend not in moving
        ]
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)

    def __repr__(self) -> str:
        return self.caption or "A picture"

    def _repr_png_(self) -> bytes:
        return stored_png(self.render(), self.caption)


def _keep_text_as_typed(artist: Artist) -> None:
    for text in artist.findobj(Text):
        text.set_parse_math(False)


def text_picture(text: str, width: int, height: int | None = None) -> Image.Image:
    """Text on white, wrapped to `width` pixels, and as high as it needs unless told."""
    lines = [line for part in text.splitlines() for line in textwrap.wrap(part, int(width / 8.7))]
    figure = Figure((width / DPI, (height or 21 * len(lines) + 10) / DPI), DPI, facecolor="white")
    figure.text(0.01, 0.5, "\n".join(lines), va="center", size=style.SMALL, parse_math=False)
    canvas = FigureCanvasAgg(figure)
    with _drawing:
        canvas.draw()
    return Image.frombytes("RGB", canvas.get_width_height(), canvas.buffer_rgba(), "raw", "RGBX")


def stored_png(picture: Image.Image, caption: str = "") -> bytes:
    """The picture above its caption, in 256 colours: small enough to keep in a notebook."""
    if caption:
        strip = text_picture(caption, picture.width)
        both = Image.new("RGB", (picture.width, picture.height + strip.height), "white")
        both.paste(picture)
        both.paste(strip, (0, picture.height))
        picture = both
    file = io.BytesIO()
    picture.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()
