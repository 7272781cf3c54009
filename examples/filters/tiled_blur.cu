// A box blur in CUDA that fetches each pixel once for a block, through shared memory.
// parameter: int radius = 3, 1 to 8, How many pixels on each side are averaged

// A block of 16x16 threads first copies its part of the image, and a rim of `radius` pixels around
// that, to a tile. Then each thread averages its own square of the tile.
#define BLOCK 16
#define MOST_RADIUS 8

// The place that stands in for one outside the image: -1 is 1, as in a mirror.
__device__ int mirrored(int place, int size)
{
    int period = max(2 * size - 2, 1);
    place = abs(place) % period;
    return place < size ? place : period - place;
}

__global__ void tiled_blur(int width, int height, const uchar4 *source, uchar4 *destination,
                           int radius)
{
    __shared__ uchar4 tile[BLOCK + 2 * MOST_RADIUS][BLOCK + 2 * MOST_RADIUS];
    int left = blockIdx.x * BLOCK, top = blockIdx.y * BLOCK;
    for (int row = threadIdx.y; row < BLOCK + 2 * radius; row += BLOCK) {
        for (int column = threadIdx.x; column < BLOCK + 2 * radius; column += BLOCK) {
            tile[row][column] = source[mirrored(top + row - radius, height) * width +
                                       mirrored(left + column - radius, width)];
        }
    }
    // No thread may read the tile until all have filled it. Those outside the image help too, so
    // they leave only after this.
    __syncthreads();
    int x = left + threadIdx.x, y = top + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }

    int side = 2 * radius + 1, area = side * side;
    int red = area / 2, green = area / 2, blue = area / 2; // so that the division rounds
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            uchar4 neighbour = tile[threadIdx.y + row][threadIdx.x + column];
            red += neighbour.x;
            green += neighbour.y;
            blue += neighbour.z;
        }
    }
    unsigned char alpha = source[y * width + x].w;
    destination[y * width + x] = make_uchar4(red / area, green / area, blue / area, alpha);
}
