"""docs/filters.md against the descriptors. scripts/document-filters mends most failures here."""

import runpy

import pytest

from filter_cases import opencv
from filter_checks import assert_close
from library_binding import FILTERS, ROOT, Context

SCRIPT = runpy.run_path(str(ROOT / "scripts" / "document-filters"))
TEXT = SCRIPT["MANUAL"].read_text("utf-8")


def test_each_filter_has_a_section_in_the_registrys_order():
    assert list(SCRIPT["examples"](TEXT)) == list(FILTERS)


def test_the_parameters_are_those_of_the_descriptors():
    assert SCRIPT["updated"](TEXT) == TEXT
    stale = TEXT.replace("whole, 0 to 127", "whole, 0 to 99")
    assert stale != TEXT and SCRIPT["updated"](stale) == TEXT


@pytest.mark.parametrize("name", FILTERS)
def test_a_section_gives_the_opencv_call_and_a_true_picture(name):
    section = TEXT.split(f"\n## {name}\n")[1].split("\n## ")[0]
    assert f"[{name}](#{name})" in TEXT.split("\n## ")[0]
    assert any(f"\n{oracle}: `" in section for oracle in ("OpenCV", "NumPy", "SciPy"))
    assert ("within 1" in section) == bool(FILTERS[name].tolerance)

    spec = SCRIPT["examples"](TEXT)[name]
    assert name in [stage.split("=")[0] for stage in spec.split(",")]
    before, after = (opencv.read_image(str(SCRIPT["PICTURES"] / f"{each}.png"))
                     for each in ("before", name))
    assert_close(after, Context().run(spec, before, before.dtype), 0, spec)
