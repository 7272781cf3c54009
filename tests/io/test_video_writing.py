"""`apply` and `measure` on video: what comes through, by ffprobe's account."""

import os
import pty
import signal
import subprocess

import numpy as np
import pytest
from PIL import Image

from clips import H264, UNEVEN
from test_video_reading import set_matrix

COLOURS = ("color_range", "color_space", "color_transfer", "color_primaries")


@pytest.fixture
def apply(filterscope):
    return lambda *arguments, **options: filterscope("apply", "--device", "cpu", *arguments,
                                                     **options)


def sound_packets(clips, name):
    return clips.ffmpeg("-i", name, "-vn", "-c", "copy", "-f", "adts", "-")


def test_every_frame_keeps_its_time_and_the_sound_its_bytes(clips, apply):
    clips.make("in.mp4", *H264, *UNEVEN, frames=23, sound="aac")
    assert apply("in.mp4", "-o", "out.mp4", "-f", "invert").stderr == ""
    (before, sound_before), (after, sound_after) = clips.probe("in.mp4"), clips.probe("out.mp4")
    assert len(set(np.diff(before["times"]).round(3))) == 2
    assert after["times"] == before["times"] and sound_after["times"] == sound_before["times"]
    assert after["length"] == pytest.approx(before["length"], abs=0.025)
    assert sound_packets(clips, "out.mp4") == sound_packets(clips, "in.mp4")
    assert abs(255 - clips.pixels("in.mp4").astype(int) - clips.pixels("out.mp4")).mean() < 4


@pytest.mark.parametrize("stored, tags", [
    ("yuvj420p", ("pc", "bt470bg", "smpte170m", "smpte170m")),
    ("yuv420p10le", ("tv", "bt2020nc", "bt2020-10", "bt2020"))])
def test_colours_and_depth_come_through(clips, convert, stored, tags):
    names = ("-color_range", "-colorspace", "-color_trc", "-color_primaries")
    clips.make("in.mp4", *H264, "-pix_fmt", stored,
               "-vf", "eq=contrast=0.5:saturation=0.3,setsar=4/3",
               *[word for pair in zip(names, tags) for word in pair], frames=3, size="64x64")
    deep = "10" in stored
    # libx265 never frees its settings.
    leaking = {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0" * deep}
    assert convert("in.mp4", "-o", "out.mp4", "--quality", 100, env=leaking).stderr == ""
    video, _ = clips.probe("out.mp4")
    assert tuple(video[key] for key in COLOURS) == tags and len(video["times"]) == 3
    assert (video["pix_fmt"], video["sample_aspect_ratio"]) == (stored, "4:3")
    before, after = (clips.pixels(name, stored, "<u2" if deep else "u1").astype(int)
                     for name in ("in.mp4", "out.mp4"))
    assert abs(after - before).mean() < (2 if deep else 0.5) and abs((after - before).mean()) < 0.2


def test_a_matrix_left_unsaid_survives_a_change_of_size(clips, apply):
    clips.make("in.mp4", frames=1, size="1280x16")
    apply("in.mp4", "-o", "out.mp4", "-f", "resize=scale=0.5")
    assert clips.probe("out.mp4")[0]["color_space"] == "bt709"


def test_a_turned_video_comes_out_the_same_way_up(clips, convert):
    set_matrix(clips.make("in.mp4", frames=2), 0, 1, -1, 0)
    upright = clips.pixels("in.mp4").astype(int)
    for options, size in ((), (48, 64)), (("--as-stored",), (64, 48)):
        convert("in.mp4", "-o", "out.mov", *options)
        video, _ = clips.probe("out.mov")
        assert (video["width"], video["height"]) == size
        assert abs(upright - clips.pixels("out.mov")).mean() < 4


@pytest.mark.parametrize("output, stored", [("out.mp4", "yuv444p"), ("out.webm", "yuv420p")])
def test_an_odd_grey_result_keeps_its_size(clips, apply, tmp_path, output, stored):
    clips.make("in.mp4", frames=3)
    chain = ("-f", "crop=width=33:height=17,grayscale")
    said = apply("in.mp4", "-o", output, *chain, "--quality", 100).stderr
    assert ("4:4:4" in said) == (stored == "yuv444p")
    video, _ = clips.probe(output)
    assert (video["width"], video["height"], video["pix_fmt"]) == (33, 17, stored)
    apply("in.mp4", "-o", "out.npy", *chain, "--pages", "all")
    exact = np.load(tmp_path / "out.npy").astype(int)
    assert abs(clips.pixels(output).reshape(3, 17, 33, 3) - exact[..., None]).mean() < 2.5


@pytest.mark.parametrize("stored", ["yuv420p", "yuv420p10le"])
def test_lossless_video_has_the_bytes_of_the_images(clips, apply, array_of, tmp_path, stored):
    clips.make("in.mp4", *H264, "-pix_fmt", stored, frames=9)
    apply("in.mp4", "-o", "out.mkv", "-f", "gaussian=1", "--quality", 100)
    apply("in.mp4", "-o", "pages/", "-f", "gaussian=1", "--pages", "all", "--format", "npy",
          "-j", 4)
    pages = [np.load(tmp_path / f"pages/in-{page:04}.npy") for page in range(1, 10)]
    assert np.array_equal(array_of("out.mkv"), pages)


def test_pages_choose_a_clip_with_its_part_of_the_sound(clips, convert, array_of):
    clips.make("in.mkv", *H264, "-g", 10, frames=50, sound="pcm_s16le")
    convert("in.mkv", "-o", "out.mkv", "--pages", "24-33", "--quality", 100)
    assert np.array_equal(array_of("out.mkv"), array_of("in.mkv")[23:33])
    video, sound = clips.probe("out.mkv")
    assert video["times"][0] < 0.025 and video["length"] == pytest.approx(0.4, abs=0.05)
    assert sound["times"][0] < 0.025 and sound["times"][-1] == pytest.approx(0.4, abs=0.03)
    assert "has only 50" in convert("in.mkv", "-o", "a.mp4", "--pages", "2-51", status=2).stderr


@pytest.mark.parametrize("output, codec", [("out.mp4", "aac"), ("out.webm", "opus")])
def test_sound_that_the_container_cannot_hold_is_converted(clips, convert, output, codec):
    clips.make("in.avi", "-c:v", "mjpeg", sound="pcm_s16le", size="16x16")
    assert f"pcm_s16le sound, so it became {codec}" in convert("in.avi", "-o", output).stderr
    tone = np.frombuffer(clips.ffmpeg("-i", output, "-ar", 8000, "-f", "f32le", "-"), "<f4")
    assert len(tone) / 8000 == pytest.approx(0.48, abs=0.03)
    assert abs(np.fft.rfft(tone, 8000)).argmax() == 440


def test_joined_recordings_keep_all_their_sound(clips, convert, tmp_path):
    part = clips.make("part.ts", sound="aac").read_bytes()
    (tmp_path / "in.ts").write_bytes(2 * part)
    convert("in.ts", "-o", "out.mp4")
    video, sound = clips.probe("out.mp4")
    assert np.diff(video["times"]) == pytest.approx([0.04] * 23)
    assert len(sound["times"]) * 1024 / 44100 == pytest.approx(1, abs=0.04)


def test_a_stack_becomes_a_video_and_pipes_serve(clips, convert, tmp_path):
    np.save(tmp_path / "stack.npy", np.arange(0, 250, 50, "u1").repeat(256).reshape(5, 16, 16))
    data = convert("stack.npy", "--pages", "all", "-o", "-", "--format", "mp4", text=False).stdout
    convert("-", "-o", "out.mkv", input=data, text=False)
    assert np.diff(clips.probe("out.mkv")[0]["times"]) == pytest.approx([0.04] * 4)
    assert clips.pixels("out.mkv").reshape(5, -1).mean(1) == pytest.approx(range(0, 250, 50), abs=2)


def test_a_folder_keeps_the_names_of_its_pictures(clips, convert, tmp_path):
    (tmp_path / "in").mkdir()
    clips.make_all({"in/a.mov": H264, "in/b.avi": ("-c:v", "mjpeg")}, frames=3)
    Image.new("RGB", (5, 4)).save(tmp_path / "in/a.bmp")
    (tmp_path / "in/code.ts").write_text("let a = 1")
    convert("in", "-o", "out")
    assert sorted(os.listdir(tmp_path / "out")) == ["a.mov", "a.png", "b.mp4"]
    assert len(clips.probe("out/a.mov")[0]["times"]) == 3
    assert "skipped in/a.mov" in convert("in", "-o", "stills", "--format", "png").stderr
    assert {path.name: Image.open(path).size for path in (tmp_path / "stills").iterdir()} == {
        "a.png": (5, 4), "b.png": (64, 48)}
    assert "skipped in/b.avi" in convert("in", "-o", "bilevel", "--depth", "1").stderr
    assert os.listdir(tmp_path / "bilevel") == ["a.png"]
    convert("in/a.bmp", "in/b.avi", "-o", "named", "--depth", "1", status=2)


def test_measure_gives_rows_for_each_frame(clips, filterscope):
    frames = np.zeros((20, 8, 32), "u1")
    for number, frame in enumerate(frames, 1):
        frame[2:4, :number] = 255
    clips.store("in.mkv", frames, "gray", "32x8")
    rows = filterscope("measure", "in.mkv", "-f", "none", "--summary", "--device", "cpu", "-j", 4)
    assert [row.split(",")[1:4] for row in rows.stdout.splitlines()[1:]] == [
        [str(number), "1", str(2 * number)] for number in range(1, 21)]
    assert rows.stderr == ""


@pytest.mark.parametrize("inputs, output", [(["in.mp4"], "out/in.mp4"),
                                            (["in.mp4", "b.mp4"], "out")])
def test_a_bar_counts_frames_and_a_stopped_run_leaves_nothing(clips, filterscope, tmp_path, inputs,
                                                              output):
    clips.make("b.mp4", frames=50)
    clips.ffmpeg("-stream_loop", 199, "-i", "b.mp4", "-c", "copy", "in.mp4")
    (tmp_path / "out").mkdir()
    terminal, its_end = pty.openpty()
    run = subprocess.Popen(
        filterscope.command("apply", *inputs, "-o", output, "-f", "sobel", "--device", "cpu",
                            "-j", 1),
        cwd=tmp_path, env={**filterscope.environment, "TERM": "xterm"}, stderr=its_end)
    os.close(its_end)
    shown = b""
    while b"frames/s" not in shown:
        shown += os.read(terminal, 1000)
    run.send_signal(signal.SIGINT)
    assert run.wait() == -signal.SIGINT and b"/10000 " in shown
    os.close(terminal)
    assert os.listdir(tmp_path / "out") == []


def test_a_full_disk_is_an_error(clips, convert):
    clips.make("in.mp4")
    said = convert("in.mp4", "-o", "/dev/full", "--format", "mkv", status=1).stderr
    assert said == "filterscope: cannot write /dev/full: No space left on device\n"


def test_real_clips_come_through(clips, convert, corpus):
    paths = sorted(corpus.glob("**/video/*"))
    if not paths:
        pytest.skip("the corpus has no video")
    for path in paths:
        convert(path, "-o", "out.mp4")
        (before, sound_before), (after, sound_after) = clips.probe(path), clips.probe("out.mp4")
        assert after["times"] == pytest.approx(before["times"], abs=0.001)
        assert after["length"] == pytest.approx(before["length"], abs=0.04)
        assert (sound_after and sound_after["times"]) == (sound_before and sound_before["times"])
        turned = any(side.get("rotation", 0) % 180 for side in before.get("side_data_list", []))
        assert after["height"] == before["width" if turned else "height"]
