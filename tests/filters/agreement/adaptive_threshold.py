"""By the Gaussian, a pixel may fall either way if it is within 1 of its limit, or for floats within
1e-5 of the largest value."""

import numpy as np

from filter_cases import opencv, script_units


@np.errstate(all="ignore")
def adaptive_threshold(found):
    values = found.stage.values
    if values["method"] == "mean":
        found.assert_within(0)
        return
    grey = opencv.luma(found.image)
    offset = opencv.own_difference(values["offset"], grey, script_units(found.units))
    margin = 1e-5 * np.abs(grey).max(where=np.isfinite(grey), initial=1e-33)
    if grey.dtype != np.float32:
        offset, margin = np.ceil(offset), 1
    limit = opencv.local_mean(grey, values["radius"], "gaussian").astype(float) - offset
    allowed = 255 * (np.abs(grey - limit) <= margin)
    found.assert_within(allowed if found.actual.ndim == 2 else allowed[..., None] * [1, 1, 1, 0])
