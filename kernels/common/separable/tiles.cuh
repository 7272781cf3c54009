// How the separable kernel's warps move tiles between frames and the form that the products take.
#ifndef FSC_KERNELS_COMMON_SEPARABLE_TILES_CUH
#define FSC_KERNELS_COMMON_SEPARABLE_TILES_CUH

#include "kernels/common/frames.cuh"
#include "kernels/common/separable/products.cuh"

// A lane's part of a tile, and where in the tile that starts.
using TileQuads = Quad[2];

FSC_DEVICE int own_column()
{
    return threadIdx.x % 4 * 4;
}

FSC_DEVICE int own_row()
{
    return threadIdx.x % LANES / 4 * 2;
}

// Four samples of one channel. A single channel is the luma.
template <int Channels>
FSC_DEVICE uint32_t channel_of(const Quad &quad, int channel)
{
    if (Channels == 1) {
        return gather_lumas(quad);
    }
    const uint32_t pair = channel < 2 ? 0x5140 : 0x7362;
    return __byte_perm(__byte_perm(quad.at[0], quad.at[1], pair),
                       __byte_perm(quad.at[2], quad.at[3], pair), channel % 2 ? 0x7632 : 0x5410);
}

FSC_DEVICE uint32_t premultiplied_channel_of(const Quad &quad, int channel)
{
    if (channel == 3) {
        return gather_bytes(quad, channel);
    }
    Quad words;
#pragma unroll
    for (int index = 0; index < 4; index++) {
        words.at[index] = premultiplied_word(quad.at[index], channel);
    }
    return gather_bytes(words, PREMULTIPLIED_BYTE);
}

// Loads a warp's tiles in one column of the frame. Unlike load_quads, it uses nothing that it has
// loaded until it shares the tile, and its lanes never part ways, so a warp does not wait
// for memory in between.
struct TileLoader {
    int x;       // the lane's
    bool inside; // the tile's columns are all in the frame
    TileQuads words;

    FSC_DEVICE TileLoader(const Source &source, int left)
        : x(left + own_column()), inside(left >= 0 && left + TILE <= source.width)
    {
    }

    FSC_DEVICE void start(const Source &source, int top)
    {
        const int y = top + own_row();
        const uint8_t *lines[2] = {source.pixels + source.rows(y) * source.stride,
                                   source.pixels + source.rows(y + 1) * source.stride};
        const auto load = [&](int index, int offset) {
            words[0].at[index] = read<uint32_t>(lines[0] + offset);
            words[1].at[index] = read<uint32_t>(lines[1] + offset);
        };
        if (inside && source.aligned) {
            words[0] = quad_of(read<uint4>(lines[0] + x * 4));
            words[1] = quad_of(read<uint4>(lines[1] + x * 4));
        } else if (inside && source.grey) {
            load(0, x);
        } else if (inside) {
#pragma unroll
            for (int index = 0; index < 4; index++) {
                load(index, x * 4 + index * 4);
            }
        } else {
#pragma unroll
            for (int index = 0; index < 4; index++) {
                load(index, word_offset(source, source.columns(recomputed(x) + index)));
            }
        }
    }

    // Four samples of a grey plane, before any point.
    FSC_DEVICE uint32_t grey_samples(const Source &source, int row) const
    {
        if (inside) {
            return words[row].at[0];
        }
        Quad levels;
#pragma unroll
        for (int index = 0; index < 4; index++) {
            levels.at[index] =
                words[row].at[index] >> source.columns(recomputed(x) + index) % 4 * 8;
        }
        return gather_bytes(levels);
    }

    // Leaves the tile in `channels`. The words are spent.
    template <int Channels>
    FSC_DEVICE void share(const Source &source, bool premultiply, TileBytes *channels)
    {
        const bool has_point = source.point.colour || source.point.luma;
        if (source.grey) {
            const uint32_t samples[2] = {grey_samples(source, 0), grey_samples(source, 1)};
            if (Channels == 1 && !has_point) {
                channels[0][threadIdx.x % LANES] = make_uint2(samples[0], samples[1]);
                return;
            }
#pragma unroll
            for (int index = 0; index < 8; index++) {
                words[index / 4].at[index % 4] = spread_grey(samples[index / 4], index % 4);
            }
        }
        if (has_point) {
            source.point.apply<4>(words[0].at);
            source.point.apply<4>(words[1].at);
        }
        const auto split = [&](auto samples_of) {
#pragma unroll
            for (int channel = 0; channel < Channels; channel++) {
                channels[channel][threadIdx.x % LANES] =
                    make_uint2(samples_of(words[0], channel), samples_of(words[1], channel));
            }
        };
        if (Channels == 4 && premultiply) {
            split(premultiplied_channel_of);
        } else {
            split(channel_of<Channels>);
        }
    }
};

// Quads that straddle 16 bytes would be stored in many pieces. So they cross `spare` shared
// memory, and go out two whole rows of the tile at a time.
FSC_DEVICE void store_by_rows(const Frames &frames, int x, int y, const TileQuads &quads,
                              void *spare)
{
    const int lane = threadIdx.x % LANES;
    __syncwarp();
#pragma unroll
    for (int row = 0; row < 2; row++) {
        static_cast<uint4 *>(spare)[row * LANES + lane] = words_of(quads[row]);
    }
    __syncwarp();
    uint8_t *address =
        frames.pixels + (y + lane / TILE * 2) * frames.stride + (x + lane % TILE) * 4;
#pragma unroll
    for (int index = 0; index < TILE / 2; index++) {
        write(address + (index % 4 * 4 + index / 4) * frames.stride,
              static_cast<uint32_t *>(spare)[index * LANES + lane]);
    }
    __syncwarp();
}

// A single channel is grey levels. More are whole pixels, with their alpha.
template <int Channels>
FSC_DEVICE void store_tile(const Frames &frames, int x, int y, TileQuads &quads, void *spare)
{
    const int own_x = x + own_column();
    const int own_y = y + own_row();
    if constexpr (Channels == 1) {
        store_levels<2>(frames, own_x, own_y, quads);
    } else if (frames.grey || !in_frame(frames, x + TILE - 1, y + TILE - 1)) {
        store_quads<Alpha::Given, 2, 1, 0>(frames, own_x, own_y, quads);
    } else {
        if (frames.point.colour || frames.point.luma) {
            frames.point.apply<4>(quads[0].at);
            frames.point.apply<4>(quads[1].at);
        }
        if (frames.aligned) {
            uint8_t *address = frames.pixels + own_y * frames.stride + own_x * 4;
            write(address, words_of(quads[0]));
            write(address + frames.stride, words_of(quads[1]));
        } else {
            store_by_rows(frames, x, y, quads, spare);
        }
    }
}

#endif
