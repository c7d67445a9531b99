"""The live panel: controls above a picture, and a caption below it."""

import base64
import html
import io
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display
from PIL import Image

from helpers.panels import reporting
from helpers.panels.controls import Control, Knob, close
from helpers.panels.scope import Scope
from helpers.plots.view import View, stored_png, text_picture
from helpers.tracebacks import explain

STYLE = f"<style>{Path(__file__).with_name('panel.css').read_text()}</style>"
# The open panels, by cell and name, so that running a cell again replaces its panel.
PANELS: dict[tuple[str | None, str], "Panel"] = {}


def live(
    view: View, *, slow: bool = False, button: str | None = None, **controls: Control
) -> Callable[[Callable[..., None]], "Panel"]:
    """Show `view` under the controls, and call the decorated function whenever one of them moves.

    With `slow`, a slider acts on release, with a progress bar. With `button`, the settings wait
    for a press on a button of that name.
    """

    def decorate(callback: Callable[..., None]) -> Panel:
        request = getattr(get_ipython(), "parent_header", {})
        key = (request.get("metadata", {}).get("cellId"), callback.__name__)
        if key[0] and key in PANELS:
            close(PANELS[key].widget)
        panel = PANELS[key] = Panel(view, callback, controls, slow or bool(button), button)
        display(panel)
        return panel

    return decorate


class Panel:
    """Keeps a picture in step with its controls. `error` holds what the last run raised."""

    def __init__(
        self,
        view: View,
        callback: Callable[..., None],
        controls: dict[str, Control],
        slow: bool,
        button: str | None,
    ) -> None:
        self.view, self.slow, self.name = view, slow, callback.__name__
        self.error: BaseException | None = None
        self.caption = ""
        self._scope = Scope(callback)
        self._running = threading.RLock()
        self.knobs = {name: Knob(name, each, slow, self._moved) for name, each in controls.items()}
        self.button = widgets.Button(description=button, button_style="primary") if button else None
        self._bar = widgets.FloatProgress(max=1, _dom_classes=["wb-progress"])
        self._words = widgets.HTML(_dom_classes=["wb-caption"])
        width, height = view.canvas.get_width_height()
        shape = widgets.Layout(max_width=f"{width}px")
        self._image = widgets.Image(format="url", layout=shape, _dom_classes=["wb-picture"])
        hold_height = f"<style>.wb-{width}-{height} {{aspect-ratio: {width}/{height}}}</style>"
        self._image.add_class(f"wb-{width}-{height}")
        row = [knob.box for knob in self.knobs.values()]
        if self.button:
            self.button.on_click(lambda _: self.update())
            row.append(self.button)
        style = widgets.HTML(STYLE + hold_height, _dom_classes=["wb-style"])
        top = widgets.HBox(row, _dom_classes=["wb-controls"])
        parts = [style, top, self._bar, self._image, self._words]
        self.widget = widgets.VBox(parts, _dom_classes=["wb-panel"])
        self.update()
        if isinstance(self.error, KeyboardInterrupt):
            raise self.error  # stop Run All, as an interrupt in any other cell does

    def settings(self) -> dict[str, Any]:
        """The value of each control."""
        settings: dict[str, Any] = {}
        for name, knob in self.knobs.items():
            knob.offer(settings)
            settings[name] = knob.widget.value
        return settings

    def set(self, **settings: Any) -> None:
        """Move controls as a hand would, in turn, and press the button if there is one."""
        for name, value in settings.items():
            self.knobs[name].widget.value = value
        if self.button:
            self.button.click()

    def update(self) -> None:
        """Run the callback on the settings as they are now, and show the result or the error."""
        with self._running:
            self._set_busy(True)
            token = reporting.report.set(self._advance if self.slow else None)
            try:
                self.view.say("")
                self._scope.callback()(**self.settings())
                self.picture, self.error = self.view.render(), None
                self._show(self.view.caption)
            except (Exception, KeyboardInterrupt) as error:
                self.picture = text_picture(explain(error), *self.view.canvas.get_width_height())
                self.error = error
                self._show(f"This panel stopped. {explain(error)}")
            finally:
                reporting.report.reset(token)
                self._set_busy(False)

    def _moved(self) -> None:
        if self.button is None:
            self.update()
        else:
            self.settings()
            self.widget.add_class("wb-stale")
            self._words.value = html.escape(
                f"The settings have changed. Press {self.button.description}."
            )

    def _show(self, caption: str) -> None:
        self.caption = caption
        self._image.value = _frame(self.picture)
        self._words.value = html.escape(caption)

    def _set_busy(self, busy: bool) -> None:
        if not self.slow:
            return
        self.widget._dom_classes = ["wb-panel", "wb-busy"] if busy else ["wb-panel"]
        if busy:
            self._bar.value, self._words.value = 0.03, "Working…"
        if self.button:
            self.button.disabled = busy

    def _advance(self, share: float) -> None:
        if share > self._bar.value + 0.02:  # the bar never runs back, and sends few messages
            self._bar.value = share

    def _repr_mimebundle_(self, **ignored: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and beside it a picture for readers without a kernel."""
        settings = ", ".join(f"{knob.label} = {knob.widget.label}" for knob in self.knobs.values())
        note = f"{self.caption}\nShown at {settings}. Run this cell for the live controls."
        bundle = {"text/plain": note, "image/png": stored_png(self.picture, note)}
        return self.widget._repr_mimebundle_() | bundle, {}


def _frame(picture: Image.Image) -> bytes:
    """The picture as a data URL, which a browser loads a frame sooner than a widget's own blob.

    JPEG at this quality looks like PNG on screen, and takes a fraction of the time to write.
    """
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=92, subsampling=0)
    return b"data:image/jpeg;base64," + base64.b64encode(file.getvalue())
