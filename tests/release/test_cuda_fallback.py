"""scripts/run with the real Meson, and a mock nvcc that fails at each step in turn."""

import json
import os
import shutil
import subprocess

import pytest

NVCC = r"""#!/bin/bash
toolkit=$(dirname "$0")
fault=$(cat "$toolkit/fault")
case "$fault: $*" in
*--version*) cat "$toolkit/version" ;;
compiler:*) echo "host_config.h:132:2: error: #error -- unsupported GNU version!" >&2; exit 1 ;;
architectures:*--list-gpu-code*) echo sm_35 ;;
*--list-gpu-code*) echo sm_75 ;;
*--dryrun*) echo "#$ LIBRARIES= -L$toolkit" >&2 ;;
kernel:*\ -c\ *) echo "hardware.cuh(31): error: no instance of cudaLaunchKernel" >&2; exit 2 ;;
esac
"""
# Of the program's commands it runs only nvcc's, as the rest would take minutes.
NINJA = r"""#!/bin/bash
[[ ${@: -1} == filterscope && $3 != -n ]] || exec "$REAL_NINJA" "$@"
cd "$2" && "$REAL_NINJA" -t commands filterscope | grep '^[^ ]*/nvcc ' | bash -e || exit 1
ln -sf "$REAL_PROGRAM" filterscope
"""


class Machine:
    def __init__(self, folder, root, program):
        self.toolkit, self.build, self.root = folder / "toolkit", folder / "build", root
        self.toolkit.mkdir()
        for name, text in [("nvcc", NVCC), ("ninja", NINJA),
                           ("dpkg-query", "#!/bin/sh\necho installed\n")]:
            (self.toolkit / name).write_text(text)
            (self.toolkit / name).chmod(0o755)
        (self.toolkit / "libcudart_static.a").write_text("!<arch>\n")
        self.environment = {**os.environ, "PATH": f"{self.toolkit}:{os.environ['PATH']}",
                            "FILTERSCOPE_BUILD": str(self.build), "REAL_PROGRAM": str(program),
                            "REAL_NINJA": shutil.which("ninja")}

    def install_nvcc(self, fault, version="12.4"):
        (self.toolkit / "fault").write_text(fault)
        (self.toolkit / "version").write_text(version)

    def run(self, status=0):
        """Returns what the script said."""
        result = subprocess.run([self.root / "scripts/run", "--version"], env=self.environment,
                                capture_output=True, text=True)
        assert result.returncode == status, result.stderr
        assert result.stdout.startswith("filterscope ") == (status == 0)
        return result.stderr

    def builds_for_cuda(self):
        commands = json.loads((self.build / "compile_commands.json").read_text())
        return any("-DFSC_WITH_CUDA=1" in entry["command"] for entry in commands)


@pytest.fixture
def machine(tmp_path, root, build):
    if not shutil.which("meson"):
        pytest.skip("meson is missing")
    return Machine(tmp_path, root, build / "filterscope")


def reason_in(said):
    return said.split("this build is for the CPU, because nvcc cannot build the kernels:")[1]


@pytest.mark.parametrize("fault, reason", [("compiler", "unsupported GNU version"),
                                           ("architectures", "knows none of gpu_architectures")])
def test_a_toolkit_that_fails_at_set_up_gives_the_cpu_and_the_reason(machine, fault, reason):
    machine.install_nvcc(fault)
    assert reason in reason_in(machine.run())
    assert not machine.builds_for_cuda()


def test_a_kernel_that_fails_gives_the_cpu_until_nvcc_changes(machine):
    machine.install_nvcc("kernel")
    assert "no instance of cudaLaunchKernel" in reason_in(machine.run())
    assert not machine.builds_for_cuda()
    assert machine.run() == ""

    machine.install_nvcc("none", version="13.0")
    assert "for the CPU" not in machine.run()
    assert machine.builds_for_cuda()

    # The same nvcc has built these kernels, so now the fault is in their source.
    machine.install_nvcc("kernel", version="13.0")
    assert "no instance of cudaLaunchKernel" in machine.run(status=1)
    assert machine.builds_for_cuda()


def test_cuda_that_was_asked_for_is_never_left_out(machine):
    machine.install_nvcc("kernel")
    subprocess.run(["meson", "setup", "-Dcuda=enabled", "-Dtests=false", machine.build,
                    machine.root], env=machine.environment, check=True, capture_output=True)
    assert "no instance of cudaLaunchKernel" in machine.run(status=1)
    assert machine.builds_for_cuda()
