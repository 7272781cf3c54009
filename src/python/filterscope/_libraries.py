"""What filtering needs of each array library. Only NumPy is imported: another's arrays can exist
only once their owner has imported it."""

import functools
import sys
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

import numpy as np

from filterscope import _native

DEFAULT_STREAM = 1  # CUDA's legacy stream, as both CUDA and DLPack number it
NO_SYNCHRONISATION = -1
HOST_DEVICES = (1, 3)  # DLPack's plain and pinned memory


class View(NamedTuple):
    """Where an array's samples lie, for as long as `owner` lives."""

    address: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]  # in bytes
    dtype: str
    gpu: int | None
    owner: object


def through_dlpack(capsule: object) -> View:
    return View._make(_native.read_dlpack(capsule))


class Library:
    # Whether a run may be left queued in `stream`, or must end before its result is used.
    has_streams = False

    def view(self, array: Any) -> View:
        raise NotImplementedError

    def empty(self, like: Any, shape: tuple[int, ...], dtype: str) -> Any:
        raise NotImplementedError

    def pack(self, array: Any, dtype: str) -> Any:
        """A copy in C's order."""
        return array.astype(dtype, order="C")

    def permute(self, array: Any, axes: tuple[int, ...]) -> Any:
        return array.transpose(axes)

    def stream(self, gpu: int) -> int:
        return DEFAULT_STREAM

    def on_device(self, array: Any) -> AbstractContextManager[Any]:
        """The context in which the library can work on that array."""
        return nullcontext()

    def prepare_out(self, array: Any) -> None:
        """It is about to be overwritten."""


class NumPy(Library):
    def view(self, array: Any) -> View:
        dtype = array.dtype.name if array.dtype.isnative else f"byte-swapped {array.dtype.name}"
        address = array.__array_interface__["data"][0]
        return View(address, array.shape, array.strides, dtype, None, array)

    def empty(self, like: Any, shape: tuple[int, ...], dtype: str) -> Any:
        return np.empty(shape, dtype)

    def prepare_out(self, array: Any) -> None:
        if not array.flags.writeable:
            raise ValueError("out is read-only")


class PyTorch(Library):
    has_streams = True

    def __init__(self) -> None:
        self.torch = sys.modules["torch"]

    def view(self, array: Any) -> View:
        if array.requires_grad and self.torch.is_grad_enabled():
            raise ValueError("filters have no gradients; give tensor.detach()")
        if array.dtype is self.torch.bool:  # which PyTorch 1 does not export
            return self.view(array.view(self.torch.uint8))._replace(dtype="bool")
        # Unlike __dlpack__, this takes a tensor on any device and touches no stream.
        return through_dlpack(self.torch.utils.dlpack.to_dlpack(array))

    def empty(self, like: Any, shape: tuple[int, ...], dtype: str) -> Any:
        if not hasattr(self.torch, dtype):
            raise TypeError(f"the result is of {dtype}, which PyTorch has from version 2.3")
        # By keyword, the shape is parsed in half the time.
        return self.torch.empty(size=shape, dtype=getattr(self.torch, dtype), device=like.device)

    def pack(self, array: Any, dtype: str) -> Any:
        return self.empty(array, array.shape, dtype).copy_(array)

    def permute(self, array: Any, axes: tuple[int, ...]) -> Any:
        return array.permute(axes)

    def stream(self, gpu: int) -> int:
        # Triton's launcher asks this way too: torch.cuda.current_stream builds an object each time.
        return self.torch._C._cuda_getCurrentRawStream(gpu) or DEFAULT_STREAM

    def prepare_out(self, array: Any) -> None:
        array[:0].zero_()  # writes nothing, but tells autograd that a saved tensor has changed


class CuPy(Library):
    has_streams = True

    def __init__(self) -> None:
        self.cupy = sys.modules["cupy"]

    def view(self, array: Any) -> View:
        return through_dlpack(array.__dlpack__(stream=NO_SYNCHRONISATION))

    def empty(self, like: Any, shape: tuple[int, ...], dtype: str) -> Any:
        with like.device:
            return self.cupy.empty(shape, dtype)

    def stream(self, gpu: int) -> int:
        return self.cupy.cuda.get_current_stream(gpu).ptr or DEFAULT_STREAM

    def on_device(self, array: Any) -> Any:
        return array.device


class ArrayAPI(Library):
    """Any other library with DLPack. The standard has no streams, and arrays may be immutable."""

    def view(self, array: Any) -> View:
        on_host = array.__dlpack_device__()[0] in HOST_DEVICES
        return through_dlpack(array.__dlpack__(stream=None if on_host else DEFAULT_STREAM))

    def namespace(self, array: Any) -> Any:
        if not hasattr(array, "__array_namespace__"):
            raise TypeError(f"a {type(array).__name__} has no __array_namespace__ to make arrays "
                            "with; wrap it with the from_dlpack of NumPy, PyTorch or CuPy")
        return array.__array_namespace__()

    def empty(self, like: Any, shape: tuple[int, ...], dtype: str) -> Any:
        space = self.namespace(like)
        return space.empty(shape, dtype=getattr(space, dtype), device=like.device)

    def pack(self, array: Any, dtype: str) -> Any:
        space = self.namespace(array)
        line = space.astype(space.reshape(array, (-1,)), getattr(space, dtype))
        return space.reshape(line, array.shape)

    def permute(self, array: Any, axes: tuple[int, ...]) -> Any:
        return self.namespace(array).permute_dims(array, axes)

    def prepare_out(self, array: Any) -> None:
        raise TypeError("out must be of NumPy, PyTorch or CuPy, whose arrays may be written")


KNOWN = (("numpy", "ndarray", NumPy), ("torch", "Tensor", PyTorch), ("cupy", "ndarray", CuPy))


@functools.lru_cache(64)
def library_of(kind: type) -> Library:
    if issubclass(kind, getattr(sys.modules.get("numpy.ma"), "MaskedArray", ())):
        raise TypeError("a masked array's mask would be lost; give array.filled(VALUE)")
    for module, name, library in KNOWN:
        if issubclass(kind, getattr(sys.modules.get(module), name, ())):
            return library()
    if hasattr(kind, "__dlpack__"):
        return ArrayAPI()
    advice = ("Dask's map_overlap gives a function the tiles of one or more"
              if hasattr(kind, "map_overlap") else "numpy.asarray makes one")
    raise TypeError(f"expected an array of NumPy, PyTorch, CuPy or another library with DLPack, "
                    f"not {kind.__module__}.{kind.__qualname__}; {advice}")


def view_of(array: Any) -> View:
    return library_of(array.__class__).view(array)
