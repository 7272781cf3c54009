"""A caller's array as an image, or a batch of them."""

from __future__ import annotations

from typing import Any

from filterscope import _native
from filterscope._layouts import Placement, input_layout, interleaved_layout, place
from filterscope._libraries import library_of, view_of

HIGHEST_WHITE = {"uint8": 255, "uint16": 65535}


class Image:
    """`placement` is None if the library cannot use the samples where they lie."""

    __slots__ = ("array", "library", "view", "layout", "order", "placement", "own_white")

    def __init__(self, array: Any, layout: str | None, order: str) -> None:
        self.array, self.order = array, order
        self.library = library_of(array.__class__)
        self.view = view = self.library.view(array)
        self.layout, placement = place(view.shape, view.strides, view.dtype, layout, order)
        self.placement: Placement | None = (
            placement if placement and view.address % placement.alignment == 0 else None)
        self.own_white = 1 if view.dtype == "bool" else 0  # 0 is the type's usual one

    def length(self, axis: str) -> int:
        return dict(zip(self.layout, self.view.shape)).get(axis, 1)

    def companion(self, array: Any, name: str, layout: str | None = None) -> Image:
        """A further input, in the layout that its axes and this image's give it."""
        try:
            layout = input_layout(view_of(array).shape, layout or self.layout)
            other = Image(array, layout, self.order)
        except (TypeError, ValueError) as error:
            raise type(error)(f"{name}: {error}") from None
        self.check_same_home(other, name)
        return other

    def check_same_home(self, other: Image, name: str) -> None:
        """One stream must order the work on all the arrays of a call."""
        if other.home() != self.home():
            raise ValueError(f"{name} is {other.home()}, but the image is {self.home()}; move "
                             "one of them")

    def home(self) -> str:
        if self.view.gpu is None:
            return "on the host"
        return f"on cuda:{self.view.gpu} in {type(self.library).__name__}"

    def stream(self) -> int:
        return 0 if self.view.gpu is None else self.library.stream(self.view.gpu)

    def in_layout(self, layout: str) -> Any:
        """Its array, with the same axes in another order."""
        return self.library.permute(self.array, tuple(map(self.layout.index, layout)))

    def usable(self) -> Image:
        """Itself or a copy. A true boolean on the host may be any byte, as Pillow's 255 is; and
        where white is 1, a full alpha is still 255."""
        direct = self.view.dtype != "bool" or (self.view.gpu is not None and self.length("C") < 4)
        return self if self.placement and direct else self.interleaved_copy()

    def interleaved_copy(self) -> Image:
        layout, is_bool = interleaved_layout(self.layout), self.view.dtype == "bool"
        with self.library.on_device(self.array):
            turned = self.in_layout(layout)
            array = self.library.pack(turned, "uint8" if is_bool else self.view.dtype)
            if is_bool and self.length("C") == 4:
                array[..., 3] *= 255
        copy = Image(array, layout, self.order)
        copy.own_white = self.own_white
        return copy

    def can_hold(self, white: float) -> bool:
        if self.view.dtype == "float32":
            return 1e-30 <= white <= 1e30
        highest = self.own_white or HIGHEST_WHITE[self.view.dtype]
        return 1 <= white <= highest and white == int(white)

    def check_white(self, white: float | None) -> None:
        if white is not None and not self.can_hold(white):
            raise ValueError(f"white={white} is not a value above 0 that {self.view.dtype} holds")

    def operand(self, white: float | None = None, opaque: bool = False) -> _native.Operand:
        """As with --white, a further input that cannot hold `white` keeps its own range."""
        assert self.placement
        if white is None or not self.can_hold(white):
            white = self.own_white
        return (self.view.address + self.placement.offset, self.view.gpu is not None,
                self.placement.frames, white, opaque)
