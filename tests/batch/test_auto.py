"""`auto` starts CUDA only for work that repays it, and never waits for it. The emulator tells."""

import os

import pytest

from datasets import CHAIN, contents, is_emulated, make_pictures, make_video, numbered

NEVER_READY = {"FILTERSCOPE_EMULATED_READY": "never"}
# The definitions are slow enough on one core of any machine, with little data.
HEAVY = {"FILTERSCOPE_KERNELS": "portable"}


@pytest.fixture
def starts(filterscope, gpu, tmp_path):
    if not is_emulated(filterscope):
        pytest.skip("only the CUDA emulator records its starts")
    filterscope.environment["FILTERSCOPE_EMULATED_STARTS"] = str(tmp_path / "starts")
    return tmp_path / "starts"


COMMANDS = [("apply", "in/a.png", "-o", "{}/a.png"), ("measure", "in/a.png", "-o", "{}/a.csv"),
            ("sweep", "in/a.png", "-o", "{}/a.png", "--vary", "1.radius=14,15")]


def use_one_core():
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def run_both(filterscope, command, chain, env):
    """Returns what `auto` said, once it has given the CPU's files."""
    for device in ("cpu", "auto"):
        (filterscope.folder / device).mkdir()
        said = filterscope(*(word.format(device) for word in command), "-f", chain, "--device",
                           device, env=env if device == "auto" else {},
                           preexec_fn=use_one_core).stderr
    assert contents(filterscope.folder / "auto") == contents(filterscope.folder / "cpu")
    return said


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_light_work_does_not_start_cuda(filterscope, starts, tmp_path, command):
    make_pictures(tmp_path / "in", ["a.png"])
    assert run_both(filterscope, command, CHAIN, {}) == ""
    assert not starts.exists()


@pytest.mark.parametrize("command", [COMMANDS[0], COMMANDS[2]], ids=lambda command: command[0])
def test_heavy_work_moves_to_the_gpu_and_back_if_that_is_full(filterscope, starts, tmp_path,
                                                              command):
    make_pictures(tmp_path / "in", ["a.png"], side=140)
    full = {**HEAVY, "FILTERSCOPE_EMULATED_MEMORY": "1000"}
    assert "out of memory" in run_both(filterscope, command, "median=15", full)


def test_the_end_does_not_wait_for_cuda(filterscope, starts, tmp_path):
    make_pictures(tmp_path / "in", numbered(4))
    run = ("apply", "in", "-r", "-f", CHAIN)
    filterscope(*run, "-o", "cpu", "--device", "cpu")
    assert filterscope(*run, "-o", "all", "--device", "all", env=NEVER_READY).stderr == ""
    assert contents(tmp_path / "all") == contents(tmp_path / "cpu")


def test_raw_video_does_not_wait_for_cuda(filterscope, starts):
    frames = make_video(5, 31, 17).tobytes()
    cpu, auto = (filterscope("apply", "--raw", "31x17", "-", "-o", "-", "-f", CHAIN, "--device",
                             name, input=frames, text=False, env=NEVER_READY).stdout
                 for name in ("cpu", "auto"))
    assert len(cpu) == len(frames) and auto == cpu


def test_raw_video_goes_on_when_the_gpu_is_full(filterscope, starts):
    """`all` waits for the GPU, where `auto` might end before it has started."""
    frames = make_video(9, 31, 17).tobytes()
    run = ("apply", "--raw", "31x17", "-", "-o", "-", "-f", CHAIN, "--device")
    full = {"FILTERSCOPE_EMULATED_MEMORY": "1000"}
    cpu, gpu = (filterscope(*run, name, input=frames, text=False, env=full)
                for name in ("cpu", "all"))
    assert gpu.stdout == cpu.stdout and len(gpu.stdout) == len(frames)
    assert gpu.stderr.count(b"using the CPU") == 1
    filterscope(*run, "cuda", input=frames, text=False, env=full, status=1)


def test_a_wrong_setting_of_the_cpu_is_one_error(filterscope, tmp_path):
    make_pictures(tmp_path / "in", numbered(3))
    said = filterscope("apply", "in", "-r", "-o", "out", "-f", CHAIN, "--device", "auto", status=2,
                       env={"FILTERSCOPE_VECTORS": "wide"}).stderr
    assert said.count("FILTERSCOPE_VECTORS") == 1
