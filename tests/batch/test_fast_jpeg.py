"""--fast-jpeg keeps every promise of `apply`.

On the emulator, nvjpeg/stand_in.c takes nvJPEG's place and gives the usual way's very bytes. On a
GPU, pixels may differ by a few levels.
"""

import io

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms

from datasets import contents, is_emulated

CHAIN = ("-f", "box=1,invert")


def picture(width, height=21):
    """Smooth, with no symmetry."""
    coarse = np.random.default_rng(width).integers(0, 256, (3, 4, 3), np.uint8)
    return Image.fromarray(coarse).resize((width, height), Image.BICUBIC)


def jpeg(image, **options):
    file = io.BytesIO()
    image.save(file, "JPEG", **options)
    return file.getvalue()


def through_opencv(width, *options):
    return cv2.imencode(".jpg", np.asarray(picture(width)), options)[1].tobytes()


def turned(width, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    return jpeg(picture(width), exif=exif.tobytes(), dpi=(300, 150))


def profile(name):
    return ImageCms.ImageCmsProfile(ImageCms.createProfile(name)).tobytes()


def with_app14(file, data):
    """In place of the JFIF header, which would overrule it."""
    return file[:2] + b"\xff\xee" + (len(data) + 2).to_bytes(2, "big") + data + file[20:]


def plain_files():
    """Each is known by its width."""
    return {30: jpeg(picture(30), subsampling=0), 31: jpeg(picture(31), subsampling=1),
            33: jpeg(picture(33), optimize=True, quality=100), 34: jpeg(picture(34).convert("L")),
            35: through_opencv(35, cv2.IMWRITE_JPEG_RST_INTERVAL, 2),
            36: jpeg(picture(36), icc_profile=profile("sRGB")), 37: jpeg(picture(37)) + b"trailer",
            38: with_app14(jpeg(picture(38)), b"other data\0\0\0\0"),
            **{40 + number: turned(40 + number, number) for number in range(1, 9)}}


def other_files():
    whole = jpeg(picture(60))
    swapped = profile("sRGB").replace(b"rXYZ", b"....").replace(b"gXYZ", b"rXYZ")
    return {"progressive": jpeg(picture(61), progressive=True),
            "cmyk": jpeg(picture(62).convert("CMYK")),
            "profile": jpeg(picture(63), icc_profile=swapped.replace(b"....", b"gXYZ")),
            "rgb": with_app14(whole, b"Adobe\0d\0\0\0\0\0"),
            "411": whole.replace(b"\x03\x01\x22", b"\x03\x01\x41"),
            "cut": whole[:-60], "no end": whole[:-2], "hole": whole[:-90] + whole[-30:],
            "cut and ended": whole[:-60] + b"\xff\xd9",
            "stray bytes": whole[:-2] + b"\x12" * 40 + b"\xff\xd9",
            "restart": plain_files()[35].replace(b"\xff\xd1", b"\xff\xd3"), "text": b"hello"}


def write(folder, files):
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        (folder / f"{name}.jpg").write_bytes(data)


class Fast:
    def __init__(self, program, build):
        self.program = program
        self.log = program.folder / "log"
        self.emulated = is_emulated(program)
        self.environment = {"STAND_IN_LOG": str(self.log)}
        stand_in = build / "tests/batch/nvjpeg"
        self.has_stand_in = self.emulated and (stand_in / "libcuda.so.1").exists()
        if self.emulated:
            self.environment["LD_LIBRARY_PATH"] = str(stand_in)

    def compare(self, *options, status=0, env=None):
        """Runs `apply in` both ways, and returns what each said."""
        usual = self.program("apply", "in", "-o", "usual", *options, "--device", "cpu", "-j", 1,
                             status=status)
        fast = self.program("apply", "in", "-o", "fast", *options, "--fast-jpeg", "-j", 4,
                            status=status, env={**self.environment, **(env or {})})
        if "--fast-jpeg is ignored" in fast.stderr:
            assert not self.has_stand_in, fast.stderr
            pytest.skip(fast.stderr)
        self.wanted, self.got = (contents(self.program.folder / name) for name in ("usual", "fast"))
        assert self.got.keys() == self.wanted.keys() and self.got
        assert not self.emulated or self.got == self.wanted
        for name in self.got:
            got, wanted = (Image.open(io.BytesIO(files[name])) for files in (self.got, self.wanted))
            for field in ("dpi", "filterscope"):
                assert got.info.get(field) == wanted.info.get(field), name
            assert (got.size, got.mode) == (wanted.size, wanted.mode), name
            assert getattr(got, "quantization", 0) == getattr(wanted, "quantization", 0), name
            assert np.abs(np.asarray(got, int) - np.asarray(wanted)).mean() < 3, name
        return sorted(usual.stderr.splitlines()), sorted(fast.stderr.splitlines())

    def expect(self, work, widths):
        """Only the stand-in tells what it was given."""
        lines = self.log.read_text().splitlines() if self.log.exists() else []
        sizes = [map(int, line.split()[1].split("x")) for line in lines if line.startswith(work)]
        assert not self.emulated or sorted(map(max, sizes)) == sorted(widths)


@pytest.fixture
def fast(filterscope, gpu, build):
    return Fast(filterscope, build)


@pytest.mark.parametrize("options, encodes", [
    ([], True), (["--quality", 60, "--depth", "same", "--as-stored"], True),
    (["--format", "png"], False)])
def test_plain_files_go_through_the_gpu(fast, tmp_path, options, encodes):
    write(tmp_path / "in", plain_files())
    assert fast.compare(*CHAIN, *options) == ([], [])
    fast.expect("decode", plain_files())
    fast.expect("encode", plain_files() if encodes else [])


def test_a_gpu_with_no_hardware_decoder_takes_them_too(fast, tmp_path):
    write(tmp_path / "in", plain_files())
    assert fast.compare(*CHAIN, env={"STAND_IN_NO_HARDWARE": "1"}) == ([], [])
    fast.expect("decode", plain_files())


def test_other_files_have_the_usual_result_or_error(fast, tmp_path):
    write(tmp_path / "in", {**other_files(), 30: plain_files()[30]})
    usual, said = fast.compare(*CHAIN, status=1)
    assert said == usual and any("hole.jpg" in line for line in said)
    assert all(fast.got[name] == fast.wanted[name] for name in fast.got if name != "30.jpg")
    fast.expect("decode", [30])


@pytest.mark.parametrize("chain",
                         ["grayscale,threshold,mask=outside=transparent",
                          "convert=16,gaussian=1"])
def test_a_result_that_jpeg_cannot_hold_is_saved_the_usual_way(fast, tmp_path, chain):
    write(tmp_path / "in", {30: plain_files()[30]})
    usual, said = fast.compare("-f", chain)
    assert said == [line.replace("usual/", "fast/") for line in usual]
    fast.expect("decode", [30])
    fast.expect("encode", [])


def test_a_loaded_filter_gets_the_upright_picture(fast, tmp_path):
    write(tmp_path / "in", {46: turned(46, 6)})
    (tmp_path / "same.cu").write_text("pixel filter(image s, int x, int y) { return at(s, x, y); }")
    fast.compare("--load", "same.cu", "-f", "same")
    fast.expect("decode", [46])


@pytest.mark.parametrize("work", ["DECODE", "ENCODE"])
@pytest.mark.parametrize("status, note", [(4, ""), (5, "out of memory"), (6, "nvJPEG failed")])
def test_nothing_is_lost_when_nvjpeg_fails(fast, tmp_path, work, status, note):
    if not fast.emulated:
        pytest.skip("only the stand-in can be made to fail")
    write(tmp_path / "in", {width: jpeg(picture(width)) for width in range(30, 35)})
    _, said = fast.compare(*CHAIN, env={f"STAND_IN_{work}": str(status)})
    assert bool(said) == bool(note)
    assert all(note in line and line.endswith("using the CPU") for line in said)


def test_pipes_and_resuming(fast, filterscope, tmp_path):
    write(tmp_path / "in", {width: jpeg(picture(width)) for width in (30, 31)})
    fast.compare(*CHAIN)
    (tmp_path / "fast/31.jpg").unlink()
    run = ("apply", *CHAIN, "--fast-jpeg")
    filterscope(*run, "in", "-o", "fast", "--skip-existing", env=fast.environment)
    piped = filterscope(*run, "-", "-o", "-", "--format", "jpg", input=jpeg(picture(31)),
                        text=False, env=fast.environment)
    assert contents(tmp_path / "fast") == fast.got and piped.stdout == fast.got["31.jpg"]
    fast.expect("encode", [30, 31, 31, 31])


def test_without_a_gpu_one_note_says_so(filterscope, tmp_path):
    write(tmp_path / "in", plain_files())
    run = ("apply", "in", *CHAIN, "--device", "cpu", "-j", 3)
    filterscope(*run, "-o", "usual")
    said = filterscope(*run, "-o", "fast", "--fast-jpeg").stderr
    assert said.count("--fast-jpeg is ignored: ") == 1
    assert contents(tmp_path / "fast") == contents(tmp_path / "usual")
