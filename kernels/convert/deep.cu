// 8-bit pixels from one layout to another, which is how RGB, BGR and planar frames reach the tuned
// filters and leave them. A lane takes a quad in each of a few rows, and moves it as whole words.
#include "kernels/common/strip.cuh"

namespace
{

constexpr int ROWS = 4;

enum class Packing { FourBytes, ThreeBytes, Planes };

// One end of the conversion. Grey is planes that all lie in one place.
struct Side {
    PerFrame<uint8_t> pixels;
    ptrdiff_t stride;
    ptrdiff_t channel_stride;
    int channels;
    bool blue_first;

    explicit Side(const fsc_plane &plane)
        : pixels(pixels_of(plane)), stride(plane.stride),
          channel_stride(fsc_layout_is_planar(plane.layout) ? plane.channel_stride : 0),
          channels(plane.channels),
          blue_first(plane.layout == FSC_LAYOUT_BGR || plane.layout == FSC_LAYOUT_BGRA)
    {
    }
};

struct LayoutWork {
    Side from;
    Side to;
    int width;
    int height;
};

// Byte j of word i becomes byte i of word j.
FSC_DEVICE Quad transposed(const Quad &words)
{
    return {{gather_bytes(words, 0), gather_bytes(words, 1), gather_bytes(words, 2),
             gather_bytes(words, 3)}};
}

template <Packing Kind>
FSC_DEVICE Quad load(const Side &side, int x, int y)
{
    const uint8_t *line = side.pixels + y * side.stride;
    if (Kind == Packing::FourBytes) {
        return quad_of(read<uint4>(line + 4 * x));
    }
    const ptrdiff_t apart = Kind == Packing::Planes ? side.channel_stride : sizeof(uint32_t);
    const uint8_t *first = line + (Kind == Packing::Planes ? x : 3 * x);
    const auto word = [&](int index) { return read<uint32_t>(first + index * apart); };
    if (Kind == Packing::Planes) {
        return transposed({{word(0), word(1), word(2), side.channels == 4 ? word(3) : ~0U}});
    }
    return {{word(0) | ALPHA, __funnelshift_r(word(0), word(1), 24) | ALPHA,
             __funnelshift_r(word(1), word(2), 16) | ALPHA, word(2) >> 8 | ALPHA}};
}

// Word `index`, of the three that hold a quad's colours with no alpha between them.
FSC_DEVICE uint32_t packed_colours(const Quad &quad, int index)
{
    return __byte_perm(quad.at[index], quad.at[index + 1],
                       index == 0   ? 0x4210
                       : index == 1 ? 0x5421
                                    : 0x6542);
}

template <Packing Kind>
FSC_DEVICE void store(const Side &side, int x, int y, const Quad &quad)
{
    uint8_t *line = side.pixels + y * side.stride;
    if (Kind == Packing::FourBytes) {
        write(line + 4 * x, words_of(quad));
    } else if (Kind == Packing::ThreeBytes) {
#pragma unroll
        for (int index = 0; index < 3; index++) {
            write(line + 3 * x + 4 * index, packed_colours(quad, index));
        }
    } else {
        const Quad planes = transposed(quad);
#pragma unroll
        for (int channel = 0; channel < 4; channel++) {
            if (channel < side.channels) {
                write(line + channel * side.channel_stride + x, planes.at[channel]);
            }
        }
    }
}

template <Packing From, Packing To>
__global__ __launch_bounds__(STRIP_THREADS) void change_layout(const LayoutWork work)
{
    const Strip strip(ROWS, 0);
    if (strip.x >= work.width) {
        return;
    }
    Quad quads[ROWS];
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        quads[row] = load<From>(work.from, strip.x, min(strip.y + row, work.height - 1));
    }
    const uint32_t order = work.from.blue_first == work.to.blue_first ? 0x3210 : 0x3012;
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
#pragma unroll
        for (uint32_t &pixel : quads[row].at) {
            pixel = __byte_perm(pixel, 0, order);
        }
        if (strip.y + row < work.height) {
            store<To>(work.to, strip.x, strip.y + row, quads[row]);
        }
    }
}

Packing packing_of(const fsc_plane &plane)
{
    const int bytes = fsc_pixel_bytes(plane.layout, plane.sample);
    return bytes == 4 ? Packing::FourBytes : bytes == 3 ? Packing::ThreeBytes : Packing::Planes;
}

bool has_whole_quads(const fsc_plane &plane)
{
    return plane.sample == FSC_SAMPLE_U8 && plane.width % 4 == 0 &&
           fsc_plane_has_whole_words(&plane) &&
           (packing_of(plane) != Packing::FourBytes || has_aligned_quads(plane));
}

bool takes(const fsc_job *job)
{
    return has_whole_quads(job->source) && has_whole_quads(job->destination) &&
           fsc_range_equal(job->source.units.range, job->destination.units.range);
}

template <Packing From>
int launch_from(const fsc_cuda_job *job)
{
    void (*const kernels[])(LayoutWork) = {change_layout<From, Packing::FourBytes>,
                                           change_layout<From, Packing::ThreeBytes>,
                                           change_layout<From, Packing::Planes>};
    const fsc_plane &from = job->job.source;
    const fsc_plane &to = job->job.destination;
    return launch_strips(kernels[static_cast<int>(packing_of(to))], job, ROWS, 0,
                         LayoutWork{Side(from), Side(to), from.width, from.height});
}

int launch_conversion(const fsc_cuda_job *job)
{
    const Packing from = packing_of(job->job.source);
    return from == Packing::FourBytes    ? launch_from<Packing::FourBytes>(job)
           : from == Packing::ThreeBytes ? launch_from<Packing::ThreeBytes>(job)
                                         : launch_from<Packing::Planes>(job);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_convert_deep_cuda = {launch_conversion, nullptr, takes};
