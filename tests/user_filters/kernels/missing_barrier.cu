// Reads a tile in shared memory without waiting for the threads that fill it.
__global__ void dilate(int width, int height, const unsigned char *source,
                       unsigned char *destination)
{
    __shared__ unsigned char tile[18][18];
    const int left = blockIdx.x * 16, top = blockIdx.y * 16;
    for (int index = threadIdx.y * 16 + threadIdx.x; index < 18 * 18; index += 256) {
        const int column = min(max(left + index % 18 - 1, 0), width - 1);
        const int row = min(max(top + index / 18 - 1, 0), height - 1);
        tile[index / 18][index % 18] = source[row * width + column];
    }
    const int x = left + threadIdx.x, y = top + threadIdx.y;
    if (x < width && y < height) {
        int largest = 0;
        for (int index = 0; index < 9; index++) {
            largest = max(largest, tile[threadIdx.y + index / 3][threadIdx.x + index % 3]);
        }
        destination[y * width + x] = largest;
    }
}
