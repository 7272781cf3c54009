"""What every test of the program shares: where the build is, and how to run it as a user does.

FILTERSCOPE_BUILD names the build folder (default: build/), which may be a copy from another
machine. FILTERSCOPE_CORPUS names an optional folder of real images.
"""

import json
import os
import subprocess
from pathlib import Path

import pytest

from gpu_under_test import GPU

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("FILTERSCOPE_BUILD", ROOT / "build")).resolve()


class Program:
    """Runs filterscope in a scratch folder, with an empty user config and no display."""

    def __init__(self, folder):
        self.path = BUILD / "filterscope"
        self.folder = folder
        self.user_config = folder / "xdg" / "filterscope" / "config.json"
        hidden = ("DISPLAY", "WAYLAND_DISPLAY")
        self.environment = {key: value for key, value in os.environ.items() if key not in hidden}
        self.environment["XDG_CONFIG_HOME"] = str(folder / "xdg")
        self.environment["XDG_CACHE_HOME"] = str(folder / "xdg" / "cache")
        self.environment["XDG_STATE_HOME"] = str(folder / "xdg" / "state")

    def command(self, *arguments):
        return [str(self.path), *map(str, arguments)]

    def __call__(self, *arguments, status=0, env=None, **options):
        """Checks the exit status, unless that is None. Other options go to subprocess.run."""
        defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True,
                    "cwd": self.folder, "timeout": 300}
        if "input" not in options:
            defaults["stdin"] = subprocess.DEVNULL
        result = subprocess.run(self.command(*arguments), env={**self.environment, **(env or {})},
                                **{**defaults, **options})
        assert status is None or result.returncode == status, (arguments, result.stderr)
        return result

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, **options).stdout)


@pytest.fixture
def filterscope(tmp_path):
    return Program(tmp_path)


@pytest.fixture
def no_fonts(tmp_path_factory):
    """Environment variables under which fontconfig finds no font."""
    path = tmp_path_factory.mktemp("fonts") / "fonts.conf"
    path.write_text(f"<fontconfig><cachedir>{path.parent}</cachedir></fontconfig>")
    return {"FONTCONFIG_FILE": str(path)}


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return BUILD


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("FILTERSCOPE_CORPUS")
    if not folder or not Path(folder).is_dir():
        pytest.skip("FILTERSCOPE_CORPUS names no folder of images")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def gpu(tmp_path_factory):
    """Skips the test unless the program can use the GPU under test."""
    found = Program(tmp_path_factory.mktemp("gpu")).json("doctor", "--device", "cpu", "--json")
    kind = "gpus" if GPU == "cuda" else GPU
    if not found[kind]:
        pytest.skip(found["errors"][kind])


@pytest.fixture(scope="session")
def pocl(build, tmp_path_factory):
    """Variables for PoCL behind opencl/layer.c, with no CUDA. Its own cache is shared, which spares
    each test most of a compile."""
    driver = Path("/etc/OpenCL/vendors/pocl.icd")
    layer = build / "tests/opencl/layer.so"
    if not driver.exists() or not layer.exists():
        pytest.skip("it needs PoCL, and a build with OpenCL's headers")
    return {"OCL_ICD_VENDORS": str(driver), "OPENCL_LAYERS": str(layer),
            "CUDA_VISIBLE_DEVICES": "", "FILTERSCOPE_EMULATED_DEVICES": "0",
            "POCL_WORK_GROUP_SPECIALIZATION": "0",
            "LSAN_OPTIONS": f"suppressions='{ROOT}/tests/opencl/leaks.txt':print_suppressions=0",
            "POCL_CACHE_DIR": str(tmp_path_factory.mktemp("pocl"))}


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(session, exitstatus):
    """Under Meson, a file in which nothing ran is a skipped test and not a passed one."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("FILTERSCOPE_MESON_TEST") and exitstatus == 0 and reporter:
        if not reporter.stats.get("passed"):
            session.exitstatus = 77
