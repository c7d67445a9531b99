import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=25, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture
def samples():
    """The folder of public sample files, which is not part of the project."""
    folder = Path(os.environ.get("WORKBOOK_SAMPLES", ""))
    if not (folder / "MANIFEST.tsv").is_file():
        pytest.skip("WORKBOOK_SAMPLES does not name the folder of sample files")
    return folder


@pytest.fixture
def yale():
    """The Yale faces, where they can be had without a download."""
    if not Path(os.environ.get("WORKBOOK_DATA", ""), "Yale.mat").is_file():
        pytest.skip("WORKBOOK_DATA does not name a folder with Yale.mat")
    from helpers.data import load_faces

    return load_faces("yale")
