# Steps of .ci/run: the oldest and the newest tools and libraries, which Debian 12 does not have.

downloads=$PWD/build-downloads

# from_conda_forge PREFIX PACKAGE_OR_OPTION...
from_conda_forge() {
    command -v micromamba >/dev/null || fail "micromamba is needed, to install ${*:2}"
    if [[ ! -f $1/complete ]]; then
        rm -rf "$1"
        micromamba create --yes --quiet --override-channels -c conda-forge -p "$@"
        touch "$1/complete"
    fi
}

# Sets nvjpeg_options, for a build with --fast-jpeg. Not every packaging of the toolkit has nvJPEG.
find_nvjpeg() {
    nvjpeg_options=(-Dnvjpeg=enabled)
    if ! nvcc -E -x cu - <<<'#include <nvjpeg.h>' &>/dev/null; then
        local major prefix folders
        major=$(nvcc --version | sed -n 's/.*release \([0-9]*\).*/\1/p')
        prefix=$downloads/nvjpeg-$major
        from_conda_forge "$prefix" --no-deps "libnvjpeg-dev=$major"
        folders=("$prefix"/targets/*/include)
        nvjpeg_options+=("-Dnvjpeg_include=${folders[0]}")
    fi
}

# window_tests_in FOLDER TEST...: builds only the program, and none of the tests may be skipped.
window_tests_in() {
    local log=$1/meson-logs/testlog.json
    ninja -C "$1" filterscope tests/viewer/filterscope-keys-only
    meson test -C "$1" --no-rebuild --print-errorlogs "${@:2}"
    [[ $(grep -c '"result": "OK"' "$log") == $(($# - 1)) ]] || fail "not all of these ran: ${*:2}"
    logs+=("$log")
}

# Meson 0.61 and glad 1, as Ubuntu 22.04 has, and the oldest CUDA on conda-forge. The window
# is under a window manager here.
step_oldest() {
    local cuda=$downloads/cuda-12.0 python=$downloads/oldest-python
    # An old nvcc refuses a new g++, so it gets one of its own.
    from_conda_forge "$cuda" cuda-version=12.0 cuda-nvcc-impl cuda-cudart-static gxx_linux-64=12
    /usr/bin/python3 -m venv "$python"
    "$python/bin/pip" install --quiet meson==0.61.2 glad==0.1.30 'setuptools<81'
    ln -sf "$cuda/bin/x86_64-conda-linux-gnu-g++" "$cuda/host-g++"
    printf '#!/bin/sh\nexec "%s/bin/nvcc" -ccbin "%s/host-g++" "$@"\n' "$cuda" "$cuda" \
        >"$python/bin/nvcc"
    chmod +x "$python/bin/nvcc"
    local PATH=$python/bin:$PATH
    set_up build-oldest -Dcuda=enabled -Dgpu_architectures=75 -Doptimization=0
    FILTERSCOPE_TEST_DESKTOP=openbox window_tests_in build-oldest window-basics
}

# Dear ImGui 1.92 and GLFW 3.4, on Wayland.
step_newest() {
    local prefix=$downloads/imgui-1.92
    # Among their dependencies is a libGL that would hide the system's Mesa.
    from_conda_forge "$prefix" --no-deps imgui=1.92 glfw=3.4
    cat >"$prefix/lib/pkgconfig/imgui.pc" <<END
Name: imgui
Description: Dear ImGui, whose conda package has no such file
Version: 1.92
Cflags: -I$prefix/include
Libs: -L$prefix/lib -Wl,-rpath,$prefix/lib -limgui
END
    set_up build-newest -Dcuda=disabled -Dimgui=enabled -Doptimization=0 \
        -Dpkg_config_path="$prefix/lib/pkgconfig"
    FILTERSCOPE_TEST_DESKTOP=sway window_tests_in build-newest window-panel window-wayland
}
