/* Sets of nodes that many calls may join at once, for finding what is connected. `parents` has an
 * entry for each node. A root is its own parent, and is the lowest node of its set. Portable. */
#ifndef FSC_KERNELS_COMMON_UNION_FIND_H
#define FSC_KERNELS_COMMON_UNION_FIND_H

#include "kernels/common/portable.h"

/* Each node on the way is given its grandparent, which halves the next walk. */
FUNCTION uint32_t find_root(GLOBAL uint32_t *parents, uint32_t node)
{
    for (uint32_t parent = shared_read(parents + node); parent != node;) {
        const uint32_t grandparent = shared_read(parents + parent);
        if (grandparent != parent) {
            shared_swap(parents + node, parent, grandparent);
        }
        node = parent;
        parent = grandparent;
    }
    return node;
}

/* Tries again if another call has taken the higher root first. */
FUNCTION void join_sets(GLOBAL uint32_t *parents, uint32_t first, uint32_t second)
{
    for (;;) {
        first = find_root(parents, first);
        second = find_root(parents, second);
        const uint32_t low = first < second ? first : second;
        const uint32_t high = first < second ? second : first;
        if (low == high || shared_swap(parents + high, high, low) == high) {
            return;
        }
    }
}

#endif
