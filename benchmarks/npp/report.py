#!/usr/bin/env python3
"""Turns npp_peer's output into a Markdown table and a chart, and names every row that falls short.

usage: report.py RESULTS.tsv [CHART.svg]
"""

import csv
import math
import sys
from pathlib import Path
from xml.sax.saxutils import escape

Row = dict[str, str]

SMALL, MAIN, LARGE, UNALIGNED = "1920x1080", "3840x2160", "7680x4320", "4001x2999"
MOST_FOR_UNALIGNED = 1.3
OURS, THEIRS, INK = "#2f6fd0", "#c2712b", "#333"


def per_pixel(row: Row) -> float:
    width, height = row["size"].split("x")
    return float(row["us"]) / (int(width) * int(height))


def lead(row: Row) -> float:
    return float(row["npp_us"]) / float(row["us"])


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def shortfalls(sizes: dict[str, Row]) -> list[str]:
    main = sizes[MAIN]
    found = [f"is no faster than NPP at {size}" for size, row in sizes.items() if lead(row) <= 1]
    if float(main["us"]) > float(main["target"]) * float(main["copy_us"]):
        found.append("misses its target")
    if per_pixel(sizes[UNALIGNED]) > MOST_FOR_UNALIGNED * per_pixel(main):
        found.append(f"costs too much at {UNALIGNED}")
    if per_pixel(sizes[LARGE]) > per_pixel(main):
        found.append("costs more a pixel at 8K than at 4K")
    return found


def print_tables(chains: dict[str, dict[str, Row]]) -> None:
    print("| Chain | µs | × copy | Target | NPP, × copy | Times as fast | NPP's fastest way |")
    print("|---|---:|---:|---:|---:|---:|---|")
    for chain, sizes in chains.items():
        row = sizes[MAIN]
        print(f"| `{chain}` | {row['us']} | **{row['times_copy']}** | {row['target']} "
              f"| {figure(float(row['npp_times_copy']))} | {figure(lead(row))} | {row['npp']} |")
    others = (SMALL, LARGE, UNALIGNED)
    print("\n| Chain | " + " | ".join(others) + " |\n|---|---:|---:|---:|")
    for chain, sizes in chains.items():
        cells = [f"{per_pixel(sizes[size]) / per_pixel(sizes[MAIN]):.2f} "
                 f"({figure(lead(sizes[size]))}×)" for size in others]
        print(f"| `{chain}` | " + " | ".join(cells) + " |")


def chart(rows: list[Row], title: str) -> str:
    left, top, pitch, decade = 225, 70, 22, 120
    decades = math.ceil(math.log10(max(float(row["npp_times_copy"]) for row in rows)))
    width, bottom = left + decades * decade + 50, top + len(rows) * pitch
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 50}" '
             f'font-family="sans-serif" font-size="12" fill="{INK}">',
             '<rect width="100%" height="100%" fill="white"/>']

    def text(x: float, y: float, words: str, style: str = "") -> None:
        parts.append(f'<text x="{x:.1f}" y="{y}" {style}>{escape(words)}</text>')

    text(16, 26, title, 'font-size="15" font-weight="bold"')
    text(left, 50, "● filterscope", f'fill="{OURS}"')
    text(left + 100, 50, "● NPP", f'fill="{THEIRS}"')
    for power in range(decades + 1):
        x = left + power * decade
        parts.append(f'<path d="M{x} {top - 10}V{bottom}" stroke="#ddd"/>')
        text(x, bottom + 16, f"{10 ** power:,}", 'text-anchor="middle"')
    text(left + decades * decade / 2, bottom + 38, "time, as a multiple of a device copy",
         'text-anchor="middle"')
    for index, row in enumerate(rows):
        y = top + index * pitch
        ours, theirs = (left + decade * math.log10(float(row[key]))
                        for key in ("times_copy", "npp_times_copy"))
        text(left - 14, y + 4, row["chain"], 'text-anchor="end"')
        parts.append(f'<path d="M{ours:.1f} {y}H{theirs:.1f}" stroke="#bbb" stroke-width="2"/>')
        for centre, colour in ((theirs, THEIRS), (ours, OURS)):
            parts.append(f'<circle cx="{centre:.1f}" cy="{y}" r="5" fill="{colour}"/>')
        text(max(ours, theirs) + 10, y + 4, f"{figure(lead(row))}× as fast")
    return "\n".join([*parts, "</svg>\n"])


def main(arguments: list[str]) -> int:
    if len(arguments) not in (1, 2):
        sys.exit(__doc__)
    heading, *lines = Path(arguments[0]).read_text().splitlines()
    chains: dict[str, dict[str, Row]] = {}
    for row in csv.DictReader(lines, delimiter="\t"):
        chains.setdefault(row["chain"], {})[row["size"]] = row
    print_tables(chains)
    if len(arguments) == 2:
        title = f"{heading.lstrip('# ')}, {MAIN} RGBA"
        rows = [sizes[MAIN] for sizes in chains.values()]
        Path(arguments[1]).write_text(chart(rows, title), encoding="utf-8")
    problems = [f"{chain} {what}" for chain, sizes in chains.items() for what in shortfalls(sizes)]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
