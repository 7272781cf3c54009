"""`apply --raw`: every frame, in order, with the bytes of `apply` on single images."""

import shlex
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from datasets import CHAIN, make_video

APPLY = ("apply", "-f", CHAIN, "--device", "cpu")
RAW = (*APPLY, "--raw", "33x17")
FRAMES = make_video(40, 33, 17)
FRAME_BYTES = FRAMES[0].nbytes


def read_frames(folder, count):
    return [Image.open(folder / f"{number}.png").convert("RGBA").tobytes()
            for number in range(1, count + 1)]


@pytest.fixture
def expected(filterscope, tmp_path):
    (tmp_path / "frames").mkdir()
    for number, frame in enumerate(FRAMES, 1):
        Image.fromarray(frame).save(tmp_path / "frames" / f"{number}.png")
    filterscope(*APPLY, "frames", "-o", "filtered")
    return b"".join(read_frames(tmp_path / "filtered", len(FRAMES)))


def start(filterscope):
    return subprocess.Popen(filterscope.command(*RAW, "-", "-o", "-"), env=filterscope.environment,
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                            bufsize=0)


@pytest.mark.parametrize("jobs", [[], ["--jobs", 1], ["--jobs", 9]])
def test_frames_equal_single_images(filterscope, tmp_path, expected, jobs):
    result = filterscope(*RAW, "-", "-o", "-", *jobs, input=FRAMES.tobytes(), text=False)
    assert result.stdout == expected and result.stderr == b""
    FRAMES.tofile(tmp_path / "in.rgba")
    filterscope(*RAW, "in.rgba", "-o", "out.rgba", *jobs)
    assert (tmp_path / "out.rgba").read_bytes() == expected


def test_between_two_real_ffmpegs(filterscope, tmp_path):
    if not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg is missing")
    middle = shlex.join(filterscope.command(*APPLY, "--raw", "322x182", "-", "-o", "-"))
    subprocess.run(["bash", "-e", "-o", "pipefail", "-c", f"""
        mkdir frames piped
        ffmpeg -v error -f lavfi -i testsrc2=size=322x182 -frames:v 24 -c:v mpeg4 in.mp4
        ffmpeg -v error -i in.mp4 -pix_fmt rgba frames/%d.png
        ffmpeg -v error -i in.mp4 -f rawvideo -pix_fmt rgba - | {middle} |
            ffmpeg -v error -f rawvideo -pix_fmt rgba -s 322x182 -i - piped/%d.png
        """], cwd=tmp_path, env=filterscope.environment, stdin=subprocess.DEVNULL, check=True)
    filterscope(*APPLY, "frames", "-o", "single")
    piped = read_frames(tmp_path / "piped", 24)
    assert piped == read_frames(tmp_path / "single", 24) and len(set(piped)) == 24
    assert len(list((tmp_path / "piped").iterdir())) == 24


def test_each_frame_comes_out_before_the_next_goes_in(filterscope, expected):
    with start(filterscope) as process:
        for number, frame in enumerate(FRAMES[:6]):
            for piece in np.array_split(frame.ravel(), 7):
                process.stdin.write(piece.tobytes())
            assert process.stdout.read(FRAME_BYTES) == expected[number * FRAME_BYTES:][:FRAME_BYTES]
        assert process.communicate(timeout=120) == (b"", b"") and process.returncode == 0


def test_no_frames_is_no_error(filterscope):
    assert filterscope(*RAW, "-", "-o", "-", input="").stdout == ""


def test_no_frames_leave_an_old_file_whole(filterscope, tmp_path):
    (tmp_path / "old.rgba").write_text("precious")
    assert "no frame came" in filterscope(*RAW, "-", "-o", "old.rgba", input="", status=1).stderr
    assert (tmp_path / "old.rgba").read_text() == "precious"


def test_a_partial_last_frame_is_an_error(filterscope, tmp_path, expected):
    cut = FRAMES.tobytes()[:-5]
    result = filterscope(*RAW, "-", "-o", "-", input=cut, text=False, status=1)
    assert result.stdout == expected[:-FRAME_BYTES] and b"partial: frame 40" in result.stderr
    (tmp_path / "old.rgba").write_text("precious")
    filterscope(*RAW, "-", "-o", "old.rgba", input=cut, text=False, status=1)
    assert (tmp_path / "old.rgba").read_text() == "precious"


def test_a_closed_pipe_ends_it_quietly_though_the_input_stays_open(filterscope):
    with start(filterscope) as process:
        process.stdout.close()
        process.stdin.write(FRAMES[0].tobytes())
        assert process.wait(timeout=120) == 0 and process.stderr.read() == b""


def test_failures_at_run_time_exit_with_1(filterscope):
    with open("/dev/full", "wb") as full:
        result = filterscope(*RAW, "/dev/zero", "-o", "-", stdout=full, status=1)
    assert "No space" in result.stderr
    assert "gone" in filterscope(*RAW, "gone", "-o", "-", status=1).stderr
    result = filterscope("apply", "-f", CHAIN, "--raw", "8x8", "/dev/zero", "-o", "-", "--device",
                         "cuda:99", status=1)
    assert result.stdout == "" and len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize("arguments", [
    ["--raw", "0x5", "-", "-o", "-"], ["--raw", "60000x60000", "-", "-o", "-"],
    ["--raw", "4x4", "-", "-o", "out.png"], ["--raw", "4x4", "a", "b", "-o", "out"],
    ["--raw", "4x4", "-", "-o", "-", "--shard", "1/2"], ["--raw", "4x4", "a", "-o", "./a"]])
def test_a_wrong_command_line_exits_with_2(filterscope, tmp_path, arguments):
    (tmp_path / "a").write_bytes(bytes(64))
    assert filterscope(*APPLY, *arguments, status=2).stderr


@pytest.mark.parametrize("ends", [["-", "-o", "clip.MP4"], ["clip.MP4", "-o", "out.rgba"]])
def test_a_video_file_is_not_taken_for_bare_frames(filterscope, tmp_path, ends):
    (tmp_path / "clip.MP4").write_bytes(bytes(64))
    assert "ffmpeg" in filterscope(*APPLY, "--raw", "4x4", *ends, status=2).stderr
    assert (tmp_path / "clip.MP4").read_bytes() == bytes(64)
