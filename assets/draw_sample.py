#!/usr/bin/env python3
"""Draws the built-in sample: balloons over a mountain lake at sunrise, with a camera's noise.

Usage: assets/draw_sample.py assets/sample.jpg    (needs NumPy and Pillow)

The mountains are a height field seen from just above the water. All light is linear until the end.
"""

import sys
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

Array = Any

WIDTH, HEIGHT = 2880, 1620  # reduced by a third at the end, to smooth the edges
HORIZON = int(HEIGHT * 0.64)
FOCAL = WIDTH * 0.95
SUN = np.array([-0.88, 0.30, -0.36], np.float32)  # x is right, y up and z away, in kilometres
RANDOM = np.random.default_rng(7)
LATTICE = RANDOM.random(256 * 258, dtype=np.float32) * 2 - 1


def colour(red: float, green: float, blue: float) -> Array:
    return np.array([red, green, blue], np.float32)


def ramp(low: float, high: float, value: Array) -> Array:
    part = np.clip((value - low) / (high - low), 0, 1)
    return part * part * (3 - 2 * part)


def mix(first: Array, second: Array, share: Array) -> Array:
    return first + (second - first) * share[..., None]


def noise(x: Array, y: Array) -> Array:
    left, top = np.floor(x), np.floor(y)
    across, down = ramp(0, 1, x - left), ramp(0, 1, y - top)
    column, row = left.astype(np.int32), top.astype(np.int32)
    a, b, c, d = (LATTICE[((row + j) & 255) * 256 + ((column + i) & 255)]
                  for j in (0, 1) for i in (0, 1))
    return a + (b - a) * across + (c - a + (a - b - c + d) * across) * down


def fractal(x: Array, y: Array, octaves: int, gain: float = 0.5) -> Array:
    total = 0 * x
    for octave in range(octaves):
        total = total + noise(x, y) * gain ** octave
        x, y = 1.6 * x - 1.2 * y + 3.7, 1.2 * x + 1.6 * y + 1.3
    return total


def ground(x: Array, z: Array, octaves: int) -> Array:
    """A few placed peaks, carved by ridges whose detail gathers on the crests."""
    peaks = [(-0.75, 9.0, 2.25, 2.9), (1.5, 10.0, 1.9, 2.7), (-3.3, 8.6, 1.55, 2.6),
             (3.9, 9.5, 1.45, 2.8), (0.4, 14, 1.9, 4), (6.2, 15, 2.0, 4), (-6.5, 14, 2.0, 4),
             (-2.9, 4.6, 0.62, 2.3), (3.0, 5.2, 0.5, 2.4), (0.3, 6.6, 0.2, 2.0)]
    mass = 0 * x
    for east, north, top, radius in peaks:
        mass = np.maximum(mass, top * np.clip(1 - np.hypot(x - east, z - north) / radius, 0, 1))
    u, v = x * 0.8 + 11.3, z * 0.8 + 4.1
    ridges, weight = 0 * x, 1 + 0 * x
    for octave in range(octaves):
        crest = (1 - np.abs(noise(u, v))) ** 2
        ridges = ridges + (crest - 0.5) * weight * 0.5 ** octave
        weight = np.clip(0.45 + crest, 0, 1)
        u, v = 1.66 * u - 1.2 * v + 3.7, 1.2 * u + 1.66 * v + 1.3
    return mass * 0.86 + ridges * 0.42 * ramp(0, 1.1, mass + 0.12) * ramp(0, 0.1, mass) - 0.004


def sky() -> Array:
    x, y = np.meshgrid(np.linspace(-1, 1, WIDTH, dtype=np.float32),
                       np.linspace(1, 0, HORIZON, dtype=np.float32))
    light = mix(colour(1.25, 0.62, 0.33), colour(0.30, 0.45, 0.72), ramp(0.05, 0.72, y + 0.1 * x))
    light = mix(light, colour(0.045, 0.15, 0.46), ramp(0.4, 1.15, y + 0.1 * x))
    u, v = x * 2.6 / (y + 0.3) + 20, 5.5 / (y + 0.3) + 0.7 * x + 2
    u = u + 0.35 * fractal(u + 5, v, 3)
    cloud = fractal(u, v, 7, 0.56)
    lit = ramp(-0.22, 0.25, cloud - fractal(u - 0.08, v + 0.14, 5, 0.56))
    vapour = mix(colour(0.42, 0.33, 0.47), colour(1.6, 0.88, 0.60), lit)
    return mix(light, vapour, 0.9 * ramp(0.2, 1.0, cloud) * ramp(0.1, 0.45, y))


def trace_ground() -> tuple[Array, Array, Array]:
    """Gives the pixels that show ground, and the place that each shows."""
    depths = np.geomspace(2.4, 17, 1100, dtype=np.float32)
    slopes = (np.arange(WIDTH, dtype=np.float32) - WIDTH / 2) / FOCAL
    rises = np.arange(HORIZON, 0, -1, dtype=np.float32) / FOCAL
    distance = np.zeros((HORIZON, WIDTH), np.float32)
    for column, slope in enumerate(slopes):
        skyline = np.maximum.accumulate(ground(slope * depths, depths, 8) / depths)
        hit = np.searchsorted(skyline, rises).clip(1, len(depths) - 1)
        share = (rises - skyline[hit - 1]) / (skyline[hit] - skyline[hit - 1] + 1e-9)
        found = depths[hit - 1] + share.clip(0, 1) * (depths[hit] - depths[hit - 1])
        distance[:, column] = np.where(rises < skyline[-1], found, 0)
    seen = distance > 0
    return seen, (distance * slopes)[seen], distance[seen]


def shade_ground(x: Array, z: Array) -> Array:
    step = 0.003
    y = ground(x, z, 10)
    normal = np.stack([y - ground(x + step, z, 10), 0 * y + step, y - ground(x, z + step, 10)], -1)
    normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
    sunlit, base = 1 + 0 * y, ground(x, z, 4)
    for reach in np.geomspace(0.05, 4, 14).tolist():
        blocker = ground(x + SUN[0] * reach, z + SUN[2] * reach, 4)
        sunlit = np.minimum(sunlit, ramp(-0.04, 0.04, (base - blocker) / reach + SUN[1]))
    patches = fractal(x * 5, z * 5, 5, 0.6)
    strata = ramp(-1, 1, fractal(x * 3, y * 34 + x * 6, 4, 0.7))
    surface = mix(colour(0.10, 0.085, 0.085), colour(0.30, 0.22, 0.17), strata)
    crowns = ramp(-0.7, 0.9, fractal(x * 170, y * 110 + z * 40, 2))
    woods = mix(colour(0.03, 0.075, 0.03), colour(0.22, 0.16, 0.025), ramp(0.1, 0.9, patches))
    surface = mix(surface, woods * (0.3 + crowns[:, None]), ramp(0.66, 0.5, y + 0.12 * patches))
    snow = ramp(0.98, 1.06, normal[:, 1] + 0.36 * np.minimum(y, 1.45) + 0.08 * patches)
    surface = mix(surface, colour(0.85, 0.86, 0.9), snow * ramp(0.7, 0.95, y + 0.15 * patches))
    direct = (normal @ SUN).clip(0) * sunlit
    light = surface * (colour(2.7, 1.45, 0.68) * direct[:, None]
                       + colour(0.17, 0.28, 0.55) * (0.45 + 0.55 * normal[:, 1:2]))
    light = mix(light, colour(0.33, 0.39, 0.60), 1 - np.exp(-(z / 21) ** 2))
    mist = np.exp(-y.clip(0) * 8) * ramp(2.5, 8, z) * (0.6 + 0.2 * fractal(x * 1.5, y * 14, 4))
    return mix(light, colour(0.72, 0.58, 0.60), mist)


def draw_balloon(scene: Array, centre: tuple[int, int], radius: int, gores: list[Array]) -> None:
    patch = scene[centre[1] - radius:centre[1] + 2 * radius, centre[0] - radius:centre[0] + radius]
    x, y = np.meshgrid(np.linspace(-1, 1, 2 * radius), np.linspace(-1, 2, 3 * radius))
    girth = np.where(y < 0.55, np.sqrt((1 - y * y).clip(1e-6)), 0.835 - (y - 0.55) * 0.76)
    turn = np.arcsin((x / girth.clip(1e-3)).clip(-1, 1))
    gore = turn / np.pi * 10 + 5.5
    zigzag = np.floor(y * 2.6 + np.abs(gore % 2 - 1) * 0.55).astype(int)
    seams = 0.72 + 0.28 * np.sin(gore % 1 * np.pi) ** 0.5
    cloth = np.array(gores)[zigzag % len(gores)] * seams[..., None]
    turn = turn + (gore % 1 - 0.5) * 0.6
    tilt = y.clip(-1, 0.6)
    sideways = np.sin(turn) * SUN[0] - np.cos(turn) * SUN[2]
    facing = sideways * np.sqrt(1 - tilt ** 2) - tilt * SUN[1]
    light = colour(2.0, 1.45, 0.9) * facing.clip(0)[..., None] + colour(0.27, 0.28, 0.38)
    envelope = (np.abs(x) < girth) & (y < 1.4)
    patch[envelope] = (cloth * light)[envelope]
    ropes = (np.abs(np.abs(x) - (0.18 - (y - 1.4) * 0.45)) < 0.009) & (y >= 1.4) & (y < 1.62)
    patch[ropes] = colour(0.03, 0.02, 0.02)
    basket = (np.abs(x) < 0.09) & (y >= 1.6) & (y < 1.75)
    wicker = mix(colour(0.3, 0.13, 0.04), colour(0.04, 0.02, 0.01), ramp(-0.1, 0.05, x))
    patch[basket] = wicker[basket]
    patch += colour(3, 1.3, 0.2) * np.exp(-(x / 0.03) ** 2 - ((y - 1.45) / 0.06) ** 2)[..., None]


def reflect(scene: Array) -> Array:
    x, y = np.meshgrid(np.arange(WIDTH, dtype=np.float32),
                       np.arange(HEIGHT - HORIZON, dtype=np.float32))
    u, v = (x - WIDTH / 2) / (y + 60) * 2.2, 9000 / (y + 60)
    water = np.zeros((*x.shape, 3), np.float32)
    for sample in range(4):
        ripple = fractal(u + 40, v * 1.6 + sample * 0.12, 3)
        rows = HORIZON - 1 - y * 1.12 + (ripple + sample * 0.3 - 0.45) * (1.5 + y * 0.028)
        columns = x + fractal(u + 9, v * 2, 2) * y * 0.012
        water += scene[rows.clip(0, HORIZON - 1).astype(int),
                       columns.clip(0, WIDTH - 1).astype(int)] / 4
    water = mix(water * colour(0.72, 0.82, 0.86), colour(0.004, 0.05, 0.075), ramp(-300, 950, y))
    breeze = ramp(0.45, 1.2, fractal(u * 0.09, v * 0.2, 5, 0.6)) * np.exp(-y / 110)
    return mix(water, colour(0.55, 0.56, 0.7), 0.55 * breeze + 0.4 * np.exp(-y / 2.5))


def draw_spruce(pen: Any, x: float, foot: float, height: float) -> None:
    """Draws in shades of grey, which stand for the share of sunlight."""
    pen.polygon([(x - height / 90, foot), (x + height / 90, foot), (x, foot - height)], fill=12)
    for _ in range(int(height * 0.42)):
        level = RANDOM.uniform(0.015, 0.92)
        reach = RANDOM.uniform(-1, 1) * height * (0.008 + 0.19 * level)
        for part in np.linspace(0, 1, int(abs(reach) / 1.6) + 2):
            u = x + reach * part
            v = foot - height * (1 - level) + abs(reach) * part * (0.75 - 0.45 * part)
            length = (2 + height * 0.02 * (1.25 - part) * (0.3 + level)) * RANDOM.uniform(0.4, 1.3)
            shade = 8 + RANDOM.uniform(0, 1) * (35 + 200 * part * part * (reach < 0))
            pen.line([(u, v), (u + RANDOM.normal(np.sign(reach) * 0.4, 0.45) * length, v + length)],
                     fill=int(shade), width=2)


def draw_shore(scene: Array) -> Array:
    layer = Image.new("L", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(layer)
    for x, height in [(470, 430), (330, 720), (40, 860), (175, 1130), (2640, 400), (2800, 640)]:
        draw_spruce(pen, x, HEIGHT - 30, height)
    for x in RANDOM.uniform(0, WIDTH, 9000):
        bank = 150 * ramp(1000, 0, x) + 110 * ramp(2200, WIDTH, x) - 45
        foot, blade = HEIGHT - bank * RANDOM.uniform(0, 1) + 10, RANDOM.uniform(15, 75)
        lean = RANDOM.normal(0.1, 0.25) * blade
        if bank > -35:
            pen.line([(x, HEIGHT), (x, foot), (x + lean / 3, foot - blade * 0.6),
                      (x + lean, foot - blade)], fill=int(8 + 230 * RANDOM.random() ** 4), width=2)
    shade = np.asarray(layer, np.float32) / 255
    leaves = mix(colour(0.002, 0.008, 0.009), colour(0.20, 0.17, 0.03), shade ** 1.4)
    return np.where(shade[..., None] > 0, leaves, scene)


def photograph(scene: Array) -> Any:
    x, y = np.meshgrid(np.linspace(-1, 1, WIDTH), np.linspace(-1, 1, HEIGHT))
    exposed = 1 - np.exp(-1.45 * scene.clip(0) * (1 - 0.13 * (x * x + y * y))[..., None])
    picture = Image.fromarray(np.uint8(exposed ** (1 / 2.0) * 255 + 0.5)).resize((1920, 1080), 1)
    levels = np.asarray(picture, np.float32)
    levels += RANDOM.normal(0, 3.0, (1080, 1920, 1)) + RANDOM.normal(0, 1.0, levels.shape)
    levels += (RANDOM.random((1080, 1920, 1)) < 0.0002) * RANDOM.choice([-45, 55], (1080, 1920, 1))
    return Image.fromarray(np.uint8(levels.clip(0, 255).round()))


def main() -> None:
    scene = sky()
    seen, x, z = trace_ground()
    scene[seen] = shade_ground(x, z)
    red, gold, cream = colour(0.8, 0.025, 0.02), colour(1, 0.5, 0.02), colour(0.95, 0.88, 0.75)
    teal, navy = colour(0.01, 0.38, 0.45), colour(0.02, 0.05, 0.3)
    draw_balloon(scene, (2130, 400), 165, [gold, red, navy, teal, cream, red])
    draw_balloon(scene, (800, 690), 66, [red, cream])
    draw_balloon(scene, (1660, 250), 40, [teal, gold])
    scene = draw_shore(np.concatenate([scene, reflect(scene)]))
    photograph(scene).save(sys.argv[1], quality=88, subsampling=0, optimize=True)


if __name__ == "__main__":
    main()
