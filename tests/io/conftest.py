import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from clips import Clips


@pytest.fixture
def missing(filterscope):
    """The image libraries that this build was made without."""
    return {row["missing"] for row in filterscope.json("doctor", "--json")["formats"]} - {None}


@pytest.fixture
def convert(filterscope):
    """Runs `apply` on the CPU with no filter."""
    return lambda *arguments, **options: filterscope(
        "apply", "-f", "none", "--device", "cpu", *arguments, **options)


@pytest.fixture
def tifffile(missing):
    """That package, for a test that reads what the program writes as TIFF."""
    if "libtiff" in missing:
        pytest.skip("built without libtiff")
    return pytest.importorskip("tifffile")


@pytest.fixture
def pages_of(convert, tifffile, tmp_path):
    """Gives every page that the program reads from a path or some bytes, at its own depth."""
    def run(source, *arguments):
        if isinstance(source, bytes):
            (tmp_path / "input").write_bytes(source)
            source = "input"
        convert(source, "-o", "pages.tif", "--depth", "same", "--pages", "all", *arguments)
        with tifffile.TiffFile(tmp_path / "pages.tif") as file:
            return [page.asarray() for page in file.pages]
    return run


@pytest.fixture
def decode(convert, tmp_path):
    """Gives the RGBA picture that the program reads from some bytes."""
    def run(data, *arguments):
        (tmp_path / "input").write_bytes(data)
        convert("input", "-o", "decoded.png", *arguments)
        return np.asarray(Image.open(tmp_path / "decoded.png").convert("RGBA"))
    return run


@pytest.fixture
def array_of(convert, tmp_path):
    """Gives all that the program reads from a file in the test's folder, by way of NPY."""
    def run(name, *arguments):
        run.notes = convert(name, "-o", "read.npy", "--pages", "all", *arguments).stderr
        return np.load(tmp_path / "read.npy")
    return run


@pytest.fixture
def tool(tmp_path):
    """Runs another program in the test's folder, or skips the test if that is not installed."""
    def run(name, *arguments):
        if not shutil.which(name):
            pytest.skip(f"{name} is not installed")
        return subprocess.run([name, *map(str, arguments)], cwd=tmp_path, check=True,
                              capture_output=True).stdout
    return run


@pytest.fixture(scope="session")
def formats_seen():
    return {}


@pytest.fixture
def require(filterscope, formats_seen):
    """Skips the test unless the program reads a format."""
    def run(name):
        if not formats_seen:
            rows = filterscope.json("doctor", "--json", "--device", "cpu")["formats"]
            formats_seen.update({row["format"]: row["error"] for row in rows})
        if formats_seen[name]:
            pytest.skip(formats_seen[name])
    return run


@pytest.fixture
def clips(require, tool, tmp_path):
    require("video")
    return Clips(tool, tmp_path)
