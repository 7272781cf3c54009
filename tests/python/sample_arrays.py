import numpy as np

SPECS = ["none", "gaussian=2,unsharp", "median=1,sobel", "threshold=otsu=true,open=1,distance",
         "canny,overlay=colour=green", "resize=20:11,convert=8", "rotate=30"]


def picture(shape, dtype=np.uint8, seed=0):
    levels = np.random.default_rng(seed).random(shape)
    if dtype == bool:
        return levels > 0.6
    return (levels * (1 if dtype == np.float32 else np.iinfo(dtype).max)).astype(dtype)


def assert_same(result, wanted):
    assert (result.dtype, result.shape) == (wanted.dtype, wanted.shape)
    assert result.tobytes() == wanted.tobytes()
