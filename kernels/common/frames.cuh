// How every kernel reads and writes frames. Borders, alignment, grey planes, alpha and fused
// per-pixel stages are all dealt with here, so a kernel sees only RGBA words at any coordinates.
#ifndef FSC_KERNELS_COMMON_FRAMES_CUH
#define FSC_KERNELS_COMMON_FRAMES_CUH

#include "kernels/common/batch.cuh"
#include "kernels/common/pixel.cuh"

// Maps any coordinate into the frame without a branch: a clamp, then a reflection.
struct Axis {
    int lowest;
    int highest;
    uint32_t period;
    uint32_t reciprocal; // of the period, times 2^32

    Axis() = default;
    Axis(int size, fsc_border border)
    {
        const bool reflects = border == FSC_BORDER_REFLECT && size > 1;
        lowest = reflects ? INT32_MIN : 0;
        highest = reflects ? INT32_MAX : size - 1;
        period = size > 1 ? 2 * size - 2 : 2;
        reciprocal = UINT32_MAX / period + 1;
    }

    FSC_DEVICE int operator()(int position) const
    {
        uint32_t distance = abs(min(max(position, lowest), highest));
        distance -= period * __umulhi(distance, reciprocal);
        return min(distance, period - distance);
    }
};

// An fsc_point, with its flags where the launch's parameters are and its tables in device memory.
struct Point {
    const fsc_point *tables;
    bool colour;
    bool luma;
    bool grey;

    FSC_DEVICE uint32_t look_up(uint32_t level) const
    {
        return __ldg(tables->colour_table + level);
    }

    template <int Count>
    FSC_DEVICE void apply(uint32_t *pixels) const
    {
        if (colour) {
#pragma unroll
            for (int index = 0; index < Count; index++) {
                const uint32_t pixel = pixels[index];
                const uint32_t red_green = look_up(byte_of(pixel, 1)) << 8 | look_up(pixel & 255);
                pixels[index] = with_alpha_of(look_up(byte_of(pixel, 2)) << 16 | red_green, pixel);
            }
        }
        if (luma) {
#pragma unroll
            for (int index = 0; index < Count; index++) {
                uint32_t level = luma_of(pixels[index]);
                level = grey ? __ldg(tables->grey_table + level) : level;
                pixels[index] = grey_with_alpha_of(level, pixels[index]);
            }
        }
    }
};

struct Source {
    PerFrame<const uint8_t> pixels;
    ptrdiff_t stride;
    int width;
    int height;
    Axis columns;
    Axis rows;
    Point point;
    bool grey;
    bool aligned; // every quad is on a multiple of 16 bytes
};

struct Frames {
    Source source;
    PerFrame<uint8_t> pixels; // the destination's
    ptrdiff_t stride;
    Point point;
    bool grey;
    bool opaque;
    bool aligned; // RGBA, with every quad on a multiple of 16 bytes
    bool plain;   // opaque RGBA, with no stage to apply
};

inline Point point_of(const fsc_point *host, const fsc_point *device)
{
    return {device, host->has_colour_table, host->has_luma, host->has_grey_table};
}

inline bool has_aligned_quads(const fsc_plane &plane)
{
    return plane.channels == 4 && has_aligned_rows(plane, sizeof(Quad));
}

inline Source source_of(const fsc_plane &plane, fsc_border border, Point point = {})
{
    return {pixels_of<const uint8_t>(plane),
            plane.stride,
            plane.width,
            plane.height,
            Axis(plane.width, border),
            Axis(plane.height, border),
            point,
            plane.channels == 1,
            has_aligned_quads(plane)};
}

inline Frames frames_of(const fsc_cuda_job *launch, fsc_border border = FSC_BORDER_REPLICATE)
{
    const fsc_job &job = launch->job;
    return {source_of(job.source, border, point_of(job.before, launch->device_before)),
            pixels_of(job.destination),
            job.destination.stride,
            point_of(job.after, launch->device_after),
            job.destination.channels == 1,
            job.opaque,
            has_aligned_quads(job.destination),
            job.opaque && job.destination.channels == 4 && fsc_point_is_identity(job.after)};
}

template <typename Settings>
const Settings &settings_of(const fsc_cuda_job *launch)
{
    return *static_cast<const Settings *>(launch->job.settings);
}

template <typename Value>
FSC_DEVICE Value read(const uint8_t *address)
{
    return *reinterpret_cast<const Value *>(address);
}

template <typename Value>
FSC_DEVICE void write(uint8_t *address, Value value)
{
    *reinterpret_cast<Value *>(address) = value;
}

// Byte `index` of a grey plane's word, as an opaque pixel.
FSC_DEVICE uint32_t spread_grey(uint32_t word, int index)
{
    return __byte_perm(word, ALPHA, 0x7000 + 0x111 * index);
}

// Any pixel is within an aligned word, in RGBA and in grey alike.
FSC_DEVICE int word_offset(const Source &source, int column)
{
    return source.grey ? column & ~3 : column * 4;
}

// Loads single pixels of a row, `Gap` apart, from any x.
template <int Count, int Gap>
FSC_DEVICE void load_pixels(const Source &source, int x, int y, uint32_t (&pixels)[Count])
{
    const uint8_t *line = source.pixels + source.rows(y) * source.stride;
    if (!source.grey && x >= 0 && x + (Count - 1) * Gap < source.width) {
#pragma unroll
        for (int index = 0; index < Count; index++) {
            pixels[index] = read<uint32_t>(line + x * 4 + index * Gap * 4);
        }
    } else {
#pragma unroll
        for (int index = 0; index < Count; index++) {
            const int column = source.columns(x + index * Gap);
            const uint32_t word = read<uint32_t>(line + word_offset(source, column));
            pixels[index] = source.grey ? spread_grey(word, column & 3) : word;
        }
    }
    source.point.apply<Count>(pixels);
}

template <int Rows, int Across, int Gap>
FSC_DEVICE void load_anywhere(const Source &source, int x, int y, Quad *quads)
{
    const uint8_t *lines[Rows];
#pragma unroll
    for (int row = 0; row < Rows; row++) {
        lines[row] = source.pixels + source.rows(y + row) * source.stride;
    }
    int columns[Across * 4];
#pragma unroll
    for (int index = 0; index < Across * 4; index++) {
        columns[index] = source.columns(x + index / 4 * Gap + index % 4);
        const int offset = word_offset(source, columns[index]);
#pragma unroll
        for (int row = 0; row < Rows; row++) {
            quads[index / 4 * Rows + row].at[index % 4] = read<uint32_t>(lines[row] + offset);
        }
    }
    if (source.grey) {
#pragma unroll
        for (int index = 0; index < Across * 4; index++) {
#pragma unroll
            for (int row = 0; row < Rows; row++) {
                uint32_t &pixel = quads[index / 4 * Rows + row].at[index % 4];
                pixel = spread_grey(pixel, columns[index] & 3);
            }
        }
    }
}

// Loads `Rows` rows from y of `Across` quads, `Gap` pixels apart, from x, a multiple of 4. They
// land in quads[across * Rows + row]. All the loads are in flight before the first is used.
template <int Rows, int Across = 1, int Gap = 0>
FSC_DEVICE void load_quads(const Source &source, int x, int y, Quad (&quads)[Rows * Across])
{
    constexpr int count = Rows * Across;
    const bool inside =
        x >= 0 && x + (Across - 1) * Gap + 4 <= source.width && y >= 0 && y + Rows <= source.height;
    const uint8_t *first = source.pixels + y * source.stride + (source.grey ? x : x * 4);
    const auto address = [&](int index, int channels) {
        return first + index % Rows * source.stride + index / Rows * Gap * channels;
    };
    if (!inside) {
        load_anywhere<Rows, Across, Gap>(source, recomputed(x), recomputed(y), quads);
    } else if (source.aligned) {
#pragma unroll
        for (int index = 0; index < count; index++) {
            quads[index] = quad_of(read<uint4>(address(index, 4)));
        }
    } else if (source.grey) {
#pragma unroll
        for (int index = 0; index < count; index++) {
            const uint32_t word = read<uint32_t>(address(index, 1));
            quads[index] = {{spread_grey(word, 0), spread_grey(word, 1), spread_grey(word, 2),
                             spread_grey(word, 3)}};
        }
    } else {
#pragma unroll
        for (int index = 0; index < count * 4; index++) {
            quads[index / 4].at[index % 4] = read<uint32_t>(address(index / 4, 4) + index % 4 * 4);
        }
    }
    if (source.point.colour || source.point.luma) {
#pragma unroll
        for (int index = 0; index < count; index++) {
            source.point.apply<4>(quads[index].at);
        }
    }
}

// What a kernel's result holds in its fourth byte: nothing, so the source's alpha is kept, or an
// alpha of its own.
enum class Alpha { Kept, Given };

FSC_DEVICE uint32_t with_source_alpha(const Frames &frames, int x, int y, uint32_t pixel)
{
    const Source &source = frames.source;
    const uint8_t *address = source.pixels + y * source.stride + min(x, source.width - 1) * 4;
    return with_alpha_of(pixel, read<uint32_t>(address));
}

// Writes the pixels that are in the row, with the widest stores that their address allows.
template <Alpha Kind>
FSC_DEVICE void write_rgba(const Frames &frames, int x, int y, Quad quad)
{
    if (Kind == Alpha::Kept && !frames.opaque) {
#pragma unroll
        for (int index = 0; index < 4; index++) {
            quad.at[index] = with_source_alpha(frames, x + index, y, quad.at[index]);
        }
    }
    uint8_t *address = frames.pixels + y * frames.stride + x * 4;
    const int room = frames.source.width - x;
    const unsigned misalignment = reinterpret_cast<uintptr_t>(address) % 16;
    if (room >= 4 && misalignment == 0) {
        write(address, words_of(quad));
    } else if (room >= 4 && misalignment == 8) {
        write(address, make_uint2(quad.at[0], quad.at[1]));
        write(address + 8, make_uint2(quad.at[2], quad.at[3]));
    } else if (room >= 4) {
        write(address, quad.at[0]);
        write(address + 4, make_uint2(quad.at[1], quad.at[2]));
        write(address + 12, quad.at[3]);
    } else {
#pragma unroll
        for (int index = 0; index < 3; index++) {
            if (index < room) {
                write(address + 4 * index, quad.at[index]);
            }
        }
    }
}

FSC_DEVICE bool in_frame(const Frames &frames, int x, int y)
{
    return x < frames.source.width && y < frames.source.height;
}

// A grey plane's rows are whole words, so its last quad needs no care.
FSC_DEVICE void write_grey(const Frames &frames, int x, int y, const Quad &quad)
{
    write(frames.pixels + y * frames.stride + x, gather_bytes(quad));
}

// The stores take coordinates from 0 up, and ignore those past the frame. A quad's x is a multiple
// of 4 if the destination is grey.
template <Alpha Kind = Alpha::Kept>
FSC_DEVICE void store_quad(const Frames &frames, int x, int y, Quad quad)
{
    if (!in_frame(frames, x, y)) {
        return;
    }
    frames.point.apply<4>(quad.at);
    if (frames.grey) {
        write_grey(frames, x, y, quad);
        return;
    }
#pragma unroll
    for (int index = 0; Kind == Alpha::Kept && index < 4; index++) {
        quad.at[index] |= ALPHA;
    }
    write_rgba<Kind>(frames, x, y, quad);
}

// Stores a block in quads[across * Rows + row], as load_quads lays one out. In the usual cases the
// checks that each quad would need are made once.
template <Alpha Kind, int Rows, int Across, int Gap>
FSC_DEVICE void store_quads(const Frames &frames, int x, int y, Quad (&quads)[Rows * Across])
{
    const bool inside = in_frame(frames, x + (Across - 1) * Gap + 3, y + Rows - 1);
    uint8_t *first = frames.pixels + y * frames.stride + (frames.grey ? x : x * 4);
    const auto address = [&](int index, int channels) {
        return first + index % Rows * frames.stride + index / Rows * Gap * channels;
    };
    if (inside && frames.plain && frames.aligned) {
#pragma unroll
        for (int index = 0; index < Rows * Across; index++) {
            const uint32_t *pixels = quads[index].at;
            write(address(index, 4), make_uint4(pixels[0] | ALPHA, pixels[1] | ALPHA,
                                                pixels[2] | ALPHA, pixels[3] | ALPHA));
        }
    } else if (inside && frames.grey && !frames.point.colour && !frames.point.grey) {
#pragma unroll
        for (int index = 0; index < Rows * Across; index++) {
            write(address(index, 1), gather_lumas(quads[index]));
        }
    } else {
        x = recomputed(x);
#pragma unroll
        for (int index = 0; index < Rows * Across; index++) {
            store_quad<Kind>(frames, x + index / Rows * Gap, y + index % Rows, quads[index]);
        }
    }
}

// Stores a block of grey levels, from the words' low bytes. The planner leaves only a colour table
// to follow a grey result, so that is one look-up a pixel.
template <int Rows, int Across = 1, int Gap = 0>
FSC_DEVICE void store_levels(const Frames &frames, int x, int y, Quad (&levels)[Rows * Across])
{
    constexpr int count = Rows * Across;
    if (frames.point.colour) {
#pragma unroll
        for (int index = 0; index < 4 * count; index++) {
            uint32_t &level = levels[index / 4].at[index % 4];
            level = frames.point.look_up(level & 255);
        }
    }
    const auto spread = [&](int index) {
        const uint32_t *at = levels[index].at;
        return Quad{{spread_grey(at[0], 0), spread_grey(at[1], 0), spread_grey(at[2], 0),
                     spread_grey(at[3], 0)}};
    };
    if (frames.opaque && frames.aligned &&
        in_frame(frames, x + (Across - 1) * Gap + 3, y + Rows - 1)) {
        uint8_t *first = frames.pixels + y * frames.stride + x * 4;
#pragma unroll
        for (int index = 0; index < count; index++) {
            write(first + index % Rows * frames.stride + index / Rows * Gap * 4,
                  words_of(spread(index)));
        }
        return;
    }
    x = recomputed(x);
#pragma unroll
    for (int index = 0; index < count; index++) {
        const int quad_x = x + index / Rows * Gap;
        const int quad_y = y + index % Rows;
        if (!in_frame(frames, quad_x, quad_y)) {
            continue;
        }
        if (frames.grey) {
            write_grey(frames, quad_x, quad_y, levels[index]);
        } else {
            write_rgba<Alpha::Kept>(frames, quad_x, quad_y, spread(index));
        }
    }
}

template <Alpha Kind = Alpha::Kept>
FSC_DEVICE void store_pixel(const Frames &frames, int x, int y, uint32_t pixel)
{
    if (!in_frame(frames, x, y)) {
        return;
    }
    frames.point.apply<1>(&pixel);
    uint8_t *line = frames.pixels + y * frames.stride;
    if (frames.grey) {
        line[x] = static_cast<uint8_t>(pixel);
        return;
    }
    if (Kind == Alpha::Kept) {
        pixel = frames.opaque ? pixel | ALPHA : with_source_alpha(frames, x, y, pixel);
    }
    write(line + x * 4, pixel);
}

#endif
