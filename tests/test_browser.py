"""The notebooks in a real JupyterLab, in Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from helpers.paths import NOTEBOOKS
from tests.notebook_tools import ALL, read
from tools import lab

pytestmark = pytest.mark.skipif(
    not lab.CHROMIUM, reason="no Chromium is on the PATH or named by WORKBOOK_BROWSER"
)
FIRST = "01_gradient_descent.ipynb"
expect.set_options(timeout=60_000)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(NOTEBOOKS, tmp_path / "我的 课程")


@pytest.fixture
def page():
    with lab.browser() as page:
        yield page


def pixels(panel):
    return panel.locator("img.wb-picture").screenshot()


def test_a_panel_is_live_and_reopens_as_a_picture(folder, page):
    with lab.server(folder) as url:
        lab.open_notebook(page, url, FIRST)
        lab.run_all(page)
        panel = page.locator(".wb-panel", has_text="2/L")
        before, height = pixels(panel), panel.bounding_box()["height"]
        lab.press(panel, 0, "ArrowRight")
        assert pixels(panel) != before

        # Drag α to its far end, past 2/L: the last value wins, and nothing jumps.
        panel.locator(".noUi-handle").first.hover()
        page.mouse.down()
        page.mouse.move(1270, panel.locator(".noUi-handle").first.bounding_box()["y"], steps=40)
        page.mouse.up()
        expect(panel).to_contain_text("α is too large")
        lab.wait_until_idle(page)
        dragged = panel.locator(".wb-caption").inner_text()
        lab.press(panel, 0, "Home")
        lab.press(panel, 0, "End")
        expect(panel.locator(".wb-caption")).to_have_text(dragged)
        assert panel.bounding_box()["height"] == height
        written = (folder / FIRST).stat().st_mtime_ns
        lab.command(page, "docmanager:save")
        assert (folder / FIRST).stat().st_mtime_ns != written

    with lab.server(folder) as url:
        lab.open_notebook(page, url, FIRST)
        cell = page.locator(".jp-CodeCell", has_text="def explore")
        cell.scroll_into_view_if_needed()
        expect(cell.locator(".jp-RenderedImage img")).to_be_visible()
        assert "model not found" not in page.content()


@pytest.mark.skipif(not os.environ.get("WORKBOOK_THOROUGH"), reason="WORKBOOK_THOROUGH is not set")
@pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)
def test_a_lesson_presents_from_first_slide_to_last_with_live_panels(folder, page, path):
    """Whether a slide fits depends on the system's fonts, so this is for CI's machine."""
    cells = read(path).cells
    shown = [
        i for i, c in enumerate(cells) if c.metadata.get("slideshow") != {"slide_type": "skip"}
    ]
    with lab.server(folder) as url:
        lab.open_notebook(page, url, path.name)
        lab.run_all(page)
        expect(page.locator(".wb-panel")).to_have_count(sum("@live" in c.source for c in cells))
        expect(page.locator('mjx-merror, [data-mime-type$="jupyter.stderr"]')).to_have_count(0)
        page.locator(".jp-RenderedMarkdown details").evaluate_all(
            "all => all.forEach(d => d.open = true)"
        )
        lab.present(page)
        faults = []
        for index in shown:
            page.wait_for_function(f"{lab.NOTEBOOK}.content.activeCellIndex === {index}")
            if fault := page.evaluate(lab.OVERFLOW):
                faults.append(f"cell {index + 1}: {fault}")
            active = page.locator(".jp-Cell.jp-mod-active")
            panel = active.locator(".wb-panel")
            key = "ArrowRight"
            if panel.locator(".noUi-handle").count():
                lab.press(panel, 0, lab.free_key(panel, 0))
                panel.locator("img.wb-picture").click()
                key = "PageDown"  # as a clicker does
            elif active.locator("summary").count():
                active.locator("summary").first.click()
            page.keyboard.press(key)
    assert not faults
