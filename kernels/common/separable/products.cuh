// Filtering tiles of 16x16 pixels along one axis, as exact integer matrix products on the tensor
// cores: a banded matrix of taps times the pixels, a byte of each at a time.
//
// A warp holds a tile. Lane 4g + t has the quads from column 4t of rows 2g and 2g + 1. A product
// transposes it, and what the product along the rows leaves in a lane is just what the one down
// the columns wants from that lane. So in shared memory each lane only ever meets its own words.
#ifndef FSC_KERNELS_COMMON_SEPARABLE_PRODUCTS_CUH
#define FSC_KERNELS_COMMON_SEPARABLE_PRODUCTS_CUH

#include "kernels/common/pixel.cuh"
#include "kernels/common/separable.h"

constexpr int TILE = 16;

// One byte of each of a tile's samples in one channel: for each lane, its two quads.
using TileBytes = uint2[LANES];

// The taps from one tile of input to the tile of output. They depend only on the distance from
// output to input, so lanes share entries: one byte of four taps, for each of a lane's two outputs.
using TileTaps = uint2[TILE];

// One channel's sums in a lane: [index % 2][line * 2 + index / 2] for the quad of each line.
using TileSums = uint32_t[2][4];

FSC_DEVICE uint32_t sum_at(const TileSums &sums, int line, int index)
{
    return sums[index % 2][line * 2 + index / 2];
}

FSC_DEVICE int own_taps_entry(int lane)
{
    return lane % 4 * 2 - lane / 4 + TILE / 2;
}

// Byte `part` of the tap at a distance from the centre.
template <int TapBytes>
FSC_DEVICE uint32_t tap_byte(const Separable &filter, int distance, int part)
{
    if (abs(distance) > filter.radius) {
        return 0;
    }
    if (TapBytes == 2) {
        return byte_of(__ldg(filter.device_wide_taps + filter.radius + distance), part);
    }
    return filter.device_taps ? __ldg(filter.device_taps + filter.radius + distance) : 1U;
}

// Fills taps[part][2 * span] for `span` tiles in a line, with the output's in their middle. They
// are there twice over, so that a ring of tiles can be read from its first slot, wherever it
// starts.
template <int TapBytes>
FSC_DEVICE void fill_taps(const Separable &filter, int span, TileTaps *taps)
{
    for (int index = threadIdx.x; index < span * TILE; index += blockDim.x) {
        const int tile = index / TILE;
        const int entry = index % TILE;
        const int distance = (2 * tile - span - 1) * TILE / 2 + 2 * entry;
#pragma unroll
        for (int part = 0; part < TapBytes; part++) {
            uint32_t four = 0;
#pragma unroll
            for (int byte = 0; byte < 4; byte++) {
                four |= tap_byte<TapBytes>(filter, distance + byte, part) << 8 * byte;
            }
            const uint2 both =
                make_uint2(four, four << 8 | tap_byte<TapBytes>(filter, distance - 1, part));
            taps[2 * part * span + tile][entry] = both;
            taps[(2 * part + 1) * span + tile][entry] = both;
        }
    }
}

// Adds the products of `span` tiles, at least two, whose first channels are `Gap` apart.
template <int Gap, int Channels>
FSC_DEVICE void add_products(const TileTaps *taps, const TileBytes *tiles, int span,
                             TileSums (&sums)[Channels])
{
    const int lane = threadIdx.x % LANES;
    const auto add = [&](int tile) {
        const uint2 own_taps = taps[tile][own_taps_entry(lane)];
#pragma unroll
        for (int channel = 0; channel < Channels; channel++) {
            const uint2 bytes = tiles[tile * Gap + channel][lane];
            multiply_bytes(sums[channel][0], own_taps.x, own_taps.y, bytes.x);
            multiply_bytes(sums[channel][1], own_taps.x, own_taps.y, bytes.y);
        }
    };
    // Outside the loop, the first product needs no sums cleared for it.
    add(0);
    add(1);
#pragma unroll 2
    for (int tile = 2; tile < span; tile++) {
        add(tile);
    }
}

// Horner's rule for numbers of two bytes: makes room for the products of the next lower bytes.
template <int Count>
FSC_DEVICE void shift_up_a_byte(TileSums (&sums)[Count], uint32_t added = 0)
{
#pragma unroll
    for (int index = 0; index < 8 * Count; index++) {
        uint32_t &sum = sums[index / 8][index / 4 % 2][index % 4];
        sum = sum * 256 + added;
    }
}

// Leaves sums of 16 bits as two arrays of bytes.
FSC_DEVICE void split_sums(const TileSums &sums, TileBytes &high, TileBytes &low)
{
    const auto pair = [&](int line, int index) {
        return sum_at(sums, line, index + 1) * 0x10000 + sum_at(sums, line, index);
    };
    const int lane = threadIdx.x % LANES;
    high[lane] = make_uint2(odd_bytes(pair(0, 0), pair(0, 2)), odd_bytes(pair(1, 0), pair(1, 2)));
    low[lane] = make_uint2(even_bytes(pair(0, 0), pair(0, 2)), even_bytes(pair(1, 0), pair(1, 2)));
}

// Filters a line of tiles along the rows. Leaves in `slot` the channels' high bytes, then the low.
template <int Channels, int TapBytes>
FSC_DEVICE void filter_rows(const Separable &filter, int span, const TileTaps *taps,
                            const TileBytes *tiles, TileBytes *slot)
{
    const int shift = filter.tap_bits - filter.row_bits;
    TileSums sums[Channels] = {};
    if (TapBytes == 2) {
        add_products<Channels>(taps + 2 * span, tiles, span, sums);
        shift_up_a_byte(sums, (1 << shift) / 2);
    }
    add_products<Channels>(taps, tiles, span, sums);
#pragma unroll
    for (int channel = 0; channel < Channels; channel++) {
#pragma unroll
        for (int index = 0; TapBytes == 2 && index < 8; index++) {
            sums[channel][index / 4][index % 4] >>= shift;
        }
        split_sums(sums[channel], slot[channel], slot[Channels + channel]);
    }
}

// Filters a ring of such slots down the columns, into sums that start at 0, and adds `half`.
template <int Channels, int TapBytes>
FSC_DEVICE void filter_columns(int span, const TileTaps *taps, const TileBytes *ring, uint32_t half,
                               TileSums (&sums)[Channels])
{
    const TileBytes *low = ring + Channels;
    if (TapBytes == 2) {
        add_products<2 * Channels>(taps + 2 * span, ring, span, sums);
        shift_up_a_byte(sums);
        add_products<2 * Channels>(taps + 2 * span, low, span, sums);
    }
    add_products<2 * Channels>(taps, ring, span, sums);
    shift_up_a_byte(sums, half);
    add_products<2 * Channels>(taps, low, span, sums);
}

#endif
