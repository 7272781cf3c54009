// Sobel as a tutorial has it, with its host code. It skips the border, and values over 255 wrap.
#include "device_launch_parameters.h"
#include <cuda_runtime.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>

__global__ void sobel(unsigned char *input, unsigned char *output, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x > 0 && y > 0 && x < width - 1 && y < height - 1) {
        int i = y * width + x;
        int gx = input[i - width + 1] + 2 * input[i + 1] + input[i + width + 1] -
                 input[i - width - 1] - 2 * input[i - 1] - input[i + width - 1];
        int gy = input[i + width - 1] + 2 * input[i + width] + input[i + width + 1] -
                 input[i - width - 1] - 2 * input[i - width] - input[i - width + 1];
        int magnitude = rint(sqrt(gx * gx + gy * gy));
        output[i] = magnitude;
    }
}

int main()
{
    const int width = 512, height = 512;
    unsigned char *input, *output;
    cudaMalloc(&input, width * height);
    cudaMalloc(&output, width * height);
    sobel<<<dim3(width / 16, height / 16), dim3(16, 16)>>>(input, output, width, height);
    printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
    return 0;
}
