// What a kernel that was compiled at run time and the emulator know of each other.
#ifndef EMULATOR_MODULE_HOST_H
#define EMULATOR_MODULE_HOST_H

struct EmulatorHost {
    const uint3 *thread_index;
    const uint3 *block_index;
    const void *block_size; // these two are dim3
    const void *grid_size;
    void (*wait_for_block)();
    void (*sleep)();
    long long (*clock)();
};

// A module exports one of these, as `emulated_module`.
struct EmulatedModule {
    const EmulatorHost **host;
    void (*run_thread)(void *argument);
    char *shared_start; // its __shared__ variables
    char *shared_end;
};

#endif
