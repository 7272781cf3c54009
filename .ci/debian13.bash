# A step of .ci/run: the README's first command, on a Debian 13 with nothing installed.

# Where this machine's own apt gets Debian from.
debian_mirror() {
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

# check_rusticl SYSTEM: Mesa's OpenCL is a second compiler. Its software device lacks correctly
# rounded division, so it must be refused unless asked for. These chains do not need that.
check_rusticl() {
    local chain
    chroot "$1" apt-get install --yes --quiet --no-install-recommends mesa-opencl-icd >/dev/null
    local apply=(chroot "$1" /usr/bin/env -C /filterscope HOME=/root RUSTICL_ENABLE=llvmpipe
        RUSTICL_FEATURES=fp64 LD_LIBRARY_PATH=/filterscope/build
        build/filterscope apply docs/images/filters/median.png)
    ("${apply[@]}" -f invert --device opencl -o opencl.ppm 2>&1 || true) |
        grep 'lacks correctly rounded division' || fail "rusticl was not refused"
    for chain in box=9,gaussian=2,median=3,sobel canny,dilate=3:ellipse,objects=9; do
        "${apply[@]}" -f $chain --device cpu -o cpu.ppm
        FILTERSCOPE_OPENCL=inexact "${apply[@]}" -f $chain --device opencl -o opencl.ppm
        cmp "$1"/filterscope/{cpu,opencl}.ppm
    done
}

step_debian13() {
    local system=$PWD/build-debian13 mirror
    apt_get update
    mirror=$(debian_mirror)
    [[ $mirror ]] || fail "apt's sources name no mirror of Debian"
    rm -rf --one-file-system "$system"
    debootstrap --variant=minbase trixie "$system" "$mirror" >/dev/null
    # Waiting for the disk after each package would take minutes.
    echo force-unsafe-io >"$system/etc/dpkg/dpkg.cfg.d/unsafe-io"
    mkdir "$system/filterscope"
    git ls-files -z --cached --others --exclude-standard |
        tar -c --null --ignore-failed-read -T - | tar -x -C "$system/filterscope"

    # Nothing is mounted there. Without /proc, the loader cannot find the library from $ORIGIN.
    # Optimising would double the time of the build.
    local first_command=(chroot "$system" /usr/bin/env -C /filterscope HOME=/root LANG=C.UTF-8
        CFLAGS=-O0 CXXFLAGS=-O0 PATH=/usr/sbin:/usr/bin
        LD_LIBRARY_PATH=/filterscope/build scripts/run)
    env -i PATH="$PATH" "${first_command[@]}"
    grep -qi '^run-time dependency imgui found: yes' \
        "$system/filterscope/build/meson-logs/meson-log.txt" || fail "it was built with no panel"
    tests/gl/on-display .ci/use-viewer "$system/filterscope" "${first_command[@]}"
    check_rusticl "$system"
    rm -rf --one-file-system "$system"
}
