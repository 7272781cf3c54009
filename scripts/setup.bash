# Shared by the scripts beside it: installs what is missing, and keeps the build folder current.
# It says everything on standard error, and leaves standard input for the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${FILTERSCOPE_BUILD:-$root/build}

say() {
    echo "filterscope: $*" >&2
}

# packages_for KIND...
packages_for() {
    local kind
    for kind; do
        awk -v kind="$kind" '$1 == kind { print $2 }' "$root/scripts/packages.txt"
    done
}

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

is_offered() {
    [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) =~ Candidate:\ [0-9] ]]
}

apt_get() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 "$@")
    if ((EUID != 0)); then
        command=(sudo "${command[@]}")
    fi
    "${command[@]}" </dev/null >&2
}

# install_packages KIND...
# A failure is not the end: most libraries are optional, and the build names any that is not.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        [[ -d $build ]] || say "with no apt-get, install your system's names for scripts/packages.txt"
        return
    fi
    local absent=$build/packages-not-offered.txt package missing=() offered=()
    for package in $(packages_for "$@"); do
        if ! is_installed "$package" && ! grep -qsxF "$package" "$absent"; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        say "packages are missing; as root, run: apt-get install ${missing[*]}"
        return
    fi
    say "installing with apt-get: ${missing[*]}"
    local updated=true
    apt_get update || updated=false
    for package in "${missing[@]}"; do
        if is_offered "$package"; then
            offered+=("$package")
        else
            say "going on without $package, which this system does not offer"
            if $updated; then
                mkdir -p "$build"
                echo "$package" >>"$absent"
            fi
        fi
    done
    if ((${#offered[@]} > 0)) && ! apt_get install -y --no-install-recommends "${offered[@]}"; then
        say "that failed; as root, run: apt-get install ${offered[*]}"
    fi
}

# The toolkit's installer leaves nvcc off PATH.
find_nvcc() {
    local folder
    for folder in "${CUDA_PATH:-/usr/local/cuda}" /usr/local/cuda /opt/cuda; do
        if ! command -v nvcc >/dev/null && [[ -x $folder/bin/nvcc ]]; then
            export PATH=$PATH:$folder/bin
        fi
    done
}

# What the build looks for once, and must look for again when it changes.
list_tools() {
    command -v nvcc && nvcc --version 2>&1
    echo "${NVCC_PREPEND_FLAGS:-}"
    # shellcheck disable=SC2046
    dpkg-query -W -f '${Package} ${db:Status-Status}\n' $(packages_for build test) 2>/dev/null || true
}

# configure MESON_OPTION...
configure() {
    if [[ -f $build/build.ninja ]]; then
        set -- --reconfigure "$@"
    fi
    meson setup "$@" "$build" "$root" </dev/null >"$build/setup.log" 2>&1
}

# build_targets [TARGET...]
build_targets() {
    [[ $(ninja -C "$build" -n "$@" 2>&1 </dev/null) == *'no work to do'* ]] ||
        ninja -C "$build" "$@" </dev/null >&2
}

# Someone who set -Dcuda=enabled wants the error.
may_leave_out_cuda() {
    command -v nvcc >/dev/null &&
        [[ ! $(meson configure "$build" 2>/dev/null) =~ \ cuda\ +(enabled|disabled) ]]
}

# explain_cpu_build LOG
explain_cpu_build() {
    say "this build is for the CPU, because nvcc cannot build the kernels:"
    grep -iE -m 5 '\b(error|fatal) *:|undefined reference|nvcc does not work' "$1" >&2 || true
    say "the rest is in $1. It needs CUDA 11.8 or later, and a g++ that this CUDA accepts;" \
        "NVCC_PREPEND_FLAGS='-ccbin g++-12' picks one. CUDA is tried again when nvcc or those" \
        "flags change, or when $build/tools.txt is removed."
}

# first_build [TARGET...]
# CUDA can fail at any step, from nvcc's first run to the link. It is known to be the cause when
# the same build succeeds without it.
first_build() {
    local failure=$build/cuda-failure.log options=()
    if [[ -f $failure ]]; then
        options=(-Dcuda=auto)
        rm "$failure"
    fi
    if ! command -v nvcc >/dev/null; then
        say "nvcc was not found, so this build is for the CPU. For CUDA, install the toolkit" \
            "from https://developer.nvidia.com/cuda-downloads and run this again."
    fi
    say "setting up $build"
    if ! configure "${options[@]}"; then
        may_leave_out_cuda || { cat "$build/setup.log" >&2 && return 1; }
        cat "$build/setup.log" >"$failure"
    elif build_targets "$@"; then
        if grep -q 'nvcc does not work' "$build/setup.log"; then
            explain_cpu_build "$build/setup.log"
        fi
        return 0
    else
        may_leave_out_cuda || return 1
        # The first run's errors went to the terminal alone, so that it could show its progress.
        if build_targets "$@" 2>"$failure"; then
            rm "$failure"
            return 0
        fi
    fi
    say "that failed; trying without CUDA"
    configure -Dcuda=disabled || { cat "$build/setup.log" >&2 && return 1; }
    build_targets "$@" && explain_cpu_build "$failure"
}

# compile [TARGET...]
# Once a build has succeeded, a failure with the same tools is the source's, and stays an error.
compile() {
    local stamp=$build/tools.txt tools
    find_nvcc
    tools=$(list_tools)
    mkdir -p "$build"
    # Ctrl+C is not a failure of CUDA.
    trap 'exit 130' INT
    # Two of these may run at once, on the two sides of a pipe.
    {
        flock 9
        if [[ -f $build/build.ninja && $tools == "$(cat "$stamp" 2>/dev/null)" ]]; then
            build_targets "$@" || exit 1
        else
            first_build "$@" || exit 1
            echo "$tools" >"$stamp"
        fi
    } 9>"$build/scripts.lock"
    trap - INT
}
