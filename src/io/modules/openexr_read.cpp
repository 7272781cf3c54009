/* Reading OpenEXR: the data window of each page, at its largest level, as floats. */
#include "io/common/module.h"
#include "io/modules/openexr.h"
#include "io/modules/openexr_pages.h"

extern "C" {
#include "io/modules/threads.h"
#include "platform/thread.h"
}

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfThreading.h>
#include <ImfTiledInputPart.h>
#include <ImfVersion.h>
#include <ImfXdr.h>

namespace
{

struct source_stream : Imf::IStream {
    const file_source *source;
    uint64_t position = 0;
    bool ended = false; /* a read went past the end */

    explicit source_stream(const file_source *from) : Imf::IStream("input"), source(from)
    {
    }
    bool read(char *bytes, int count) override
    {
        const auto size = static_cast<size_t>(count);
        if (count < 0 || file_source_read(source, position, bytes, size) != size) {
            ended = true;
            throw Iex::InputExc("the file ends early");
        }
        position += size;
        return position < source->size;
    }
    uint64_t tellg() override
    {
        return position;
    }
    void seekg(uint64_t offset) override
    {
        position = offset;
    }
};

struct reader {
    source_stream stream;
    std::vector<Imf::Header> headers;
    std::vector<openexr_page> pages;

    explicit reader(const file_source *source) : stream(source)
    {
    }
};

} // namespace

/* Runs `work`, and turns an exception into an error. */
static fsc_status guarded(decoding *job, fsc_status (*work)(decoding *, reader &))
{
    auto &file = *static_cast<reader *>(job->state);
    file.stream.position = 0;
    file.stream.ended = false;
    try {
        return work(job, file);
    } catch (const std::bad_alloc &) {
        return decoding_out_of_memory(job);
    } catch (const std::exception &failure) {
        return file.stream.ended ? decoding_truncated(job) : decoding_corrupt(job, failure.what());
    }
}

static int64_t width_of(const Imath::Box2i &window)
{
    return int64_t{window.max.x} - window.min.x + 1;
}

static int64_t height_of(const Imath::Box2i &window)
{
    return int64_t{window.max.y} - window.min.y + 1;
}

/* Reads the headers alone: opening the file would already allocate for the sizes in them. */
static fsc_status read_headers(decoding *job, reader &file)
{
    int version = 0;
    file.stream.position = sizeof(int32_t);
    Imf::Xdr::read<Imf::StreamIO>(file.stream, version);
    for (int part = 0; part == 0 || Imf::isMultiPart(version); part++) {
        Imf::Header header;
        header.readFrom(file.stream, version);
        if (header.readsNothing()) {
            break;
        }
        const Imath::Box2i &window = header.dataWindow();
        fsc_status status = decoding_check_size(job, width_of(window), height_of(window));
        if (status == FSC_OK && header.hasTileDescription()) {
            status = decoding_check_size(job, header.tileDescription().xSize,
                                         header.tileDescription().ySize);
        }
        if (status != FSC_OK) {
            return status;
        }
        const std::vector<openexr_page> pages = openexr_list_pages(header, part);
        file.pages.insert(file.pages.end(), pages.begin(), pages.end());
        file.headers.push_back(header);
    }
    job->page_count = static_cast<int>(file.pages.size());
    return file.pages.empty() ? decoding_corrupt(job, "it has no channels") : FSC_OK;
}

static void read_channels(const decoding *job, reader &file, const openexr_page &page)
{
    const fsc_frame &frame = job->result->frame;
    Imf::MultiPartInputFile parts(file.stream);
    Imf::InputPart part(parts, page.part);
    const Imath::Box2i window = part.header().dataWindow();
    if (window != file.headers[page.part].dataWindow()) {
        throw Iex::InputExc("it changed while it was being read");
    }
    const size_t count = page.channels.size();
    Imf::FrameBuffer slices;
    for (size_t channel = 0; channel < (count == 3 ? 4 : count); channel++) {
        /* The library fills a channel that the file lacks with 1, which makes RGB opaque. */
        const std::string name = channel < count ? page.channels[channel] : "no such channel";
        const size_t place = count == 2 ? 3 * channel : channel;
        slices.insert(name, Imf::Slice::Make(Imf::FLOAT, static_cast<float *>(frame.pixels) + place,
                                             window, fsc_format_pixel_bytes(frame.format),
                                             frame.stride, 1, 1, 1.0));
    }
    part.setFrameBuffer(slices);
    part.readPixels(window.min.y, window.max.y);
    auto *pixel = static_cast<float *>(frame.pixels);
    for (int64_t left = int64_t{frame.width} * frame.height; count == 2 && left > 0; left--) {
        pixel[1] = pixel[2] = pixel[0];
        pixel += 4;
    }
}

/* The one pixel of the smallest level is stored last, so this fails if the file was cut short. */
static void read_last_level(reader &file, const openexr_page &page)
{
    file.stream.position = 0;
    Imf::MultiPartInputFile parts(file.stream);
    Imf::TiledInputPart part(parts, page.part);
    float unused = 0;
    Imf::FrameBuffer slices;
    Imf::Slice slice(Imf::FLOAT, reinterpret_cast<char *>(&unused), sizeof unused, sizeof unused);
    slice.xTileCoords = slice.yTileCoords = true;
    slices.insert(page.channels[0], slice);
    part.setFrameBuffer(slices);
    part.readTile(0, 0, part.numXLevels() - 1, part.numYLevels() - 1);
}

/* Only the library's interface for half-float RGBA turns luminance and chroma into colours. */
static void read_chroma(const decoding *job, reader &file, const openexr_page &page)
{
    Imf::RgbaInputFile input(file.stream, page.layer);
    const Imath::Box2i window = input.dataWindow();
    if (window != file.headers[0].dataWindow()) {
        throw Iex::InputExc("it changed while it was being read");
    }
    std::vector<Imf::Rgba> row(job->result->frame.width);
    input.setFrameBuffer(row.data() - window.min.x, 1, 0);
    for (int y = 0; y < job->result->frame.height; y++) {
        input.readPixels(window.min.y + y);
        auto *sample = reinterpret_cast<float *>(decoding_row(job, y));
        for (const Imf::Rgba &pixel : row) {
            for (const float value : {pixel.r, pixel.g, pixel.b, pixel.a}) {
                *sample++ = value;
            }
        }
    }
}

static bool has_other_primaries(const Imf::Header &header)
{
    const Imf::Chromaticities usual;
    const Imf::Chromaticities own =
        Imf::hasChromaticities(header) ? Imf::chromaticities(header) : usual;
    const float tolerance = 0.005F;
    return !own.red.equalWithAbsError(usual.red, tolerance) ||
           !own.green.equalWithAbsError(usual.green, tolerance) ||
           !own.blue.equalWithAbsError(usual.blue, tolerance);
}

static void describe(decoding *job, const Imf::Header &header, const openexr_page &page)
{
    image *result = job->result;
    const auto *space = header.findTypedAttribute<Imf::StringAttribute>(OPENEXR_SPACE_ATTRIBUTE);
    const bool whole = header.channels()[page.channels[0]].type == Imf::UINT;
    result->units.linear = page.light && !whole && !(space && space->value() == OPENEXR_DATA_SPACE);
    if (whole) {
        result->units.range = {0, static_cast<float>(UINT32_MAX)};
    }
    job->premultiplied = !job->options.as_stored && page.channels.size() % 2 == 0;
    const bool absolute = Imf::hasXDensity(header);
    const double across = absolute ? Imf::xDensity(header) : 1;
    result->resolution = resolution_from(across, across * header.pixelAspectRatio(), absolute);

    if (job->page_count > 1) {
        const std::string name = page.channels.size() == 1 ? page.channels[0] : page.layer;
        notes_add(&result->notes, "page %d is %s", job->page,
                  name.empty() ? "the main layer" : name.c_str());
    }
    const Imath::Box2i &data = header.dataWindow();
    const Imath::Box2i &display = header.displayWindow();
    if (data != display) {
        notes_add(&result->notes,
                  "its data window was read, which lies at (%lld, %lld) in a display window of "
                  "%lldx%lld",
                  1LL * data.min.x - display.min.x, 1LL * data.min.y - display.min.y,
                  1LL * width_of(display), 1LL * height_of(display));
    }
    if (page.channels.size() > 2 && !job->options.as_stored && has_other_primaries(header)) {
        notes_add(&result->notes, "its primaries are not sRGB's, and were not converted");
    }
}

static fsc_status read_page(decoding *job, reader &file)
{
    const openexr_page &page = file.pages[job->page - 1];
    const Imf::Header &header = file.headers[page.part];
    if (header.hasType() && Imf::isDeepData(header.type())) {
        return decoding_unsupported(job, "with several samples a pixel (deep),");
    }
    if (page.chroma && page.part > 0) {
        return decoding_unsupported(job, "with chroma in a later part,");
    }
    const fsc_status status =
        samples_start(job, width_of(header.dataWindow()), height_of(header.dataWindow()),
                      static_cast<int>(page.channels.size()), {NUMBER_FLOAT, 4, false, 0});
    if (status == FSC_OK) {
        (page.chroma ? read_chroma : read_channels)(job, file, page);
        if (header.hasTileDescription() && header.tileDescription().mode != Imf::ONE_LEVEL) {
            read_last_level(file, page);
        }
        describe(job, header, page);
    }
    return status;
}

static fsc_status open_file(decoding *job)
{
    job->state = new (std::nothrow) reader(job->source);
    return job->state ? guarded(job, read_headers) : decoding_out_of_memory(job);
}

static void close_file(void *state)
{
    delete static_cast<reader *>(state);
}

static fsc_status decode(decoding *job)
{
    return guarded(job, read_page);
}

static void start_threads()
{
    try {
        Imf::setGlobalThreadCount(module_thread_count());
    } catch (const std::exception &) {
        /* The calling threads then do the work. */
    }
}

static fsc_status prepare(const char *, fsc_error *)
{
    static os_once_flag started;
    os_once(&started, start_threads);
    return FSC_OK;
}

const module_functions filterscope_module = {open_file, close_file, decode, openexr_encode,
                                             prepare,   nullptr,    nullptr};
