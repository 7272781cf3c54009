"""A stage of a chain, as a view through which it is read and tuned."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from filterscope import _native


class Stages:
    """A chain's present version. An edit puts a new one in its place, so a run that is under way
    keeps its own. Each stage has a token, which follows it when others come and go."""

    def __init__(self, chain: _native.Chain) -> None:
        self.chain = chain
        self.tokens = [object() for _ in _native.read_stages(chain)]

    def append(self, filters: _native.Filters, spec: str) -> None:
        self.chain = _native.with_stages(self.chain, filters, spec)
        self.tokens += [object() for _ in _native.read_stages(self.chain)[len(self.tokens):]]

    def remove(self, index: int) -> None:
        self.chain = _native.without_stage(self.chain, index)
        del self.tokens[index]


def as_text(value: Any) -> str:
    """A value as a spec has it."""
    plain = np.asarray(value).tolist()
    if isinstance(plain, bool):
        return str(plain).lower()
    if np.ndim(plain) in (1, 2):
        return "/".join(" ".join(map(as_text, row)) for row in np.atleast_2d(plain).tolist())
    return str(plain)


class Stage(Mapping[str, Any]):
    """One use of a filter. It maps each parameter's name to its value, and has "as", "from" and
    "with" where they are set. Assigning to a key changes the chain."""

    def __init__(self, stages: Stages, index: int) -> None:
        self._stages, self._token = stages, stages.tokens[operator.index(index)]

    @property
    def index(self) -> int:
        """Its place in the chain, from 0."""
        if self._token not in self._stages.tokens:
            raise ValueError("this stage has been removed from its chain")
        return self._stages.tokens.index(self._token)

    @property
    def filter(self) -> str:
        return self._facts()[0]

    @property
    def enabled(self) -> bool:
        """A stage that is off passes its input on."""
        return self._facts()[1]

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self._set("enabled", enabled)

    def _facts(self) -> _native.StageFacts:
        return _native.read_stages(self._stages.chain)[self.index]

    def __getitem__(self, key: str) -> Any:
        settings = dict(self._facts()[2])
        if key not in settings:
            raise KeyError(f"{self.filter} has no {key!r}; it has {', '.join(settings) or 'none'}")
        return settings[key]

    def _set(self, key: str, value: Any) -> None:
        self._stages.chain = _native.with_value(self._stages.chain, self.index, key, as_text(value))

    def __setitem__(self, key: str, value: Any) -> None:
        if key == "enabled":
            raise KeyError("a stage is switched by stage.enabled")
        self._set(key, value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stage) and self._facts()[:3] == other._facts()[:3]

    def __bool__(self) -> bool:
        return True  # even with no parameters

    def __iter__(self) -> Iterator[str]:
        return iter(dict(self._facts()[2]))

    def __len__(self) -> int:
        return len(self._facts()[2])

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and not hasattr(Stage, name):
            raise AttributeError(f"a parameter is set as stage[{name!r}] = {value!r}")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"<Stage {self.filter} {dict(self)}{'' if self.enabled else ', off'}>"
