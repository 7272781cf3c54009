"""The viewer as a step of a script: --export, and the Python package's view."""

import json
import subprocess
import sys

import numpy as np
import pytest

from driver import Window, pattern

SCRIPT = """
import sys, numpy, filterscope as fs
planes = numpy.load("planes.npy")
chain = fs.Chain("box=2,emboss,blend=0.5:with=other", filters=[sys.argv[1]])
options = dict(layout="CHW", order="bgr", white=4095, other=planes[:, ::-1])
tuned = fs.view(planes, chain, **options)
print(chain, tuned, sep="\\n")
numpy.save("result.npy", tuned(planes, **options))
"""


def test_export_prints_the_tuned_chain_alone_and_quitting_does_not_ask(start, source):
    window = start("in.png", "-f", "box=2", "--export", "json")
    window.keys("bracketright", "s")
    window.wait_log("saved")
    window.keys("ctrl+q")
    window.wait_exit()
    assert json.loads(window.output.read_text())["chains"]["custom"][0]["radius"] == 3


class ScriptWindow(Window):
    """The window of a process's child."""

    def find(self):
        self.id = self.wait(lambda: self.xdotool("search", "--onlyvisible", "--name", "array.npy",
                                                 check=False), "a window")
        self.focus()
        return self


def test_view_shows_the_array_and_returns_the_tuned_chain(server, filterscope, build, root):
    package = build / "src/python"
    if not (package / "filterscope/_native.abi3.so").exists():
        pytest.skip("this build has no Python package")
    if b"libasan" in subprocess.check_output(["ldd", filterscope.path]):
        pytest.skip("Python would need AddressSanitizer's runtime")
    pixels = pattern(161, 101)[..., :3].astype(np.uint16) * 16 + 7
    np.save(filterscope.folder / "planes.npy", pixels[..., ::-1].transpose(2, 0, 1))
    np.save(filterscope.folder / "pixels.npy", pixels)
    np.save(filterscope.folder / "other.npy", pixels[::-1])
    emboss = root / "examples/filters/emboss.cu"
    environment = {**filterscope.environment, "PYTHONPATH": str(package),
                   "FILTERSCOPE_PROGRAM": str(filterscope.path)}
    window = ScriptWindow(server, [sys.executable, "-c", SCRIPT, emboss], None, filterscope.folder,
                          environment)
    try:
        window.find().keys("1", "1", "bracketright")
        window.wait_title("radius=3")
        window.keys("ctrl+q")
        window.wait_exit()
    finally:
        window.process.kill()
    given, tuned = window.output.read_text().split()
    assert tuned == given.replace("radius=2", "radius=3") != given
    filterscope("apply", "pixels.npy", "-f", tuned, "--load", emboss, "--white", 4095, "--with",
                "other=other.npy", "-o", "wanted.npy")
    result, wanted = (np.load(filterscope.folder / name) for name in ("result.npy", "wanted.npy"))
    assert np.array_equal(result[::-1].transpose(1, 2, 0), wanted)
