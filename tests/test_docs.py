import ast
import re

import numpy as np
import pytest

from helpers.paths import COURSE, NOTEBOOKS

PAGES = [COURSE / "README.md", *sorted(COURSE.glob("docs/*.md")), COURSE / "data" / "README.md"]


def test_the_numpy_idioms_give_the_results_beside_them():
    page = (NOTEBOOKS / "matlab_and_terms.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `.+` \| `(.+)` \| `(.+)` \|$", page, re.M)
    names = {"np": np, "A": np.array([[1, 2], [3, 4]]), "x": np.array([10, 20])}
    assert len(rows) > 20
    for code, result in rows:
        got, stated = (
            np.asarray(eval(code, names), float),
            np.array(ast.literal_eval(result), float),
        )
        np.testing.assert_allclose(got, stated, atol=1e-12, strict=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}-{page.name}")
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https://)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
