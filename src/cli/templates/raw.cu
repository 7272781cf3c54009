// Brightens or darkens, in CUDA.
// parameter: float gain = 1.5, 0 to 4, What each colour is multiplied by

// A value over 255 would wrap around.
__device__ unsigned char to_byte(float value)
{
    return (unsigned char)fminf(fmaxf(rintf(value), 0), 255);
}

// Blocks of 16x16 threads cover the image, whose rows have no padding. The pointers may be uchar4
// or float4 for colour, and unsigned char or float for grey. Parameters come last, in the order of
// their lines above.
__global__ void kernel(int width, int height, const uchar4 *source, uchar4 *destination, float gain)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    uchar4 here = source[y * width + x];
    destination[y * width + x] =
        make_uchar4(to_byte(here.x * gain), to_byte(here.y * gain), to_byte(here.z * gain), here.w);
}
