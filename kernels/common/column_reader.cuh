// For a thread that walks down some columns. What load_quads works out about x for every row, this
// works out once, so a thread beyond the frame's side does not hold up its block.
#ifndef FSC_KERNELS_COMMON_COLUMN_READER_CUH
#define FSC_KERNELS_COMMON_COLUMN_READER_CUH

#include "kernels/common/frames.cuh"

// Of `Across` quads side by side, from any multiple of 4.
template <int Across>
struct ColumnReader {
    const Source &source;
    uint32_t offsets[4 * Across]; // of each column in a row, in bytes
    bool whole_quads;

    FSC_DEVICE ColumnReader(const Source &from, int x)
        : source(from), whole_quads(from.aligned && x >= 0 && x + 4 * Across <= from.width)
    {
#pragma unroll
        for (int index = 0; index < 4 * Across; index++) {
            offsets[index] = source.columns(x + index) * (source.grey ? 1 : 4);
        }
    }

    // Starts to load rows from any y into quads[row * Across + across]. Any past `count` repeat the
    // last.
    template <int Rows>
    FSC_DEVICE void load(int y, Quad (&quads)[Rows * Across], int count = Rows) const
    {
        const uint8_t *lines[Rows];
#pragma unroll
        for (int row = 0; row < Rows; row++) {
            lines[row] = source.pixels + source.rows(y + min(row, count - 1)) * source.stride;
        }
        if (whole_quads) {
#pragma unroll
            for (int index = 0; index < Rows * Across; index++) {
                quads[index] = quad_of(
                    read<uint4>(lines[index / Across] + offsets[0] + 16 * (index % Across)));
            }
            return;
        }
#pragma unroll
        for (int index = 0; index < 4 * Rows * Across; index++) {
            const uint32_t offset = offsets[index % (4 * Across)];
            quads[index / 4].at[index % 4] =
                read<uint32_t>(lines[index / (4 * Across)] + (offset & ~3));
        }
    }

    // Makes RGBA pixels of what was loaded. This is what waits for the memory.
    template <int Count>
    FSC_DEVICE void finish(Quad (&quads)[Count]) const
    {
        if (!source.grey && !source.point.colour && !source.point.luma) {
            return;
        }
#pragma unroll
        for (int index = 0; index < Count; index++) {
#pragma unroll
            for (int column = 0; source.grey && column < 4; column++) {
                uint32_t &pixel = quads[index].at[column];
                pixel = spread_grey(pixel, offsets[index % Across * 4 + column] & 3);
            }
            source.point.apply<4>(quads[index].at);
        }
    }
};

#endif
