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
    command -v nvcc || true
    # shellcheck disable=SC2046
    dpkg-query -W -f '${Package} ${db:Status-Status}\n' $(packages_for build test) 2>/dev/null || true
}

configure() {
    find_nvcc
    local stamp=$build/tools.txt tools again=() output
    tools=$(list_tools)
    if [[ -f $build/build.ninja ]]; then
        [[ $tools != "$(cat "$stamp" 2>/dev/null)" ]] || return 0
        again=(--reconfigure)
    fi
    if ! command -v nvcc >/dev/null; then
        say "nvcc was not found, so this build is for the CPU. For CUDA, install the toolkit" \
            "from https://developer.nvidia.com/cuda-downloads and run this again."
    fi
    say "setting up $build"
    if ! output=$(meson setup "${again[@]}" "$build" "$root" </dev/null 2>&1); then
        echo "$output" >&2
        exit 1
    fi
    echo "$tools" >"$stamp"
}

# compile [TARGET]
compile() {
    # Two of these may run at once, on the two sides of a pipe.
    mkdir -p "$build"
    {
        flock 9
        configure
        if [[ $(ninja -C "$build" -n "$@" 2>&1 </dev/null) != *'no work to do'* ]]; then
            ninja -C "$build" "$@" </dev/null >&2 || exit 1
        fi
    } 9>"$build/scripts.lock"
}
