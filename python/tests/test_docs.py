"""The Python blocks of the docs, and the notebook."""

import re
from pathlib import Path

import nbclient
import nbformat
import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_blocks_of_a_page_run(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert blocks
    names = {}
    exec("\n".join(blocks), names)
    for name, test in names.items():
        if name.startswith("test_"):
            test()


def test_the_notebook_runs_and_shows_mathematics(tmp_path):
    notebook = nbformat.read(ROOT / "python" / "example.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    shown = [it.get("data", {}).get("text/html", "") for cell in notebook.cells for it in cell.get("outputs", [])]
    assert sum("<math" in it for it in shown) >= 3 and any("<svg" in it for it in shown)
    assert all(word in "".join(shown) for word in ("refuted", "proved", "lhs/rhs reached"))
