"""Moves every control of every panel. It runs in a notebook's own kernel, after Run All."""

import itertools
import os
import re
from pathlib import Path

import numpy as np

from helpers.panels.panel import PANELS

HAVE_YALE = Path(os.environ.get("WORKBOOK_DATA", ""), "Yale.mat").is_file()
EVERY_STEP = bool(os.environ.get("WORKBOOK_EVERY_STEP"))
VISIBLE_PIXELS, VISIBLE_SHADE = 12, 24
LONGEST_CAPTION = 210  # two lines


def offered(knob):
    values = knob.widget.options.values()
    return [value for value in values if HAVE_YALE or str(value).lower() != "yale"]


def look(panel, **settings):
    """Move to the settings, check what holds everywhere, and return the pixels."""
    panel.set(**settings)
    where = f"{panel.name} at {panel.settings()}"
    if panel.error:
        raise AssertionError(f"{where} raised {panel.error!r}") from panel.error
    assert 0 < len(panel.caption) <= LONGEST_CAPTION, f"{where}: caption {panel.caption!r}"
    assert not re.search(r"\b(nan|inf)\b", panel.caption, re.I), f"{where}: {panel.caption}"
    assert not re.search(r"\s1 (step|update|epoch|mistake)s", panel.caption), panel.caption
    return np.asarray(panel.picture, dtype=np.int16)


def frames(panel):
    return [(*ax.viewLim.bounds, *ax.bbox.bounds) for ax in panel.view.figure.axes]


def stops(panel, knob):
    """Every stop, or where each takes seconds, the ends and the middle with their neighbours."""
    count = len(offered(knob))
    if EVERY_STEP or not panel.slow or not knob.control.slides:
        return range(count)
    return sorted({0, 1, count // 2, count - 2, count - 1} & set(range(count)))


def sweep_control(panel, name):
    knob, still = panel.knobs[name], frames(panel)
    before, last, unchanged = None, None, []
    for index in stops(panel, knob):
        pixels = look(panel, **{name: offered(knob)[index]})
        if knob.control.slides:
            assert frames(panel) == still, f"{panel.name}: the axes move with {name}"
        if last == index - 1:
            changed = np.count_nonzero(np.abs(pixels - before) > VISIBLE_SHADE) / 3
            if changed < VISIBLE_PIXELS:
                unchanged.append(knob.widget.label)
        before, last = pixels, index
    assert not unchanged, f"{panel.name}: the steps of {name} to {unchanged} change nothing visible"


def sweep_panel(panel):
    start, first = panel.settings(), look(panel)
    panel.update()
    timed = re.search(r"\d m?s\b", panel.caption)  # a picture of measured times is never the same
    assert timed or np.array_equal(look(panel), first), f"{panel.name} changed after Run All"
    for name in panel.knobs:
        sweep_control(panel, name)
        look(panel, **start)
    corners = list(itertools.product((0, -1), repeat=len(panel.knobs)))
    for ends in (corners[0], corners[-1]) if panel.slow and not EVERY_STEP else corners:
        for knob, end in zip(panel.knobs.values(), ends, strict=True):
            knob.widget.value = offered(knob)[end]
        look(panel)
    again = look(panel, **start)
    assert timed or np.mean(np.abs(again - first) > VISIBLE_SHADE) < 0.01, f"{panel.name} drifts"


def sweep():
    assert PANELS, "This notebook has no panel."
    for panel in PANELS.values():
        sweep_panel(panel)
