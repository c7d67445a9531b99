"""An exception in a student's code, told in two lines."""

import traceback
from pathlib import Path

from helpers.paths import PACKAGE


def explain(error: BaseException) -> str:
    """The error, and the last line of notebook code that it came through."""
    message = f"{type(error).__name__}: {error}"
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if ".ipynb" in frame.filename
        or not (PACKAGE in Path(frame.filename).parents or "site-packages" in frame.filename)
    ]
    return f"{message}\nin {frames[-1].name}: {frames[-1].line}" if frames else message
