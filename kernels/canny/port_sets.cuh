// Canny's hysteresis between tiles: a union-find in device memory, with a node for each port.
#ifndef FSC_KERNELS_CANNY_PORT_SETS_CUH
#define FSC_KERNELS_CANNY_PORT_SETS_CUH

#include "kernels/common/pixel.cuh"

// Stands for every strong pixel. It is the lowest node, so it is always its set's root.
constexpr uint32_t STRONG_NODE = 0;

// A parent is always an ancestor with a lower number, so a stale one from the cache, or a lost
// shortcut, only lengthens a walk. Each step is published at once, for other walkers to jump by.
FSC_DEVICE uint32_t find_root(uint32_t *parents, uint32_t start)
{
    volatile uint32_t *shortcut = parents + start;
    uint32_t node = start;
    while (node != STRONG_NODE) {
        const uint32_t parent = __ldca(parents + node);
        if (parent == node) {
            break;
        }
        if (node != start) {
            *shortcut = parent;
        }
        node = parent;
    }
    return node;
}

// Returns a node of the joined set, near its root.
FSC_DEVICE uint32_t join(uint32_t *parents, uint32_t first, uint32_t second)
{
    while (first != second) {
        const uint32_t high = max(first, second);
        const uint32_t low = min(first, second);
        const uint32_t parent = atomicCAS(parents + high, high, low);
        if (parent == high) {
            return low;
        }
        first = find_root(parents, parent);
        second = low;
    }
    return first;
}

#endif
