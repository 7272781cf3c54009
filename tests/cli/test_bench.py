"""What bench reports, never how fast it is."""

import os
import pty
import xml.etree.ElementTree as ElementTree

import numpy
import pytest
from PIL import Image

SMALL = ["--size", "96x64", "--runs", 5]
SVG = "{http://www.w3.org/2000/svg}"


def bench(filterscope, *options, **more):
    return filterscope.json("bench", "--json", "--device", "cpu", *options, **more)


def test_the_figures_agree_with_each_other(filterscope):
    report = bench(filterscope, *SMALL, "-f", "box=2,median=enabled=false,sobel")
    assert report["device"].startswith("CPU") and (report["width"], report["height"]) == (96, 64)
    assert [(row["stage"], row["filter"], row["spec"]) for row in report["stages"]] == \
        [(1, "box", "box=radius=2"), (3, "sobel", "sobel")]
    for row in *report["stages"], report["chain"], report["copy"]:
        median = row["median_ms"]
        assert 0 < median <= row["p99_ms"] and row["runs"] == 5
        assert row["times_copy"] == pytest.approx(median / report["copy_ms"], rel=1e-5)
        assert row["megapixels_per_second"] == pytest.approx(96 * 64 / median / 1e3, rel=1e-5)
        assert row["gigabytes_per_second"] == pytest.approx(96 * 64 * 8 / median / 1e6, rel=1e-5)
    assert (report["upload"], report["read_back"], report["filters"]) == (None, None, [])


def test_buffers_rotate_through_500_megabytes(filterscope):
    report = bench(filterscope, "-f", "none", "--runs", 8)
    assert (report["width"], report["height"], report["stages"]) == (3840, 2160, [])
    assert 500e6 <= report["rotated_bytes"] < 600e6


def test_it_shows_what_was_fused(filterscope):
    options = [*SMALL, "-f", "invert,sobel,threshold,dilate"]
    passes = bench(filterscope, *options)["chain"]["passes"]
    assert [entry["stages"] for entry in passes] == [[1, 2, 3], [4]]
    assert passes[0]["writes_grey"] and passes[1]["reads_grey"]
    table = filterscope("bench", "--device", "cpu", *options).stdout
    assert "1 invert + 2 sobel + 3 threshold (fused)" in table and "whole chain" in table


def test_all_times_every_filter(filterscope):
    timed = bench(filterscope, *SMALL, "--all")["filters"]
    known = filterscope.json("filters", "--json")["filters"]
    assert [row["filter"] for row in timed] == [entry["name"] for entry in known]


def test_an_image_is_timed_at_its_own_size(filterscope, tmp_path):
    Image.new("RGBA", (33, 7), (9, 8, 7, 100)).save(tmp_path / "in.png")
    report = bench(filterscope, "in.png")
    assert (report["image"], report["width"], report["height"]) == ("in.png", 33, 7)
    assert report["chain"]["runs"] >= 10
    assert "absent.png" in filterscope("bench", "absent.png", status=1).stderr


def test_an_image_is_timed_in_its_own_format(filterscope, tmp_path):
    ramp = numpy.arange(96 * 64, dtype=numpy.uint16).reshape(64, 96)
    Image.fromarray(ramp).save(tmp_path / "in.png")
    report = bench(filterscope, "in.png", *SMALL, "--white", 8191, "-f", "box,threshold,dilate")
    rows = [report["copy"], *report["stages"], report["chain"]]
    assert report["format"] == "grey16"
    assert [(row["source_format"][4:], row["result_format"][4:]) for row in rows] == \
        [("16", "16"), ("16", "16"), ("16", "8"), ("8", "8"), ("16", "8")]
    for row, size in zip(rows, (4, 4, 3, 2, 3)):
        assert row["gigabytes_per_second"] == \
            pytest.approx(96 * 64 * size / row["median_ms"] / 1e6, rel=1e-5)


@pytest.mark.parametrize("name, size", [("grey32f", 4), ("rgba16", 8), ("planar-rgb8", 3)])
def test_every_filter_is_timed_in_a_chosen_format(filterscope, name, size):
    report = bench(filterscope, "--size", "33x20", "--runs", 1, "--all", "--format", name)
    assert {row["source_format"] for row in report["filters"]} == {report["format"]} == {name}
    assert report["rotated_bytes"] == 2 * 2 * 33 * 20 * size


def test_the_budget_decides_the_exit_status(filterscope):
    assert bench(filterscope, *SMALL, "--budget", "1e6")["within_budget"] is True
    assert bench(filterscope, *SMALL, "--budget", "1e-6", status=1)["within_budget"] is False
    result = filterscope("bench", *SMALL, "--budget", "1e-6", status=1)
    assert "over the budget" in result.stderr


def test_the_plot_has_a_bar_for_each_row_and_keeps_text_as_text(filterscope, tmp_path):
    name = os.fsdecode(b"<text><a &'\xff\x01.png")
    Image.new("RGB", (40, 30)).save(tmp_path / name)
    config = '{"chains": {"</text>\\"&": [{"filter": "box"}, {"filter": "median"}]}}'
    report = bench(filterscope, name, "-c", "-", "--runs", 5, "--plot", "plot.svg", input=config)
    assert report["image"] == "<text><a &'\ufffd\x01.png"
    plot = ElementTree.parse(tmp_path / "plot.svg")
    words = "\n".join(text.text for text in plot.iter(SVG + "text"))
    assert '</text>"& on CPU' in words and "<text><a &'??.png" in words
    widths = [float(bar.get("width")) for bar in plot.iter(SVG + "rect") if bar.get("class")]
    times = [row["times_copy"] for row in (report["copy"], *report["stages"], report["chain"])]
    assert widths == pytest.approx([max(widths) * time / max(times) for time in times], abs=0.2)


def test_a_plot_that_cannot_be_saved_keeps_the_table(filterscope):
    result = filterscope("bench", *SMALL, "--plot", "/dev/null/plot.svg", status=1)
    assert "whole chain" in result.stdout and "plot.svg" in result.stderr


def test_a_terminal_sees_progress(filterscope):
    screen, line = pty.openpty()
    bench(filterscope, "--size", "640x480", "-f", "median=3", stderr=line)
    os.close(line)
    shown = os.read(screen, 1 << 16).decode()
    os.close(screen)
    assert shown.startswith("\r[") and "/3 " in shown


def test_each_stage_of_a_branching_chain_is_timed_on_its_own_inputs(filterscope, tmp_path):
    Image.new("L", (5, 5), 100).save(tmp_path / "flat.png")
    spec = ("combine=divide:with=flat,resize=scale=0.5:as=small,box:enabled=false:as=same,"
            "threshold:from=small,overlay:with=same")
    report = bench(filterscope, *SMALL, "-f", spec, "--with", "flat=flat.png")
    rows = [*report["stages"], report["chain"]]
    assert [(row["result_width"], row["result_height"]) for row in rows] == \
        [(96, 64), (48, 32), (48, 32), (48, 32), (48, 32)]
    whole, flat, small = 96 * 64 * 4, 96 * 64, 48 * 32 * 4
    moved = [2 * whole + flat, whole + small, 2 * small, 3 * small, whole + flat + small]
    assert [row["gigabytes_per_second"] * row["median_ms"] * 1e6 for row in rows] == \
        pytest.approx(moved, rel=1e-5)
    assert "--with flat=FILE" in filterscope("bench", *SMALL, "-f", spec, status=2).stderr
