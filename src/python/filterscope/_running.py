"""One run: from the caller's arrays to a result of the same kind."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any, NamedTuple

from filterscope import _native
from filterscope._contexts import Borrowed
from filterscope._images import Image
from filterscope._layouts import interleaved_layout, result_layout
from filterscope._libraries import view_of

DTYPES = {"8": "uint8", "16": "uint16", "32f": "float32"}


class Options(NamedTuple):
    white: float | None = None
    opaque: bool = False
    device: str | None = None
    threads: int = 0


def count_channels(format: str) -> int:
    return 1 if "grey" in format else 4 if "rgba" in format or "bgra" in format else 3


def colour_channels(chain: _native.Chain, source: _native.Operand, inputs: _native.Inputs) -> int:
    """For a result that may not be grey. Nothing is known of what a user's filter writes, so it is
    taken to add no channel."""
    for stage, _, _ in _native.loaded_filters(chain):
        chain = _native.with_value(chain, stage, "enabled", "false")
    format, _, _, opaque = _native.describe_result(chain, source, inputs)
    return max(count_channels(source[2][0]), min(count_channels(format), 3 if opaque else 4))


@functools.lru_cache(256)
def describe_result(chain: _native.Chain, layout: str, source: _native.Operand,
                    inputs: _native.Inputs) -> tuple[str, tuple[int, ...], str]:
    """Its layout, shape and dtype. No pixel has a say in them."""
    format, width, height, _ = _native.describe_result(chain, source, inputs)
    channels = 1 if "grey" in format else colour_channels(chain, source, inputs)
    layout = result_layout(layout, channels)
    lengths = {"N": source[2][1], "H": height, "W": width, "C": channels}
    return layout, tuple(lengths[axis] for axis in layout), DTYPES[format.lstrip("greyba")]


def without_address(operand: _native.Operand) -> _native.Operand:
    return 0, False, operand[2], operand[3], operand[4]


def bind_inputs(chain: _native.Chain, source: Image, given: Mapping[str, Any]) -> dict[str, Image]:
    wanted = _native.input_names(chain)
    if not wanted and not given:
        return {}
    if sorted(map(str.lower, given)) != sorted(map(str.lower, wanted)):
        unknown = [name for name in given if name.lower() not in map(str.lower, wanted)]
        fault = f"{unknown[0]} is no option or input" if unknown else "give each input once"
        raise TypeError(f"{fault}; the chain's further inputs are {', '.join(wanted) or 'none'}")
    images = {name: source.companion(array, name) for name, array in given.items()}
    for name, image in images.items():
        if image.length("N") not in (1, source.length("N")):
            raise ValueError(f"{name} has {image.length('N')} images, and needs one or as many as "
                             f"the source, which has {source.length('N')}")
    return images


def bind_out(source: Image, out: Any, layout: str, shape: tuple[int, ...], dtype: str) -> Image:
    view = view_of(out)
    if (view.shape, view.dtype) != (shape, dtype):
        raise ValueError(f"out is {view.dtype} of shape {view.shape}, but the result is {dtype} of "
                         f"shape {shape}")
    result = Image(out, layout, source.order)
    source.check_same_home(result, "out")
    result.library.prepare_out(out)
    return result


def create_interleaved(like: Image, layout: str, shape: tuple[int, ...], dtype: str) -> Image:
    """A result whose channels lie side by side, wherever its layout has their axis."""
    lengths, layout = dict(zip(layout, shape)), interleaved_layout(layout)
    array = like.library.empty(like.array, tuple(lengths[axis] for axis in layout), dtype)
    return Image(array, layout, like.order)


def fill(target: Image, chain: _native.Chain, source: Image, operand: _native.Operand,
         inputs: _native.Inputs, options: Options) -> None:
    if 0 in target.view.shape:  # a batch of no images
        return
    asynchronous = target.view.gpu is not None and source.library.has_streams
    with Borrowed(source, options.device, options.threads) as context:
        _native.run(context, chain, operand, inputs, target.operand(), source.stream(),
                    asynchronous)


def run(chain: _native.Chain, image: Image, further: Mapping[str, Any], out: Any,
        options: Options) -> Any:
    """A copy that is made for a run on a GPU may be dropped while that is queued, since the
    caller's allocator reuses memory only in the order of the same stream."""
    image.check_white(options.white)
    source = image.usable()
    operand = source.operand(options.white, options.opaque)
    inputs: _native.Inputs = ()
    shapes: _native.Inputs = ()
    held = bind_inputs(chain, image, further)
    for name, each in held.items():
        held[name] = each = each.usable()
        inputs += ((name, each.operand(options.white, options.opaque)),)
        shapes += ((name, without_address(inputs[-1][1])),)
    layout, shape, dtype = describe_result(chain, image.layout, without_address(operand), shapes)
    if out is not None:
        result = bind_out(image, out, layout, shape, dtype)
    elif "CH" in layout and not operand[2][0].startswith(("planar", "grey")):
        # As in PyTorch, channels that came side by side stay so.
        result = create_interleaved(image, layout, shape, dtype)
    else:
        result = Image(image.library.empty(image.array, shape, dtype), layout, image.order)
    target = result if result.placement else create_interleaved(result, layout, shape, dtype)
    fill(target, chain, source, operand, inputs, options)
    if out is None:
        return target.array if target.layout == layout else target.in_layout(layout)
    if target is not result:
        with result.library.on_device(out):
            out[...] = target.in_layout(layout)
    return out
