// The first row has no row above it.
__global__ void difference(int width, int height, const float *source, float *destination)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) {
        destination[y * width + x] = fabsf(source[y * width + x] - source[(y - 1) * width + x]);
    }
}
