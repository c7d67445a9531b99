"""Drive a real JupyterLab in Chromium, for the tests and the benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("WORKBOOK_BROWSER") or next(
    filter(None, map(shutil.which, BROWSERS)), None
)
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
PATIENCE = 240_000  # milliseconds


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port: int, process: subprocess.Popen[Any], seconds: float = 120) -> None:
    deadline = time.monotonic() + seconds
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"{process.args!r} did not start to listen on port {port}.")


@contextmanager
def server(folder: Path, python: str | None = None) -> Iterator[str]:
    """`workbook open` on a folder, with settings of its own. Yields a URL with {} for a notebook.

    It runs this checkout, or the workbook that is installed for `python`.
    """
    port, token = free_port(), secrets.token_hex(16)
    options = ["--no-browser", f"--port={port}", "--expose-app-in-browser", "--log-level=ERROR"]
    with tempfile.TemporaryDirectory() as home:
        places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = os.environ | {name: str(Path(home, name)) for name in places}
        environment |= {"JUPYTER_TOKEN": token, "PYTHONPATH": "" if python else str(ROOT)}
        command = [python or sys.executable, "-m", "helpers", "open", str(folder), *options]
        process = subprocess.Popen(command, env=environment, cwd=home, stdout=subprocess.DEVNULL)
        try:
            wait_for_port(port, process)
            yield f"http://127.0.0.1:{port}/lab/tree/{{}}?reset&token={token}"
        finally:
            process.terminate()
            process.wait(60)


@contextmanager
def browser(width: int = 1280, height: int = 720) -> Iterator[Page]:
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        page = chromium.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(PATIENCE)
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
        chromium.close()


def command(page: Page, name: str, **arguments: Any) -> None:
    """Run one of JupyterLab's commands, as its menus do."""
    script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, arguments])


def wait_until_idle(page: Page) -> None:
    page.wait_for_function(f"{NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'")


def open_notebook(page: Page, url: str, name: str) -> None:
    page.goto(url.format(name))
    page.wait_for_function(f"{NOTEBOOK}?.context?.path === {name!r}")
    wait_until_idle(page)


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")
    wait_until_idle(page)


def press(panel: Locator, slider: int, key: str) -> None:
    """Press a key on one of the panel's sliders, and wait for the new picture."""
    picture = panel.locator("img.wb-picture").element_handle()
    before = picture.get_attribute("src")
    panel.locator(".noUi-handle").nth(slider).press(key)
    panel.page.wait_for_function("([img, old]) => img.src !== old", arg=[picture, before])


def free_key(panel: Locator, slider: int) -> str:
    """The arrow key that moves this slider: right, unless it is at its right end."""
    handle = panel.locator(".noUi-handle").nth(slider)
    at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
    return "ArrowLeft" if at_end else "ArrowRight"


def present(page: Page) -> None:
    """Start the slides at the first one."""
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    command(page, "deck:start")
    page.locator(".jp-Deck .jp-Cell.jp-mod-active").focus()
    page.wait_for_timeout(1500)  # the side bars fold away


# Run in the page while presenting: says how the slide on show is cut off, or "" if it fits.
OVERFLOW = """() => {
  const cells = [...document.querySelectorAll('.jp-Cell.jp-deck-mod-visible')];
  if (!cells.length) return 'no cell is on show';
  const boxes = cells.map(cell => cell.getBoundingClientRect());
  const extra = boxes.at(-1).bottom - Math.min(0, boxes[0].top) - innerHeight;
  const parts = `.cm-scroller, .jp-RenderedMarkdown, .jp-OutputArea-output, .wb-caption,
    mjx-container[display]`;
  const cut = cells.flatMap(cell => [...cell.querySelectorAll(parts)]).filter(part =>
    part.scrollWidth > part.clientWidth + 4 ||
    (part.matches('.wb-caption') && part.scrollHeight > part.clientHeight + 4));
  return (extra > 1 ? `${Math.round(extra)} px too high. ` : '') +
    cut.map(part => `Cut off: ${part.textContent.slice(0, 40)}`).join(' ');
}"""
