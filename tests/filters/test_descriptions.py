"""What descriptors tell a host: groups, search words, and what each parameter does to a stage."""

import cv2
import numpy as np
import pytest

from filter_checks import DEVICES, device_named
from library_binding import FILTERS, USE_CHOSEN, USE_GIVEN, USE_IGNORED
from library_binding import Chain, Context, Failure, library


def test_every_filter_has_a_group_and_words():
    groups = set()
    for index, name in enumerate(FILTERS):
        each = library.fsc_filter_at(index)
        groups.add(library.fsc_filter_group_of(each))
        assert library.fsc_filter_keywords(each).islower(), name
    assert groups == set(range(1, len(groups) + 1))  # 0 is for loaded filters
    assert all(map(library.fsc_filter_group_name, {0} | groups))
    assert library.fsc_filter_group_name(len(groups) + 1) is None


@pytest.mark.parametrize("spec, uses, changed", [
    ("resize=width=20", {"scale": USE_IGNORED}, "scale=3"),
    ("box=0", {"iterations": USE_IGNORED, "border": USE_IGNORED}, "iterations=3:border=replicate"),
    ("unsharp=0", {"sigma": USE_IGNORED, "border": USE_IGNORED}, "sigma=5:border=replicate"),
    ("threshold=otsu=true", {"level": USE_CHOSEN}, "level=3"),
    ("threshold=triangle=true", {"level": USE_CHOSEN}, "level=3"),
])
def test_a_parameter_that_is_not_in_use_changes_nothing(spec, uses, changed):
    name = spec.partition("=")[0]
    for index, parameter in enumerate(FILTERS[name].parameters):
        assert Chain(spec).use(0, index) == uses.get(parameter.name, USE_GIVEN)
        assert Chain(name).use(0, index) == USE_GIVEN
    image = np.random.default_rng(1).integers(0, 256, (23, 31, 4), np.uint8)
    assert np.array_equal(Context().run(spec, image), Context().run(f"{spec}:{changed}", image))


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("method, flag", [("otsu", cv2.THRESH_OTSU),
                                          ("triangle", cv2.THRESH_TRIANGLE)])
def test_the_chosen_level_is_the_one_that_makes_the_mask(device, method, flag):
    device = device_named(device)
    chain = Chain(f"invert=as=a,invert,threshold={method}=true:mode=inverse:from=a")
    levels = np.random.default_rng(2).gamma(3, 18, (40, 50)).clip(0, 255)
    grey = levels.astype(np.uint8)
    rgba = np.dstack([grey, grey, grey, 255 - grey])
    for image in grey, rgba:
        assert device.chosen_value(image, chain, 2, 0) == cv2.threshold(grey, 0, 255, flag)[0]
    for image in (levels * 200).astype(np.uint16), (levels / 7 - 50).astype(np.float32):
        mask = device.run(f"threshold={method}=true", image)
        assert np.array_equal(image > device.chosen_value(image, chain, 2, 0), mask > 0)
    with pytest.raises(Failure, match="does not choose"):
        device.chosen_value(grey, chain, 2, 1)
