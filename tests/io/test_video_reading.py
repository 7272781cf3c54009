"""A video as a file of pages: its pixels, exact seeking, damage, and what it may not open."""

import os
import re
import struct

import numpy as np
import pytest

from clips import H264, UNEVEN

SHARES = {"bt709": (0.2126, 0.0722), "smpte170m": (0.299, 0.114), "bt2020nc": (0.2627, 0.0593)}


@pytest.fixture
def read_pages(build, tool):
    return lambda *arguments: tool(build / "tests/io/page_checksums",
                                   *arguments).decode().splitlines()


@pytest.mark.parametrize("matrix, levels, bits, shift", [
    ("bt709", "tv", 8, 1), ("smpte170m", "pc", 8, 0), ("bt2020nc", "tv", 10, 1)])
def test_colours_follow_the_matrix_and_the_range(clips, array_of, matrix, levels, bits, shift):
    random = np.random.default_rng(bits)
    width, height, white, step = 35, 19, 2 ** bits - 1, 2 ** (bits - 8)
    luma = random.integers(0, white + 1, (height, width))
    chroma = random.integers(0, white + 1, (2, height + shift >> shift, width + shift >> shift))
    planes = np.concatenate([luma.ravel(), chroma.ravel()]).astype("u1" if bits == 8 else "<u2")
    clips.store("in.mkv", planes, f"yuv{420 if shift else 444}p{'10le' * (bits > 8)}", "35x19",
                "-colorspace", matrix, "-color_range", levels)

    black, span, reach = (0, white, white) if levels == "pc" else (16 * step, 219 * step,
                                                                   224 * step)
    y = (luma - black) / span
    cb, cr = (chroma.repeat(1 + shift, 1).repeat(1 + shift, 2)[:, :height, :width]
              - 128 * step) / reach
    red_share, blue_share = SHARES[matrix]
    red, blue = y + 2 * (1 - red_share) * cr, y + 2 * (1 - blue_share) * cb
    green = (y - red_share * red - blue_share * blue) / (1 - red_share - blue_share)
    read = array_of("in.mkv")
    assert read.dtype == ("u1" if bits == 8 else "u2")
    assert abs(read - np.dstack([red, green, blue]).clip(0, 1) * white).max() < 0.501


@pytest.mark.parametrize("codec, stored, plain", [
    ("ffv1", "bgra", "rgba"), ("ffv1", "gray16le", "gray16le"), ("png", "pal8", "rgb24")])
def test_other_layouts_keep_their_values(clips, array_of, codec, stored, plain):
    clips.make("in.avi", "-c:v", codec, "-pix_fmt", stored, frames=2, size="33x17")
    read = array_of("in.avi")
    expected = clips.pixels("in.avi", plain, read.dtype).reshape(2, 17, 33, -1)
    assert np.array_equal(read, expected[..., :3].squeeze())


def set_matrix(path, a, b, c, d):
    data = bytearray(path.read_bytes())
    struct.pack_into(">5i", data, data.index(b"tkhd") + 44, a << 16, b << 16, 0, c << 16, d << 16)
    path.write_bytes(data)


def test_every_turn_and_flip_comes_upright(clips, convert, array_of, tmp_path):
    path = clips.make("in.mp4", frames=1)
    stored = array_of("in.mp4")
    turns = {(0, 1, -1, 0): np.rot90(stored, -1), (0, -1, 1, 0): np.rot90(stored),
             (-1, 0, 0, -1): stored[::-1, ::-1], (-1, 0, 0, 1): stored[:, ::-1],
             (0, 1, 1, 0): stored.swapaxes(0, 1)}
    for number, matrix in enumerate(turns):
        set_matrix(path, *matrix)
        (tmp_path / f"{number}.mov").write_bytes(path.read_bytes())
    convert(*tmp_path.glob("*.mov"), "-o", "out", "--format", "npy")
    for number, upright in enumerate(turns.values()):
        assert np.array_equal(np.load(tmp_path / f"out/{number}.npy"), upright), number
    assert np.array_equal(array_of("in.mp4", "--as-stored"), stored)


@pytest.mark.parametrize("transfer, name, paper, peak", [
    ("smpte2084", "PQ", 0.5807, 0.7518), ("arib-std-b67", "HLG", 0.75, 1)])
def test_hdr_is_tone_mapped_at_its_depth(clips, array_of, transfer, name, paper, peak):
    planes = np.full((3, 2, 1024), 512, "<u2")
    planes[0] = np.arange(1024)
    clips.store("in.mkv", planes, "yuv444p10le", "1024x2", "-color_range", "pc", "-color_trc",
                transfer, "-color_primaries", "bt2020", "-colorspace", "bt2020nc")
    shown = array_of("in.mkv")[0].astype(int)
    assert f"its HDR ({name}) is tone-mapped" in array_of.notes
    assert np.ptp(shown, axis=1).max() <= 1 and np.diff(shown[:, 1]).min() >= 0
    assert shown[0, 1] == 0 and shown[round(1023 * peak), 1] >= 1022
    assert shown[round(1023 * paper), 1] == pytest.approx(0.882 * 1023, abs=3)
    assert array_of("in.mkv", "--as-stored")[0, :, 1].tolist() == list(range(1024))
    assert array_of.notes == ""


OPEN_GOP = (*H264, "-x264-params", "keyint=20:open-gop=1:bframes=3:b-adapt=0:scenecut=0")
MPEG_GOP = ("-g", 15, "-bf", 2, "-q:v", 1, "-vf", "noise=alls=9:allf=t")


def test_seeking_gives_the_pixels_that_playing_gives(clips, read_pages):
    kinds = {"uneven.mp4": (*OPEN_GOP, *UNEVEN), "open.ts": OPEN_GOP, "untimed.avi": OPEN_GOP,
             "refreshed.mkv": (*H264, "-x264-params", "keyint=20:intra-refresh=1"),
             "vp9.webm": ("-g", 20, "-deadline", "realtime", "-cpu-used", 8, "-pix_fmt", "yuv420p"),
             "mpeg2.mpg": ("-c:v", "mpeg2video", *MPEG_GOP)}
    clips.make_all(kinds, frames=200)
    number = np.arange(200)
    # Each step back is longer than the reader's memory of recent frames.
    order = [page for low in range(1, 101, 3) for page in (low + 100, low)]
    for name in kinds:
        lines = read_pages(name, *number + 1, *order)
        played = lines[:200]
        assert len({line.split()[2] for line in played}) == 200, name
        assert lines[200:] == [played[page - 1] for page in order], name
        times = np.array([float(line.split()[1]) for line in played])
        expected = (12 * number + 70 * (number // 5)) / 600 if "uneven" in name else number / 25
        assert abs(times - expected).max() < 0.001, name


def test_frames_that_a_trim_hides_or_orphans_are_no_pages(clips, array_of):
    clips.make("whole.mp4", *H264, "-x264-params", "keyint=19:open-gop=1:b-adapt=0", frames=30)
    clips.ffmpeg("-ss", 0.88, "-i", "whole.mp4", "-c", "copy", "a.mp4", "-c", "copy", "a.mkv")
    whole = array_of("whole.mp4")
    assert np.array_equal(array_of("a.mp4"), whole[22:])
    assert np.array_equal(array_of("a.mkv"), whole[19:])


def test_a_cut_file_is_called_so(clips, convert, tmp_path):
    kinds = {"a.mp4": H264, "b.mp4": (*H264, "-movflags", "faststart"), "c.mkv": H264,
             "d.avi": ("-c:v", "mjpeg"), "e.flv": H264, "f.y4m": ("-pix_fmt", "yuv420p")}
    clips.make_all(kinds)
    for name in kinds:
        os.truncate(tmp_path / name, (tmp_path / name).stat().st_size * 7 // 10)
    said = convert(*kinds, "-o", "out", status=1).stderr
    assert [name for name in kinds if f"{name}: the video file is truncated" not in said] == []
    assert os.listdir(tmp_path / "out") == []


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_damage_is_an_error_and_leaves_the_old_output(clips, convert, tmp_path, name):
    path = clips.make(name, frames=60)
    data = bytearray(path.read_bytes())
    data[len(data) // 2:len(data) // 2 + 300] = b"\xff" * 300
    path.write_bytes(data)
    (tmp_path / "out.mp4").write_text("old")
    said = convert(name, "-o", "out.mp4", status=1).stderr
    assert re.fullmatch(rf"filterscope: {name}: (page \d+: )?the video file is corrupt: .+\n", said)
    assert (tmp_path / "out.mp4").read_text() == "old"


def test_sound_alone_is_no_video(clips, convert):
    clips.ffmpeg("-f", "lavfi", "-i", "sine=d=0.1", "sound.mp4")
    assert "has no video in it" in convert("sound.mp4", "-o", "out.mp4", status=1).stderr


def refer_to(movie, name):
    """Replaces a QuickTime file's reference to itself with an alias of another in its folder."""
    path = b"folder:" + name
    alias = (bytes(10) + bytes(28) + bytes(12) + bytes([len(name)]) + name.ljust(63, b"\0")
             + bytes(16) + struct.pack(">hh", 1, 1) + bytes(16)
             + struct.pack(">hh", 2, len(path)) + path + bytes(len(path) % 2) + b"\xff\xff\0\0")
    data = bytearray(movie)
    start = data.rindex(b"dref") + 12
    data[start:start + 12] = struct.pack(">I4sI", 12 + len(alias), b"alis", 0) + alias
    for box in b"moov", b"trak", b"mdia", b"minf", b"dinf", b"dref":
        place = data.rindex(box, 0, start) - 4
        struct.pack_into(">I", data, place, struct.unpack_from(">I", data, place)[0] + len(alias))
    return data


def test_a_file_cannot_name_another(clips, convert, tmp_path):
    clips.make_all({"other.mov": H264, "other.ts": H264})
    movie = (tmp_path / "other.mov").read_bytes()
    lures = {"list.mp4": b"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.ts\n"
                         b"#EXT-X-ENDLIST\n",
             "script.mp4": b"ffconcat version 1.0\nfile other.mov\n",
             "alias.mov": refer_to(movie, b"other.mov")}
    for name, data in lures.items():
        (tmp_path / name).write_bytes(data)
    # ffmpeg itself follows each, so they do lead somewhere.
    clips.ffmpeg("-f", "hls", "-i", "list.mp4", "-i", "script.mp4", "-enable_drefs", 1, "-i",
                 tmp_path / "alias.mov", "-lavfi", "hstack=3", "-frames:v", 1, "followed.png")
    assert (tmp_path / "followed.png").exists()
    assert "3 of 3 images failed" in convert(*lures, "-o", "out", status=1).stderr
    assert os.listdir(tmp_path / "out") == []


def test_a_name_is_only_a_name(clips, convert, array_of, tmp_path):
    clips.make_all({"other.mkv": (*H264, "-frames:v", 1), "./concat:other.mkv": H264})
    convert("concat:other.mkv", "-o", "file:%d.mkv")
    assert array_of("file:%d.mkv").shape == (12, 48, 64, 3)


def test_a_still_image_does_not_load_ffmpeg(clips, convert):
    clips.make("in.mp4", frames=2)
    watched = {"LD_DEBUG": "files"}
    said = convert("in.mp4", "-o", "first.png", env=watched).stderr
    assert "libavformat" in said and "libavdevice" not in said and "--pages all reads all 2" in said
    assert "libav" not in convert("first.png", "-o", "out.png", env=watched).stderr
