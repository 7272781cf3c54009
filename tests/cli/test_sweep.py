"""Contact sheets and rankings, held to `apply` and to NumPy."""

import json
import re
import shlex

import numpy
import pytest
from PIL import Image

WIDTH, HEIGHT = 160, 120


@pytest.fixture
def disc(tmp_path):
    """Writes a noisy bright disc as in.png, and where it truly is as mask.png."""
    rows, columns = numpy.mgrid[:HEIGHT, :WIDTH]
    inside = numpy.hypot(rows - 60, columns - 70) < 35
    noise = numpy.random.default_rng(1).normal(0, 35, inside.shape)
    picture = numpy.clip(70 + 90 * inside + noise, 0, 255).astype(numpy.uint8)
    Image.fromarray(picture).save(tmp_path / "in.png")
    Image.fromarray(inside).save(tmp_path / "mask.png")
    return inside


def pixels(path):
    return numpy.array(Image.open(path).convert("RGB"))


def sweep(filterscope, line, **options):
    return filterscope("sweep", "in.png", "--device", "cpu", *shlex.split(line), **options)


def applied(filterscope, *chain):
    filterscope("apply", "in.png", "--device", "cpu", *chain, "-o", "one.png")
    return pixels(filterscope.folder / "one.png")


def place_of(picture, sheet):
    """The one (top, left) at which the sheet holds exactly this picture."""
    height, width = picture.shape[:2]
    middle = picture[height // 2].tobytes()
    places = [(y - height // 2, found.start() // 3) for y, row in enumerate(sheet)
              for found in re.finditer(b"(?=" + re.escape(middle) + b")", row.tobytes())]
    [place] = {(top, left) for top, left in places
               if numpy.array_equal(sheet[top:top + height, left:left + width], picture)}
    return place


@pytest.mark.parametrize("fonts", [True, False], ids=["system font", "built-in font"])
def test_the_sheet_is_a_labelled_grid_of_results(filterscope, tmp_path, disc, fonts, no_fonts):
    sweep(filterscope, "-f gaussian,levels --vary gaussian.sigma=1,2 --vary Levels.Gamma=0.5,1,2 "
                       f"--cell {WIDTH} -o sheet.png", env={} if fonts else no_fonts)
    sheet = pixels(tmp_path / "sheet.png")
    places = [place_of(applied(filterscope, "-f", f"gaussian={sigma},levels={gamma}"), sheet)
              for sigma in (1, 2) for gamma in (0.5, 1, 2)]
    tops, lefts = (sorted(set(side)) for side in zip(*places))
    assert places == [(top, left) for top in tops for left in lefts] and len(lefts) == 3
    labels = [sheet[top + HEIGHT:top + tops[1] - tops[0], left:left + lefts[1] - lefts[0]]
              for top, left in places]
    assert all((label > 200).sum() > 300 for label in labels)
    assert len({label.tobytes() for label in labels}) == 6


def test_labels_are_drawn_in_an_installed_font(filterscope, tmp_path, disc, no_fonts):
    if b"FcFontMatch" not in filterscope.path.read_bytes():
        pytest.skip("this build has no fontconfig")
    shades = []
    for environment in ({}, no_fonts):
        sweep(filterscope, f"-f box --vary box.radius=1 --cell {WIDTH} -o s.png", env=environment)
        shades.append(len(numpy.unique(pixels(tmp_path / "s.png")[HEIGHT + 20:, :, 0])))
    assert shades[0] > 20 and shades[1] == 2  # the built-in font has no smooth edges


def test_a_crop_is_cut_from_the_whole_result_and_enlarged(filterscope, tmp_path, disc):
    sweep(filterscope, "-f box,equalize --vary 1.radius=5 --crop 40x30+90+50 --cell 130 -o s.png")
    detail = applied(filterscope, "-f", "box=5,equalize")[50:80, 90:130]
    assert place_of(detail.repeat(3, 0).repeat(3, 1), pixels(tmp_path / "s.png"))


def test_a_large_result_is_averaged_down(filterscope, tmp_path, disc):
    sweep(filterscope, "-f box --vary box.radius=0 --cell 80 -o sheet.png")
    sums = pixels(tmp_path / "in.png").reshape(60, 2, 80, 2, 3).sum(axis=(1, 3))
    assert place_of(((sums + 2) // 4).astype(numpy.uint8), pixels(tmp_path / "sheet.png"))


def test_a_number_tells_two_of_a_kind_apart(filterscope, tmp_path, disc):
    sweep(filterscope, f"-f box,sobel,box --vary 3.radius=4 --cell {WIDTH} -o sheet.png")
    assert place_of(applied(filterscope, "-f", "box,sobel,box=4"), pixels(tmp_path / "sheet.png"))


@pytest.mark.parametrize("paint", [(255, 255, 255), (1, 1, 1), (0, 0, 200)])
def test_truth_ranks_by_f1_and_prints_the_best(filterscope, tmp_path, disc, paint):
    Image.fromarray((disc[..., None] * paint).astype(numpy.uint8)).save(tmp_path / "mask.png")
    result = sweep(filterscope, "-f median,threshold --vary median.radius=1,4 --truth mask.png "
                                "--vary threshold.level=60,115,250 -o sheet.png")
    scores = {}
    for radius in 1, 4:
        for level in 60, 115, 250:
            found = applied(filterscope, "-f", f"median={radius},threshold={level}")[..., 0] > 0
            scores[radius, level] = 2 * (found & disc).sum() / (found.sum() + disc.sum())
    ranked = re.findall(r"^ +\d+  ([\d.]+) .*radius=(\d+) .*level=(\d+)$", result.stderr, re.M)
    assert ranked == [(f"{scores[key]:.4f}", *map(str, key))
                      for key in sorted(scores, key=scores.get, reverse=True)]
    median, threshold = json.loads(result.stdout)["chains"]["custom"]
    assert (median["radius"], threshold["level"]) == max(scores, key=scores.get)


@pytest.mark.parametrize("kind, options", [(numpy.uint16, ""), (numpy.uint8, "--labels")])
def test_every_label_counts(filterscope, tmp_path, disc, kind, options):
    labels = (disc * (1 + numpy.arange(WIDTH) // 2)).astype(kind)
    labels[60, 70] = 250
    Image.fromarray(labels).save(tmp_path / "mask.png")
    deep = pixels(tmp_path / "in.png")[..., 0].astype(numpy.uint16) * 4
    Image.fromarray(deep).save(tmp_path / "in.png")
    line = "-f threshold --vary threshold.level=1.75 --truth mask.png "
    found = deep > 1.75 * 257
    f1 = f" {2 * (found & disc).sum() / (found.sum() + disc.sum()):.4f} "
    assert f1 in sweep(filterscope, line + options).stderr
    if options:
        said = sweep(filterscope, line).stderr
        assert f1 not in said and "give --labels" in said


def test_deep_results_share_one_display_range(filterscope, tmp_path):
    steps = numpy.random.default_rng(2).choice([1000, 1102, 1255], (HEIGHT, WIDTH))
    Image.fromarray(steps.astype(numpy.uint16)).save(tmp_path / "in.png")
    said = sweep(filterscope, f"-f dilate=9 --vary 1.enabled=false,true --cell {WIDTH} -o s.png")
    assert "1000 as black and 1255 as white" in said.stderr
    sheet = pixels(tmp_path / "s.png")
    top, left = place_of(numpy.dstack([steps - 1000] * 3).astype(numpy.uint8), sheet)
    assert (sheet[top:top + HEIGHT, left + WIDTH:] == 255).all(axis=2).sum() == WIDTH * HEIGHT


def test_a_deep_photograph_keeps_its_nominal_range(filterscope, tmp_path):
    ramp = numpy.linspace(9000, 60000, HEIGHT * WIDTH).reshape(HEIGHT, WIDTH)
    Image.fromarray(ramp.astype(numpy.uint16)).save(tmp_path / "in.png")
    assert "as black" not in sweep(filterscope, "-f box --vary box.radius=1,2 -o s.png").stderr


def test_values_that_do_not_go_together_are_left_out(filterscope, disc):
    result = sweep(filterscope, "-f levels=white=50 --vary levels.black=10,100 "
                                "--vary levels.white=60,200 --truth mask.png -o sheet.png")
    assert "left out 1 of 4 settings" in result.stderr
    assert "levels.black=100 levels.white=200" in result.stderr


@pytest.mark.parametrize("line, status, message", [
    ("-f box -o s.png", 2, "--vary"),
    ("-f box --vary box.radius=1", 2, "-o SHEET.png"),
    ("-f box --vary radius=1 -o s.png", 2, "STAGE.PARAMETER=VALUES"),
    ("-f box --vary bx.radius=1 -o s.png", 2, 'did you mean "box"?'),
    ("-f box --vary box.radus=1 -o s.png", 2, 'did you mean "radius"?'),
    ("-f box --vary 2.radius=1 -o s.png", 2, "numbered 1 to 1"),
    ("-f box --vary box.radius=1,500 -o s.png", 2, "not 500"),
    ("-f box --vary box.radius=1,,2 -o s.png", 2, 'not ""'),
    ("-f box,box --vary box.radius=1 -o s.png", 2, "stages 1 and 2 are both box"),
    ("-f box --vary box.radius=1 --vary 1.RADIUS=2 -o s.png", 2, "already varies"),
    ("-f box=enabled=false --vary box.radius=1 -o s.png", 2, "stage 1 is off"),
    ("-f none --vary box.radius=1 -o s.png", 2, "empty"),
    ("-f box --vary box.radius=1 -o s.png --crop 9x9", 2, "WxH+X+Y"),
    ("-f box --vary box.radius=1 -o s.png --crop 9x9+152+0", 2, "which is 160x120"),
    ("-f box --vary box.radius=1,2 -o s.png --cell 60000", 2, "too large"),
    ("-f box --vary box.radius=1 -o s.png --labels", 2, "--truth"),
    ("-f box --vary box.radius=1 -o s.xyz", 2, "xyz"),
    ("-f box --vary box.radius=1 -o ./in.png", 2, "is an input"),
    ("-f box --vary box.radius=1 -o mask.png --truth mask.png", 2, "is an input"),
    ("-f box --vary box.radius=1 -o - --truth mask.png", 2, "must name a file"),
    ("-f box --vary box.radius=1 --truth small.png", 1, "the mask is 2x2"),
    ("-f box --vary box.radius=1 --truth black.png", 1, "marks no pixel"),
])
def test_mistakes_write_nothing(filterscope, tmp_path, disc, line, status, message):
    Image.new("L", (2, 2), 255).save(tmp_path / "small.png")
    Image.new("L", (WIDTH, HEIGHT)).save(tmp_path / "black.png")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert message in sweep(filterscope, line, status=status).stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_results_of_several_sizes_are_fitted_in_their_cells(filterscope, disc, tmp_path):
    chain = ["-f", "combine=min:with=keep,crop", "--with", "keep=mask.png"]
    result = sweep(filterscope, f"{shlex.join(chain)} --vary crop.x=0,60,500 --cell 160 -o s.png")
    assert "left out 1 of 3 settings: stage 2 (crop)" in result.stderr
    whole, sheet = applied(filterscope, *chain), pixels(tmp_path / "s.png")
    top, left = place_of(whole, sheet)
    assert place_of(whole[:, 60:], sheet[:, left + WIDTH:])[0] == top


def test_a_mask_must_have_the_size_of_the_result(filterscope, disc):
    line = "-f resize=scale=0.5,threshold --vary threshold.level=99,120 --truth mask.png"
    assert "the mask is 160x120, but the result is 80x60" in \
        sweep(filterscope, line, status=1).stderr


def test_settings_of_another_size_than_the_mask_are_left_out(filterscope, disc):
    result = sweep(filterscope, "-f resize,threshold --vary resize.scale=2,1,0.5 --truth mask.png")
    assert "left out 2 of 3 settings" in result.stderr
    assert json.loads(result.stdout)["chains"]["custom"][0]["scale"] == 1


def test_a_crop_need_only_fit_some_of_the_settings(filterscope, disc):
    line = "-f rotate --vary rotate.degrees=0,90 --crop 20x20+0+140 -o s.png"
    assert "left out 1 of 2 settings: --crop reaches outside" in sweep(filterscope, line).stderr


@pytest.mark.parametrize("stage, vary, best", [
    ("combine=min", "with=source,keep", {"with": "keep"}),
    ("threshold", "from=source,keep", {"from": "keep"}),
    ("combine=min:with=keep:enabled=false", "enabled=false,true", {"with": "keep"}),
])
def test_a_setting_may_read_an_image_that_the_chain_does_not(filterscope, disc, stage, vary, best):
    result = sweep(filterscope, f"-f invert,threshold=255:mode=inverse,{stage} --vary 3.{vary} "
                   "--with keep=mask.png --truth mask.png")
    assert "not used" not in result.stderr and "left out" not in result.stderr
    assert best.items() <= json.loads(result.stdout)["chains"]["custom"][2].items()


def test_a_stage_is_found_by_its_own_name(filterscope, disc):
    result = sweep(filterscope, "-f box,box:as=wide --vary Wide.radius=7 --truth mask.png")
    assert json.loads(result.stdout)["chains"]["custom"][1]["radius"] == 7
