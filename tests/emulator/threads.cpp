// A checked longjmp refuses to jump between stacks.
#undef _FORTIFY_SOURCE
#include "threads.h"

#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ucontext.h>

uint3 threadIdx;
uint3 blockIdx;
dim3 blockDim;
dim3 gridDim;

namespace emulator
{
namespace
{

constexpr int MOST_THREADS = 1024;
constexpr size_t STACK_BYTES = 128 << 10;
constexpr int CYCLES_A_SLEEP = 4096;

enum class State { Ready, Asleep, AtWarp, AtBlock, Done };

struct Fiber {
    jmp_buf place;
    bool started;
    State state;
    uint3 index;
    alignas(16) char stack[STACK_BYTES];
};

Fiber fibers[MOST_THREADS];
jmp_buf scheduler;
int current;
const std::function<void()> *body;
// A lane may make its next offer while others still read the last ones.
Offer offers[2][WARP_LANES];
int parity;
long long cycles;
uint4 shared[SHARED_BYTES / sizeof(uint4)];

// NOLINTBEGIN(cert-err52-cpp): swapcontext would make a system call at every switch.
void yield(State state)
{
    fibers[current].state = state;
    if (_setjmp(fibers[current].place) == 0) {
        _longjmp(scheduler, 1);
    }
}

void fiber_main()
{
    for (;;) {
        (*body)();
        yield(State::Done);
    }
}

void resume(int thread)
{
    current = thread;
    threadIdx = fibers[current].index;
    if (_setjmp(scheduler) != 0) {
        return;
    }
    if (fibers[current].started) {
        _longjmp(fibers[current].place, 1);
    }
    fibers[current].started = true;
    static ucontext_t context;
    getcontext(&context);
    context.uc_stack = {fibers[current].stack, 0, STACK_BYTES};
    makecontext(&context, fiber_main, 0);
    setcontext(&context);
}
// NOLINTEND(cert-err52-cpp)

// Runs a warp until each lane has ended, sleeps, or waits at the block's barrier.
void run_warp(int first)
{
    for (;;) {
        int at_warp = 0;
        for (int thread = first; thread < first + WARP_LANES; thread++) {
            if (fibers[thread].state != State::Done && fibers[thread].state != State::AtBlock) {
                resume(thread);
            }
            at_warp += fibers[thread].state == State::AtWarp ? 1 : 0;
        }
        if (at_warp == 0) {
            return;
        }
        if (at_warp != WARP_LANES) {
            (void)std::fputs("emulator: only some of a warp's lanes reached a shuffle\n", stderr);
            std::abort();
        }
        parity ^= 1;
    }
}

// Says whether any thread was in that state.
bool wake(int threads, State state)
{
    bool found = false;
    for (int thread = 0; thread < threads; thread++) {
        if (fibers[thread].state == state) {
            fibers[thread].state = State::Ready;
            found = true;
        }
    }
    return found;
}

void run_block(int threads)
{
    for (unsigned thread = 0; thread < static_cast<unsigned>(threads); thread++) {
        fibers[thread].state = State::Ready;
        fibers[thread].index = {thread % blockDim.x, thread / blockDim.x, 0};
    }
    do {
        for (int first = 0; first < threads; first += WARP_LANES) {
            run_warp(first);
        }
        cycles += CYCLES_A_SLEEP;
    } while (wake(threads, State::Asleep) || wake(threads, State::AtBlock));
}

} // namespace

void run_grid(dim3 grid, dim3 block, const std::function<void()> &kernel)
{
    gridDim = grid;
    blockDim = block;
    body = &kernel;
    std::memset(shared, 0xA5, sizeof shared);
    for (blockIdx.z = 0; blockIdx.z < grid.z; blockIdx.z++) {
        for (blockIdx.y = 0; blockIdx.y < grid.y; blockIdx.y++) {
            for (blockIdx.x = 0; blockIdx.x < grid.x; blockIdx.x++) {
                run_block(static_cast<int>(block.x * block.y));
            }
        }
    }
}

int lane()
{
    return current % WARP_LANES;
}

const Offer *exchange(Offer offer)
{
    Offer *all = offers[parity];
    all[lane()] = offer;
    yield(State::AtWarp);
    return all;
}

void wait_for_block()
{
    yield(State::AtBlock);
}

void sleep()
{
    yield(State::Asleep);
}

long long clock()
{
    return cycles;
}

uint4 *shared_memory()
{
    return shared;
}

} // namespace emulator
