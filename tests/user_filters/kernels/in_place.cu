// Blurs its source in place, so a thread may read a neighbour before or after that changes.
__global__ void blur(int width, int height, unsigned char *source, unsigned char *destination)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) {
        const int mean = (source[max(y - 1, 0) * width + x] + source[y * width + x]) / 2;
        source[y * width + x] = mean;
        destination[y * width + x] = mean;
    }
}
