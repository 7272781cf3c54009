import numpy as np


def picture(shape, dtype=np.uint8, seed=0):
    levels = np.random.default_rng(seed).random(shape)
    if dtype == bool:
        return levels > 0.6
    return (levels * (1 if dtype == np.float32 else np.iinfo(dtype).max)).astype(dtype)


def assert_same(result, wanted):
    assert (result.dtype, result.shape) == (wanted.dtype, wanted.shape)
    assert result.tobytes() == wanted.tobytes()
