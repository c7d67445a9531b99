"""Record the README's moving panel from a real JupyterLab: python -m tools.record_panel."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from helpers.paths import NOTEBOOKS
from tools import lab


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, lab.browser(1440, 900) as page:
        folder = Path(shutil.copytree(NOTEBOOKS, Path(scratch, "course")))
        with lab.server(folder) as url:
            lab.open_notebook(page, url, "01_gradient_descent.ipynb")
            lab.run_all(page)
            panel = page.locator(".wb-panel", has_text="2/L")
            panel.evaluate("panel => panel.scrollIntoView({block: 'center'})")
            frames = []
            while "too large" not in panel.inner_text():
                lab.press(panel, 0, "ArrowRight")
                page.wait_for_timeout(300)
                frames.append(
                    Image.open(io.BytesIO(panel.screenshot())).convert("RGB").quantize(64)
                )
    pauses = [300] * (len(frames) - 4) + [700, 700, 1200, 2000]
    target = lab.ROOT / "docs" / "panel.gif"
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=pauses, loop=0)


if __name__ == "__main__":
    main()
