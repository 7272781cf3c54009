"""Tuning a chain on an array in the viewer, which is a program of its own."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from filterscope._chain import Chain
from filterscope._images import Image
from filterscope._running import Options, bind_inputs, fill


def find_program() -> str:
    name = os.environ.get("FILTERSCOPE_PROGRAM") or "filterscope"
    program = shutil.which(name)
    if not program:
        raise FileNotFoundError(
            f"the viewer is a program of its own, and {name} was not found. In a checkout of "
            "filterscope, scripts/run builds it: then set FILTERSCOPE_PROGRAM to the path of "
            "build/filterscope, or put it on PATH with `meson install -C build`")
    return program


def save(image: Image, path: Path) -> str:
    """As NHWC in RGB's order, the one shape that a reader of NPY cannot mistake."""
    path.parent.mkdir(exist_ok=True)
    shape = tuple(map(image.length, "NHWC"))
    dtype = image.view.dtype
    pixels = np.empty(shape, "uint8" if dtype == "bool" else dtype)
    source = image.usable()
    fill(Image(pixels, None, "rgb"), Chain()._stages.chain, source, source.operand(), (), Options())
    np.save(path, pixels.astype(dtype, copy=False))
    return str(path)


def filter_files(chain: Chain, folder: Path) -> Iterator[str]:
    """The user's own files where they exist, so that saving one shows in the window."""
    for name, text in chain._loaded_filters().items():
        path = Path(os.fsdecode(name))
        if not path.is_file():
            path = folder / path.name
            path.write_bytes(text)
        yield str(path)


def chain_of(command: str) -> Chain:
    """From `filterscope apply IN -o OUT -f SPEC [--load FILE]...`."""
    words = shlex.split(command)
    files = [path for option, path in zip(words, words[1:]) if option == "--load"]
    return Chain(words[words.index("-f") + 1], filters=files)


def view(array: Any, chain: Chain | str | None = None, *, layout: str | None = None,
         order: str = "rgb", white: float | None = None, inputs: Mapping[str, Any] | None = None,
         **named_inputs: Any) -> Chain:
    """Opens the viewer on an array, at its own depth, and returns the chain as it was left.

    It waits until the window is closed, and does not change `chain`. A batch's images are pages.
    Its options mean what they do in a Chain's call.
    """
    chain = chain if isinstance(chain, Chain) else Chain(chain or "none")
    image = Image(array, layout, order)
    image.check_white(white)
    further = bind_inputs(chain._stages.chain, image, {**(inputs or {}), **named_inputs})
    for key, each in further.items():
        if each.length("N") > 1:
            raise ValueError(f"{key} is a batch, but in the viewer one image serves every page")
    command = [find_program(), "view", "--export", "command", "-f", str(chain)]
    command += [] if white is None else [f"--white={white}"]
    with tempfile.TemporaryDirectory(prefix="filterscope-") as name:
        folder = Path(name)
        command.append(save(image, folder / "array.npy"))
        for key, each in further.items():
            command += ["--with", f"{key}={save(each, folder / 'inputs' / f'{key}.npy')}"]
        for path in filter_files(chain, folder):
            command += ["--load", path]
        ended = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        messages = ended.stderr.decode(errors="replace")
        if ended.returncode != 0:
            raise RuntimeError(f"the viewer ended with status {ended.returncode}: {messages}")
        sys.stderr.write(messages)
        return chain_of(os.fsdecode(ended.stdout))
