"""Users' own filters in the commands, on a CUDA device.

A kernel that strays runs only in `check` without --against, where guard bands surround the image.
"""

import os
import subprocess

import numpy as np
import pytest
from own_filters import faults, read_grey

pytestmark = pytest.mark.usefixtures("gpu")

CUDA = ("--device", "cuda")


@pytest.fixture
def check(own, root):
    def run(folder, name, *options, status=0):
        return own.json("check", root / folder / f"{name}.cu", "in.png", "--json", *CUDA, *options,
                        status=status)
    return run


@pytest.mark.parametrize("name, options", [
    ("edges", ("--against", "sobel")), ("tiled_blur", ("--against", "box=3")),
    ("emboss", ()), ("ripple", ())])
def test_the_examples_pass(check, name, options):
    assert check("examples/filters", name, *options)["findings"] == []


def test_the_raw_template_passes(own):
    own("new", "mine.cu", "--form", "raw")
    own("check", "mine.cu", "in.png", *CUDA)


def test_both_faults_of_a_tutorials_sobel_are_reported(check):
    report = check("tests/user_filters/kernels", "tutorial_sobel", "--against", "sobel", status=1)
    assert faults(report) == {"unwritten", "wrapped"}
    assert report["findings"][0]["count"] == 45 * 30 - 43 * 28
    assert report["against"]["unwritten"]["count"] > 0


@pytest.mark.parametrize("name, fault", [("row_too_far", "writes-outside"),
                                         ("missing_barrier", "unstable")])
def test_a_hidden_fault_is_reported(check, name, fault):
    assert fault in faults(check("tests/user_filters/kernels", name, status=1))


def test_a_raw_kernel_runs_in_batch_and_in_bench(own, root, tmp_path):
    load = ("--load", root / "examples/filters/edges.cu")
    (tmp_path / "copy.png").write_bytes((tmp_path / "in.png").read_bytes())
    own("apply", "in.png", "copy.png", "-o", "out/", *load)
    own("apply", "in.png", "-o", "sobel.png", "-f", "sobel", "--device", "cpu")
    for name in "in.png", "copy.png":
        assert np.array_equal(read_grey(tmp_path / "out" / name), read_grey(tmp_path / "sobel.png"))
    report = own.json("bench", "in.png", "--runs", 2, "--json", *load, *CUDA)
    assert report["chain"]["median_ms"] > 0 and report["chain"]["compared"] is False


def test_a_later_loss_of_the_device_names_the_filter(own, root, tmp_path):
    if "emulat" not in own("doctor", "--device", "cpu").stdout.lower():
        pytest.skip("only the CUDA emulator can lose its device unharmed")
    os.mkfifo(tmp_path / "later.png")
    process = subprocess.Popen(
        own.command("apply", "in.png", "later.png", "-o", "out/", "--jobs", 1,
                    "--load", root / "examples/filters/edges.cu"),
        cwd=tmp_path, stderr=subprocess.PIPE, text=True,
        env={**own.environment, "FILTERSCOPE_EMULATED_LOSS": str(tmp_path / "lost")})
    with open(tmp_path / "later.png", "wb") as pipe:
        (tmp_path / "lost").touch()
        pipe.write((tmp_path / "in.png").read_bytes())
    assert "the filter edges crashed" in process.communicate()[1] and process.returncode == 1
    assert os.listdir(tmp_path / "out") == ["in.png"]


def test_the_portable_form_gives_the_cpus_bytes(own, root, tmp_path):
    for device in "cpu", "cuda":
        own("apply", "in.png", "-o", f"{device}.ppm", "--device", device,
            "--load", root / "examples/filters/emboss.cu")
    assert (tmp_path / "cpu.ppm").read_bytes() == (tmp_path / "cuda.ppm").read_bytes()
