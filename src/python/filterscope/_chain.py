"""A chain of filters."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar, overload

from numpy.typing import NDArray

from filterscope import _native
from filterscope._images import Image
from filterscope._running import Options, run
from filterscope._stage import Stage, Stages

Array = TypeVar("Array")
Path = str | os.PathLike[str]


def locate(path: Path) -> bytes:
    """An absolute path, which still holds after a change of folder."""
    os.stat(path)
    return os.fsencode(os.path.join(os.getcwd(), path))


def load_filters(paths: Path | Iterable[Path]) -> _native.Filters:
    filters = _native.create_filters()
    for path in [paths] if isinstance(paths, (str, os.PathLike)) else paths:
        if note := _native.load_filter(filters, locate(path)):
            warnings.warn(f"{path}: {note}", stacklevel=3)
    return filters


class Chain:
    """Stages of filters, such as Chain("gaussian=2,sobel"). Call it on an array to run it.

    `filters` are the .cu files of your own that it may name. Any number of threads may run a chain,
    while one edits it. A pickle holds the code of such filters, and so needs no files.
    """

    def __init__(self, spec: str = "none", *, filters: Path | Iterable[Path] = ()) -> None:
        self._filters = load_filters(filters)
        self._stages = Stages(_native.parse_chain(self._filters, spec))

    @classmethod
    def load(cls, path: Path, name: str | None = None, *,
             filters: Path | Iterable[Path] = ()) -> Chain:
        """The first or the named chain of a JSON config, or that of a PNG that filterscope saved.
        """
        chain = cls(filters=filters)
        chain._stages = Stages(_native.load_chain(chain._filters, locate(path), name))
        return chain

    @classmethod
    def named(cls, name: str, *, filters: Path | Iterable[Path] = ()) -> Chain:
        """A chain that you saved in the viewer, or a built-in one, as --chain finds it."""
        chain = cls(filters=filters)
        chain._stages = Stages(_native.load_chain(chain._filters, None, name))
        return chain

    # The type of sample depends on the chain.
    @overload
    def __call__(self, array: NDArray[Any], /, *, layout: str | None = ..., order: str = ...,
                 out: Any = ..., white: float | None = ..., opaque: bool = ...,
                 device: str | None = ..., threads: int = ...,
                 inputs: Mapping[str, Any] | None = ..., **named_inputs: Any) -> NDArray[Any]: ...

    @overload
    def __call__(self, array: Array, /, *, layout: str | None = ..., order: str = ...,
                 out: Any = ..., white: float | None = ..., opaque: bool = ...,
                 device: str | None = ..., threads: int = ...,
                 inputs: Mapping[str, Any] | None = ..., **named_inputs: Any) -> Array: ...

    def __call__(self, array: Any, /, *, layout: str | None = None, order: str = "rgb",
                 out: Any = None, white: float | None = None, opaque: bool = False,
                 device: str | None = None, threads: int = 0,
                 inputs: Mapping[str, Any] | None = None, **named_inputs: Any) -> Any:
        """Filters an image or a batch, and returns an array of the same library and device.

        layout   HW, HWC or NHWC by default; or CHW, NHW or NCHW
        order    "rgb", or "bgr" as OpenCV has it
        out      an array to fill and return, which may be `array` itself
        white    the value of white, if not the type's own: 4095 for a 12-bit camera
        opaque   a promise that every alpha is full, which is faster
        device   for an array on the host: "cpu" by default, or "cuda", "opencl" and so on
        threads  for the CPU; by default one for each core

        Further inputs are keywords, or in `inputs` where a name is one of those above.
        """
        further = {**inputs, **named_inputs} if inputs else named_inputs
        return run(self._stages.chain, Image(array, layout, order), further, out,
                   Options(white, opaque, device, threads))

    @property
    def inputs(self) -> list[str]:
        """The names of the further images that a call must supply."""
        return _native.input_names(self._stages.chain)

    @property
    def halo(self) -> int:
        """How many pixels away an input can change the result, at any depth. Tiles that overlap by
        this much give the bytes of the whole image, but for the last bits of a `box` of floats.
        It is a ValueError if no overlap would do."""
        facts = _native.read_stages(self._stages.chain)

        # Feeders are earlier stages, so going backwards meets each after all that read it.
        needed = {len(facts) - 1: 0}
        for index in reversed(range(len(facts))):
            if index not in needed:
                continue
            name, enabled, _, halo, feeders = facts[index]
            if halo < 0:
                raise ValueError(f"stage {index + 1} ({name}) depends on the whole image, so the "
                                 "chain has no halo and cannot run in tiles")
            for feeder in feeders if enabled else feeders[:1]:
                needed[feeder] = max(needed.get(feeder, 0), needed[index] + halo)
        return max(needed.values())

    def to_json(self, name: str = "custom") -> str:
        """A config that holds this chain, for `filterscope -c` and Chain.load."""
        return _native.format_config(self._stages.chain, name)

    def append(self, spec: str | Chain) -> None:
        """Adds stages at the end."""
        self._stages.append(self._filters, str(spec))

    def __len__(self) -> int:
        return len(self._stages.tokens)

    def __bool__(self) -> bool:
        return True  # as any function is, so that `if transform:` holds for an empty chain

    def __iter__(self) -> Iterator[Stage]:
        return iter([Stage(self._stages, index) for index in range(len(self))])

    def __getitem__(self, key: int | str) -> Stage:
        """A stage by its place from 0, its `as` name, or its filter if it alone has that."""
        if not isinstance(key, str):
            return Stage(self._stages, key)
        found = ([stage for stage in self if stage.get("as") == key]
                 or [stage for stage in self if stage.filter == key])
        if len(found) != 1:
            raise KeyError(f"{len(found) or 'no'} stages of {self} are called {key!r}; a stage can "
                           "be taken by its place, from 0")
        return found[0]

    def __contains__(self, name: object) -> bool:
        return any(name in (stage, stage.filter, stage.get("as", stage)) for stage in self)

    def __delitem__(self, key: int | str) -> None:
        self._stages.remove(self[key].index)

    def __str__(self) -> str:
        return _native.format_spec(self._stages.chain)

    def __repr__(self) -> str:
        paths = [os.fsdecode(path) for path in self._loaded_filters()]
        return f"Chain({str(self)!r}{f', filters={paths}' if paths else ''})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Chain):
            return NotImplemented
        return (str(self) == str(other) and
                list(self._loaded_filters().values()) == list(other._loaded_filters().values()))

    def _loaded_filters(self) -> dict[bytes, bytes]:
        """The text of each filter of the user's own, by its path."""
        return {path: text for _, path, text in _native.loaded_filters(self._stages.chain)}

    def __getstate__(self) -> tuple[str, dict[bytes, bytes]]:
        return str(self), dict(_native.known_filters(self._filters))

    def __setstate__(self, state: tuple[str, dict[bytes, bytes]]) -> None:
        spec, loaded = state
        self._filters = _native.create_filters()
        for path, text in loaded.items():
            _native.load_filter_text(self._filters, path, text)
        self._stages = Stages(_native.parse_chain(self._filters, spec))
