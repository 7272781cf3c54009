"""Naming OpenCL devices, refusing unfit ones, and the cache of programs."""

import pytest

TWO = {"POCL_DEVICES": "pthread pthread"}


@pytest.mark.parametrize("devices", ["opencl", "OpenCL:1", "opencl:0,opencl:1", "cpu,opencl:1"])
def test_it_gives_the_cpu_s_bytes(result, devices):
    assert result(devices, **TWO) == result("cpu")


def test_each_worker_keeps_to_the_devices_named(filterscope, calls, tmp_path):
    (tmp_path / "in").mkdir()
    for number in range(6):
        (tmp_path / f"in/{number}.npy").hardlink_to(tmp_path / "in.npy")
    filterscope("apply", "in", "-o", "out", "-f", "sobel", "--device", "opencl:1", "--jobs", 3,
                env=TWO)
    assert calls() == ["context", "compile"]


@pytest.mark.parametrize("devices, env, cause", [
    ("opencl:1", {}, "there is no opencl:1: this machine's last OpenCL device is opencl:0"),
    ("opencl", {"OCL_ICD_VENDORS": "none"}, "OpenCL finds no device"),
    ("opencl", {"PRETEND": "no-doubles", "FILTERSCOPE_OPENCL": "inexact"},
     "it lacks double precision, and so cannot give the CPU's bytes\n"),
    ("cpu,opencl", {"PRETEND": "rough-division"}, "it lacks correctly rounded division"),
    ("opencl", {"FILTERSCOPE_OPENCL": "yes"}, 'FILTERSCOPE_OPENCL is "yes"; expected inexact'),
    ("opencl", {"PRETEND": "small"}, "is out of memory: 1 MB more are needed"),
    ("opencl", {"PRETEND": "lost"}, "the device has stopped")])
def test_a_named_device_fails_with_the_cause(filterscope, tmp_path, devices, env, cause):
    said = filterscope("apply", "in.npy", "-o", "out.npy", "-f", "sobel", "--device", devices,
                       env=env, status=None)
    assert said.returncode in (1, 2) and cause in said.stderr
    assert not (tmp_path / "out.npy").exists()


def test_a_frame_over_the_largest_buffer_is_not_called_a_lack_of_memory(filterscope):
    said = filterscope("apply", "in.npy", "-o", "out.npy", "-f", "resize=9000:9000,invert,flip",
                       "--device", "opencl", env={"POCL_MEMORY_LIMIT": "1"}, status=1)
    assert "allows no buffer over" in said.stderr


def test_an_inexact_device_says_so_when_it_is_allowed(filterscope):
    report = filterscope.json("bench", "-f", "sobel", "--size", "40x30", "--runs", 1, "--json",
                              "--device", "opencl",
                              env={"PRETEND": "rough-division", "FILTERSCOPE_OPENCL": "inexact"})
    assert report["device"].endswith("(OpenCL, inexact)")


def test_a_program_is_cached_by_its_text_and_driver(result, calls):
    for expected, arguments, pretend in [(1, (), ""), (0, (), ""), (1, ("-f", "invert"), ""),
                                         (1, (), "new-driver"), (0, (), "")]:
        result("opencl", *arguments, pretend=pretend)
        assert calls().count("compile") == expected


@pytest.mark.parametrize("damage", [lambda whole: whole[:len(whole) // 2], lambda whole: b"",
                                    lambda whole: whole[:-99] + bytes(range(99))])
def test_a_damaged_program_is_built_again(result, calls, tmp_path, damage):
    result("opencl")
    [entry] = (tmp_path / "xdg/cache/filterscope/opencl").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    calls()
    for expected in 1, 0:
        assert result("opencl") == result("cpu")
        assert calls().count("compile") == expected
