/* Writing OpenEXR: 32-bit floats in scan lines, with lossless ZIP compression. */
#include "io/modules/openexr.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <algorithm>
#include <cstring>
#include <vector>

namespace
{

/* The library goes back to fill in a table, so the file is made in memory. */
struct buffer_stream : Imf::OStream {
    buffer *file;
    uint64_t position = 0;

    explicit buffer_stream(buffer *to) : Imf::OStream("output"), file(to)
    {
    }
    void write(const char *bytes, int count) override
    {
        const size_t end = position + static_cast<size_t>(count);
        if (end > file->size && !buffer_reserve(file, end - file->size)) {
            throw std::bad_alloc();
        }
        std::memcpy(file->bytes + position, bytes, static_cast<size_t>(count));
        file->size = std::max(file->size, end);
        position = end;
    }
    uint64_t tellp() override
    {
        return position;
    }
    void seekp(uint64_t offset) override
    {
        position = offset;
    }
};

} // namespace

static const char *channel_name(int channels, int channel)
{
    static const char *const colours[] = {"R", "G", "B", "A"};
    return channels == 1 ? "Y" : colours[channel];
}

static Imf::Header make_header(const encoding *job, int channels)
{
    Imf::Header header(job->frame->width, job->frame->height);
    for (int channel = 0; channel < channels; channel++) {
        header.channels().insert(channel_name(channels, channel), Imf::Channel(Imf::FLOAT));
    }
    const image_resolution resolution = job->options.resolution;
    if (resolution.x > 0) {
        /* The library refuses a ratio past these. */
        header.pixelAspectRatio() =
            static_cast<float>(std::clamp(resolution.y / resolution.x, 1e-5, 1e5));
    }
    if (resolution.absolute) {
        Imf::addXDensity(header, static_cast<float>(resolution.x));
    }
    if (!job->options.units.linear) {
        header.insert(OPENEXR_SPACE_ATTRIBUTE, Imf::StringAttribute(OPENEXR_DATA_SPACE));
    }
    return header;
}

/* OpenEXR's colours are multiplied by alpha. Light with no alpha is a glow, which reading keeps as
 * it is, and so does this. */
static void premultiply(const encoding *job, std::vector<float> &pixels)
{
    for (size_t pixel = 0; pixel < pixels.size(); pixel += 4) {
        const float alpha = pixels[pixel + 3];
        if (alpha < 1 && (alpha > 0 || !job->options.units.linear)) {
            for (size_t index = pixel; index < pixel + 3; index++) {
                pixels[index] *= alpha;
            }
        }
    }
}

static void write_file(const encoding *job)
{
    const int band_rows = 256; /* enough blocks for the library's threads to share */
    const int channels = encoding_channels(job);
    const int width = job->frame->width;
    const int height = job->frame->height;
    const size_t row_floats = static_cast<size_t>(width) * channels;
    buffer_stream stream(job->file);
    Imf::OutputFile output(stream, make_header(job, channels));
    std::vector<float> band;
    for (int top = 0; top < height; top += band_rows) {
        const int rows = std::min(band_rows, height - top);
        band.resize(row_floats * rows);
        for (int row = 0; row < rows; row++) {
            encoding_pack_row(job, top + row, channels,
                              reinterpret_cast<uint8_t *>(&band[row_floats * row]));
        }
        if (channels == 4 && !job->options.as_stored) {
            premultiply(job, band);
        }
        Imf::FrameBuffer slices;
        for (int channel = 0; channel < channels; channel++) {
            slices.insert(channel_name(channels, channel),
                          Imf::Slice::Make(Imf::FLOAT, &band[channel], Imath::V2i(0, top), width,
                                           rows, channels * sizeof(float),
                                           row_floats * sizeof(float)));
        }
        output.setFrameBuffer(slices);
        output.writePixels(rows);
    }
}

fsc_status openexr_encode(encoding *job)
{
    try {
        write_file(job);
        return FSC_OK;
    } catch (const std::bad_alloc &) {
        return encoding_out_of_memory(job);
    } catch (const std::exception &failure) {
        return fsc_fail(job->error, FSC_ERROR_IO, "OpenEXR failed: %s", failure.what());
    }
}
