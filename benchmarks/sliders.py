"""From key press to new picture, in JupyterLab in Chromium: every slider, beside `interact`."""

import argparse
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import nbformat
from playwright.sync_api import Locator, Page

from benchmarks.measure import duration, print_table
from helpers.paths import NOTEBOOKS
from tools import lab

# The usual way: lesson 1's three axes, as a new pyplot figure on every move.
USUAL = """
import matplotlib.pyplot as plt, numpy as np
from ipywidgets import interact
x = np.linspace(1, 5, 30); y = 3 + 2 * x + np.sin(7 * x)
a, b = np.meshgrid(np.linspace(-1, 6, 61), np.linspace(0, 4, 61))
J = np.mean((a[..., None] + b[..., None] * x - y) ** 2, axis=-1) / 2

@interact(alpha=(0.01, 0.1, 0.01))
def usual(alpha=0.05):
    X, path = np.c_[np.ones(30), x], [np.ones(2)]
    for _ in range(40):
        path.append(path[-1] - alpha * X.T @ (X @ path[-1] - y) / 30)
    path = np.array(path)
    _, (fit, contours, curve) = plt.subplots(1, 3, figsize=(10, 3.5))
    fit.plot(x, y, "o", x, X @ path[-1]); fit.set(title="The line", xlabel="x", ylabel="y")
    contours.contour(a, b, J, 9); contours.plot(*path.T, ".-"); contours.set_title("Contours")
    curve.plot(np.mean((path @ X.T - y) ** 2, axis=1) / 2); curve.set(title="J", xlabel="step")
    plt.show()
"""
# The browser's own clock runs from the key event until the new image has loaded.
STOPWATCH = """() => {
  addEventListener('keydown', event => { window.pressed = event.timeStamp }, true);
  document.addEventListener('load', event => {
    if (event.target.tagName === 'IMG') window.stop_watch?.(performance.now() - window.pressed);
  }, true);
}"""


def delay(page: Page, panel: Locator, slider: int) -> float:
    """The median seconds for a step to and fro: 12 presses, or 4 where they take long."""
    keys = ["ArrowLeft", "ArrowRight"][:: -1 if lab.free_key(panel, slider) == "ArrowRight" else 1]
    panel.scroll_into_view_if_needed()
    panel.locator(".noUi-handle").nth(slider).focus()
    page.wait_for_timeout(300)
    times: list[float] = []
    while len(times) < (12 if sum(times) < 3 else 4) or len(times) % 2:
        page.evaluate("() => { window.took = new Promise(done => window.stop_watch = done) }")
        page.keyboard.press(keys[len(times) % 2])
        times.append(page.evaluate("window.took") / 1000)
        page.wait_for_timeout(120)
    return statistics.median(times)


def start(page: Page, url: str, name: str) -> float:
    """Open a notebook, and return the seconds that Run All takes."""
    lab.open_notebook(page, url, name)
    begun = time.perf_counter()
    lab.run_all(page)
    seconds = time.perf_counter() - begun
    page.wait_for_timeout(2000)
    page.evaluate(STOPWATCH)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", type=int, default=range(1, 8), help="their numbers")
    lessons = [next(NOTEBOOKS.glob(f"{n:02}_*.ipynb")).name for n in parser.parse_args().lessons]
    rows, early = [], []
    with tempfile.TemporaryDirectory() as scratch, lab.browser() as page:
        folder = Path(shutil.copytree(NOTEBOOKS, Path(scratch, "course")))
        usual = nbformat.read(folder / lessons[0], as_version=4)
        usual.cells = [nbformat.v4.new_code_cell(USUAL)]
        nbformat.write(usual, folder / "usual.ipynb")
        with lab.server(folder) as url:
            for name in lessons:
                start(page, url, "usual.ipynb")  # afresh for each lesson: a machine's speed drifts
                peer = delay(page, page.locator(".widget-interact"), 0)
                run_all, delays = start(page, url, name), []
                for panel in page.locator(".wb-panel").all():
                    sliders = range(panel.locator(".noUi-handle").count())
                    delays += [delay(page, panel, slider) for slider in sliders]
                middle, worst = statistics.median(delays), max(delays)
                spelt = [f"{duration(each)} ({peer / each:.2g}×)" for each in (middle, worst)]
                rows.append([name[:-6], duration(run_all), len(delays), *spelt, duration(peer)])
                early += [peer / each for each in delays if name < "05"]
    print_table(["Lesson", "Run All", "Sliders", "Median", "Slowest", "`interact`"], rows)
    if early:
        middle, worst = statistics.median(early), min(early)
        print(f"\nLessons 1 to 4: median {middle:.1f}× (target 5×), slowest {worst:.1f}× (1×).")


if __name__ == "__main__":
    main()
