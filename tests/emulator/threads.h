// Runs a kernel's threads as fibers: one block at a time, and its warps in turn.
#ifndef EMULATOR_THREADS_H
#define EMULATOR_THREADS_H

#include <cuda_runtime_api.h>

#include <cstdint>
#include <functional>

extern uint3 threadIdx;
extern uint3 blockIdx;
extern dim3 blockDim;
extern dim3 gridDim;

namespace emulator
{

constexpr int WARP_LANES = 32;
constexpr int SHARED_BYTES = 64 << 10;

struct Offer {
    uint32_t words[3];
};

void run_grid(dim3 grid, dim3 block, const std::function<void()> &kernel);
int lane();
// Waits for the whole warp, and returns what each of its lanes offered.
const Offer *exchange(Offer offer);
void wait_for_block();
// Lets every other thread of the block run, after which the clock is some microseconds later.
void sleep();
long long clock();
uint4 *shared_memory();

// From runtime.cpp: runs a grid as a launch does, one at a time, or says why it cannot.
cudaError_t launch(dim3 grid, dim3 block, int shared_bytes, const std::function<void()> &kernel);

} // namespace emulator

#endif
