import numpy as np

from opencv_script import Image, Units, colours, from_shares, is_counted, is_grey, with_alpha


def normalize(rgba: Image, low: float, high: float, by: str, units: Units = Units()) -> Image:
    values = colours(rgba).astype(float)
    if by == "percentile":
        samples = values[..., 0] if rgba.ndim == 3 and is_grey(rgba) else values
        samples = samples[is_counted(samples, units)]
        low, high = np.percentile(samples, (low, high), method="lower") if samples.size else (0, 0)
    shares = np.where(values == low, 0, np.clip((values - low) / (high - low), 0, 1))
    return with_alpha(from_shares(shares, rgba, units), rgba)
