"""bench, doctor and sweep on a CUDA device."""

import pytest

pytestmark = pytest.mark.usefixtures("gpu")


def test_the_self_check_passes(filterscope):
    found = filterscope.json("doctor", "--device", "cuda", "--json")
    assert (found["self_check"], found["device"]) == ("passed", found["gpus"][0]["name"])


@pytest.mark.parametrize("devices", ["cuda", "cuda:0,cpu"])
def test_bench_times_transfers_apart(filterscope, devices):
    report = filterscope.json("bench", "--device", devices, "--size", "131x70", "--runs", 2,
                              "-f", "gaussian=1,sobel,threshold", "--json")
    for row in report["upload"], report["read_back"], report["chain"], *report["stages"]:
        assert 0 < row["median_ms"] <= row["p99_ms"]


def test_a_sweep_is_the_same_as_on_the_cpu(filterscope, tmp_path):
    pixels = bytes(value * value // 97 % 256 for value in range(90 * 60))
    (tmp_path / "in.pgm").write_bytes(b"P5 90 60 255\n" + pixels)
    for device in "cpu", "cuda":
        filterscope("sweep", "in.pgm", "-f", "gaussian,canny", "--vary", "gaussian.sigma=1,2",
                    "--device", device, "-o", f"{device}.ppm")
    assert (tmp_path / "cpu.ppm").read_bytes() == (tmp_path / "cuda.ppm").read_bytes()
