"""Tests of the Python package, which is whichever one this interpreter imports."""

import functools
import importlib
from collections import namedtuple

import numpy as np
import pytest

import filterscope as fs

Library = namedtuple("Library", "name put get")


def with_gpu(name):
    module = pytest.importorskip(name)
    try:
        fs.Chain()(np.zeros((1, 1), np.uint8), device="cuda")
    except RuntimeError as error:
        pytest.skip(str(error))
    return module


def to_torch(torch, device, array):
    if not hasattr(torch, array.dtype.name):
        pytest.skip(f"PyTorch {torch.__version__} has no {array.dtype}")
    return torch.from_numpy(array.copy()).to(device)


def open_library(name):
    if name == "numpy":
        return Library(name, np.copy, np.asarray)
    if name.startswith("torch"):
        torch = (with_gpu if name == "torch-cuda" else pytest.importorskip)("torch")
        return Library(name, functools.partial(to_torch, torch, name.split("-")[1]),
                       lambda tensor: tensor.cpu().numpy())
    if name == "cupy":
        cupy = with_gpu("cupy")
        return Library(name, cupy.asarray, cupy.asnumpy)
    if name == "jax-cuda":
        with_gpu("jax")
        return Library(name, importlib.import_module("jax.numpy").asarray, np.asarray)
    strict = pytest.importorskip("array_api_strict")
    return Library(name, lambda array: strict.asarray(array, copy=True), np.from_dlpack)


@pytest.fixture(params=["numpy", "torch-cpu", "torch-cuda", "cupy"])
def library(request):
    """Those whose arrays can be sliced into views, and written."""
    return open_library(request.param)


@pytest.fixture(params=["numpy", "torch-cpu", "torch-cuda", "cupy", "array-api", "jax-cuda"])
def any_library(request):
    return open_library(request.param)


@pytest.fixture(params=["torch-cuda", "cupy"])
def gpu_library(request):
    return open_library(request.param)


@pytest.fixture(autouse=True)
def own_folders(filterscope, monkeypatch):
    """The package and the program then share a scratch folder, a config and a cache."""
    for name in "XDG_CONFIG_HOME", "XDG_CACHE_HOME":
        monkeypatch.setenv(name, filterscope.environment[name])
    monkeypatch.chdir(filterscope.folder)


@pytest.fixture
def apply(filterscope):
    """What the program makes of an array of HW or HWC."""
    def apply(array, spec, *options):
        np.save("in.npy", array)
        filterscope("apply", "in.npy", "-o", "out.npy", "--device", "cpu", "-f", spec, *options)
        return np.load("out.npy")
    return apply
