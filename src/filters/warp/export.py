import numpy as np

from opencv_script import Image, Units, full_scale, is_opaque, nominal_range, premultiplied
from opencv_script import rounded, unpremultiplied


def interpolated(first: Image, second: Image, share: Image) -> Image:
    return np.where(share == 0, first, first * (1 - share) + second * share)


def warped(rgba: Image, to_input: Image, size: "tuple[int, int]", units: Units) -> Image:
    """cv2.warpPerspective(rgba, to_input, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP),
    but at true positions: that rounds them to 1/32 of a pixel."""
    rows, columns = rgba.shape[:2]
    padded = np.zeros((rows + 3, columns + 3, 1 if rgba.ndim == 2 else 4), rgba.dtype)
    if is_opaque(rgba):
        padded[..., :3] = rounded(np.array(nominal_range(rgba, units)[0], float), rgba.dtype)
        padded[..., 3:] = full_scale(rgba.dtype)
    padded[1:-2, 1:-2] = np.atleast_3d(premultiplied(rgba))
    y, x = np.mgrid[:size[1], :size[0]]
    wx, wy, w = (row[0] * x + row[2] + row[1] * y for row in to_input)
    across, left = np.modf(np.clip(np.rint(wx / w * 2 ** 20) / 2 ** 20, -1, columns) + 1)
    down, top = np.modf(np.clip(np.rint(wy / w * 2 ** 20) / 2 ** 20, -1, rows) + 1)
    left, top = left.astype(int), top.astype(int)
    upper, lower = (interpolated(padded[row, left], padded[row, left + 1], across[..., None])
                    for row in (top, top + 1))
    result = rounded(interpolated(upper, lower, down[..., None]), rgba.dtype)
    return result[..., 0] if rgba.ndim == 2 else unpremultiplied(result)


def rotate(rgba: Image, degrees: float, expand: bool, units: Units = Units()) -> Image:
    rows, columns = rgba.shape[:2]
    if degrees % 90 == 0 and (expand or rows == columns or degrees % 180 == 0):
        return np.rot90(rgba, -int(degrees // 90)).copy()
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn, old = np.array([[cosine, sine], [-sine, cosine]]), np.array([columns, rows])
    new = np.ceil(np.abs(turn) @ old - 1e-6).astype(int) if expand else old
    shift = (old - 1) / 2 - turn @ (new - 1) / 2
    return warped(rgba, np.vstack([np.column_stack([turn, shift]), [0, 0, 1]]), (new[0], new[1]),
                  units)


def warp(rgba: Image, x1: float, y1: float, x2: float, y2: float, x3: float, y3: float, x4: float,
         y4: float, width: int, height: int, units: Units = Units()) -> Image:
    corners = np.array([[x1, y1, 1], [x2, y2, 1], [x3, y3, 1], [x4, y4, 1]], float)
    weights = np.ones(3)
    if corners[:, :2].any():  # the w of three corners, where the fourth's is 1
        weights = np.linalg.solve(corners[1:].T * [1, -1, 1], corners[0])
    elif (height or rgba.shape[0], width or rgba.shape[1]) == rgba.shape[:2]:
        return rgba
    else:
        corners[1:3, 0], corners[2:, 1] = rgba.shape[1] - 1, rgba.shape[0] - 1
    top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, 0), axis=1)
    size = (width or round(max(top, bottom)) + 1, height or round(max(left, right)) + 1)
    to_input = np.column_stack([(corners[1] * weights[0] - corners[0]) / max(size[0] - 1, 1),
                                (corners[3] * weights[2] - corners[0]) / max(size[1] - 1, 1),
                                corners[0]])
    return warped(rgba, to_input, size, units)
