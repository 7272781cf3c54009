"""Each example of docs/python.md runs, after the first, which the others build on."""

import re
import shutil
from pathlib import Path

import pytest

import filterscope as fs

PAGE = Path(__file__).resolve().parents[2] / "docs/python.md"
FIRST, *OTHERS = re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)


@pytest.fixture
def stand_in_viewer(monkeypatch):
    """It prints what a window would that was closed at once. The real one has its own tests."""
    path = Path("viewer").resolve()
    path.write_text('#!/bin/sh\necho filterscope apply IN -o OUT -f "$5"\n')
    path.chmod(0o755)
    monkeypatch.setenv("FILTERSCOPE_PROGRAM", str(path))


@pytest.mark.parametrize("example", OTHERS, ids=lambda text: text.split("\n")[0][:30])
def test_example(example, root, request, stand_in_viewer):
    for module in re.findall(r"^import ([\w.]+)", example, re.MULTILINE):
        pytest.importorskip(module)
    if "cuda" in example:
        request.getfixturevalue("gpu")
    shutil.copy(root / "examples/filters/emboss.cu", ".")
    Path("chains.json").write_text(fs.Chain("canny").to_json("edges"))
    exec(FIRST + example, {})
