"""One chain in many threads and processes."""

import multiprocessing
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sample_arrays import assert_same, picture

import filterscope as fs

CHAIN = fs.Chain("gaussian=2,median=1,sobel")
IMAGES = [picture((40 + seed, 50, 3), seed=seed) for seed in range(8)]

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def test_threads_share_a_chain_while_it_is_edited(library):
    chain = fs.Chain("box=1,sobel")
    wanted = [[fs.Chain(f"box={radius},sobel")(image).tobytes() for radius in (1, 5)]
              for image in IMAGES]
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(chain, [library.put(image) for image in IMAGES] * 50)
        for index, result in enumerate(results):
            chain[0]["radius"] = (1, 5)[index % 2]
            assert library.get(result).tobytes() in wanted[index % len(IMAGES)]


def test_other_threads_run_during_a_call():
    """With a switch interval this long, the worker gives way only where it releases the GIL."""
    image, chain = picture((600, 600, 3)), fs.Chain("median=8")
    out = np.zeros_like(image)
    worker = threading.Thread(target=chain, args=[image], kwargs={"out": out, "threads": 1})
    interval, seen_unfinished = sys.getswitchinterval(), False
    sys.setswitchinterval(100)
    try:
        worker.start()
        while worker.is_alive():
            seen_unfinished |= bytes(out[0, 0]) != b"\0\0\0" and bytes(out[-1, -1]) == b"\0\0\0"
            time.sleep(0)
    finally:
        sys.setswitchinterval(interval)
    assert seen_unfinished


def test_threads_end_when_memory_is_freed():
    fs.free_memory()
    before = len(os.listdir("/proc/self/task"))
    CHAIN(picture((900, 900)), threads=5)
    assert len(os.listdir("/proc/self/task")) > before
    fs.free_memory()
    for _ in range(1000):  # a joined thread may linger there
        if len(os.listdir("/proc/self/task")) <= before:
            return
        time.sleep(0.01)
    pytest.fail("the threads are still there")


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_worker_processes(method):
    wanted = [CHAIN(image) for image in IMAGES]
    with multiprocessing.get_context(method).Pool(2) as pool:
        for result, each in zip(pool.map_async(CHAIN, IMAGES).get(120), wanted):
            assert_same(result, each)


def test_a_forked_data_loader():
    torch = pytest.importorskip("torch")
    images = torch.from_numpy(picture((8, 300, 300, 3)))
    wanted = CHAIN(images)

    class Filtered(torch.utils.data.Dataset):
        def __len__(self):
            return len(images)

        def __getitem__(self, index):
            return CHAIN(images[index])

    loader = torch.utils.data.DataLoader(Filtered(), batch_size=2, num_workers=2, timeout=120,
                                         multiprocessing_context="fork")
    assert torch.equal(torch.cat(list(loader)), wanted)


def test_dask_gives_the_bytes_of_the_whole_image(root):
    distributed = pytest.importorskip("distributed")
    import dask.array

    specs = ["gaussian=3,median=2,unsharp,emboss",
             "bilateral=3,tophat=4:ellipse,convolve=kernel=1 2 1",
             "gaussian=1:as=a,gaussian=4:from=source,combine=difference:with=a,threshold=3"]
    with distributed.Client(n_workers=2, processes=True, host="127.0.0.1",
                            dashboard_address="127.0.0.1:0") as client:
        assert len(set(client.run(os.getpid).values()) - {os.getpid()}) == 2
        for dtype in np.uint8, np.uint16, np.float32:
            image = picture((301, 403), dtype)
            for spec in specs:
                chain = fs.Chain(spec, filters=root / "examples/filters/emboss.cu")
                tiles = dask.array.from_array(image, chunks=(111, 150))
                result = tiles.map_overlap(chain, depth=chain.halo, boundary="none")
                assert result.dtype == chain(image).dtype
                assert_same(result.compute(), chain(image))
        box = fs.Chain("box=5")
        result = tiles.map_overlap(box, depth=box.halo, boundary="none").compute()
        np.testing.assert_allclose(result, box(image), rtol=1e-6)
    with pytest.raises(TypeError, match="map_overlap"):
        chain(tiles)


def test_a_host_array_needs_only_numpy_and_starts_no_cuda():
    script = """
import sys, numpy
before = set(sys.modules)
import filterscope as fs
fs.measure(fs.Chain("sobel")(numpy.ones((9, 9), "u1")))
print(*{name.split(".")[0] for name in set(sys.modules) - before} - set(sys.stdlib_module_names))
print(open("/proc/self/maps").read())
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    modules, maps = printed.split("\n", 1)
    assert set(modules.split()) <= {"filterscope", "numpy"}
    assert "_native" in maps
    assert [name for name in ("libcuda", "libGL", "libglfw", "libX11") if name in maps] == []
