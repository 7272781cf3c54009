// The built-in sobel, with no fault.
__device__ int reflect(int index, int length)
{
    return length == 1 ? 0 : (index < length ? abs(index) : 2 * length - 2 - index);
}

__global__ void sobel(int width, int height, const unsigned char *source,
                      unsigned char *destination)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    int across = 0, down = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            const int value = source[reflect(y + dy, height) * width + reflect(x + dx, width)];
            across += dx * (2 - abs(dy)) * value;
            down += dy * (2 - abs(dx)) * value;
        }
    }
    destination[y * width + x] = fminf(rintf(sqrtf(across * across + down * down)), 255);
}
