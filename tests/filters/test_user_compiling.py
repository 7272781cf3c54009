"""Compiling a user's filter for the CPU: messages, new versions and the cache."""

import os
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from filter_set_binding import ERROR_COMPILE, ERROR_UNSUPPORTED, FilterSet
from library_binding import Context, Failure

CPU = Context("cpu", threads=1)
SOURCE = np.zeros((3, 5, 4), np.uint8)


def flat(level):
    return f"pixel filter(image s, int x, int y) {{ pixel p = {{{level}, 0, 0, 0}}; return p; }}\n"


def level_of(text, cache=None, file="flat.cu"):
    filters = FilterSet(cache)
    return filters.run(CPU, filters.load(file, text).contents.name.decode(), SOURCE)[0, 0, 0]


class Compiler:
    """Stands in CC, and counts its runs. It calls the real one once for each text."""

    def __init__(self, folder):
        self.path, self.log = folder / "counting-cc", folder / "runs"
        self.log.touch()
        self.path.write_text(f"""#!/bin/sh
unset LD_PRELOAD
echo >> '{self.log}'
for word; do case $word in *.c) source=$word;; *.so) library=$word;; esac; done
kept='{folder}'/$(cksum < "$source" | tr ' ' -)
[ -f "$kept" ] || {{ '{shutil.which("cc")}' "$@" -O0 && cp "$library" "$kept"; }} || exit 1
cp "$kept" "$library"
""")
        self.path.chmod(0o755)

    def new_runs(self):
        count = len(self.log.read_text())
        self.log.write_text("")
        return count


@pytest.fixture(scope="module")
def shared_compiler(tmp_path_factory):
    return Compiler(tmp_path_factory.mktemp("compiler"))


@pytest.fixture
def compiler(shared_compiler, monkeypatch):
    monkeypatch.setenv("CC", str(shared_compiler.path))
    shared_compiler.new_runs()
    return shared_compiler


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "above" / "cache"


def test_a_fault_has_the_users_file_line_and_text(compiler):
    filters = FilterSet()
    text = "// reach: 1\r\n#include <math.h>\r\npixel filter(image s, int x, int y)\r\n{\r\n" \
           "\tfloat a = min(wrong, 1);\r\n\treturn att(s, x, y);\r\n}"
    loaded = filters.load('a "b" %s/$(mine).cu', text)
    with pytest.raises(Failure) as caught:
        filters.compile(CPU, loaded)
    assert caught.value.status == ERROR_COMPILE
    assert str(caught.value).startswith('a "b" %s/$(mine).cu:5: error: ')
    assert str(caught.value).endswith(", in: float a = min(wrong, 1);")
    assert "/$(mine).cu:6: error: " in filters.messages
    assert "\n    return att(s, x, y);\n" in filters.messages
    with pytest.raises(Failure, match=":5: error: .*wrong"):
        filters.run(CPU, "_mine_", SOURCE)
    assert compiler.new_runs() == 1


@pytest.mark.parametrize("text, advice", [
    (flat("clamp(x, 0, 1)"), "fminf(fmaxf("), (flat("at(s, x, y) * 2"), "one at a time"),
    ("vec4 colour;" + flat(1), "no shader types"), (flat(1).replace("}\n", "\n"), "a { with no }")])
def test_a_common_mistake_is_one_error_with_its_cure(compiler, text, advice):
    filters = FilterSet()
    with pytest.raises(Failure) as caught:
        filters.compile(CPU, filters.load("flat.cu", text))
    assert advice in str(caught.value)
    assert "[-W" not in filters.messages and "control reaches" not in filters.messages


def test_a_function_that_is_only_declared_is_named(compiler):
    with pytest.raises(Failure, match="flat.cu: error: undefined .*absent"):
        level_of("float absent(void);\n" + flat("absent()"))


def test_a_warning_comes_from_the_cache_too(compiler, cache):
    for runs in (1, 0):
        filters = FilterSet(cache)
        filters.compile(CPU, filters.load("flat.cu", "\n#warning careful\n" + flat(1)))
        assert filters.messages.startswith("flat.cu:2: warning: ")
        assert compiler.new_runs() == runs


@pytest.mark.parametrize("name, value, advice", [
    ("CC", "no-such-cc -O2", 'CC names "no-such-cc -O2"'), ("CC", "cc; touch made", "CC names"),
    ("PATH", "/nowhere", "install gcc or clang"), ("PATH", ":.", "install gcc or clang")])
def test_a_missing_compiler_says_what_to_install(monkeypatch, tmp_path, name, value, advice):
    (tmp_path / "cc").symlink_to(shutil.which("cc"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.setenv(name, value)
    with pytest.raises(Failure, match=f"flat: it needs a C compiler.*{advice}") as caught:
        level_of(flat(1))
    assert caught.value.status == ERROR_UNSUPPORTED
    assert os.listdir() == ["cc"]


def test_a_raw_kernel_says_that_it_needs_cuda():
    with pytest.raises(Failure, match="flat is a raw CUDA kernel, so it needs a CUDA device"):
        level_of("__global__ void k(int w, int h, const float *in, float *out) {}")


def test_a_context_never_mistakes_a_new_version_for_a_freed_one(compiler):
    descriptors = []
    for level in [1, 2] * 6:
        assert level_of(flat(level)) == level
        descriptors.append(len(os.listdir("/dev/fd")) if os.path.isdir("/dev/fd") else 0)
    assert descriptors[-1] <= descriptors[1], "old versions are still loaded"


def test_a_chain_keeps_its_version_after_its_set_is_gone(compiler):
    filters, result = FilterSet(), SOURCE.copy()
    filters.load("flat.cu", flat(1))
    old = filters.chain("flat")
    filters.load("flat.cu", flat(2))
    new = filters.chain("flat")
    del filters
    for chain, level in [(old, 1), (new, 2), (old, 1)]:
        CPU.run_into(chain, SOURCE, result, False)
        assert result[0, 0, 0] == level


def test_threads_that_share_a_filter_compile_it_once(compiler):
    filters = FilterSet()
    filters.load("flat.cu", flat(1))
    contexts = [Context("cpu", threads=1) for _ in range(4)]
    with ThreadPoolExecutor(len(contexts)) as threads:
        levels = threads.map(lambda each: filters.run(each, "flat", SOURCE)[0, 0, 0], contexts)
    assert (list(levels), compiler.new_runs()) == ([1] * 4, 1)


def test_sets_fill_one_cache_at_once(compiler, cache):
    level_of(flat(1))
    sets = [(FilterSet(cache), Context("cpu", threads=1)) for _ in range(4)]
    with ThreadPoolExecutor(len(sets)) as threads:
        list(threads.map(lambda own, cpu: own.compile(cpu, own.load("a", flat(1))), *zip(*sets)))
    compiler.new_runs()
    assert (level_of(flat(1), cache), compiler.new_runs(), len(os.listdir(cache))) == (1, 0, 1)


def test_the_cache_goes_by_text_and_compiler(compiler, cache, monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    assert (level_of(flat(1), cache), compiler.new_runs()) == (1, 1)
    assert (level_of(flat(1), cache, "renamed.cu"), compiler.new_runs()) == (1, 0)
    assert (level_of(flat(2), cache), compiler.new_runs()) == (2, 1)
    compiler.path.write_text(compiler.path.read_text() + "# A newer version\n")
    assert (level_of(flat(1), cache), compiler.new_runs()) == (1, 1)
    assert stat.S_IMODE(cache.stat().st_mode) == 0o700
    assert os.listdir(tmp_path) == ["above"]


@pytest.mark.parametrize("damage", [
    lambda data: b"", lambda data: data[:-1], lambda data: b"\xff" * 32 + data[32:],
    lambda data: data[:-3000] + bytes([data[-3000] ^ 1]) + data[-2999:]])
def test_a_damaged_entry_is_made_again(compiler, cache, damage):
    level_of(flat(1), cache)
    entry, = cache.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [level_of(flat(1), cache) for _ in range(2)] == [1, 1]
    assert compiler.new_runs() == 2


def test_an_entry_under_anothers_name_is_not_run(compiler, cache):
    level_of(flat(1), cache)
    first, = cache.iterdir()
    level_of(flat(2), cache)
    second, = set(cache.iterdir()) - {first}
    shutil.copy(first, second)
    assert level_of(flat(2), cache) == 2


def test_a_folder_that_is_open_to_others_or_cannot_be_made_is_not_used(compiler, cache, tmp_path):
    level_of(flat(1), cache)
    cache.chmod(0o777)
    (tmp_path / "file").touch()
    assert [level_of(flat(1), each) for each in (cache, tmp_path / "file" / "cache")] == [1, 1]
    assert compiler.new_runs() == 3


def test_the_cache_keeps_its_newest_entries_and_others_files(compiler, cache):
    cache.mkdir(mode=0o700, parents=True)
    (cache / "notes.txt").touch()
    for number in range(260):
        (cache / f"{number:016x}.compiled").touch()
    assert [level_of(flat(1), cache) for _ in range(2)] == [1, 1]
    assert compiler.new_runs() == 1
    assert len(list(cache.glob("*.compiled"))) == 256 and (cache / "notes.txt").exists()
