"""The rules of a live panel, without a browser."""

import gc
import sys
import threading
import tracemalloc

import ipywidgets
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import live, log_slider, menu, progress, slider, slider_over
from helpers.plots.style import power_of_ten
from helpers.plots.view import View
from helpers.saving import WIDGET, keep_pictures


class Dot(View):
    def __init__(self):
        super().__init__(width=3, height=2)
        self.axes[0].set(xlim=(0, 10), ylim=(0, 10))
        self.dot = self.line(self.axes[0], "o")

    def show(self, height):
        self.dot.set_data([5], [height])
        self.say(f"at {height}")


@pytest.fixture
def notebook():
    """Global variables in which a panel's cell has run."""
    names = {"live": live, "slider": slider, "np": np, "view": Dot()}
    cell = """
y = np.array([1])
def total(): return y.sum()
@live(view, a=slider(0, 5, 1))
def panel(a): view.show(a + total())
"""
    exec(cell, names)
    return names


@pytest.mark.parametrize("later", ["y = np.array([7])", "y += 6", "del y", "view = total = 3"])
def test_a_panel_keeps_its_own_data(notebook, later):
    exec(later, notebook)
    notebook["panel"].set(a=2)
    assert notebook["panel"].caption == "at 3"


def test_a_panel_picks_up_an_edited_function(notebook):
    exec("y = None\nbonus = 4\ndef total(): return y.sum() + bonus", notebook)
    notebook["panel"].set(a=2)
    assert notebook["panel"].caption == "at 7"


def test_an_error_replaces_the_picture_until_it_is_mended(notebook):
    panel = notebook["panel"]
    first = panel.picture
    exec("def total(): raise KeyError('<b>oops')", notebook)
    panel.set(a=2)
    assert isinstance(panel.error, KeyError) and "in total" in panel.caption
    assert "&lt;b&gt;oops" in panel.widget.children[-1].value
    assert panel.picture != first and panel.picture.size == first.size
    exec("def total(): return y.sum()", notebook)
    panel.set(a=1)
    assert panel.error is None and panel.picture == first


def test_memory_stays_flat_over_a_thousand_moves(notebook):
    def move(count):
        for i in range(count):
            notebook["panel"].set(a=i % 6)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = move(1000)  # by then the interpreter's own caches are full
        assert move(1000) - before < 100_000
    finally:
        tracemalloc.stop()


def test_moves_from_two_threads_end_on_the_newest_value(notebook):
    panel = notebook["panel"]
    other = threading.Thread(target=lambda: [panel.update() for _ in range(50)])
    other.start()
    for i in range(50):
        panel.set(a=i % 5)
    other.join()
    assert panel.caption == "at 5"


def test_a_button_holds_the_settings_and_the_bar_follows_the_loop():
    view, seen = Dot(), []

    @live(view, button="Train", size=menu([4, 8]))
    def panel(size):
        if size == 8:
            seen.extend(panel.widget.children[2].value for _ in progress(range(4)))
        view.show(size)

    panel.knobs["size"].widget.value = 8
    assert panel.caption == "at 4" and "Press Train" in panel.widget.children[-1].value
    panel.button.click()
    assert panel.caption == "at 8" and seen[1:] == [0.25, 0.5, 0.75]


def test_an_interrupt_leaves_the_panel_usable():
    view = Dot()

    @live(view, button="Train", size=menu([4, 8]))
    def panel(size):
        if size == 8:
            raise KeyboardInterrupt
        view.show(size)

    panel.set(size=8)
    assert "KeyboardInterrupt" in panel.caption and not panel.button.disabled
    panel.set(size=4)
    assert panel.caption == "at 4"


def test_a_range_follows_an_earlier_control_and_leaks_no_widget():
    view = Dot()

    @live(view, most=menu([9, 3]), value=slider_over(lambda most: range(most + 1), 7))
    def panel(most, value):
        view.show(value)

    count = len(ipywidgets.widgets.widget._instances)
    panel.set(most=3)
    assert panel.caption == "at 3"
    panel.set(most=9, value=8)
    assert panel.caption == "at 8" and len(ipywidgets.widgets.widget._instances) == count


@given(st.floats(1e-6, 10), st.floats(1e-6, 10))
def test_a_slider_has_exactly_its_start_its_mark_and_zero(start, limit):
    values = list(log_slider(1e-6, 10, start, zero=True, marks={"2/L": limit}).choices({}).values())
    assert values[0] == 0 and values[-1] == 10 and values == sorted(set(values))
    assert start in values and limit in values


def test_saving_keeps_a_panels_picture_and_other_widgets(notebook):
    ours, theirs = notebook["panel"]._repr_mimebundle_()[0], {WIDGET: {}}
    assert WIDGET in ours
    keep_pictures({"cells": [{"outputs": [{"data": ours}, {"data": theirs}]}]})
    assert set(ours) == {"text/plain", "image/png"} and WIDGET in theirs


def test_text_is_drawn_as_typed_and_without_pyplot(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", None)
    view = Dot()
    view.axes[0].set(xlabel=r"$\no_such{$", yscale="log", ylim=(1e-9, 1))
    view.axes[0].set_xticks([1], ["$x_1^^$"])
    view.title(view.axes[0]).set_text("$a__b$")
    view.say(r"$\broken$")
    assert view._repr_png_().startswith(b"\x89PNG")  # as math, each of these would raise


def test_ticks_on_a_log_axis():
    spelt = [power_of_ten(value) for value in (0, 0.01, 1e-6, 2e5, -1e4, 1.1e7)]
    assert spelt == ["0", "0.01", "10⁻⁶", "2×10⁵", "−10⁴", "1.1×10⁷"]
