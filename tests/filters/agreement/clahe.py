"""clahe equals OpenCV only on 8 bits with the usual range."""

import numpy as np

from library_binding import Units


def clahe(found):
    exact = found.expected.dtype == np.uint8 and found.units == Units()
    whole = found.expected.dtype != np.float32
    found.assert_within(int(not exact) if whole else found.usual_tolerance())
