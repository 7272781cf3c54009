// Each thread also makes the pixel below its own, so the last row writes one row too far.
__global__ void invert(int width, int height, const unsigned char *source,
                       unsigned char *destination)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) {
        destination[y * width + x] = 255 - source[y * width + x];
        destination[(y + 1) * width + x] = 255 - source[(y + 1) * width + x];
    }
}
