#!/usr/bin/env python3
"""Plots radius_walk's output, and names every step that its window's growth does not explain.

usage: radius_walk.py WALK.tsv CHART.svg
"""

import csv
import math
import sys
from collections import defaultdict
from pathlib import Path
from typing import Iterator, NamedTuple
from xml.sax.saxutils import escape

MOST_STEP = 1.4  # times the ratio of two neighbouring windows' areas
MOST_FOR_BOX_100 = 3  # times box=1, at 1080p
SMALL, MAIN = "1920x1080", "3840x2160"
COLOURS = {"photo": "#2f6fd0", "transparent": "#c2712b"}
COLUMNS, PANEL_WIDTH, PANEL_HEIGHT, LEFT, TOP = 4, 220, 150, 40, 84
PLOT_WIDTH, PLOT_HEIGHT = 170, 100


class Point(NamedTuple):
    value: float
    halo: int
    us: float
    times_copy: float


class Walk(NamedTuple):
    name: str
    parameter: str
    size: str
    picture: str


Walks = dict[Walk, list[Point]]


def read(lines: list[str]) -> Walks:
    walks: Walks = defaultdict(list)
    for row in csv.DictReader(lines, delimiter="\t"):
        name = row["filter"] + (f", {row['shape']}" if row["shape"] else "")
        us = float(row["us"])
        walks[Walk(name, row["parameter"], row["size"], row["picture"])].append(
            Point(float(row["value"]), int(row["halo"]), us, us / float(row["copy_us"])))
    return walks


def steps(walks: Walks) -> Iterator[tuple[float, str]]:
    """Each rise in time over what the added area explains, and each fall."""
    for walk, points in walks.items():
        for last, point in zip(points, points[1:]):
            area = ((2 * point.halo + 1) / (2 * last.halo + 1)) ** 2
            yield (max(point.us / last.us / area, last.us / point.us),
                   f"{walk.name} at {walk.size}, {walk.picture}: {walk.parameter} {last.value:g} "
                   f"takes {last.us} µs and {point.value:g} takes {point.us}")


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def panel(lines: Walks) -> Iterator[str]:
    points = [point for line in lines.values() for point in line]
    widest = max(point.value for point in points)
    highest = 2 * math.ceil(max(point.times_copy for point in points) / 2)
    first = next(iter(lines))
    yield text(0, -8, first.name, 'font-weight="bold"')
    for level in (0, highest // 2, highest):
        y = PLOT_HEIGHT * (1 - level / highest)
        yield f'<path d="M0 {y:.1f}H{PLOT_WIDTH}" stroke="#ddd"/>'
        yield text(-5, y + 4, str(level), 'text-anchor="end"')
    yield text(PLOT_WIDTH, PLOT_HEIGHT + 14, f"{first.parameter} {widest:g}", 'text-anchor="end"')
    for walk, line in lines.items():
        corners = " ".join(f"{PLOT_WIDTH * point.value / widest:.0f},"
                           f"{PLOT_HEIGHT * (1 - point.times_copy / highest):.1f}"
                           for point in line)
        weight = 'stroke-width="1.8"' if walk.size == MAIN else 'stroke-opacity="0.45"'
        yield (f'<polyline points="{corners}" fill="none" stroke="{COLOURS[walk.picture]}" '
               f"{weight}/>")


def chart(walks: Walks, device: str) -> Iterator[str]:
    names = list(dict.fromkeys(walk.name for walk in walks))
    height = TOP + PANEL_HEIGHT * math.ceil(len(names) / COLUMNS) - 20
    yield (f'<svg xmlns="http://www.w3.org/2000/svg" width="{COLUMNS * PANEL_WIDTH + 10}" '
           f'height="{height}" font-family="sans-serif" font-size="11" fill="#333">')
    yield '<rect width="100%" height="100%" fill="white"/>'
    yield text(16, 26, f"{device}: time as a multiple of a copy, at every radius and sigma",
               'font-size="15" font-weight="bold"')
    yield text(16, 48, "— opaque", f'fill="{COLOURS["photo"]}"')
    yield text(96, 48, "— transparent", f'fill="{COLOURS["transparent"]}"')
    yield text(200, 48, f"bold lines are {MAIN}, and faint ones {SMALL}")
    for index, name in enumerate(names):
        yield (f'<g transform="translate({LEFT + index % COLUMNS * PANEL_WIDTH} '
               f'{TOP + index // COLUMNS * PANEL_HEIGHT})">')
        yield from panel({walk: line for walk, line in walks.items() if walk.name == name})
        yield "</g>"
    yield "</svg>\n"


def main(arguments: list[str]) -> int:
    if len(arguments) != 2:
        sys.exit(__doc__)
    heading, *lines = Path(arguments[0]).read_text("utf-8").splitlines()
    walks = read(lines)
    Path(arguments[1]).write_text("\n".join(chart(walks, heading.lstrip("# "))), "utf-8")
    largest = sorted(steps(walks), reverse=True)
    print(f"{len(lines)} points. The largest steps:")
    too_large = sum(step > MOST_STEP for step, _ in largest)
    for step, where in largest[:max(3, too_large)]:
        print(f"{step:.2f}  {where}")
    box = {point.value: point.us for point in walks[Walk("box", "radius", SMALL, "photo")]}
    if box:
        print(f"box=100 takes {box[100] / box[1]:.2f} times as long as box=1 at {SMALL}")
    return int(too_large > 0 or bool(box) and box[100] >= MOST_FOR_BOX_100 * box[1])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
