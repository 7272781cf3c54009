"""What C allows in a portable filter, and OpenCL C alone would not."""

import pytest

IDIOMS = """\
#include <math.h>
#define SIDE 3
typedef struct { float weight; int step; } tap;
enum { MIDDLE = 1 };
static const tap taps[SIDE] = {{0.25f, -1}, {0.5f, 0}, {0.25f, 1}};
__constant__ float gain = 1.25f;
const int kernel[2][2] = {{1, 2}, {3, 4}};

static float clamp(float value, float low, float high) { return fminf(fmaxf(value, low), high); }
inline float mix(float a, float b, float t) { return a + t * (b - a); }
__device__ void add(float *total, const float parts[2]) { *total += parts[0] * parts[1]; }

pixel filter(image source, int x, int y)
{
    static const float local[] = {0.5f, 2};
    float half = 0, distance = sqrt(x * x + y * y), length = floor(2.5);
    for (int index = 0; index < SIDE; index++) {
        const float parts[2] = {taps[index].weight, at(source, x + taps[index].step, y).g};
        add(&half, parts);
    }
    uint8_t wrapped = (uint8_t)(x * kernel[x % 2][y % 2] + abs(y - 50) - MIDDLE);
    return (pixel){clamp(half * gain, 9, 200), mix(wrapped, fmod(distance, 17), local[x % 2]),
                   max(lroundf(half), 100) + min(fabs(x - 9.0), length) + fmaf(x, 0.1f, pow(2, 2)),
                   source.white};
}
"""


def test_c_s_idioms_give_the_cpu_s_bytes(result, tmp_path):
    (tmp_path / "mine.cu").write_text(IDIOMS)
    assert result("opencl", "--load", "mine.cu") == result("cpu", "--load", "mine.cu")


def test_long_long_has_64_bits(result, tmp_path):
    (tmp_path / "mine.cu").write_text("""\
#define GOLDEN 0x9E3779B97F4A7C15ULL
static float add_sat(float a, float b) { return fminf(a + b, 255); }
pixel filter(image source, int x, int y)
{
    unsigned long long hash = (x + 1000ll * y) * GOLDEN;
    return (pixel){hash >> 56, (x * GOLDEN >> 60) % 251, add_sat(hash * 3llu % 199, 9), 255};
}
""")
    assert result("opencl", "--load", "mine.cu") == result("cpu", "--load", "mine.cu")


@pytest.mark.parametrize("text, cause", [
    ("\npixel filter(image source, int x, int y) { return nothing; }\n",
     "mine.cu:2: error: use of undeclared identifier 'nothing'"),
    ("pixel filter(image source, int x, int y) {\n return at(source, min(x, none), y); }\n",
     "mine.cu:2: error: use of undeclared identifier 'none'"),
    ("const float table[] = {1};\nfloat first(const float *of) { return *of; }\n"
     "pixel filter(image source, int x, int y) { return at(source, first(table), y); }\n",
     "use the table by its name"),
    ("__global__ void mine(int width, int height, const float *in, float *out) {}\n",
     "needs a CUDA device")])
def test_a_fault_is_named(filterscope, tmp_path, text, cause):
    (tmp_path / "mine.cu").write_text(text)
    said = filterscope("apply", "in.npy", "-o", "out.npy", "--load", "mine.cu",
                       "--device", "opencl", status=1)
    assert cause in said.stderr


def test_check_finds_a_reach_that_is_too_small(filterscope, root):
    said = filterscope("check", root / "tests/user_filters/kernels/past_reach.cu", "in.npy",
                       "--device", "opencl", "--json", status=1)
    assert "reads-past-reach" in said.stdout
