"""An array on the host goes to the device that is named, and comes back with the CPU's bytes."""

import numpy as np
import pytest
from gpu_under_test import GPU
from sample_arrays import SPECS, assert_same, picture

import filterscope as fs

pytestmark = pytest.mark.usefixtures("gpu")


@pytest.mark.parametrize("spec", SPECS)
@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_a_batch(dtype, spec):
    array = picture((2, 23, 37, 3), dtype)
    assert_same(fs.Chain(spec)(array, device=GPU), fs.Chain(spec)(array))


def test_measure():
    array = picture((40, 50), np.uint8)
    mask = fs.Chain("threshold=200")(array)
    on_gpu, on_cpu = (fs.measure(mask, array, device=device) for device in (GPU, "cpu"))
    assert len(on_cpu["area"]) > 1 and on_gpu.keys() == on_cpu.keys()
    for column, values in on_cpu.items():
        assert_same(on_gpu[column], values)
