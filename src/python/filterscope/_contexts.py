"""The library's contexts, which hold threads and scratch memory between calls.

One call at a time may use a context, so a call takes one that is idle, or makes one. No lock is
needed, since a list's pop and append are atomic, and so a fork can leave none held.
"""

from __future__ import annotations

from filterscope import _native
from filterscope._images import Image

_idle: dict[tuple[str, int], list[_native.Context]] = {}


class Borrowed:
    """A context for `with`, on the image's own device or on the one that a host image asks for."""

    __slots__ = ("key", "context")

    def __init__(self, image: Image, device: str | None, threads: int) -> None:
        gpu = image.view.gpu
        if gpu is not None and device is not None:
            raise ValueError(f"device= is for arrays on the host; one on cuda:{gpu} is filtered "
                             "there")
        self.key = (str(device or "cpu"), threads) if gpu is None else (f"cuda:{gpu}", 0)

    def __enter__(self) -> _native.Context:
        try:
            self.context: _native.Context = _idle[self.key].pop()
        except LookupError:
            self.context = _native.create_context(*self.key)
        return self.context

    def __exit__(self, *exception: object) -> None:
        _idle.setdefault(self.key, []).append(self.context)


def free_memory() -> None:
    """Frees the scratch memory and the threads that are kept for the next call."""
    _idle.clear()
