# A step of .ci/run: the Python package as pip builds it, tested away from the checkout.

checkout=$PWD

# test_wheel_in ENVIRONMENT MODULE...: without those modules, tests would be skipped.
test_wheel_in() {
    local python=$1/bin/python module
    "$python" -c 'import filterscope; assert filterscope.CUDA_BUILT'
    for module in "${@:2}"; do
        "$python" -c "import $module; print('$module', $module.__version__)"
    done
    FILTERSCOPE_BUILD=$checkout/build "$python" -B -m pytest -q -p no:cacheprovider \
        "$checkout/tests/python"
}

# Debian has NumPy 1, and a PyTorch for the CPU that is far smaller than the usual one.
step_wheel() (
    away=$(mktemp -d)
    trap 'rm -rf "$away"' EXIT
    cd "$away" || exit
    /usr/bin/python3 -m venv --system-site-packages old
    /usr/bin/python3 -m venv new
    # With the flags and the depth of folder that step_tests had, ccache has the kernels.
    rm -rf "$checkout/build-wheel"
    new/bin/pip install --quiet --upgrade pip
    new/bin/pip wheel --quiet --no-deps -Cbuild-dir="$checkout/build-wheel" \
        -Csetup-args=--werror -Csetup-args=-Dgpu_architectures=90 \
        -Csetup-args=-Dnvcc_launcher=ccache "$checkout"
    old/bin/pip install --quiet ./filterscope-*.whl
    old/bin/python -c 'import numpy; assert numpy.__version__ < "2"'
    test_wheel_in old numpy torch

    new/bin/pip install --quiet auditwheel patchelf 'numpy>=2' 'dask[array,distributed]' \
        array-api-strict pytest mypy
    PATH=$away/new/bin:$PATH auditwheel repair --wheel-dir repaired ./filterscope-*.whl
    new/bin/pip install --quiet repaired/*.whl
    test_wheel_in new numpy distributed array_api_strict
    new/bin/mypy --strict -p filterscope
    new/bin/mypy --strict -c 'import filterscope as fs, numpy as np
def distances(mask: np.typing.NDArray[np.uint8]) -> np.typing.NDArray[np.float32]:
    return fs.Chain("distance")(mask)'
)
