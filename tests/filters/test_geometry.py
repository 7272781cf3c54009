"""crop, resize, flip, rotate and warp: tuned code at every scale and angle, where each stage says
that its pixels come from, and what holds at the edges, for transparency and for NaN."""

import cv2
import numpy as np
import pytest

from depth_cases import FORMATS, case_in, changes_for, contents_for
from filter_cases import generator, opencv, pick, stage_with
from filter_checks import DEVICES, assert_same_bytes, check_against_opencv, device_named
from filter_checks import run_guarded, with_results
from gpu_under_test import GPU
from guarded_frames import PLACEMENTS
from library_binding import ERROR_CONFIG, ERROR_LIMIT, FILTERS, ROOT, Chain, Failure, Units
from library_binding import frame_of

METHODS = FILTERS["resize"].parameters[-1].choices
# Whole and broken ratios each way, one of each at once, and shrinking past what any tile holds.
RESIZINGS = [((290, 38), (145, 19)), ((411, 33), (137, 11)), ((300, 41), (211, 30)),
             ((67, 13), (268, 52)), ((131, 19), (301, 45)), ((150, 9), (61, 40)),
             ((9, 150), (23, 31)), ((700, 45), (100, 4)), ((1500, 11), (2, 1)),
             ((1203, 5), (1202, 4)), ((233, 25), (60, 7)), ((3, 2), (70, 21)), ((1, 40), (5, 7))]
CORNERS = ["x1", "y1", "x2", "y2", "x3", "y3", "x4", "y4"]


@pytest.fixture(params=["cpu", "cpu-portable", GPU])
def device(request):
    return device_named(request.param)


def warp_of(*corners, **sides):
    return stage_with("warp", **dict(zip(CORNERS, corners)), **sides)


def stages_and_sizes():
    for size, (width, height) in RESIZINGS:
        for method in METHODS:
            yield stage_with("resize", width=width, height=height, method=method), size
    for degrees in (90, 180, 270):
        yield stage_with("rotate", degrees=degrees), (147, 133)
    for degrees, expand in [(1.5, False), (-33, True), (90, False)]:
        yield stage_with("rotate", degrees=degrees, expand=expand), (140, 37)
    yield stage_with("crop", x=5, y=3, width=1100), (1200, 21)
    yield stage_with("flip"), (1100, 19)
    yield warp_of(9.5, 3, 190, 8.25, 170, 47, 2, 40), (200, 50)
    yield warp_of(-20, -9, 120, 4, 300, 70, -5, 30, width=131, height=37), (200, 50)


@pytest.fixture(scope="module", params=FORMATS)
def results(request):
    random = generator("geometry", request.param)
    return with_results(
        case_in(request.param, [stage], pick(contents_for(request.param), random), size,
                change=pick([None, None, *changes_for(request.param)], random))
        for stage, size in stages_and_sizes())


def test_every_scale_and_angle_against_opencv(results):
    for case, result in results:
        check_against_opencv(case, result)


@pytest.mark.parametrize("peer", [*DEVICES, f"{GPU}-portable"])
def test_every_scale_and_angle_against_the_definition(results, peer):
    random = generator("geometry", peer)
    for case, result in results:
        places = [pick(PLACEMENTS, random) for _ in range(2)]
        actual = run_guarded(device_named(peer), case, result.dtype, *places)
        assert_same_bytes(actual, result, f"{case}, in {places}")


@pytest.mark.parametrize("spec, size", [
    ("crop=7:5:20", (20, 35)), ("crop=50:30:99:99", (10, 10)), ("flip", (60, 40)),
    ("flip=vertical", (60, 40)), ("flip=both", (60, 40)), ("rotate", (40, 60)),
    ("rotate=-90", (40, 60)), ("rotate=30", (72, 65)), ("rotate=200:false", (60, 40)),
    ("resize=scale=2.5", (150, 100)), ("resize=45", (45, 30)),
    ("resize=0:10:method=area", (15, 10)),
    ("resize=20:120:method=nearest", (20, 120)), ("warp", (60, 40)), ("warp=width=31", (31, 40)),
    ("warp=5:3.5:50:8:55:36:2:30", (54, 29)), ("crop=9:4,rotate=12,flip,resize=99", (99, 79))])
def test_pixels_come_from_where_the_result_says(spec, size):
    """Each pixel holds its own place, in red and green. Blue shows where no black was mixed in."""
    y, x = np.mgrid[:40, :60].astype(np.float32)
    image = np.dstack([x, y, np.ones_like(x), np.ones_like(x)])
    described = Chain(spec).describe(frame_of(image, True))
    result = device_named("cpu").run(spec, image)
    assert (described.width, described.height) == size == result.shape[1::-1]
    assert described.moved_by == spec.count(",")
    y, x = np.mgrid[:size[1], :size[0]]
    said = np.dstack([x, y, np.ones_like(x)]) @ np.reshape(described.to_source, (3, 3)).T
    said = said[..., :2] / said[..., 2:]
    inner = (result[..., 2] > 0.9999) & (said >= 0).all(2) & (said <= (59, 39)).all(2)
    inner[[0, -1]] = inner[:, [0, -1]] = False
    assert inner.mean() > 0.35
    expected = np.rint(said) if "nearest" in spec else said
    assert np.abs(result[..., :2] - expected)[inner].max() < 0.01


def test_a_warps_corners_become_the_corner_pixels():
    corners = [(5, 3.5), (50, 8), (55, 36), (-2, 30)]
    spec = warp_of(*np.ravel(corners), width=20, height=10).spec
    matrix = Chain(spec).describe(frame_of(np.zeros((40, 60), np.uint8), True)).to_source
    found = cv2.perspectiveTransform(np.array([[(0, 0), (19, 0), (19, 9), (0, 9)]], float),
                                     np.reshape(matrix, (3, 3)))
    assert found[0] == pytest.approx(np.array(corners))


def test_a_photograph_is_within_half_a_level_of_opencvs_own_warps():
    image = opencv.read_image(str(ROOT / "assets" / "sample.jpg"))[200:500, 1100:1500].copy()
    corners = np.float32([(30, 12), (380, 40), (420, 280), (5, 250)])
    upright = np.float32([(0, 0), (319, 0), (319, 199), (0, 199)])
    page = cv2.getPerspectiveTransform(corners, upright)
    turn = cv2.getRotationMatrix2D((199.5, 149.5), -25, 1)
    for spec, expected in [
            (warp_of(*corners.ravel(), width=320, height=200).spec,
             cv2.warpPerspective(image, page, (320, 200))),
            ("rotate=25:false", cv2.warpAffine(image, turn, (400, 300)))]:
        result = device_named("cpu").run(spec, image)
        assert np.abs(result.astype(int) - expected)[..., :3].mean() < 0.5, spec


@pytest.mark.parametrize("sample, units, black", [
    (np.uint8, Units(16, 235), 16), (np.uint16, Units(1000, 5000), 1000),
    (np.float32, Units(-32768, 32767), -32768)])
def test_outside_is_the_bottom_of_the_range(device, sample, units, black):
    result = device.run("rotate=45", np.full((9, 9), 200, sample), units=units)
    assert (result[0, 0], result[6, 6]) == (black, 200)


@pytest.mark.parametrize("sample, full", [(np.uint8, 255), (np.uint16, 65535), (np.float32, 1)])
def test_outside_is_transparent_only_if_some_of_the_image_is(device, sample, full):
    image, result = np.full((9, 9, 4), full, sample), np.empty((13, 13, 4), sample)
    device.run_into(Chain("rotate=45"), image, result, opaque=False)
    assert result[0, 0].tolist() == [0, 0, 0, full] and (result[..., 3] == full).all()
    image[8, 8, 3] = 0
    device.run_into(Chain("rotate=45"), image, result, opaque=False)
    assert result[0, 0].tolist() == [0, 0, 0, 0]


@pytest.mark.parametrize("spec", ["resize=11", "resize=11:method=area", "resize=50:method=cubic",
                                  "rotate=20"])
def test_a_white_square_on_invisible_red_gets_no_pink(device, spec):
    image = np.zeros((30, 30, 4), np.uint8)
    image[..., 0] = 255
    image[10:20, 10:20] = 255
    result = device.run(spec, image)
    visible = result[result[..., 3] > 0]
    assert (visible[:, 3] < 255).any() and (visible[:, :3] == 255).all()


@pytest.mark.parametrize("spec, spoiled", [
    ("resize=3", 0), ("resize=3:method=cubic", 0), ("resize=3:method=area", 1), ("resize=27", 25),
    ("warp=1:1:7:1:7:7:1:7", 1), ("rotate=90:false", 1)])
@pytest.mark.parametrize("wild", [np.nan, np.inf])
def test_a_wild_value_spoils_only_where_it_has_weight(device, spec, spoiled, wild):
    image = np.ones((9, 9), np.float32)
    image[5, 5] = wild
    assert np.count_nonzero(~np.isfinite(device.run(spec, image))) == spoiled


@pytest.mark.parametrize("spec", ["crop=1:1", "flip", "rotate", "resize=14:method=nearest",
                                  "resize=13", "warp=1:1:7:2:6:7:2:6"])
def test_no_data_stays_no_data(device, spec):
    image, units = np.full((9, 9), -9999.9, np.float32), Units(0, 1, float(np.float32(-9999.9)))
    assert Chain(spec).describe(frame_of(image, True), units=units).units == units
    assert (device.run(spec, image, units=units) == image[0, 0]).all()


@pytest.mark.parametrize("spec, status, cause", [
    ("crop=60", ERROR_CONFIG, "empty.*60,0.*60x40"), ("crop=y=40", ERROR_CONFIG, "empty"),
    ("warp=x2=50", ERROR_CONFIG, "not a convex"),
    ("warp=0:0:50:0:0:30:50:30", ERROR_CONFIG, "not a convex"),
    ("warp=0:0:50:0:10:10:0:30", ERROR_CONFIG, r"not a convex.*corner 3 \(10,10\)"),
    ("warp=0:0:25:0:50:0:0:30", ERROR_CONFIG, "not a convex.*corner 2"),
    ("resize=0:60000", ERROR_LIMIT, "65,535"), ("resize=60000", ERROR_LIMIT, "500 megapixels"),
    ("warp=0:0:90000:0:90000:9:0:9", ERROR_LIMIT, "65,535")])
def test_a_refusal_names_the_stage_and_the_cause(spec, status, cause):
    with pytest.raises(Failure, match=f"stage 2 .*{cause}") as failure:
        Chain("invert," + spec).describe(frame_of(np.zeros((40, 60), np.uint8), True))
    assert failure.value.status == status
