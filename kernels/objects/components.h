/* Finding connected components, for the definitions that need them. The workspace starts with a
 * union-find that has a node for each pixel, so a component's root is its first pixel in reading
 * order. Portable. */
#ifndef FSC_KERNELS_OBJECTS_COMPONENTS_H
#define FSC_KERNELS_OBJECTS_COMPONENTS_H

#include "kernels/common/union_find.h"

/* Such a definition's first steps, each over every pixel. */
enum { MAKE_NODES, JOIN_NEIGHBOURS, LABELLING_STEPS };

#define NO_COMPONENT UINT32_MAX

FUNCTION bool is_foreground(const image *mask, int x, int y)
{
    const float level = luma(mask, inside(mask, x, y));
    return level != mask->black && !isnan(level);
}

FUNCTION GLOBAL uint32_t *parents_in(const operands *in)
{
    return (GLOBAL uint32_t *)in->workspace;
}

FUNCTION uint32_t node_of(const operands *in, int x, int y)
{
    return (uint32_t)index_of(&in->source, x, y);
}

FUNCTION bool has_node(const operands *in, int x, int y)
{
    return x >= 0 && x < in->source.width && y >= 0 &&
           shared_read(parents_in(in) + node_of(in, x, y)) != NO_COMPONENT;
}

/* Components are of the foreground and joined through 8 neighbours, or else of the background and
 * joined through 4, so that the two kinds never cross. */
FUNCTION void label_pixel(const operands *in, bool background, int step, int x, int y)
{
    const uint32_t node = node_of(in, x, y);
    if (step == MAKE_NODES) {
        parents_in(in)[node] = is_foreground(&in->source, x, y) != background ? node : NO_COMPONENT;
        return;
    }
    /* The four neighbours that come earlier in reading order. The others join this pixel. */
    for (int neighbour = 0; neighbour < 4 && has_node(in, x, y); neighbour++) {
        const int there_x = x + neighbour % 3 - 1;
        const int there_y = y + neighbour / 3 - 1;
        const bool diagonal = there_x != x && there_y != y;
        if (!(background && diagonal) && has_node(in, there_x, there_y)) {
            join_sets(parents_in(in), node, node_of(in, there_x, there_y));
        }
    }
}

/* The root of a pixel's component, once those steps have run. */
FUNCTION uint32_t component_at(const operands *in, int x, int y)
{
    return has_node(in, x, y) ? find_root(parents_in(in), node_of(in, x, y)) : NO_COMPONENT;
}

#endif
