#include "io/encoders/huffman.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct leaf {
    uint32_t uses;
    int symbol;
} leaf;

static int compare_leaves(const void *first, const void *second)
{
    const leaf *left = first;
    const leaf *right = second;
    if (left->uses != right->uses) {
        return left->uses < right->uses ? -1 : 1;
    }
    return left->symbol - right->symbol;
}

/* Joins the two lightest nodes again and again. The leaves are sorted and joined nodes come out
 * sorted, so the lightest heads one of those two lists. False if a code is too long. */
static bool measure_depths(const leaf *leaves, int count, uint32_t least_weight, huffman *code)
{
    uint32_t weights[2 * HUFFMAN_MOST_SYMBOLS] = {0};
    int parents[2 * HUFFMAN_MOST_SYMBOLS] = {0};
    int depths[2 * HUFFMAN_MOST_SYMBOLS] = {0};
    for (int node = 0; node < count; node++) {
        weights[node] = leaves[node].uses > least_weight ? leaves[node].uses : least_weight;
    }
    int root = 2 * count - 2;
    for (int node = count, next_leaf = 0, next_joined = count; node <= root; node++) {
        for (int side = 0; side < 2; side++) {
            bool is_leaf = next_leaf < count &&
                           (next_joined == node || weights[next_leaf] <= weights[next_joined]);
            int child = is_leaf ? next_leaf++ : next_joined++;
            weights[node] += weights[child];
            parents[child] = node;
        }
    }
    for (int node = root - 1; node >= 0; node--) {
        depths[node] = depths[parents[node]] + 1;
        if (depths[node] > HUFFMAN_MOST_BITS) {
            return false;
        }
        if (node < count) {
            code->lengths[leaves[node].symbol] = (uint8_t)depths[node];
        }
    }
    return true;
}

/* Codes count up through the symbols of each length, shortest first. */
static void assign_codes(int symbols, huffman *code)
{
    uint32_t next[HUFFMAN_MOST_BITS + 2] = {0};
    for (int symbol = 0; symbol < symbols; symbol++) {
        next[code->lengths[symbol] + 1] += code->lengths[symbol] > 0;
    }
    for (int length = 1; length <= HUFFMAN_MOST_BITS; length++) {
        next[length] = (next[length] + next[length - 1]) * 2;
    }
    for (int symbol = 0; symbol < symbols; symbol++) {
        uint32_t value = next[code->lengths[symbol]]++;
        for (int bit = 0; bit < code->lengths[symbol]; bit++, value /= 2) {
            code->codes[symbol] = (uint16_t)(code->codes[symbol] * 2U + value % 2);
        }
    }
}

void huffman_build(const uint32_t *uses, int symbols, huffman *code)
{
    leaf leaves[HUFFMAN_MOST_SYMBOLS];
    int count = 0;
    for (int symbol = 0; symbol < symbols; symbol++) {
        /* A complete code needs two symbols, whether or not they are used. */
        if (uses[symbol] > 0 || count + (symbols - symbol) <= 2) {
            leaves[count++] = (leaf){uses[symbol], symbol};
        }
    }
    qsort(leaves, (size_t)count, sizeof *leaves, compare_leaves);
    memset(code, 0, sizeof *code);
    /* Counting rare symbols as less rare shortens the longest codes, at almost no cost. */
    for (uint32_t least_weight = 1; !measure_depths(leaves, count, least_weight, code);) {
        least_weight *= 4;
    }
    assign_codes(symbols, code);
}
