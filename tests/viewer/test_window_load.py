"""Huge images, bursts of changes, and video."""

import os
import subprocess

import numpy as np
import pytest

from driver import pattern, read, write

FRAME = ("--raw", "161x101")


@pytest.mark.parametrize("tall", [False, True])
def test_an_image_past_the_texture_limit_is_whole(start, filtered, tmp_path, tall):
    pixels = np.tile(pattern(2500, 200), (1, 16, 1))
    write(tmp_path / "in.png", pixels.swapaxes(0, 1) if tall else pixels)
    expected = filtered("box=2")
    window = start("in.png", "-f", "box=2", size=(400, 400), fit=True)
    means = expected.reshape(expected.shape[0] // 100, 100, -1, 100, 3).mean(axis=(1, 3))
    window.wait_shown(means, tolerance=14)  # it samples, at this size
    assert np.array_equal(read(window.save()), expected)

    # At 100% across 32,768, where a tile ends whichever the limit is.
    window.keys("Escape")
    window.point(*((200, 328) if tall else (328, 200)))
    window.keys("ctrl+0")
    part = expected[32800 - 328:32800 + 72] if tall else expected[:, 32800 - 328:32800 + 72]
    window.wait_shown(part)


def test_the_last_of_200_quick_changes_wins(start, filtered, tmp_path):
    write(tmp_path / "in.png", np.tile(pattern(480, 270), (8, 8, 1)))
    window = start("in.png", "-f", "box=1:iterations=4")
    window.keys(*["bracketright"] * 120, *["bracketleft"] * 80)
    window.wait_title("box=radius=41:")
    window.wait_shown(filtered("box=41:iterations=4")[900:1260, 1720:2120])


def test_the_window_answers_during_a_slow_run_and_drops_it(start, route, tmp_path):
    if route != "cpu":
        pytest.skip("only the CPU is slow enough")
    pixels = np.tile(pattern(480, 270), (8, 8, 1))
    write(tmp_path / "in.png", pixels)
    window = start("in.png", "-f", ",".join(["bilateral=15"] * 64))  # minutes of work
    window.wait_shown(pixels[900:1260, 1720:2120][60:], (0, 60))
    window.drag((200, 200), (190, 200))
    window.wait_shown(pixels[900:1260, 1730:2130][60:], (0, 60))
    assert "working" in window.title()
    window.keys("0")
    window.wait_title(" ms")


def rgba(seed):
    return np.dstack([pattern(161, 101, seed), np.full((101, 161), 255, np.uint8)]).tobytes()


def test_live_video_is_filtered_paused_and_counted(start):
    window = start(*FRAME, "-f", "invert", stdin=subprocess.PIPE, fit=True)

    def send(*seeds):
        window.process.stdin.write(b"".join(map(rgba, seeds)))
        window.process.stdin.flush()
    window.wait_title("waiting")
    send(1)
    window.wait_title("248%")
    window.keys("ctrl+0")
    window.wait_shown(255 - pattern(161, 101, 1))
    window.keys("1")
    send(2)
    window.wait_shown(pattern(161, 101, 2))
    window.keys("k")
    window.wait_title("frame 2, 0 dropped, paused")
    send(3, 4)
    window.keys("1")
    window.wait_shown(255 - pattern(161, 101, 2))
    assert np.array_equal(read(window.save()), 255 - pattern(161, 101, 2))
    window.keys("k")
    window.wait_shown(255 - pattern(161, 101, 4))
    window.keys("q")  # while the pipe is open and silent
    window.wait_exit()
    window.process.stdin.close()


def test_a_fast_pipe_drops_frames_and_counts_them(start):
    window = start(*FRAME, "-f", "box=9:iterations=16", stdin=subprocess.PIPE, fit=True)
    window.process.stdin.write(rgba(1) * 600)
    window.process.stdin.close()
    window.wait_title("ended")
    window.keys("q")
    window.wait_exit()
    words = window.log().splitlines()[-1].split()
    shown, dropped = int(words[1]), int(words[4])
    assert shown + dropped == 600 and dropped > 0


def test_a_file_drops_nothing_and_a_partial_frame_is_an_error(start, tmp_path):
    (tmp_path / "in.rgba").write_bytes(b"".join(map(rgba, range(30))) + bytes(1000))
    with open(tmp_path / "in.rgba", "rb") as frames:
        window = start(*FRAME, "-f", "invert", stdin=frames, fit=True)
    window.wait_title("frame 30, 0 dropped, ended")
    window.keys("ctrl+0")
    window.wait_shown(255 - pattern(161, 101, 29))
    assert "error: " in window.title() and window.count("register") == 1
    window.keys("q")
    window.wait_exit(1)


def test_a_rate_paces_a_file_and_right_steps_it(start, tmp_path):
    (tmp_path / "in.rgba").write_bytes(b"".join(map(rgba, range(4))))
    window = start(*FRAME, "in.rgba", "--rate", "0.01", "-f", "none", fit=True)
    window.wait_title("frame 1, 0 dropped")
    window.wait_title("248%")
    window.keys("ctrl+0", "Right")
    window.wait_title("frame 2, 0 dropped, paused")
    window.wait_shown(pattern(161, 101, 1))


emulated = pytest.mark.skipif(not os.environ.get("FILTERSCOPE_TEST_EMULATED"),
                              reason="needs the build with an emulated GPU")


@emulated
def test_work_begun_before_an_emulated_gpu_starts_moves_to_it(start, source, filtered, tmp_path):
    gate = tmp_path / "ready"
    window = start("in.png", env={"FILTERSCOPE_EMULATED_READY": str(gate)}, expect="cpu")
    window.keys("bracketright")
    expected = filtered("box=2,sobel")
    window.wait_shown(expected)
    window.wait_until_idle()
    before = window.screen().copy()
    gate.touch()

    def has_moved():
        assert np.array_equal(window.screen(), before)
        return ", staged —" in window.title()
    window.wait(has_moved, "the move")
    assert np.array_equal(read(window.save()), expected)


@emulated
def test_quitting_does_not_wait_for_an_emulated_gpu(start, source):
    window = start("in.png", env={"FILTERSCOPE_EMULATED_READY": "never"}, expect="cpu")
    window.keys("q")
    window.wait_exit()


@emulated
def test_no_emulated_gpu_is_explained_once(start, source):
    window = start("in.png", env={"FILTERSCOPE_EMULATED_DEVICES": "0"}, expect="cpu")
    window.wait_log("sees no CUDA device")
    window.keys("2")
    window.wait_title("edges*: box —")
    assert window.log().count("using the cpu route") == 1


@emulated
def test_an_emulated_gpu_that_is_lost_is_left_for_the_cpu(start, source, filtered, tmp_path):
    window = start("in.png", size=(800, 640), env={"FILTERSCOPE_EMULATED_LOSS": "lost"})
    window.may_leave_gpu = True
    window.wait_shown(filtered("box,sobel"), panel=True)
    (tmp_path / "lost").touch()
    window.keys("bracketright")
    window.wait_title("— CPU")
    window.wait_shown(filtered("box=2,sobel"), panel=True)
    assert window.log().count("moving to the CPU") == 1
    assert np.array_equal(read(window.save()), filtered("box=2,sobel"))


@emulated
def test_an_emulated_gpu_that_is_full_is_left_for_the_cpu(start, source, filtered, tmp_path):
    write(tmp_path / "large.png", pattern(1600, 1440))
    window = start("in.png", "large.png", env={"FILTERSCOPE_EMULATED_MEMORY": "8000000"})
    window.may_leave_gpu = True
    window.keys("Right")
    window.wait_title("large.png [2/2] — edges: box,sobel — CPU")
    window.wait_log("memory")
    expected = filtered("box,sobel", "large.png")
    window.wait_shown(expected.reshape(360, 4, 400, 4, 3).mean(axis=(1, 3))[:200], (0, 0), 2)
    assert np.array_equal(read(window.save()), expected)
