"""The program on PoCL alone, behind layer.c, with no CUDA device in sight."""

import numpy as np
import pytest


@pytest.fixture
def filterscope(filterscope, pocl, tmp_path):
    """in.npy is there to filter."""
    filterscope.environment.update(pocl, PRETEND_LOG=str(tmp_path / "calls"))
    np.save(tmp_path / "in.npy", np.random.default_rng(0).integers(0, 256, (200, 190, 3), np.uint8))
    return filterscope


@pytest.fixture
def calls(tmp_path):
    """What the layer has logged since the last time."""
    def calls():
        log = tmp_path / "calls"
        lines = log.read_text().split() if log.exists() else []
        log.unlink(missing_ok=True)
        return lines
    return calls


@pytest.fixture
def result(filterscope, tmp_path):
    """The bytes that `apply` makes of in.npy."""
    def result(device, *arguments, pretend="", **env):
        filterscope("apply", "in.npy", "-o", "out.npy", "--device", device,
                    *(arguments or ("-f", "sobel")), env={"PRETEND": pretend, **env})
        return (tmp_path / "out.npy").read_bytes()
    return result
