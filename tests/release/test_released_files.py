"""Files that version 0.1.0 wrote must open for ever. Never write these two again.

`export --to json -f SPEC` wrote the config, and `apply -f SPEC` of `picture()` wrote the PNG.
"""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

CONFIG = Path(__file__).with_name("written-by-0.1.0.json")
PNG = CONFIG.with_suffix(".png")
# Every filter, parameter and choice of that version, each away from its default somewhere.
SPEC = ",".join([
    "canny=low=30:high=90:norm=l2:enabled=false",
    "threshold=level=99:otsu=true:enabled=false",
    "adaptive_threshold=radius=5:offset=-3:enabled=false",
    "sobel=mode=rgb:axis=x:border=replicate",
    "sobel=axis=y:enabled=false",
    "box=radius=2:iterations=2:border=replicate",
    "gaussian=sigma=0.7:border=replicate",
    "unsharp=amount=1.25:sigma=3.5:border=replicate",
    "median=radius=2",
    "bilateral=radius=3:sigma_color=42.5:sigma_space=1.5:border=replicate",
    "erode=radius=2:shape=cross",
    "dilate=radius=3:shape=ellipse",
    "open=radius=2:shape=ellipse",
    "close=radius=3:shape=cross",
    "convolve=kernel=1 -0.5 2 0 1/0 3 4 1 0/-1 0 1 0.25 2:divisor=12.5:bias=-7:border=replicate",
    "levels=gamma=1.3:black=4:white=240",
    "invert",
    "grayscale",
    "equalize",
    "clahe=clip=3.5:tiles=2",
])


def picture():
    y, x = np.mgrid[:36, :48]
    return (np.stack([x * x + y, x * y, y * y + 3 * x], axis=2) // 5 % 256).astype(np.uint8)


@pytest.mark.parametrize("file", [CONFIG, PNG], ids=["config", "png"])
def test_the_stored_chain_has_every_value(filterscope, file):
    written = json.loads(CONFIG.read_text())["chains"]["custom"]
    assert len(written) == 20
    for source in (["-c", file], ["-f", SPEC]):
        (read,) = filterscope.json("export", "--to", "json", *source)["chains"].values()
        # A filter may since have gained parameters.
        assert [{key: new[key] for key in old} for old, new in zip(written, read)] == written
        assert len(read) == len(written)


@pytest.mark.parametrize("file", [CONFIG, PNG], ids=["config", "png"])
def test_the_stored_chain_gives_the_stored_pixels(filterscope, tmp_path, file):
    Image.fromarray(picture()).save(tmp_path / "in.ppm")
    filterscope("apply", "in.ppm", "-c", file, "-o", "out.png")
    stored = np.asarray(Image.open(PNG).convert("RGBA"))
    assert len(np.unique(stored)) > 100
    assert np.array_equal(Image.open(tmp_path / "out.png").convert("RGBA"), stored)
