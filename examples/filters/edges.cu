// Sobel's edges as a plain CUDA kernel, with a thread for each pixel.

// To compare it with the built-in filter:  filterscope check edges.cu --against sobel

// The place that stands in for one just outside the image: -1 is 1, as in a mirror.
__device__ int mirrored(int place, int size)
{
    return size == 1 ? 0 : place < 0 ? -place : place < size ? place : 2 * size - 2 - place;
}

__global__ void edges(int width, int height, const unsigned char *source,
                      unsigned char *destination)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    // Whole blocks cover the image, so some threads lie beyond its right and bottom edges.
    if (x >= width || y >= height) {
        return;
    }
    const unsigned char *above = source + mirrored(y - 1, height) * width;
    const unsigned char *here = source + y * width;
    const unsigned char *below = source + mirrored(y + 1, height) * width;
    int left = mirrored(x - 1, width), right = mirrored(x + 1, width);

    int across = above[right] + 2 * here[right] + below[right];
    across -= above[left] + 2 * here[left] + below[left];
    int down = below[left] + 2 * below[x] + below[right];
    down -= above[left] + 2 * above[x] + above[right];

    // The strength can reach 1,442, which would wrap around in an unsigned char.
    float strength = sqrtf(across * across + down * down);
    destination[y * width + x] = (unsigned char)fminf(rintf(strength), 255);
}
