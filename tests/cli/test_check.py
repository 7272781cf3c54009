"""filterscope check, with portable filters on the CPU."""

import numpy as np
import pytest
from own_filters import BAD_ADDRESS, faults

CHECK = ("check", "--device", "cpu")
SOBEL = """\
// parameter: int wraps = 0, 0 to 1
// parameter: int truncates = 0, 0 to 1
// parameter: int black_outside = 0, 0 to 1
// parameter: float gain = 1, 0 to 2
// parameter: int stated = 1, 0 to 1
// reach: stated
static float level(image source, int x, int y, int black_outside)
{
    bool outside = x < 0 || y < 0 || x >= source.width || y >= source.height;
    return outside && black_outside ? 0 : luma(at(source, x, y));
}
pixel filter(image source, int x, int y, int wraps, int truncates, int black_outside, float gain,
             int stated)
{
    float across = 0, down = 0;
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            float value = level(source, x + column, y + row, black_outside);
            across += column * (2 - abs(row)) * value;
            down += row * (2 - abs(column)) * value;
        }
    }
    float strength = gain * sqrtf(across * across + down * down);
    strength = truncates ? floorf(strength) : rintf(strength);
    pixel here = at(source, x, y);
    here.r = here.g = here.b = wraps ? fmodf(strength, 256) : strength;
    return here;
}
"""


@pytest.fixture
def against_sobel(own, tmp_path):
    (tmp_path / "sobel.cu").write_text(SOBEL)

    def check(*values, status=1):
        options = [word for value in values for word in ("--set", value)]
        return own.json(*CHECK, "sobel.cu", "in.png", "--against", "sobel", "--json", *options,
                        status=status)
    return check


def strengths(pixels):
    wide = np.pad(pixels.astype(float), 1, mode="reflect")
    across, down = wide[:, 2:] - wide[:, :-2], wide[2:] - wide[:-2]
    return np.hypot(across[:-2] + 2 * across[1:-1] + across[2:],
                    down[:, :-2] + 2 * down[:, 1:-1] + down[:, 2:])


def place_of(mask):
    y, x = np.nonzero(mask)
    return {"count": len(x), "first": [x[0], y[0]],
            "rectangle": [x.min(), y.min(), np.ptp(x) + 1, np.ptp(y) + 1]}


def test_a_correct_filter_passes_on_every_size(against_sobel):
    report = against_sobel(status=0)
    assert (report["filter"], report["findings"], report["against"]["count"]) == ("my_sobel", [], 0)
    assert report["sizes"][0] == [45, 30] and [1, 1] in report["sizes"]
    assert report["against"]["filter_ms"] > 0 and report["against"]["reference_ms"] > 0


def test_wrapping_and_rounding_are_told_apart(against_sobel, own):
    exact = strengths(own.pixels)
    report = against_sobel("wraps=1", "truncates=1")
    assert faults(report) == {"wrapped", "rounding"}
    assert report["against"]["wrapped"] == place_of(exact >= 256)
    assert report["against"]["rounding"] == place_of((exact % 1 > 0.5) & (exact < 255))
    assert faults(against_sobel("wraps=1", "gain=1.4")) == {"wrapped", "differs"}
    text = own(*CHECK, "sobel.cu", "in.png", "--against", "sobel", "--set", "wraps=1", status=1)
    assert "wrapped around" in text.stdout and "Clamp" in text.stdout and " ms " in text.stdout


def test_other_differences_are_not_called_wrapping(against_sobel):
    assert faults(against_sobel("gain=0.25")) == {"differs"}
    finding, = against_sobel("black_outside=1")["findings"]
    assert finding["fault"] == "differs" and "along the border" in finding["summary"]


def test_the_librarys_findings_come_through(against_sobel):
    finding, = against_sobel("stated=0")["findings"]
    assert finding["fault"] == "reads-past-reach" and finding["count"] > 0
    assert finding["sizes"][0] == [45, 30] and len(finding["sizes"]) > 1


def test_a_crash_on_an_awkward_size_is_a_finding(own):
    finding, = own.json(*CHECK, "fragile.cu", "in.png", "--json", "--set", f"fault={BAD_ADDRESS}",
                        "--set", "width=17", status=1)["findings"]
    assert (finding["fault"], finding["sizes"]) == ("crash", [[17, 15]])


@pytest.mark.parametrize("words, said", [
    (("in.png", "fragile.cu"), "comes before the image"),
    (("missing.cu",), "missing.cu"),
    (("fragile.cu", "--set", "fault"), "NAME=VALUE"),
    (("fragile.cu", "--set", "falt=1"), "fault"),
    (("fragile.cu", "--set", "enabled=false"), "--set"),
    (("fragile.cu", "--against", "sobl"), "sobel"),
    (("fragile.cu", "in.png", "--against", "crop=width=4:height=4"), "4x4")])
def test_a_wrong_line_is_refused(own, words, said):
    assert said in own(*CHECK, *words, status=2).stderr


def test_the_portable_examples_pass(own, root):
    files = [path for path in (root / "examples" / "filters").glob("*.cu")
             if "__global__" not in path.read_text()]
    assert len(files) >= 2
    for path in files:
        assert "No faults" in own(*CHECK, path, "in.png").stdout
