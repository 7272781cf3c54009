"""scripts/check-layout, on mock trees: a sound one passes, and each rule can fail."""

import subprocess
import sys

import pytest

# Each file's includes.
SOUND = {
    "src/include/filterscope/api.h": ["<stdint.h>"],
    "src/platform/thread.h": ["<filterscope/api.h>"],
    "src/platform/thread.c": ['"platform/thread.h"', "<pthread.h>", "<sys/mman.h>"],
    "src/base/frame.h": ['"platform/thread.h"', "<signal.h>"],
    "src/backends/cpu/pool.h": ['"base/frame.h"'],
    "src/backends/cuda/launch.h": ["<cuda_runtime.h>"],
    "src/backends/cuda/gpu.c": ['"backends/cpu/pool.h"', '"kernels/common/pixel.h"'],
    "src/backends/opencl/loader.h": ["<CL/cl.h>"],
    "src/filters/box/box.c": ['"box/definition.h"', '"generated.h"'],
    "src/chain/spec.h": ['"base/frame.h"'],
    "src/chain/config.h": ['"chain/spec.h"'],
    "src/engine/plan.h": ['"chain/config.h"'],
    "src/gl/image.h": ['"engine/plan.h"'],
    "src/io/image.h": ['"platform/thread.h"', "<filterscope/api.h>"],
    "src/io/load.c": ['"io/decoders/png/png.h"'],
    "src/io/files/path.h": [],
    "src/io/decoders/png/png.h": ['"io/files/path.h"', '"io/image.h"'],
    "src/viewer/window.h": ['"io/image.h"'],
    "src/cli/main.h": ['"viewer/window.h"'],
    "kernels/common/pixel.h": ['"base/frame.h"'],
    "kernels/hardware/hardware.cuh": ["<cuda_runtime.h>"],
    "kernels/box/definition.h": ['"../common/pixel.h"'],
    "kernels/box/box.cu": ['"definition.h"', "<hardware.cuh>", '"backends/cuda/launch.h"'],
}


@pytest.fixture
def check(root, tmp_path):
    """Checks the sound tree with more files, which are given as text. Returns what is printed."""
    def run(more):
        texts = {path: "".join(f"#include {name}\n" for name in names)
                 for path, names in SOUND.items()}
        for path, text in {**texts, **more}.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(text)
        result = subprocess.run([sys.executable, root / "scripts" / "check-layout", tmp_path],
                                capture_output=True, text=True)
        assert (result.returncode, result.stderr) == (1 if result.stdout else 0, "")
        return result.stdout
    return run


def test_a_sound_tree_passes(check):
    assert check({}) == ""


@pytest.mark.parametrize("path, name, rule", [
    ("src/include/filterscope/new.h", '"platform/thread.h"', "include may not use platform"),
    ("src/platform/new.c", '"base/frame.h"', "platform may not use base"),
    ("src/chain/new.c", '"engine/plan.h"', "chain may not use engine"),
    ("src/chain/new.c", '"../engine/plan.h"', "chain may not use engine"),
    ("src/chain/new.c", "<engine/plan.h>", "chain may not use engine"),
    ("src/gl/new.c", '"io/image.h"', "gl may not use io"),
    ("src/io/new.c", '"base/frame.h"', "io may not use base"),
    ("src/viewer/panel/new.cpp", '"gl/image.h"', "viewer may not use gl"),
    ("src/viewer/new.c", '"cli/main.h"', "viewer may not use cli"),
    ("src/engine/new.c", '"common/pixel.h"', "engine may not use kernels"),
    ("src/base/new.c", "<hardware.cuh>", "base may not use kernels"),
    ("kernels/new.cu", '"chain/spec.h"', "kernels may not use chain"),
    ("kernels/new.cu", '"platform/thread.h"', "kernels may not use platform"),
    ("src/cli/new.c", "<unistd.h>", "POSIX headers belong in src/platform"),
    ("src/io/files/new.c", '"sys/stat.h"', "POSIX headers belong in src/platform"),
    ("kernels/new.cu", "<pthread.h>", "POSIX headers belong in src/platform"),
    ("src/gl/new.c", "<cuda_gl_interop.h>", "CUDA headers belong in src/backends/cuda and kernels"),
    ("src/backends/cpu/new.c", "<cuda.h>", "CUDA headers belong in src/backends/cuda and kernels"),
    ("src/io/new.c", "<CL/cl.h>", "OpenCL headers belong in src/backends/opencl"),
    ("kernels/new.cl", '"chain/spec.h"', "kernels may not use chain"),
])
def test_a_forbidden_include_is_named(check, path, name, rule):
    text = f'/* a\n */ char *a = "/*";\n#  include {name} /* why */\n'
    assert check({path: text}) == f"{path}:3: includes {name[1:-1]}, but {rule}\n"


def test_an_include_in_a_comment_does_not_count(check):
    assert check({"src/cli/new.c": "/*\n#include <unistd.h>\n*/\n// #include <poll.h>\n"}) == ""


def test_a_new_folder_needs_a_place_in_the_order(check):
    assert check({"src/core/new.c": ""}) == "src/core: has no place in the order of folders\n"


def test_a_source_and_its_header_are_one_module(check):
    lines = check({"src/chain/spec.c": '#include "chain/config.h"\n'}).splitlines()
    assert lines[0].startswith("a circle of modules: ")
    assert sorted(lines[1:]) == ["    src/chain/config.h:1: includes chain/spec.h",
                                 "    src/chain/spec.c:1: includes chain/config.h"]


def test_each_circle_is_found_however_long(check):
    ring = {f"kernels/{a}.cuh": f'#include "{b}.cuh"\n' for a, b in ("ab", "bc", "ca", "xy", "yx")}
    printed = check(ring)
    assert printed.count("a circle of modules") == 2 and printed.count("includes") == 5


def test_sibling_folders_include_one_way(check):
    lines = check({"src/io/files/new.c": '#include "io/decoders/png/png.h"\n'}).splitlines()
    assert lines[0].startswith("a circle of folders: ") and "src/io/decoders -> " in lines[0]
    assert sorted(lines[1:]) == ["    src/io/decoders/png/png.h:1: includes io/files/path.h",
                                 "    src/io/files/new.c:1: includes io/decoders/png/png.h"]


@pytest.mark.parametrize("folder", ["src/viewer/panel", "kernels/median"])
def test_a_folder_holds_at_most_32_files(check, folder):
    files = {f"{folder}/{number}.h": "" for number in range(32)}
    assert check(files) == ""
    assert check({f"{folder}/meson.build": ""}) == \
        f"{folder}: holds 33 files, and the limit is 32\n"
