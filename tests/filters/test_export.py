"""`filterscope export`: the printed Python is run as a user would, and compared with `apply`."""

import ast
import json
import runpy
import struct
import subprocess
import sys
import warnings
import zlib
from pathlib import Path
from unittest import mock

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
CHAINS = json.loads((ROOT / "config.json").read_text())["chains"]
INEXACT = {"bilateral", "blend", "convolve"}
NOTE = "may differ from filterscope's by 1"


def pixels(path):
    return np.asarray(Image.open(path).convert("RGBA")).astype(int)


@pytest.fixture
def picture(tmp_path):
    path = tmp_path / "in.png"
    Image.open(ROOT / "assets" / "sample.jpg").crop((1100, 250, 1501, 533)).save(path)
    return path


def export(filterscope, *chain):
    script = filterscope.folder / "chain.py"
    script.write_text(filterscope("export", "--to", "opencv", *chain).stdout, "ascii")
    return script


def run_script(script, *arguments):
    return subprocess.run([sys.executable, script, *arguments], capture_output=True, text=True,
                          timeout=120)


def run_here(script, *arguments):
    """As run_script, without the time to start Python. A warning is a failure."""
    with mock.patch("sys.argv", [str(script), *map(str, arguments)]), warnings.catch_warnings():
        warnings.simplefilter("error")
        runpy.run_path(str(script), run_name="__main__")


def compare(filterscope, chain, source, tolerance):
    """Returns the path of apply's result."""
    applied, scripted = (source.with_stem(source.stem + suffix) for suffix in ("a", "s"))
    filterscope("apply", "--device", "cpu", source, "-o", applied, *chain)
    script = export(filterscope, *chain)
    run_here(script, source, scripted)
    assert np.abs(pixels(applied) - pixels(scripted)).max() <= tolerance, chain
    assert (NOTE in script.read_text()) == bool(tolerance)
    return applied


def config_of(filterscope, name, stages):
    path = filterscope.folder / "chains.json"
    path.write_text(json.dumps({"chains": {name: stages}}))
    return "-c", path


@pytest.mark.parametrize("name", CHAINS)
def test_each_built_in_chain_equals_apply(filterscope, picture, name):
    if not any(stage["filter"] in INEXACT for stage in CHAINS[name]):
        compare(filterscope, ("--chain", name), picture, 0)
        return
    script = export(filterscope, "--chain", name)
    assert NOTE in script.read_text()
    finished = run_script(script, picture, picture.with_stem("whole"))
    assert (finished.returncode, finished.stderr) == (0, "")
    for stage in CHAINS[name]:
        picture = compare(filterscope, config_of(filterscope, name, [stage]), picture,
                          int(stage["filter"] in INEXACT))


def test_every_filter_exports_alone_with_all_that_it_calls(filterscope, picture):
    source = pixels(picture).astype(np.uint8)
    source[..., 3] = np.arange(source.shape[1]) % 256
    Image.fromarray(source).save(picture)
    listed = filterscope.json("filters", "--json")
    for name, tolerance in [(each["name"], each["opencv_tolerance"]) for each in listed["filters"]]:
        script = export(filterscope, "-f", name)
        result = runpy.run_path(str(script))["apply_chain"](source, depth="8")
        filterscope("apply", "--device", "cpu", picture, "-o", "out.png", "-f", name)
        difference = np.abs(pixels(filterscope.folder / "out.png") - result).max()
        assert result.dtype == np.uint8 and difference <= tolerance, name
        assert (NOTE in script.read_text()) == bool(tolerance)


@pytest.mark.parametrize("mode", ["L", "LA", "P", "RGB", "RGBA"])
def test_the_script_reads_each_kind_of_png(filterscope, picture, mode):
    image = Image.open(picture)
    if "A" in mode:
        image.putalpha(image.getchannel("G"))
    image.convert(mode).save(picture)
    compare(filterscope, ("-f", "box=2,levels=0.3333333333333333,open=2:cross"), picture, 0)


def png_of(samples, bits, colour_type, *chunks):
    rows = np.unpackbits(samples.astype(">u2")[..., None].view(np.uint8), axis=-1)[..., -bits:]
    packed = np.packbits(rows.reshape(len(samples), -1), axis=1)
    header = struct.pack(">IIBBxxx", samples.shape[1], len(samples), bits, colour_type)
    data = zlib.compress(np.pad(packed, ((0, 0), (1, 0))).tobytes())
    parts = [b"IHDR" + header, *chunks, b"IDAT" + data, b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(part) - 4) + part + struct.pack(">I", zlib.crc32(part))
        for part in parts)


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("colour_type, bits", [(0, 1), (0, 2), (0, 4), (0, 8), (0, 16), (2, 8),
                                               (2, 16), (3, 2), (3, 8), (4, 8), (4, 16), (6, 16)])
def test_the_script_reads_transparency_as_apply_does(filterscope, colour_type, bits, turned):
    channels = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colour_type]
    samples = np.random.default_rng(1).integers(0, 2 ** bits, (12, 20, channels))
    samples[:5, :7] = key = 0 if colour_type > 3 else 2 ** bits * 2 // 3
    samples[6] = key ^ 1  # at 16 bits, the same 8-bit value, but opaque
    chunks = [b"tRNS" + struct.pack(">H", key) * channels] if colour_type < 3 else []
    if colour_type == 3:
        chunks = [b"PLTE" + bytes(index % 251 for index in range(3 << bits)),
                  b"tRNS" + b"\x80" * key + b"\0"]
    if turned:
        chunks.append(b"eXIfMM\0*" + struct.pack(">IHHHIHxxI", 8, 1, 0x112, 3, 1, 6, 0))
    source = filterscope.folder / "in.png"
    source.write_bytes(png_of(samples, bits, colour_type, *chunks))
    script = runpy.run_path(str(export(filterscope, "-f", "box=1")))
    read = script["read_image"](str(source))
    assert (np.rot90(read, int(turned))[:5, :7, 3] == 0).all() and read[..., 3].max() > 0
    filterscope("apply", "--device", "cpu", source, "-o", "out.png", "-f", "box=1")
    assert np.array_equal(script["apply_chain"](read, depth="8"),
                          pixels(filterscope.folder / "out.png"))


@pytest.mark.parametrize("spec", ["threshold=128", "none"])
def test_the_script_refuses_an_array_that_is_not_grey_or_rgba(filterscope, spec):
    apply_chain = runpy.run_path(str(export(filterscope, "-f", spec)))["apply_chain"]
    for kind in ("float64", "int16", "int8", "int64", "bool"):
        with pytest.raises(TypeError, match=f"uint16 or float32, not {kind}"):
            apply_chain(np.ones((5, 6, 4), kind))
    for shape in ((5,), (5, 6, 3), (2, 5, 6, 4)):
        with pytest.raises(ValueError, match="height x width x 4"):
            apply_chain(np.ones(shape, np.uint8))


def deep_picture(sample, channels):
    """With NaN among floats, and 12 bits in 16."""
    values = np.random.default_rng(1).random((37, 53, channels)).cumsum(0) / 20
    if sample == "float32":
        values[5, 7, 0] = np.nan
    scale = {"uint8": 200, "uint16": 3500, "int16": -30000}.get(sample, 1)
    return (values * scale).astype(sample).squeeze()


@pytest.mark.parametrize("sample, channels, names, spec, options", [
    ("uint16", 1, "in.png out.tif", "median=3,invert,levels=2:10.5", "--white 4095 --depth same"),
    ("uint16", 3, "in.tif out.png", "box=2,invert", "--white 4095"),
    ("uint16", 1, "in.tif out.tif", "threshold=99,invert,convert=16,invert",
     "--white 4095 --depth float"),
    ("int16", 1, "in.tif out.png", "erode=2,invert", "--depth 16"),
    ("float32", 3, "in.tif out.tif", "dilate,normalize=1:99", "--depth same"),
    ("float32", 1, "in.tif out.png", "equalize,range=0.25:0.5", ""),
    ("uint8", 3, "in.png out.tif", "sobel,invert", "--white 200 --depth same"),
])
def test_the_script_filters_at_the_files_depth(filterscope, sample, channels, names, spec, options):
    source, result = (filterscope.folder / name for name in names.split())
    values = deep_picture(sample, channels)
    if source.suffix == ".tif":
        tifffile.imwrite(source, values, photometric="rgb" if channels == 3 else None)
    else:
        assert cv2.imwrite(str(source), values)
    run_here(export(filterscope, "-f", spec), source, result, *options.split())
    applied = result.with_stem("applied")
    filterscope("apply", "--device", "cpu", source, "-o", applied, "-f", spec, *options.split())
    actual, expected = (cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in (result, applied))
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    assert np.array_equal(actual, expected, equal_nan=True) and len(np.unique(actual)) > 1


def test_the_script_keeps_the_values_of_numpys_files(filterscope):
    script = runpy.run_path(str(export(filterscope, "-f", "none")))
    source, result = (str(filterscope.folder / name) for name in ("in.npy", "out.npy"))
    for sample, channels in [(">f8", 1), ("float32", 4), (">u2", 3)]:
        values = deep_picture(np.dtype(sample).name, channels).astype(sample)
        np.save(source, values)
        script["write_image"](result, script["read_image"](source))
        assert np.array_equal(np.load(result)[..., :channels].squeeze(), values.astype(np.float32),
                              equal_nan=True)


def test_units_follow_the_chain(filterscope):
    def run(spec, values, sample=np.float32, **units):
        script = runpy.run_path(str(export(filterscope, "-f", spec)))
        image = np.array([values], sample)
        return script["apply_chain"](image, script["Units"](**units), "8")[0].tolist()

    assert run("convert=float", [1], white=2, linear=True) == [188]
    assert run("convert=16,convert=float", [1], white=2, linear=True) == [188]
    assert run("normalize=50:100,normalize", [0, 1, 2, 3, 4], no_data=0) == [0, 0, 0, 128, 255]
    assert run("invert,convert=float,normalize", [0, 1, 3], white=4, no_data=0) == [255, 255, 0]
    assert run("convert=float,normalize", [1, 3, 9], np.uint16, no_data=9) == [0, 255, 255]
    signed = {"black": -32768, "white": 32767}
    assert run("sobel,threshold=50", [-100, -100, 20000], **signed) == [0, 255, 0]
    assert run("convolve=-1 0 1:bias=128", [-100, -100, 20000], **signed) == [128, 206, 128]


@pytest.fixture
def flat(picture):
    """A second image, of 16-bit grey."""
    path = picture.with_name("flat=1.png")
    assert cv2.imwrite(str(path), (np.indices((283, 401)).sum(0) * 40 + 30000).astype(np.uint16))
    return path


@pytest.mark.parametrize("spec, options", [
    ("gaussian=1:as=Fine,gaussian=4:from=source,combine=difference:with=fine", ""),
    ("canny,overlay=green:0.6:true,tophat=4", "--white 200"),
    ("median=enabled=false:as=a,sobel=as=b,erode=enabled=false:from=a:as=c,combine=xor:b,"
     "blend=enabled=false:with=absent,combine=add:c", ""),
    ("combine=divide:flat,invert=as=a,range=0:45000:from=FLAT,mask=transparent:a", "--depth same"),
    ("convert=float:as=a,threshold=from=source,combine=multiply:a,invert", "--white 200"),
    ("crop=70:60:200:150:as=part,resize=scale=0.5:method=nearest,resize=200:150:1:nearest,"
     "flip,combine=min:part,rotate=90,invert", "--white 200"),
    ("crop=300:200:from=flat:as=part,crop=width=101:height=83:from=source,threshold=otsu=true,"
     "distance,combine=add:part", "--depth 16"),
])
def test_branches_inputs_and_other_sizes_equal_apply(filterscope, picture, flat, spec, options):
    options = [*options.split(), *["--with", f"flat={flat}"] * ("flat" in spec)]
    applied, scripted = picture.with_stem("applied"), picture.with_stem("scripted")
    filterscope("apply", "--device", "cpu", picture, "-o", applied, "-f", spec, *options)
    run_here(export(filterscope, "-f", spec), picture, scripted, *options)
    actual, expected = (cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in (scripted, applied))
    assert np.array_equal(actual, expected) and len(np.unique(actual)) > 9


def test_the_script_names_a_bad_further_input_and_keeps_it(filterscope, picture, flat):
    script, result = export(filterscope, "-f", "combine=and:flat"), picture.with_stem("out")
    small, floats = picture.with_name("small.npy"), picture.with_name("floats.npy")
    np.save(small, np.ones((2, 3), np.uint8))
    np.save(floats, np.ones((283, 401)))
    before = flat.read_bytes()
    for arguments, message in [((result,), "--with flat=FILE"),
                               ((result, "--with", "flat"), "takes NAME=FILE"),
                               ((result, "--with", f"flat={small}"), "401x283 and 3x2"),
                               ((result, "--with", f"flat={floats}"), "needs whole numbers"),
                               ((flat, "--with", f"flat={flat}"), "never replaced")]:
        with pytest.raises(SystemExit, match=message):
            run_here(script, picture, *arguments)
    assert flat.read_bytes() == before and not result.exists()


def test_apply_chain_takes_further_inputs_with_or_without_units(filterscope):
    script = runpy.run_path(str(export(filterscope, "-f", "combine=subtract:dark")))
    frame, dark = np.uint8([[100]]), np.uint8([[10]])
    assert script["apply_chain"](frame, inputs={"dark": dark}) == 90
    assert script["apply_chain"](frame, inputs={"dark": (dark, script["Units"](white=51))}) == 50


def test_only_what_the_chain_needs_is_printed(filterscope):
    text = export(filterscope, "-f", "adaptive_threshold,median=enabled=false").read_text()
    nodes = list(ast.walk(ast.parse(text)))
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    assert defined <= {node.id for node in nodes if isinstance(node, ast.Name)}
    assert "adaptive_threshold" in defined and not {"median", "box", "premultiplied"} & defined
    assert "# median is switched off." in text and "scipy" not in text and "named" not in text


def test_8_bits_need_no_scipy(filterscope, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy.ndimage", None)
    apply_chain = runpy.run_path(str(export(filterscope, "-f", "median=5")))["apply_chain"]
    assert apply_chain(np.ones((9, 9, 4), np.uint8)).all()
    with pytest.raises(ImportError):
        apply_chain(np.ones((9, 9, 4), np.uint16))


def test_the_empty_chain_copies(filterscope, picture):
    assert np.array_equal(pixels(compare(filterscope, ("-f", "none"), picture, 0)), pixels(picture))


def test_numbers_keep_every_digit(filterscope):
    spec = "convolve=0.1 -2 1e-07/1 2 3/4 5 6:0.30000000000000004"
    text = export(filterscope, "-f", spec).read_text()
    assert "[0.1, -2, 1e-07]," in text and "divisor=0.30000000000000004," in text


@pytest.mark.parametrize("name", ['say "hi"', "back\\slash\\", '"""; print(1) #', "%s {0} 'n'",
                                  "café ✓ 🎈\u2028"])
def test_a_name_stays_text(filterscope, capsys, name):
    config = config_of(filterscope, name, [{"filter": "invert"}])
    assert runpy.run_path(str(export(filterscope, *config)))["CHAIN_NAME"] == name
    assert capsys.readouterr().out == ""
    assert list(filterscope.json("export", "--to", "json", *config)["chains"]) == [name]


@pytest.mark.parametrize("name", CHAINS)
def test_json_holds_the_chain_and_reads_back(filterscope, name):
    text = filterscope("export", "--to", "json", "--chain", name).stdout
    stages = json.loads(text)["chains"][name]
    assert len(stages) == len(CHAINS[name])
    for whole, written in zip(stages, CHAINS[name]):
        assert written.items() <= whole.items()
    (filterscope.folder / "again.json").write_text(text)
    assert filterscope("export", "--to", "json", "-c", "again.json").stdout == text


def test_the_script_names_a_bad_path_and_keeps_its_input(filterscope, picture):
    script = export(filterscope, "-f", "invert")
    before = picture.read_bytes()
    folder = picture.parent
    for arguments, message in [((), "usage"), ((folder / "no.png", "x.png"), "cannot read"),
                               ((picture, folder / "no" / "x.png"), "cannot write"),
                               ((picture, folder / "x.what"), "cannot write"),
                               ((picture, folder / "x.jpg", "--depth", "16"), "write uint16"),
                               ((picture, picture), "is the input")]:
        finished = run_script(script, *arguments)
        assert finished.returncode == 1 and message in finished.stderr
        assert "Traceback" not in finished.stderr
    assert picture.read_bytes() == before


@pytest.mark.parametrize("arguments, message", [
    ((), "--to python, opencv, json"), (("--to", "matlab"), "opencv"),
    (("--to", "opencv", "-f", "sobl"), "sobel")])
def test_a_wrong_command_line_prints_no_file(filterscope, arguments, message):
    result = filterscope("export", *arguments, status=2)
    assert message in result.stderr and result.stdout == ""


def test_the_command_line_gives_a_shell_the_same_chain(filterscope, tmp_path):
    own = "-it's $(touch x) `y`/mine.cu"
    (tmp_path / own).parent.mkdir()
    (tmp_path / own).write_text("pixel filter(image source, int x, int y) {}")
    spec = "convolve=kernel=1 2 1/2 4 2/1 2 1,mine,mine,combine=with=flat"
    line = filterscope("export", "--to", "command", "-f", spec, "--load", "./" + own).stdout
    words = subprocess.run(["sh", "-c", 'filterscope() { printf "%s\\n" "$@"; }; ' + line],
                           cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert words.splitlines() == ["apply", "IN", "-o", "OUT", "-f", spec, "--load", "./" + own,
                                  "--with", "flat=FILE"]
