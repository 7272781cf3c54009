#!/usr/bin/env python3
"""Turns npp_peer's output into Markdown tables and a chart, and names every row that falls short.

usage: report.py RESULTS.tsv [CHART.svg]
"""

import csv
import math
import sys
from pathlib import Path
from xml.sax.saxutils import escape

Row = dict[str, str]
Chains = dict[str, dict[str, Row]]  # by chain, then by size

SMALL, MAIN, LARGE, UNALIGNED = "1920x1080", "3840x2160", "7680x4320", "4001x2999"
RGBA = "rgba8"
IN_COPIES = (RGBA, "transparent", "chains")  # tables whose targets are multiples of the copy
SIZED_FOR_MAIN = ("geometry",)  # tables whose chains give sizes and corners in pixels
MOST_FOR_UNALIGNED = 1.3
OURS, THEIRS, INK = "#2f6fd0", "#c2712b", "#333"


def per_pixel(row: Row) -> float:
    width, height = row["size"].split("x")
    return float(row["us"]) / (int(width) * int(height))


def lead(row: Row) -> float:
    return float(row["npp_us"]) / float(row["us"])


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def target_us(row: Row) -> float:
    unit = float(row["copy_us"]) if row["format"] in IN_COPIES else 1
    return float(row["target"]) * unit or math.inf


def shortfalls(sizes: dict[str, Row]) -> list[str]:
    main = sizes[MAIN]
    found = [f"has no lead over NPP at {size}" for size, row in sizes.items()
             if row["format"] != "chains" and not (row["npp"] and lead(row) > 1)]
    if float(main["us"]) > target_us(main):
        found.append("misses its target")
    if main["format"] in SIZED_FOR_MAIN:
        return found
    if UNALIGNED in sizes and per_pixel(sizes[UNALIGNED]) > MOST_FOR_UNALIGNED * per_pixel(main):
        found.append(f"costs too much at {UNALIGNED}")
    if LARGE in sizes and per_pixel(sizes[LARGE]) > per_pixel(main):
        found.append("costs more a pixel at 8K than at 4K")
    return found


def rival(row: Row, column: str) -> str:
    """The last three cells of a row."""
    if not row["npp"]:
        return "| | none"
    return f"{figure(float(row[column]))} | {figure(lead(row))} | {row['npp']}"


def print_rgba(rows: list[Row]) -> None:
    print("| Chain | µs | × copy | Target | NPP, × copy | Times as fast | NPP's fastest way |")
    print("|---|---:|---:|---:|---:|---:|---|")
    for row in rows:
        print(f"| `{row['chain']}` | {row['us']} | **{row['times_copy']}** | {row['target']} "
              f"| {rival(row, 'npp_times_copy')} |")


def print_times(rows: list[Row]) -> None:
    print("| Chain | µs | Target, µs | × copy | NPP, µs | Times as fast | NPP's fastest way |")
    print("|---|---:|---:|---:|---:|---:|---|")
    for row in rows:
        target = row["target"] if float(row["target"]) else ""
        print(f"| `{row['chain']}` | **{row['us']}** | {target} | {row['times_copy']} "
              f"| {rival(row, 'npp_us')} |")


def print_other_sizes(chains: Chains) -> None:
    others = [size for size in (SMALL, LARGE, UNALIGNED)
              if all(size in sizes for sizes in chains.values())]
    if not others:
        return
    print("\n| Chain | " + " | ".join(others) + " |\n|---|" + "---:|" * len(others))
    for chain, sizes in chains.items():
        cells = [f"{per_pixel(sizes[size]) / per_pixel(sizes[MAIN]):.2f}"
                 + (f" ({figure(lead(sizes[size]))}×)" if sizes[size]["npp"] else "")
                 for size in others]
        print(f"| `{chain}` | " + " | ".join(cells) + " |")


def chart(rows: list[Row], title: str) -> str:
    left, top, pitch, decade = 260, 70, 20, 120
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
        text(left - 14, y + 4, row["chain"] + ("" if row["format"] == RGBA else ", with alpha"),
             'text-anchor="end"')
        parts.append(f'<path d="M{ours:.1f} {y}H{theirs:.1f}" stroke="#bbb" stroke-width="2"/>')
        for centre, colour in ((theirs, THEIRS), (ours, OURS)):
            parts.append(f'<circle cx="{centre:.1f}" cy="{y}" r="5" fill="{colour}"/>')
        text(max(ours, theirs) + 10, y + 4, f"{figure(lead(row))}× as fast")
    return "\n".join([*parts, "</svg>\n"])


def main(arguments: list[str]) -> int:
    if len(arguments) not in (1, 2):
        sys.exit(__doc__)
    heading, *lines = Path(arguments[0]).read_text().splitlines()
    formats: dict[str, Chains] = {}
    for row in csv.DictReader(lines, delimiter="\t"):
        formats.setdefault(row["format"], {}).setdefault(row["chain"], {})[row["size"]] = row
    for name, chains in formats.items():
        rows = [sizes[MAIN] for sizes in chains.values()]
        print(f"\n### {name}\n")
        (print_rgba if name in IN_COPIES else print_times)(rows)
        print_other_sizes(chains)
    if len(arguments) == 2:
        rows = [sizes[MAIN] for name in IN_COPIES for sizes in formats.get(name, {}).values()]
        title = f"{heading.lstrip('# ')}, {MAIN} RGBA"
        Path(arguments[1]).write_text(chart([row for row in rows if row["npp"]], title), "utf-8")
    problems = [f"{chain} on {name} {what}" for name, chains in formats.items()
                for chain, sizes in chains.items() for what in shortfalls(sizes)]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
