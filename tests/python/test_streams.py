"""CUDA arrays are filtered where they lie, in the order of the caller's stream."""

import gc
import resource
import sys

import numpy as np
import pytest
from sample_arrays import assert_same, picture

import filterscope as fs

SPECS = ["gaussian=2,sobel", "clahe,canny", "box=60,threshold=otsu=true,objects,distance"]
BUSY_CYCLES = 1_000_000_000  # about half a second


class Torch:
    def __init__(self):
        self.cuda = sys.modules["torch"].cuda
        self.stream = self.cuda.Stream()

    def entered(self):
        return self.cuda.stream(self.stream)

    def keep_busy(self):
        self.cuda._sleep(BUSY_CYCLES)

    def is_busy(self):
        return not self.stream.query()

    def allocated(self):
        return self.cuda.memory_allocated()

    def free_on_device(self):
        return self.cuda.mem_get_info()[0]


class CuPy:
    def __init__(self):
        self.cupy = sys.modules["cupy"]
        self.stream = self.cupy.cuda.Stream(non_blocking=True)
        self.spin = self.cupy.RawKernel("""extern "C" __global__ void spin(long long cycles) {
            for (long long start = clock64(); clock64() - start < cycles;) {} }""", "spin")

    def entered(self):
        return self.stream

    def keep_busy(self):
        self.spin((1,), (1,), (np.int64(BUSY_CYCLES),))

    def is_busy(self):
        return not self.stream.done

    def allocated(self):
        return self.cupy.get_default_memory_pool().used_bytes()

    def free_on_device(self):
        return self.cupy.cuda.runtime.memGetInfo()[0]


@pytest.fixture
def side(gpu_library):
    return CuPy() if gpu_library.name == "cupy" else Torch()


def test_runs_queue_behind_a_busy_side_stream_and_the_host_does_not_wait(gpu_library, side):
    """The source has its pixels only once the stream is free. The first round loads kernels and
    allocates, which may wait."""
    images = picture((4, 3, 200, 300))
    chains = [fs.Chain(spec) for spec in SPECS]
    with side.entered():
        pixels = gpu_library.put(images)
        for warm in False, True:
            source = gpu_library.put(np.zeros_like(images))
            side.keep_busy()
            source[...] = pixels
            results = [chain(source, layout="NCHW") + 0 for chain in chains]
            strided = chains[0](source[..., ::2], layout="NCHW")
            source[...] = 0
            assert side.is_busy() or not warm
            for chain in chains:
                assert_same(gpu_library.get(results.pop(0)), chain(images, layout="NCHW"))
            assert_same(gpu_library.get(strided), chains[0](images[..., ::2], layout="NCHW"))
            del source, strided


def test_measuring_follows_the_stream(gpu_library, side):
    mask = picture((200, 300), bool)
    with side.entered():
        pixels, source = gpu_library.put(mask), gpu_library.put(np.zeros_like(mask))
        side.keep_busy()
        source[...] = pixels
        np.testing.assert_equal(fs.measure(source), fs.measure(mask))


def test_two_streams_share_the_scratch_memory_safely(gpu_library, side):
    chain, images = fs.Chain("median=5,box=50,clahe"), picture((2, 1000, 1500, 4))
    first, second = map(gpu_library.put, images)
    gpu_library.get(second)
    for _ in range(20):
        with side.entered():
            aside = chain(first)
        result = chain(second)
    assert_same(gpu_library.get(result), chain(images[1]))
    with side.entered():
        assert_same(gpu_library.get(aside), chain(images[0]))


def test_ten_thousand_calls_leak_nothing(gpu_library, side):
    chain, image = fs.Chain("gaussian=2,canny"), gpu_library.put(picture((256, 256, 3)))

    def after(calls):
        for _ in range(calls):
            result = chain(image + 0)
        gpu_library.get(result)
        del result
        gc.collect()
        return (side.allocated(), side.free_on_device(), sys.getallocatedblocks(),
                resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)

    allocated, free, blocks, kilobytes = np.subtract(after(2000), after(10000))
    assert allocated == 0 and free <= 0 and blocks > -1000 and kilobytes > -300


def test_the_result_alone_is_allocated_and_by_the_caller(gpu_library, side):
    image = gpu_library.put(picture((8, 3, 128, 128)))
    before = side.allocated()
    result = fs.Chain("gaussian=2")(image, layout="NCHW")
    assert side.allocated() - before == result.nbytes


def test_arrays_in_two_places_are_refused(gpu_library):
    host = picture((8, 8))
    image = gpu_library.put(host)
    with pytest.raises(ValueError, match="flat is on the host, but the image is on cuda:0"):
        fs.Chain("blend:with=flat")(image, flat=host)
    with pytest.raises(ValueError, match="out is on cuda:0"):
        fs.Chain()(host, out=image)
    with pytest.raises(ValueError, match="is for arrays on the host"):
        fs.Chain()(image, device="cpu")
