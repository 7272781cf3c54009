"""Video files and cameras in the window: playing, stepping, seeking and counting."""

import os
import re
import shutil
import subprocess

import numpy as np
import pytest

from driver import read

SIZE = (900, 560)
FRAMES = 100  # at 100 a second


@pytest.fixture
def needs_ffmpeg(build):
    if not (build / "filterscope-ffmpeg.so").exists() or not shutil.which("ffmpeg"):
        pytest.skip("built without FFmpeg, or ffmpeg is not installed")


@pytest.fixture
def frames(needs_ffmpeg, filterscope, tmp_path):
    """What `apply` makes of in.mp4 with `invert`. Frames count from 1."""
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc2=s=96x64:r=100:d=1",
                    "-preset", "veryfast", "-g", "12", "in.mp4"], cwd=tmp_path, check=True)
    filterscope("apply", "in.mp4", "-f", "invert", "--pages", "all", "-o", ".all.npy", "--device",
                "cpu")
    return [None, *np.load(tmp_path / ".all.npy")]


def test_it_plays_to_the_end_counts_every_frame_and_rests(start, frames):
    window = start("in.mp4", "-f", "invert")
    window.wait_title(", ended")
    window.wait_shown(frames[FRAMES])
    window.wait_until_idle()
    window.keys("q")
    window.wait_exit()
    counts = re.search(r"(\d+) frames shown, (\d+) dropped", window.log())
    shown, dropped = map(int, counts.groups())
    assert shown + dropped == FRAMES and window.count("decode in.mp4") == shown


def test_the_mouse_loops_pauses_steps_and_seeks(start, frames, with_panel):
    window = start("in.mp4", "-f", "invert", "--screenshot-dir", "saved", size=SIZE)
    left, top = window.corner_of(frames[1], panel=True)
    corner = left, top - 17  # above the timeline

    def wait_frame(number):
        window.wait_title(f"frame {number} of {FRAMES}")
        window.wait_shown(frames[number], corner)

    def paused_at():
        window.wait_title(", paused")
        window.wait_until_idle()
        return int(re.search(r"frame (\d+) of", window.title())[1])
    window.wait_title(", ended")
    window.press("page")
    middle = paused_at()
    assert abs(middle - FRAMES / 2) <= 1
    wait_frame(middle)
    window.press("previous-page")
    wait_frame(middle - 1)
    window.press("page number")
    window.type("7\n")
    wait_frame(7)
    window.press("next-page")
    wait_frame(8)
    assert np.array_equal(read(window.save()), frames[8])

    window.press("loop")
    window.keys("End", "Prior")
    wait_frame(FRAMES - 1)
    window.press("pause")
    window.wait(lambda: re.search(r"frame [1-7]\d of .* dropped —", window.title()), "a new round")
    window.keys("1", "k")
    window.wait_shown(255 - frames[paused_at()], corner)
    window.keys("Home", "shift+Right")
    window.wait_title(f"frame {FRAMES} of")


def test_a_frame_and_the_whole_video_are_saved(start, frames, with_panel, filterscope, tmp_path):
    before = (tmp_path / "in.mp4").read_bytes()
    window = start("in.mp4", "-f", "invert", size=SIZE)
    window.wait_title(", ended")
    window.keys("ctrl+l", "k", "ctrl+shift+s")
    window.wait_title(", paused")
    window.keys("Return", "Return")
    saved, = window.wait(lambda: list(tmp_path.glob("in-page*.png")), "the frame")
    assert np.array_equal(read(saved), frames[int(re.search(r"\d+", saved.name)[0])])

    window.keys("ctrl+shift+s")
    window.press("The whole video...")
    window.press("Save", "dialog")
    window.control("Saved *", "Video")
    filterscope("apply", "in.mp4", "-f", "invert", "-o", ".expected.mp4", "--device", "cpu")
    assert (tmp_path / "in-custom.mp4").read_bytes() == (tmp_path / ".expected.mp4").read_bytes()

    window.keys("ctrl+shift+s", "Return")
    window.type("in.mp4\n")
    window.press("Replace")
    window.control("Failed: the output *", "Video")
    assert (tmp_path / "in.mp4").read_bytes() == before


def test_a_video_that_is_stopped_has_not_failed(start, frames, with_panel, source, tmp_path):
    subprocess.run(["ffmpeg", "-v", "error", "-stream_loop", "499", "-i", "in.mp4", "-c", "copy",
                    "a.mp4"], cwd=tmp_path, check=True)
    (tmp_path / "in.mp4").unlink()
    window = start("in.png", "-f", "invert", size=SIZE)
    window.keys("ctrl+a", "Return")
    window.wait(lambda: any("; frame " in each.name for each in window.controls()), "a frame")
    window.keys("alt+a")
    assert "failed" not in window.control("Stopped, having saved *").name
    assert not list(tmp_path.glob("custom/*.mp4*"))


def test_a_dark_video_of_10_bits_is_not_stretched(start, needs_ffmpeg, build, tmp_path):
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=0x102018:s=96x64",
                    "-pix_fmt", "yuv420p10le", "-frames:v", "1", "-c:v", "ffv1",
                    "in.mkv"], cwd=tmp_path, check=True)
    window = start("in.mkv", "-f", "none", "--screenshot-dir", "saved")
    saved = read(window.save())
    assert 25 < saved.max() < 35
    window.wait_shown(saved, tolerance=1)
    if (build / "tests/viewer/filterscope-keys-only").exists():  # so there is a dialog
        window.keys("ctrl+shift+s", "Return")
        assert np.array_equal(read(window.save("Return")), saved)


def test_a_camera_is_live_and_may_be_unplugged(start, needs_ffmpeg, build, filterscope, tmp_path):
    luma = np.random.default_rng(1).integers(0, 256, (48, 64))
    packed = np.dstack([luma, np.full_like(luma, 128)]).astype("u1").tobytes()
    (tmp_path / "video0").write_bytes(packed.ljust(1 << 16, b"\0") * 2)
    mock = {"LD_PRELOAD": str(build / "tests/viewer/mock-camera.so"), "MOCK_CAMERA": "video0",
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"}
    assert "video0 is a camera" in filterscope("apply", "video0", "-o", "a.png", "-f", "none",
                                               env=mock, status=1).stderr
    window = start("video0", "-f", "invert", env=mock)
    grey = ((luma - 16) * 255 / 219).round().clip(0, 255)
    window.wait_shown(np.dstack([255 - grey] * 3))
    window.wait(lambda: re.search(r"frame \d\d", window.title()), "ten frames")
    window.keys("ctrl+k")
    window.wait_title("sample")
    window.wait_until_idle()
    window.keys("ctrl+k")
    window.wait_title("video0")
    (tmp_path / "video0.plug").touch()
    window.wait_title("the camera video0 failed")
    window.keys("q")
    window.wait_exit(1)
