// The layout of the kernels that arithmetic limits: a block copies its tile and a halo to shared
// memory once, and its threads then read them many times.
#ifndef FSC_KERNELS_COMMON_TILE_CUH
#define FSC_KERNELS_COMMON_TILE_CUH

#include "kernels/common/frames.cuh"

// Fills `tile`, `width` pixels to a row, from (x, y) in the frame. `x` and `width` are multiples
// of 4, and `height` is even. Alpha is cleared. All of a block's threads must call it.
FSC_DEVICE void load_tile(const Source &source, int x, int y, int width, int height, uint4 *tile)
{
    const int across = width / 4;
    for (int item = threadIdx.y * blockDim.x + threadIdx.x; item < across * height / 2;
         item += blockDim.x * blockDim.y) {
        const int column = item % across;
        const int row = item / across * 2;
        Quad quads[2];
        load_quads<2>(source, x + column * 4, y + row, quads);
#pragma unroll
        for (int index = 0; index < 2; index++) {
            const uint32_t *pixels = quads[index].at;
            tile[(row + index) * across + column] = make_uint4(
                pixels[0] & ~ALPHA, pixels[1] & ~ALPHA, pixels[2] & ~ALPHA, pixels[3] & ~ALPHA);
        }
    }
    __syncthreads();
}

#endif
