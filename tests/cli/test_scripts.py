"""scripts/run, with stand-ins for the package manager and the build, and the count of tests."""

import json
import os
import shutil
import subprocess

import pytest

TOOLS = ["bash", "env", "awk", "grep", "dirname", "readlink", "mkdir", "cat", "flock", "touch"]
STAND_INS = {
    "dpkg-query": 'for name in "${@:4}"; do [[ -e $HOME/lacks-$name ]] || echo installed; done',
    "apt-cache": '[[ $2 == libspng-dev ]] || echo "  Candidate: 1.0"',
    "apt-get": 'echo "apt-get $*" >&2',
    "sudo": 'exec "$@"',
    "meson": 'touch "${@: -2:1}/build.ninja"',
    "ninja": "cat >/dev/null; echo building",
}


@pytest.fixture
def run(tmp_path, root, build):
    tools = tmp_path / "tools"
    tools.mkdir()
    for name in TOOLS:
        (tools / name).symlink_to(shutil.which(name))
    for name, body in STAND_INS.items():
        (tools / name).write_text(f"#!/usr/bin/env bash\n{body}\n")
        (tools / name).chmod(0o755)
    (tmp_path / "build").mkdir()
    (tmp_path / "build" / "filterscope").symlink_to(build / "filterscope")
    environment = {"PATH": str(tools), "HOME": str(tmp_path),
                   "FILTERSCOPE_BUILD": str(tmp_path / "build")}
    return lambda *arguments, text="": subprocess.run(
        [root / "scripts" / "run", *arguments], env=environment, cwd=tmp_path, input=text,
        text=True, capture_output=True, check=True)


def test_with_no_display_the_sample_goes_to_a_file(run):
    result = run()
    assert "no display" in result.stderr and "apt-get" not in result.stderr
    with open(result.stdout.strip(), "rb") as saved:
        assert saved.read(4) == b"\x89PNG"


def test_the_program_gets_the_input_and_the_output_to_itself(run):
    assert run("chains", "--names", "-c", "-", text='{"chains": {"a b": []}}').stdout == "a b\n"


def test_missing_packages_are_announced_and_installed(run, tmp_path):
    (tmp_path / "lacks-libspng-dev").touch()
    (tmp_path / "lacks-libcjson-dev").touch()
    said = run("--version").stderr.splitlines()
    assert said[0].endswith("installing with apt-get: libcjson-dev libspng-dev")
    assert "going on without libspng-dev" in said[2]
    assert said[3].endswith("install -y --no-install-recommends libcjson-dev")
    os.remove(tmp_path / "lacks-libcjson-dev")
    assert "apt-get" not in run("--version").stderr


@pytest.mark.parametrize("tests, line, status", [
    ([("OK", "[ RUN      ] a\n[       OK ] a\n[ RUN      ] b\n[  SKIPPED ] b\n[  SKIPPED ] b"),
      ("OK", "..s\n2 passed, 1 skipped, 1 warning in 0.1s"), ("OK", ""), ("SKIP", "")],
     "4 passed, 0 failed, 3 skipped", 0),
    ([("FAIL", "[ RUN      ] a\n[       OK ] a\n[ RUN      ] b\n")],
     "1 passed, 1 failed, 0 skipped", 1),
    ([("TIMEOUT", "3 passed in 61.0s (0:01:01)")], "3 passed, 1 failed, 0 skipped", 1),
    ([("SKIP", "2 skipped in 0.1s")], "0 passed, 0 failed, 2 skipped", 1),
])
def test_cases_are_counted(root, tmp_path, tests, line, status):
    log = tmp_path / "testlog.json"
    log.write_text("".join(json.dumps({"result": r, "stdout": out}) + "\n" for r, out in tests))
    result = subprocess.run([root / "scripts" / "count-tests", log], capture_output=True, text=True)
    assert (result.stdout, result.returncode) == (line + "\n", status)
