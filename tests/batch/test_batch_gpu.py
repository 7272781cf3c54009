"""Batch and video give the CPU's bytes on a GPU, and on several devices."""

import numpy as np
import pytest

from datasets import CHAIN, contents, is_emulated, make_pictures, make_video, numbered
from gpu_under_test import GPU

DEVICES = [GPU, f"{GPU}:0,cpu,{GPU}:0", *(["auto", "all"] if GPU == "cuda" else [])]


@pytest.mark.parametrize("devices", DEVICES)
def test_a_batch_equals_the_cpu_s(filterscope, gpu, tmp_path, devices):
    make_pictures(tmp_path / "in", numbered(40))
    for name in ("cpu", devices):
        result = filterscope("apply", "in", "-r", "-o", name, "-f", CHAIN, "--device", name,
                             "--format", "png", "--jobs", 3)
        assert result.stderr == ""
    assert contents(tmp_path / devices) == contents(tmp_path / "cpu")


@pytest.mark.parametrize("devices", DEVICES)
def test_video_equals_the_cpu_s(filterscope, gpu, devices):
    frames = make_video(24, 161, 90).tobytes()
    cpu, other = (filterscope("apply", "--raw", "161x90", "-", "-o", "-", "-f", CHAIN, "--device",
                              name, input=frames, text=False).stdout for name in ("cpu", devices))
    assert len(cpu) == len(frames) and other == cpu


@pytest.mark.parametrize("depth", [[], ["--depth", "same"], ["--depth", 1]])
def test_deep_pages_equal_the_cpu_s(filterscope, gpu, tmp_path, depth):
    np.save(tmp_path / "z.npy", np.random.default_rng(1).integers(0, 4096, (6, 21, 33), np.uint16))
    cpu, said = (filterscope("apply", "z.npy", "-o", f"{name}/", "-f", CHAIN, "--device", name,
                             "--pages", "all", "--white", 2000, "--jobs", 1, *depth).stderr
                 for name in ("cpu", GPU))
    assert said == cpu and contents(tmp_path / GPU) == contents(tmp_path / "cpu")


def test_all_goes_on_with_the_cpu_when_the_gpu_is_full(filterscope, gpu, tmp_path):
    if not is_emulated(filterscope):
        pytest.skip("only the CUDA emulator's memory can be limited")
    make_pictures(tmp_path, ["a.png"], side=400)
    apply = ("apply", "a.png", "-f", CHAIN, "-o")
    full = {"FILTERSCOPE_EMULATED_MEMORY": "200000"}
    filterscope(*apply, "cpu/", "--device", "cpu")
    assert "using the CPU" in filterscope(*apply, "all/", "--device", "all", env=full).stderr
    assert contents(tmp_path / "all") == contents(tmp_path / "cpu")
    assert "memory" in filterscope(*apply, "cuda/", "--device", "cuda", env=full, status=1).stderr


@pytest.mark.parametrize("devices", DEVICES)
def test_further_inputs_sizes_and_objects_equal_the_cpu_s(filterscope, gpu, tmp_path, devices):
    random = np.random.default_rng(2)
    np.save(tmp_path / "z.npy", random.integers(0, 4096, (6, 45, 67), np.uint16))
    np.save(tmp_path / "dark.npy", random.integers(0, 4096, (45, 67), np.uint16))
    chain = ("-f", "combine=subtract:with=dark,crop=3:2,threshold=4", "--with", "dark=dark.npy")
    frames = make_video(5, 67, 45).tobytes()

    def results(name):
        run = ("z.npy", *chain, "--pages", "all", "--device", name, "--jobs", 3)
        said = filterscope("apply", *run, "-o", f"{name}/").stderr
        table = filterscope("measure", *run, "--format", "json", "--outlines")
        video = filterscope("apply", "--raw", "67x45", "-", "-o", "-", *chain, "--device", name,
                            input=frames, text=False)
        assert said == table.stderr == "" and '"page": 6' in table.stdout
        return contents(tmp_path / name), table.stdout, video.stdout

    assert results(devices) == results("cpu")
