"""Sliders and menus. Each holds a list of values, so λ can be exactly 0 and a limit is a stop."""

import html
import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import ipywidgets as widgets
import numpy as np

# A list, a mapping from labels to values, or a function from earlier controls' values to either.
Options = Iterable[Any] | Callable[..., Iterable[Any]]
SYMBOLS = {"alpha": "α", "lam": "λ", "gamma": "γ", "rho": "ρ", "tau": "τ"}
PLAY_MILLISECONDS = 600


@dataclass(frozen=True)
class Control:
    """What one setting of a panel offers."""

    options: Options
    value: Any = None
    label: str | None = None
    slides: bool = True
    marks: Mapping[str, float] = field(default_factory=dict)
    play: bool = False

    def choices(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """The values on offer by their labels, given the settings of the controls before it."""
        options = self.options
        if callable(options):
            options = options(*(settings[name] for name in inspect.signature(options).parameters))
        if isinstance(options, Mapping):
            return {str(label): value for label, value in options.items()}
        values = [value.item() if isinstance(value, np.generic) else value for value in options]
        for digits in range(3, 18):  # as few digits as tell the values apart
            choices = {_spell(value, digits): value for value in values}
            if len(choices) == len(values):
                break
        return choices


def _spell(value: Any, digits: int) -> str:
    return (
        f"{float(f'{value:.{digits}g}'):.{max(digits, 6)}g}"
        if isinstance(value, float)
        else str(value)
    )


def menu(options: Options, value: Any = None, *, label: str | None = None) -> Control:
    """A drop-down list. It starts on `value`, or else on the first option."""
    return Control(options, value, label, slides=False)


def slider_over(
    values: Options,
    value: Any = None,
    *,
    label: str | None = None,
    marks: Mapping[str, float] | None = None,
    play: bool = False,
) -> Control:
    """A slider that stops at each of `values`. `marks` names some stops; `play` adds a ▶ button."""
    return Control(values, value, label, True, marks or {}, play)


def slider(low: float, high: float, value: float, step: float = 1, **looks: Any) -> Control:
    """A slider in even steps. Whole numbers stay whole. `looks` are those of `slider_over`."""
    stops = low + step * np.arange(int((high - low) / step + 1e-9) + 1)
    return _with_stops(stops.round(12).tolist(), value, looks, lambda a, b: abs(a - b) < step / 2)


def log_slider(
    low: float, high: float, value: float, *, per_decade: int = 8, zero: bool = False, **looks: Any
) -> Control:
    """A slider in even ratios. With `zero`, its left end is exactly 0."""
    count = max(2, round(per_decade * np.log10(high / low)) + 1)
    stops = [low, *(float(f"{stop:.2g}") for stop in np.geomspace(low, high, count)[1:-1]), high]
    half = 10 ** (0.5 / per_decade)
    stops = [0.0] * zero + [float(stop) for stop in stops]
    return _with_stops(stops, float(value), looks, lambda a, b: a / half < b < a * half)


def _with_stops(
    stops: list[float], value: float, looks: dict[str, Any], near: Callable[[float, float], bool]
) -> Control:
    """The starting value and the marks become stops, in place of any inner stop close to them."""
    exact = {value, *looks.get("marks", {}).values()}
    inner = {stop for stop in stops if not any(near(stop, other) for other in exact)}
    return slider_over(sorted(exact | inner | {stops[0], stops[-1]}), value, **looks)


class Knob:
    """A control on screen. `widget` holds its value, and `box` is what a panel lays out."""

    def __init__(
        self, name: str, control: Control, on_release: bool, moved: Callable[[], None]
    ) -> None:
        self.control, self._on_release, self._moved = control, on_release, moved
        self.label = control.label or SYMBOLS.get(name, name.replace("_", " "))
        self.widget: Any = None
        self.box = widgets.HBox(_dom_classes=["wb-slider" if control.slides else "wb-menu"])

    def offer(self, settings: Mapping[str, Any]) -> None:
        """Offer the control's choices. The value stays if it can, and else goes to the last."""
        choices = self.control.choices(settings)
        if self.widget is not None and self.widget.options == choices:
            return
        values = list(choices.values())
        wanted = self.control.value if self.widget is None else self.widget.value
        index = (
            values.index(wanted) if wanted in values else 0 if wanted is None else len(values) - 1
        )
        # A new widget, since new options on the old one would pass through index 0 on screen.
        common = {"options": choices, "index": index, "description": self.label}
        if self.control.slides:
            self.widget = widgets.SelectionSlider(continuous_update=not self._on_release, **common)
        else:
            self.widget = widgets.Dropdown(**common)
        self.widget.observe(lambda change: self._moved(), "value")
        old, self.box.children = self.box.children, [self.widget, *self._extras(values)]
        for widget in old:
            close(widget)

    def _extras(self, values: list[Any]) -> list[widgets.Widget]:
        extras = []
        if self.control.marks:
            flags = "".join(
                f'<span style="left: {values.index(value) / (len(values) - 1):.2%}">'
                f"{html.escape(name)}</span>"
                for name, value in self.control.marks.items()
            )
            extras.append(widgets.HTML(flags, _dom_classes=["wb-marks"]))
            self.box.add_class("wb-marked")
        if self.control.play:
            play = widgets.Play(
                value=self.widget.index,
                max=len(values) - 1,
                interval=PLAY_MILLISECONDS,
                show_repeat=False,
            )
            widgets.jslink((self.widget, "index"), (play, "value"))
            extras.append(play)
        return extras


def close(widget: widgets.Widget) -> None:
    """Free a widget and all that it holds, in the kernel and in the browser."""
    for part in [
        *getattr(widget, "children", []),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    ]:
        if part is not None:
            close(part)
    widget.close()
