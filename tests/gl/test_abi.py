"""What a program that links the library may rely on."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
HEADERS = sorted((SOURCE / "src/include/filterscope").glob("*.h"))
LANGUAGES = [("cc", "c", "c99"), ("cc", "c", "c11"), ("c++", "c++", "c++11"),
             ("c++", "c++", "c++20")]


def output_of(*command, text=None):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is missing")
    result = subprocess.run(list(map(str, command)), input=text, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def symbols(build, *flags):
    listing = output_of("nm", "-D", "--format=just-symbols", *flags, build / "libfilterscope.so")
    return {name.split("@")[0] for name in listing.split()}


def promised():
    lines = (SOURCE / "packaging/symbols.txt").read_text().splitlines()
    return {line for line in lines if not line.startswith("#")}


def test_the_library_exports_the_listed_symbols_and_no_others(build):
    assert all(name.startswith("fsc_") for name in promised())
    assert symbols(build, "--defined-only") == promised(), "see packaging/symbols.txt"


def test_the_headers_declare_the_same():
    text = "".join(header.read_text() for header in HEADERS)
    assert set(re.findall(r"^FSC_API [^(]*?(\w+)\(", text, re.MULTILINE)) == promised()


def test_the_library_needs_no_cuda_or_gl_library(build):
    dynamic = output_of("readelf", "-d", build / "libfilterscope.so")
    needed = re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic)
    assert "libc.so.6" in needed
    assert [name for name in needed if re.match(r"lib(cuda|nv|E?GL|OpenGL|glfw|X)", name)] == []
    assert re.search(r"\(SONAME\).*\[libfilterscope\.so\.0\]", dynamic)


@pytest.mark.parametrize("compiler, language, standard", LANGUAGES)
def test_each_header_compiles_alone(compiler, language, standard):
    for header in HEADERS:
        line = f"#include <filterscope/{header.name}>\n"
        output_of(compiler, f"-std={standard}", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
                  "-fsyntax-only", "-I", SOURCE / "src/include", "-x", language, "-",
                  text=line * 2)


def test_headers_bring_in_only_each_other_and_basic_types():
    text = "".join(header.read_text() for header in HEADERS)
    foreign = set(re.findall(r'#include [<"](?!filterscope/)(.*)[>"]', text))
    assert foreign == {"stdbool.h", "stddef.h", "stdint.h"}


def test_cpp_sees_every_function_with_c_linkage():
    uses = "".join(f"auto *use_{name} = &{name};\n" for name in promised())
    assembly = output_of("c++", "-S", "-o", "-", "-I", SOURCE / "src/include", "-x", "c++", "-",
                         text="#include <filterscope/filterscope.h>\n" + uses)
    assert set(re.findall(r"\bfsc_\w+", assembly)) == promised()
