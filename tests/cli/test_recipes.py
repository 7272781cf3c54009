"""The commands of docs/recipes.md, against the shapes that scripts/document-recipes drew."""

import csv
import os
import runpy
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

pytest.importorskip("cv2")


@pytest.fixture(scope="module")
def drawn(root):
    return SimpleNamespace(**runpy.run_path(str(root / "scripts" / "document-recipes")))


@pytest.fixture(scope="module")
def made(drawn, tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes")
    for name in drawn.INPUTS:
        shutil.copy(drawn.FOLDER / name, folder)
    printed = drawn.run_commands(folder, {**os.environ, "XDG_CONFIG_HOME": str(folder)})
    return SimpleNamespace(folder=folder, printed=printed,
                           picture=lambda name: np.array(Image.open(folder / name)))


def test_the_page_shows_what_its_commands_give(drawn, made):
    assert f"```\n{''.join(made.printed)}```" in drawn.PAGE.read_text()
    shown = sorted(path.name for path in drawn.FOLDER.iterdir())
    assert shown == sorted(path.name for path in made.folder.glob("*.png"))
    for name in shown:
        assert np.array_equal(made.picture(name), Image.open(drawn.FOLDER / name)), name


@pytest.mark.parametrize("table, colour", [("discs", None), ("red", "RED"), ("blue", "BLUE")])
def test_each_object_is_found_with_its_size(drawn, made, table, colour):
    with open(made.folder / f"{table}.csv") as file:
        rows = [(float(row["centroid_x"]), float(row["centroid_y"]),
                 np.sqrt(int(row["area"]) / np.pi)) for row in csv.DictReader(file)]
    expected = [disc for disc, its_colour in zip(drawn.DISCS, drawn.COLOURS)
                if not colour or its_colour == getattr(drawn, colour)]
    assert len(rows) == len(expected) and np.allclose(rows, expected, rtol=0, atol=0.75)


def test_outlines_are_on_the_rims_of_the_original(drawn, made):
    changed = (made.picture("outlines.png") != made.picture("discs.png")[..., None]).any(axis=2)
    rims = [drawn.disc(x, y, radius + 2) & ~drawn.disc(x, y, radius - 2)
            for x, y, radius in drawn.DISCS]
    assert not changed[~np.any(rims, axis=0)].any()
    assert all(changed[rim].sum() > 5 * disc[2] for rim, disc in zip(rims, drawn.DISCS))


def test_the_background_goes_and_the_discs_stay(drawn, made):
    even = made.picture("even.png")
    assert all(abs(int(even[y, x - radius // 2]) - 85) <= 4 for x, y, radius in drawn.DISCS)
    assert np.median(even) <= 1


def test_only_red_is_left(drawn, made):
    kept = made.picture("red.png").any(axis=2)
    red = np.any([drawn.disc(*disc) for disc, colour in zip(drawn.DISCS, drawn.COLOURS)
                  if colour == drawn.RED], axis=0)
    assert not kept[~red].any() and kept[red].mean() > 0.99
    assert np.array_equal(made.picture("red.png")[kept], made.picture("counters.png")[kept])


def test_the_board_is_upright_and_square(drawn, made):
    assert np.mean((made.picture("straight.png")[..., 0] < 135) == drawn.board()) > 0.98


def test_the_text_is_black_and_the_paper_white(drawn, made):
    paper = made.picture("text.png")
    ink = drawn.ink().repeat(2, 0).repeat(2, 1)
    assert paper.dtype == bool and paper[ink == 0].mean() > 0.999 and paper[ink > 0.9].mean() < 0.01
