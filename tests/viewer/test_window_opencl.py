"""The window while OpenCL compiles, and as `auto` moves to it."""

import os

import numpy as np
import pytest

pytestmark = pytest.mark.skipif("FILTERSCOPE_TEST_ROUTE" in os.environ,
                                reason="it uses PoCL, and not the GPU under test")


def test_the_window_answers_during_a_compile(start, source, filtered, pocl, tmp_path):
    hold, log = tmp_path / "hold", tmp_path / "calls"
    window = start("in.png", "-f", "median", device=("--device", "opencl"), expect="staged",
                   env={**pocl, "PRETEND": "halting", "PRETEND_HOLD": str(hold),
                        "PRETEND_LOG": str(log)})
    window.wait_shown(filtered("median"))
    hold.touch()
    log.write_text("")
    window.keys("bracketright")
    window.wait(lambda: "compile" in log.read_text(), "a compile")
    window.hold("space", True)
    window.wait_shown(source)
    window.hold("space", False)
    hold.unlink()
    window.wait_shown(filtered("median=2"))


def test_the_move_from_the_cpu_cannot_be_seen(start, source, filtered, pocl, tmp_path):
    hold = tmp_path / "hold"
    hold.touch()
    window = start("in.png", device=(), expect="cpu",
                   env={**pocl, "PRETEND": "gpu fast halting", "PRETEND_HOLD": str(hold)})
    window.wait_shown(filtered("box=1,sobel"))
    window.wait_until_idle()
    before = window.screen().copy()
    hold.unlink()

    def has_moved():
        assert np.array_equal(window.screen(), before)
        return "(OpenCL), staged —" in window.title()
    window.wait(has_moved, "the move")
