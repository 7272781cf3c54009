"""Loading, reading, editing, exporting and pickling chains."""

import copy
import json
import pickle
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest
from sample_arrays import assert_same, picture

import filterscope as fs

IMAGE = picture((20, 24, 3))


@pytest.fixture
def emboss(root):
    return Path(shutil.copy(root / "examples/filters/emboss.cu", "emboss.cu"))


def test_chains_load_from_configs_and_pngs(filterscope):
    Path("c.json").write_text('// mine\r\n{"chains": {"a": [{"filter": "box", "radius": 3}], '
                              '"é": [{"filter": "sobel"},]}}', "utf-16")
    assert fs.Chain.load("c.json") == fs.Chain("box=3") != fs.Chain("box=4")
    assert fs.Chain.load(Path("c.json"), "é") == fs.Chain("sobel")
    np.save("in.npy", IMAGE)
    filterscope("apply", "in.npy", "-f", "median=2,invert", "-o", "saved.png", "--device", "cpu")
    assert fs.Chain.load("saved.png") == fs.Chain("median=2,invert")
    Path("saved.png").write_bytes(Path("saved.png").read_bytes().replace(b"invert", b"inverT"))
    with pytest.raises(ValueError, match="corrupt"):
        fs.Chain.load("saved.png")
    with pytest.raises(ValueError, match='unknown chain "b"'):
        fs.Chain.load("c.json", "b")
    with pytest.raises(FileNotFoundError):
        fs.Chain.load("absent.json")


@pytest.mark.parametrize("name", ["written-by-0.1.0.json", "written-by-0.1.0.png"])
def test_released_files_open_whole(filterscope, root, name):
    path = root / "tests/release" / name
    exported = filterscope.json("export", "--to", "json", "-c", path)
    assert json.loads(fs.Chain.load(path).to_json()) == exported


def test_named_chains_are_the_users_and_then_the_built_in_ones(filterscope):
    assert str(fs.Chain.named("edges")) == "box,sobel"
    filterscope.user_config.parent.mkdir(parents=True)
    filterscope.user_config.write_text(fs.Chain("canny").to_json("edges"))
    assert str(fs.Chain.named("edges")) == "canny"
    assert len(fs.Chain.named("denoise")) > 0


def test_stages_are_read_and_set():
    chain = fs.Chain("gaussian=2:as=soft,dilate,convolve,threshold")
    assert [stage.filter for stage in chain] == ["gaussian", "dilate", "convolve", "threshold"]
    assert dict(chain["soft"]) == {"sigma": 2.0, "border": "reflect", "as": "soft"}
    chain[0]["sigma"] = 1 / 3
    chain["dilate"]["radius"] = np.int64(3)
    chain["dilate"]["shape"] = "ellipse"
    chain[2]["kernel"] = np.array([[1, 2, 1], [0, 0.5, 0], [-1, -2, -1]])
    chain[-1]["otsu"] = np.True_
    chain[-1].enabled = False
    assert chain == fs.Chain(f"gaussian={1 / 3}:as=soft,dilate=3:ellipse,convolve=kernel=1 2 1/0 "
                             "0.5 0/-1 -2 -1,threshold=otsu=true:enabled=false")
    assert chain[0]["sigma"] == 1 / 3 and chain[1]["radius"] == 3 and chain[3]["otsu"] is True
    assert chain[2]["kernel"][1] == [0, 0.5, 0] and not chain[3].enabled


def test_an_edit_shows_in_the_next_run_and_not_in_a_copy():
    chain = fs.Chain("resize=10:10")
    kept = copy.copy(chain)
    assert chain(IMAGE).shape == (10, 10, 3)
    chain[0]["width"] = 5
    assert chain(IMAGE).shape == (10, 5, 3) and kept(IMAGE).shape == (10, 10, 3)


def test_a_stage_follows_its_place():
    chain = fs.Chain("invert,box")
    first, box = chain
    chain.append("sobel,box=2")
    del chain[0]
    box["radius"] = 5
    assert chain == fs.Chain("box=5,sobel,box=2")
    assert "sobel" in chain and box in chain and "invert" not in chain and None not in chain
    assert fs.Chain("invert")[0] != fs.Chain("grayscale")[0]
    with pytest.raises(TypeError, match="slice"):
        chain[0:1]
    with pytest.raises(ValueError, match="removed"):
        first.enabled = False


def test_a_bad_edit_names_its_cause_and_changes_nothing():
    chain = fs.Chain("box=2,box=3")
    for key, value, words in [("raduis", 1, "radius"), ("radius", 1.5, "1.5"),
                              ("radius", 1000, "127"), ("radius", "1,sobel", "1,sobel"),
                              ("radius", None, "None"), ("border", "wrap", "replicate")]:
        with pytest.raises(ValueError, match=words):
            chain[0][key] = value
    with pytest.raises(AttributeError, match="radius"):
        chain[0].radius = 4
    with pytest.raises(KeyError, match="2 stages"):
        chain["box"]
    with pytest.raises(ValueError, match="sobel.*filters="):
        chain.append("invert,soble")
    assert chain == fs.Chain("box=2,box=3") and len(chain) == 2


def test_own_filters_run_and_travel_in_a_pickle(any_library, emboss, apply):
    wanted = apply(IMAGE, "box,emboss=3", "--load", emboss)
    chain = fs.Chain("box,emboss", filters=[emboss])
    chain["emboss"]["distance"] = 3
    emboss.unlink()
    for each in chain, pickle.loads(pickle.dumps(chain)):
        assert each == chain
        assert_same(any_library.get(each(any_library.put(IMAGE))), wanted)


@pytest.mark.parametrize("channels", [(), (3,), (4,)])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32])
def test_own_filters_add_no_channels(emboss, apply, dtype, channels):
    image = picture((9, 11, *channels), dtype)
    for spec in "emboss", "emboss,overlay", "emboss,threshold":
        assert_same(fs.Chain(spec, filters=emboss)(image), apply(image, spec, "--load", emboss))


def test_own_filters_come_only_from_the_argument_or_the_users_folder(filterscope, emboss):
    Path("c.json").write_text(fs.Chain("emboss", filters=emboss).to_json())
    with pytest.raises(ValueError, match="emboss.*filters="):
        fs.Chain.load("c.json")
    assert fs.Chain.load("c.json", filters=emboss)[0]["gain"] == 1.5
    folder = filterscope.user_config.with_name("filters")
    folder.mkdir(parents=True)
    shutil.copy(emboss, folder)
    assert fs.Chain.load("c.json") == fs.Chain("emboss")


def test_a_copy_knows_the_filters_that_no_stage_uses(emboss):
    chain = copy.deepcopy(fs.Chain("box", filters=emboss))
    chain.append(fs.Chain("emboss=3", filters=emboss))
    assert chain == fs.Chain("box,emboss=3", filters=emboss)


def test_faults_of_own_filters_are_reported(emboss):
    with pytest.warns(UserWarning, match="my_sobel"):
        fs.Chain("my_sobel", filters=shutil.copy(emboss, "sobel.cu"))
    emboss.write_text(emboss.read_text().replace("return result", "return nothing"))
    with pytest.raises(ValueError, match="emboss.cu:10.*nothing"):
        fs.Chain("emboss", filters=emboss)(IMAGE)


def test_the_export_runs_the_chain(filterscope, emboss, apply):
    path = Path("a \"b\" \\ é\n") / emboss.name
    path.parent.mkdir()
    emboss.rename(path)
    spec = "emboss=2,convolve=kernel=1 2 1,blend=0.3:with=dark-frame"
    np.save("dark.npy", IMAGE // 3)
    Path("exported.py").write_text(
        filterscope("export", "--to", "python", "--load", path, "-f", spec).stdout)
    result = runpy.run_path("exported.py")["apply_chain"](IMAGE, inputs={"dark-frame": IMAGE // 3})
    assert_same(result, apply(IMAGE, spec, "--load", path, "--with", "dark-frame=dark.npy"))


@pytest.mark.parametrize("spec, halo", [
    ("none", 0), ("invert", 0), ("box=3:2,sobel,median=2:enabled=false", 7),
    ("box=9:as=wide,box=2:from=source,combine=add:with=wide,dilate=1", 10),
    ("equalize,box=2:from=source", 2),
    ("box=9:as=a,invert:from=source,blend:with=a:enabled=false", 0),
])
def test_the_halo_is_the_longest_path(spec, halo):
    assert fs.Chain(spec).halo == halo


@pytest.mark.parametrize("name", ["equalize", "canny", "threshold=otsu=true", "flip", "distance"])
def test_a_chain_that_needs_the_whole_image_has_no_halo(name):
    with pytest.raises(ValueError, match="stage 2 .* whole image"):
        fs.Chain("box," + name).halo


def test_a_missing_viewer_is_explained(monkeypatch):
    monkeypatch.setenv("FILTERSCOPE_PROGRAM", "absent")
    with pytest.raises(FileNotFoundError, match="scripts/run"):
        fs.view(IMAGE)


def test_a_viewer_that_cannot_open_says_why(filterscope, monkeypatch):
    monkeypatch.setenv("FILTERSCOPE_PROGRAM", str(filterscope.path))
    for name in "DISPLAY", "WAYLAND_DISPLAY":
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(RuntimeError, match="display"):
        fs.view(IMAGE, "sobel")
