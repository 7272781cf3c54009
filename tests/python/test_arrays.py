"""Every type, shape and stride gives the program's bytes, in an array of the caller's kind."""

import csv
import re

import numpy as np
import pytest
from sample_arrays import SPECS, assert_same, picture

import filterscope as fs

BLUR = fs.Chain("gaussian=1,dilate=1")
GREY = fs.Chain("gaussian=1,grayscale")


@pytest.mark.parametrize("channels", [(), (3,), (4,)])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32, bool])
def test_results_are_those_of_apply(any_library, apply, dtype, channels):
    if (any_library.name, dtype, channels) == ("jax-cuda", bool, (4,)):
        pytest.skip("a boolean alpha is scaled in a copy, and JAX's arrays cannot be written")
    array = picture((23, 37, *channels), dtype)
    given = any_library.put(array)
    for spec in SPECS:
        result = fs.Chain(spec)(given)
        assert type(result) is type(given)
        assert getattr(result, "device", None) == getattr(given, "device", None)
        assert_same(any_library.get(result), apply(array, spec))
    assert_same(any_library.get(given), array)


@pytest.mark.parametrize("order", ["rgb", "bgr"])
@pytest.mark.parametrize("channels", [1, 3, 4])
@pytest.mark.parametrize("layout", ["NHWC", "NCHW", "HWC", "CHW"])
def test_layouts_and_orders(any_library, layout, channels, order):
    library = any_library
    swap = [2, 1, 0, 3][:channels] if order == "bgr" and channels > 1 else list(range(channels))
    batch = picture((3, 10, 12, channels))

    def arranged(images, axes):
        if images.shape[-1] > 1:
            images = images[..., swap]
        if "N" not in axes:
            return np.ascontiguousarray(images[0].transpose(*map("HWC".index, axes)))
        return np.ascontiguousarray(images.transpose(*map("NHWC".index, axes)))

    for chain in BLUR, GREY, fs.Chain("equalize"):
        wanted = arranged(np.stack([np.atleast_3d(chain(image)) for image in batch]), layout)
        if layout.endswith("C") and wanted.shape[-1] == 1:
            wanted = wanted[..., 0]
        result = chain(library.put(arranged(batch, layout)), layout=layout, order=order)
        assert_same(library.get(result), wanted)


def test_a_grey_batch_gains_an_axis_with_colour():
    stack, chain = picture((2, 9, 7)), fs.Chain("canny,overlay")
    assert_same(chain(stack, layout="NHW"), np.stack([chain(page) for page in stack]))
    assert chain(stack[:0], layout="NHW").shape == (0, 9, 7, 3)


def test_opacity_changes_the_shape_only_if_it_is_promised(apply):
    array = picture((9, 8, 4))
    array[..., 3] = 255
    edges = apply(array, "sobel")
    assert_same(fs.Chain("sobel")(array, opaque=True), edges)
    assert_same(fs.Chain("sobel")(array), np.dstack([edges, edges, edges, array[..., 3]]))


def random_view(library, random, shape, dtype, seed):
    """An array of that shape, cut from a larger one whose axes lie in any order."""
    steps = [1] * 6 + [2] + ([] if library.name.startswith("torch") else [-1, -1])
    cuts, lengths = [], []
    for length in shape:
        step, margin = random.choice(steps), random.choice([0, 0, 1, 3])
        lengths.append(length * abs(step) + margin)
        cuts.append(slice(margin, None, int(step)) if step > 0 else slice(length - 1, None, -1))
    axes = [[0, 1, 2, 3], [0, 3, 1, 2], random.permutation(4).tolist()][random.integers(3)]
    whole = library.put(picture([lengths[axis] for axis in axes], dtype, seed))
    turn = whole.permute if library.name.startswith("torch") else whole.transpose
    return whole, turn(*np.argsort(axes).tolist())[tuple(cuts)]


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32])
def test_any_strides_in_and_out(library, dtype):
    random = np.random.default_rng(1)
    for seed in range(250):
        shape = [int(random.choice(lengths))
                 for lengths in ([1, 2], [1, 5, 6], [1, 7, 8], [1, 3, 4])]
        order = random.choice(["rgb", "bgr"])
        _, source = random_view(library, random, shape, dtype, seed)
        whole, out = random_view(library, random, shape, dtype, seed + 1)
        wanted = BLUR(library.get(source).copy(), order=order)
        before, old = library.get(whole).copy(), library.get(out).copy()
        BLUR(source, order=order, out=out[..., 0] if shape[3] == 1 else out)
        assert_same(library.get(out), wanted.reshape(shape))
        assert (library.get(whole) != before).sum() == (library.get(out) != old).sum()


def test_broadcast_unaligned_and_read_only_arrays():
    image = picture((6, 8, 3), np.uint16)
    unaligned = np.frombuffer(b"\0" + image.tobytes(), np.uint16, offset=1).reshape(image.shape)
    parts = image[:1], image[:, :1], image[..., :1], image
    for array in unaligned, *(np.broadcast_to(part, (2, 6, 8, 3)) for part in parts):
        assert_same(BLUR(array), BLUR(array.copy()))


def test_a_true_boolean_is_1_whatever_its_byte(apply):
    mask = picture((9, 11), bool)
    as_pillow_has_it = (mask * np.uint8(255)).view(bool)
    assert_same(BLUR(as_pillow_has_it), BLUR(mask))
    assert_same(apply(as_pillow_has_it, "sobel"), apply(mask, "sobel"))
    assert set(fs.measure(as_pillow_has_it)["mean"]) == {1}


def test_channels_that_came_side_by_side_stay_so():
    batch = picture((2, 6, 8, 3))
    result = BLUR(batch.transpose(0, 3, 1, 2), layout="NCHW").transpose(0, 2, 3, 1)
    assert result.flags.c_contiguous
    assert_same(result, BLUR(batch))


def test_in_place(library):
    array = picture((2, 30, 40, 3))
    given = library.put(array)
    assert BLUR(given, out=given) is given
    assert_same(library.get(given), BLUR(array))


def test_further_inputs_and_white(library, apply):
    image, flat = picture((12, 16), np.uint16) >> 4, picture((12, 16), np.uint16, 1) >> 4
    np.save("flat.npy", flat)
    wanted = apply(image, "combine=divide:with=flat,invert", "--with", "flat=flat.npy",
                   "--white", 4095)
    chain = fs.Chain("combine=divide:with=flat,invert")
    assert chain.inputs == ["flat"]
    image, flat = library.put(image), library.put(flat)
    assert_same(library.get(chain(image, flat=flat, white=4095)), wanted)
    chain[0]["with"] = "white"
    assert_same(library.get(chain(image, inputs={"white": flat}, white=4095)), wanted)


def test_an_input_serves_a_batch_or_has_an_image_for_each(library):
    chain = fs.Chain("combine=difference:with=other")
    batch, others = picture((2, 3, 6, 8)), picture((2, 3, 6, 8), seed=1)
    for other in others, others[:1], others[0], others[0, 0]:
        result = chain(library.put(batch), layout="NCHW", other=library.put(other))
        assert_same(library.get(result), abs(batch.astype(int) - other).astype(np.uint8))


def test_measure_gives_the_commands_table(any_library, filterscope):
    mask, values = picture((40, 50), bool), picture((40, 50, 3), np.float32)
    np.save("mask.npy", mask)
    np.save("values.npy", values)
    lines = filterscope("measure", "mask.npy", "-f", "none", "--with", "v=values.npy", "--values",
                        "v", "--device", "cpu").stdout.splitlines()
    rows = list(csv.DictReader(lines))
    planes = np.ascontiguousarray(values.transpose(2, 0, 1))
    for given, layout in (values, None), (values, "HWC"), (planes, "CHW"):
        table = fs.measure(any_library.put(mask), values=any_library.put(given), layout=layout)
        assert list(table) == list(rows[0])[2:] and len(rows) > 10
        for name, column in table.items():
            wanted = np.array([row[name] for row in rows]).astype(column.dtype)
            np.testing.assert_allclose(column, wanted, rtol=1e-14)


def test_measuring_views_and_nothing():
    planes = picture((3, 20, 30)) // 250
    part = fs.measure(planes[:, 5:] * 255, layout="CHW")
    assert len(part["area"]) > 1
    np.testing.assert_equal(fs.measure((planes * 255)[:, 5:], layout="CHW"), part)
    assert [len(column) for column in fs.measure(np.zeros((3, 3), bool)).values()] == [0] * 11


IMAGE = picture((6, 8, 3))
WITH_FLAT = fs.Chain("combine=divide:with=flat")


@pytest.mark.parametrize("call, kind, words", [
    *[(lambda dtype=dtype: BLUR(IMAGE.astype(dtype)), TypeError, "uint8, uint16, float32 or bool")
      for dtype in ("f8", "f2", "i2", "i8", ">u2", "c8", "O")],
    (lambda: BLUR(IMAGE.tolist()), TypeError, "numpy.asarray"),
    (lambda: BLUR(np.ma.array(IMAGE)), TypeError, "filled"),
    (lambda: BLUR(IMAGE[0, 0]), ValueError, "HW, HWC or NHWC"),
    (lambda: BLUR(IMAGE.T), ValueError, 'layout="CHW" or layout="NHW"'),
    (lambda: BLUR(IMAGE.T[None]), ValueError, 'layout="NCHW"'),
    (lambda: BLUR(IMAGE, layout="NCHW"), ValueError, "needs 4 axes"),
    (lambda: BLUR(IMAGE, layout="WHC"), ValueError, "one of HW"),
    (lambda: BLUR(IMAGE, order="grb"), ValueError, '"rgb" or "bgr"'),
    (lambda: BLUR(IMAGE[:0]), ValueError, "8x0"),
    (lambda: BLUR(np.broadcast_to(IMAGE[0, 0, 0], (1 << 20, 1 << 20))), ValueError, "65"),
    (lambda: BLUR(IMAGE, white=4095), ValueError, "white=4095"),
    (lambda: BLUR(IMAGE, white=float("nan")), ValueError, "white=nan"),
    (lambda: BLUR(IMAGE, device="gpu"), ValueError, "gpu"),
    (lambda: BLUR(IMAGE, out=IMAGE[1:]), ValueError, "uint8 of shape (6, 8, 3)"),
    (lambda: BLUR(IMAGE, out=IMAGE.astype("u2")), ValueError, "out is uint16"),
    (lambda: GREY(IMAGE, out=IMAGE.copy()), ValueError, "uint8 of shape (6, 8)"),
    (lambda: BLUR(IMAGE, out=np.broadcast_to(IMAGE, IMAGE.shape)), ValueError, "read-only"),
    (lambda: BLUR(IMAGE, flat=IMAGE), TypeError, "flat is no option or input"),
    (lambda: WITH_FLAT(IMAGE), TypeError, "inputs are flat"),
    (lambda: WITH_FLAT(IMAGE, flat=IMAGE[1:]), ValueError, "8x5"),
    (lambda: WITH_FLAT(IMAGE, flat=IMAGE / 2), TypeError, "flat: "),
    (lambda: WITH_FLAT(IMAGE, flat=np.stack([IMAGE] * 2)), ValueError, "flat has 2 images"),
    (lambda: WITH_FLAT(IMAGE[None], flat=IMAGE.T), ValueError, "neither NHWC nor one image"),
    (lambda: fs.view(IMAGE.T, WITH_FLAT, layout="NHW", flat=IMAGE.T), ValueError, "is a batch"),
    (lambda: fs.measure(IMAGE[None]), ValueError, "one image at a time"),
    (lambda: fs.measure(IMAGE, values=IMAGE[1:]), ValueError, "8x5"),
])
def test_what_cannot_be_taken_is_refused_with_what_would_do(call, kind, words):
    with pytest.raises(kind, match=re.escape(words)):
        call()


def test_tensors_that_would_lose_something_are_refused():
    torch = pytest.importorskip("torch")
    for dtype in torch.float64, torch.bfloat16, torch.int32:
        with pytest.raises(TypeError, match="not " + str(dtype).split(".")[1]):
            BLUR(torch.zeros(4, 4, dtype=dtype))
    with pytest.raises(ValueError, match="detach"):
        BLUR(torch.zeros(4, 4, requires_grad=True))


def test_autograd_learns_that_out_has_changed():
    saved = pytest.importorskip("torch").zeros(4, 4)
    version = saved._version
    BLUR(saved, out=saved)
    assert saved._version > version
