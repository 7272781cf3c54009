import cv2
import numpy as np

from opencv_script import Image, Units, binned, full_scale, has_usual_range, is_counted, luma
from opencv_script import nominal_range, rounded, with_alpha


def clahe_table(samples: Image, bins: int, clip: float) -> Image:
    """The running count of a tile's bins, once they are clipped."""
    counts = np.bincount(samples, minlength=bins) if samples.size else np.ones(bins, int)
    if clip > 0:
        kept = np.minimum(counts, max(int(clip * samples.size / bins), 1))
        each, rest = divmod(int(counts.sum() - kept.sum()), bins)
        counts = kept + each
        counts[::bins // max(rest, 1)][:rest] += 1
    return np.asarray(np.cumsum(counts), np.float32)


def general_clahe(grey: Image, clip: float, tiles: int, units: Units) -> Image:
    """OpenCV's steps, for floats, other nominal ranges, and samples that are not counted."""
    black, white = nominal_range(grey, units)
    last = 65535 if grey.dtype == np.float32 else int(np.clip(white, 1, full_scale(grey.dtype)))
    counted = is_counted(grey, units)
    bins = np.minimum(binned(grey, counted), last)
    padded = any(side % tiles for side in grey.shape)
    size = [side // tiles + padded for side in grey.shape]
    padding = [(0, tiles * step - side) for step, side in zip(size, grey.shape)]
    tiled, known = (np.pad(each, padding, "reflect").reshape(tiles, size[0], tiles, size[1])
                    for each in (bins, counted))
    places = [np.clip(np.arange(side) / step - 0.5, 0, tiles - 1)
              for step, side in zip(size, grey.shape)]
    blend = np.zeros(grey.shape)
    for y, x in np.ndindex(tiles, tiles):
        up_to = clahe_table(tiled[y, :, x][known[y, :, x]], last + 1, clip)
        table = rounded(black + up_to * (np.float32(white - black) / up_to[-1]), grey.dtype)
        down, across = 1 - np.abs(places[0] - y), 1 - np.abs(places[1] - x)
        near = np.ix_(down > 0, across > 0)
        blend[near] += np.outer(down[down > 0], across[across > 0]) * table[bins[near]]
    return rounded(np.where(np.isnan(grey), np.nan, blend), grey.dtype)


def clahe(rgba: Image, clip: float, tiles: int, units: Units = Units()) -> Image:
    grey = luma(rgba)
    if grey.dtype != np.float32 and has_usual_range(grey, units) and np.isnan(units.no_data):
        return with_alpha(cv2.createCLAHE(clip, (tiles, tiles)).apply(grey), rgba)
    return with_alpha(general_clahe(grey, clip, tiles, units), rgba)
