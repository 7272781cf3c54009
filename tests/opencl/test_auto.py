"""What `auto` makes of OpenCL, with no CUDA, and what doctor says of that."""

import json
import os

import pytest

BENCH = ("bench", "-f", "none", "--size", "40x30", "--runs", 1, "--json")


def chosen(filterscope, pretend, *options, **env):
    return filterscope.json(*BENCH, *options, env={"PRETEND": pretend, **env})["device"]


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


def test_doctor_checks_afresh(filterscope):
    assert chosen(filterscope, "gpu fast").endswith("(OpenCL)")
    filterscope("doctor", env={"PRETEND": "gpu wrong"})
    assert chosen(filterscope, "gpu fast").startswith("CPU")


def test_the_times_of_slowed_code_are_not_remembered(filterscope, record):
    assert chosen(filterscope, "gpu fast", FILTERSCOPE_VECTORS="baseline").endswith("(OpenCL)")
    assert not record.exists()


def test_a_driver_that_crashes_costs_only_its_devices(filterscope):
    said = filterscope(*BENCH, env={"PRETEND": "gpu crash"})
    assert json.loads(said.stdout)["device"].startswith("CPU") and "doctor says why" in said.stderr
    found = filterscope.json("doctor", "--json", env={"PRETEND": "gpu crash"})
    assert "crashed" in found["errors"]["opencl"]


def test_all_takes_every_fit_gpu(filterscope):
    two = {"POCL_DEVICES": "pthread pthread"}
    assert chosen(filterscope, "gpu fast", **two).count("(OpenCL)") == 1
    assert chosen(filterscope, "gpu fast", "--device", "all", **two).count("(OpenCL)") == 2


def test_a_loaded_filter_goes_to_opencl_only_by_name(filterscope, tmp_path, result):
    (tmp_path / "mine.cu").write_text(
        "const float table[] = {1};\nfloat first(const float *of) { return *of; }\n"
        "pixel filter(image source, int x, int y) { return at(source, first(table), y); }\n")
    assert chosen(filterscope, "gpu fast").endswith("(OpenCL)")
    load = ("--load", "mine.cu")
    assert result("auto", *load, pretend="gpu") == result("cpu", *load)


def test_doctor_lists_each_device_with_its_reason(filterscope):
    said = filterscope("doctor", "--device", "cpu", env={"POCL_DEVICES": "pthread pthread"}).stdout
    assert "opencl:1" in said and said.count("not chosen: --device gave other devices") == 2
    said = filterscope("doctor", env={"OCL_ICD_VENDORS": "none"}).stdout
    assert "OpenCL finds no device" in said


def use_one_core():
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


@pytest.mark.parametrize("fault, cause", [("small", "out of memory"), ("lost", "has stopped")])
def test_a_batch_goes_on_with_the_cpu_when_its_gpu_fails(filterscope, tmp_path, fault, cause):
    """The definition of a wide median keeps the CPU busy for seconds, so the GPU takes over."""
    chosen(filterscope, "gpu fast")
    apply = ("apply", "in.npy", "-f", "median=15", "-o")
    filterscope(*apply, "cpu.ppm", "--device", "cpu")
    said = filterscope(*apply, "auto.ppm", preexec_fn=use_one_core,
                       env={"PRETEND": f"gpu {fault}", "FILTERSCOPE_KERNELS": "portable"}).stderr
    assert cause in said and "using the CPU" in said
    assert (tmp_path / "auto.ppm").read_bytes() == (tmp_path / "cpu.ppm").read_bytes()
