"""What `auto` makes of OpenCL, with no CUDA, and what doctor says of that."""

import json
import os

import pytest

BENCH = ("bench", "-f", "none", "--size", "40x30", "--runs", 1, "--json")


def chosen(filterscope, pretend):
    return filterscope.json(*BENCH, env={"PRETEND": pretend})["device"]


@pytest.fixture
def record(tmp_path):
    return tmp_path / "xdg/cache/filterscope/opencl-checks.json"


@pytest.mark.parametrize("pretend, reason, opened", [
    ("fast", "it is not a GPU", False),
    ("gpu fast rough-division", "it lacks correctly rounded division", False),
    ("gpu slow", "which is no less than the CPU's", True),
    ("gpu wrong", "it did not give the CPU's bytes", True),
    ("gpu small", "its check failed: the pthread", True)])
def test_it_passes_over_an_unfit_device(filterscope, calls, pretend, reason, opened):
    found = filterscope.json("doctor", "--json", env={"PRETEND": pretend})
    [device] = found["opencl"]
    assert found["device"] == found["cpu"] and not device["chosen"] and reason in device["reason"]
    assert ("context" in calls()) == opened


def test_it_takes_a_fit_gpu_and_remembers_that_for_the_driver(filterscope):
    assert chosen(filterscope, "gpu fast").endswith("(OpenCL)")
    assert chosen(filterscope, "gpu slow").endswith("(OpenCL)")
    assert chosen(filterscope, "gpu slow new-driver").startswith("CPU")


def test_a_refusal_is_remembered_and_a_failure_is_not(filterscope, calls, record):
    assert chosen(filterscope, "gpu small").startswith("CPU") and not record.exists()
    assert chosen(filterscope, "gpu wrong").startswith("CPU")
    calls()
    assert chosen(filterscope, "gpu fast").startswith("CPU") and calls() == []


@pytest.mark.parametrize("damage", [lambda text: text[:40], lambda text: "[]",
                                    lambda text: text.replace("gpu_seconds", "other")])
def test_a_damaged_record_means_another_check(filterscope, record, damage):
    chosen(filterscope, "gpu wrong")
    record.write_text(damage(record.read_text()))
    assert chosen(filterscope, "gpu fast").endswith("(OpenCL)")
    assert [entry["same_bytes"] for entry in json.loads(record.read_text()).values()] == [True]


def test_doctor_lists_each_device_with_its_reason(filterscope):
    said = filterscope("doctor", "--device", "cpu", env={"POCL_DEVICES": "pthread pthread"}).stdout
    assert "opencl:1" in said and said.count("not chosen: --device gave other devices") == 2
    said = filterscope("doctor", env={"OCL_ICD_VENDORS": "none"}).stdout
    assert "OpenCL finds no device" in said


def use_one_core():
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


@pytest.mark.parametrize("fault, cause", [("small", "out of memory"), ("lost", "has stopped")])
def test_a_batch_goes_on_with_the_cpu_when_its_gpu_fails(filterscope, tmp_path, fault, cause):
    """The definition of a wide median keeps the CPU busy for seconds, so that the GPU takes over."""
    chosen(filterscope, "gpu fast")
    apply = ("apply", "in.npy", "-f", "median=15", "-o")
    filterscope(*apply, "cpu.ppm", "--device", "cpu")
    said = filterscope(*apply, "auto.ppm", preexec_fn=use_one_core,
                       env={"PRETEND": f"gpu {fault}", "FILTERSCOPE_KERNELS": "portable"}).stderr
    assert cause in said and "using the CPU" in said
    assert (tmp_path / "auto.ppm").read_bytes() == (tmp_path / "cpu.ppm").read_bytes()
