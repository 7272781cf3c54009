"""bench, doctor and sweep on a GPU."""

import pytest

from gpu_under_test import GPU

pytestmark = pytest.mark.usefixtures("gpu")


def test_the_self_check_passes(filterscope):
    found = filterscope.json("doctor", "--device", GPU, "--json")
    name = found["gpus"][0]["name"] if GPU == "cuda" else f"{found[GPU][0]['name']} (OpenCL)"
    assert (found["self_check"], found["device"]) == ("passed", name)


@pytest.mark.parametrize("devices", [GPU, f"{GPU}:0,cpu"])
def test_bench_times_transfers_apart(filterscope, devices):
    report = filterscope.json("bench", "--device", devices, "--size", "131x70", "--runs", 2,
                              "-f", "gaussian=1,sobel,threshold", "--json")
    for row in report["upload"], report["read_back"], report["chain"], *report["stages"]:
        assert 0 < row["median_ms"] <= row["p99_ms"]


def test_a_sweep_is_the_same_as_on_the_cpu(filterscope, tmp_path):
    pixels = bytes(value * value // 97 % 256 for value in range(90 * 60))
    (tmp_path / "in.pgm").write_bytes(b"P5 90 60 255\n" + pixels)
    for device in "cpu", GPU:
        filterscope("sweep", "in.pgm", "-f", "gaussian,canny", "--vary", "gaussian.sigma=1,2",
                    "--device", device, "-o", f"{device}.ppm")
    assert (tmp_path / "cpu.ppm").read_bytes() == (tmp_path / f"{GPU}.ppm").read_bytes()


@pytest.mark.parametrize("command", [
    ("apply", "in.pgm", "-f", "box,canny", "-o", "out.png"),
    ("apply", "in.pgm", "copy.pgm", "-f", "box,canny", "-o", "out/", "--jobs", 2),
    ("bench", "--size", "40x30", "--runs", 1, "-f", "sobel"),
    ("sweep", "in.pgm", "-f", "box", "--vary", "box.radius=1,2", "-o", "out.png")])
@pytest.mark.parametrize("devices", ["cuda:1", "cuda:1,cpu"])
def test_only_the_gpu_that_was_named_is_started(filterscope, tmp_path, command, devices):
    if "emulat" not in filterscope("doctor", "--device", "cpu").stdout.lower():
        pytest.skip("only the CUDA emulator tells which of its devices were started")
    for name in "in.pgm", "copy.pgm":
        (tmp_path / name).write_bytes(b"P5 40 30 255\n" + bytes(range(200)) * 6)
    log = tmp_path / "started"
    filterscope(*command, "--device", devices,
                env={"FILTERSCOPE_EMULATED_DEVICES": "2", "FILTERSCOPE_EMULATED_STARTS": str(log)})
    assert log.read_text().split() == ["1"]
