/* Runs with an image at one end or both: open the images as frames, run, and close them. */
#include "base/frame.h"
#include "base/options.h"
#include "gl/image.h"

/* One image's part in a run. */
typedef struct image_use {
    fsc_gl_image *image;
    bool reads;
    bool writes;
    fsc_frame frame; /* where the run finds the image */
} image_use;

typedef struct transfer {
    fsc_gl *gl;
    image_use uses[2];
    int count;
    fsc_gl_access accesses[2]; /* those of the uses that are reached by interop */
    int registered;
    void *stream; /* of the display's GPU, in which they are mapped and unmapped */
} transfer;

/* A context of several devices runs in streams of its own, so its runs are waited for instead. */
static bool shares_stream(const fsc_gl *gl)
{
    return fsc_context_device_count(gl->context) == 1;
}

/* The image as a frame that has no pixels yet. */
static fsc_frame describe(const fsc_gl_image *image)
{
    return (fsc_frame){.stride = image->objects.stride,
                       .width = image->objects.width,
                       .height = image->objects.height,
                       .format = image->objects.format,
                       .memory = image->gl->device->backend->memory,
                       .origin = image->options.origin,
                       .opaque = image->options.opaque};
}

static void add_use(transfer *work, fsc_gl_image *image, bool reads, bool writes)
{
    work->uses[work->count++] = (image_use){image, reads, writes, describe(image)};
    if (image->registration) {
        work->accesses[work->registered++] =
            (fsc_gl_access){image->registration, reads, writes, NULL};
    }
}

static transfer plan_transfer(fsc_gl *gl, fsc_gl_image *source, fsc_gl_image *destination,
                              void *stream)
{
    transfer work = {.gl = gl};
    if (source) {
        add_use(&work, source, true, source == destination);
    }
    if (destination && destination != source) {
        add_use(&work, destination, false, true);
    }
    if (shares_stream(gl)) {
        work.stream = stream ? stream : gl->device->stream;
    }
    return work;
}

static fsc_status map_registered(transfer *work, fsc_error *error)
{
    const fsc_gl *gl = work->gl;
    fsc_status status =
        gl->sharing->map(gl->device, work->accesses, work->registered, work->stream, error);
    if (status == FSC_OK && !shares_stream(gl)) {
        status = gl->sharing->wait(gl->device, work->stream, error);
        if (status != FSC_OK) {
            gl->sharing->unmap(gl->device, work->accesses, work->registered, work->stream, NULL);
        }
    }
    const fsc_gl_access *access = work->accesses;
    for (image_use *use = work->uses; use < work->uses + work->count; use++) {
        if (use->image->registration) {
            use->frame.pixels = (access++)->pixels;
        }
    }
    return status;
}

static fsc_status open_images(transfer *work, fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (image_use *use = work->uses; status == FSC_OK && use < work->uses + work->count; use++) {
        if (use->image->staging) {
            status = fsc_staging_open(use->image->staging, use->reads, &use->frame, error);
        }
    }
    return status == FSC_OK && work->registered > 0 ? map_registered(work, error) : status;
}

/* `status` is that of what filled the images; after a failure nothing is shown of it. */
static fsc_status close_images(transfer *work, fsc_status status, fsc_error *error)
{
    for (const image_use *use = work->uses; use < work->uses + work->count; use++) {
        if (status == FSC_OK && use->writes && use->image->staging) {
            fsc_staging_commit(use->image->staging);
        }
    }
    if (work->registered == 0) {
        return status;
    }
    for (int index = 0; index < work->registered; index++) {
        work->accesses[index].writes &= status == FSC_OK;
    }
    const fsc_gl *gl = work->gl;
    fsc_status unmapped = gl->sharing->unmap(gl->device, work->accesses, work->registered,
                                             work->stream, status == FSC_OK ? error : NULL);
    return status == FSC_OK ? unmapped : status;
}

static fsc_status wait_for_result(const transfer *work, fsc_error *error)
{
    fsc_status status = FSC_OK;
    if (work->registered > 0) {
        status = work->gl->sharing->wait(work->gl->device, work->stream, error);
    }
    if (work->uses[work->count - 1].writes) {
        work->gl->host.calls.Finish();
    }
    return status;
}

/* One end of a run: a frame or an image. */
typedef struct end {
    fsc_frame *frame;
    fsc_gl_image *image;
} end;

static fsc_status run(fsc_gl *gl, const fsc_chain *chain, end source, end destination,
                      const fsc_run_options *options, fsc_error *error)
{
    fsc_run_options asked;
    fsc_status status = fsc_options_read(options, &asked, sizeof asked, error);
    if (status != FSC_OK) {
        return status;
    }
    transfer work = plan_transfer(gl, source.image, destination.image, asked.stream);
    status = open_images(&work, error);
    if (status != FSC_OK) {
        return status;
    }
    /* Interop queues the run, the copy and the unmap without a pause, unless the caller may want
     * to cancel it. GL's copy from host memory can start only after the run. */
    fsc_run_options inner = asked;
    inner.asynchronous = work.registered == work.count && shares_stream(gl) &&
                         (asked.asynchronous || !asked.cancelled);
    status = fsc_run(gl->context, chain, source.image ? &work.uses[0].frame : source.frame,
                     destination.image ? &work.uses[work.count - 1].frame : destination.frame,
                     &inner, error);
    status = close_images(&work, status, error);
    return status == FSC_OK && !asked.asynchronous ? wait_for_result(&work, error) : status;
}

static fsc_status check_source(const fsc_gl *gl, const fsc_gl_image *source, fsc_error *error)
{
    fsc_status status = fsc_gl_check(gl, error);
    if (status == FSC_OK) {
        status = fsc_gl_image_check(gl, source, "source", error);
    }
    if (status == FSC_OK && source->objects.width == 0) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the source is empty: write to it first");
    }
    return status;
}

static fsc_status check_destination(const fsc_gl *gl, const fsc_gl_image *destination,
                                    fsc_error *error)
{
    const fsc_status status = fsc_gl_check(gl, error);
    return status == FSC_OK ? fsc_gl_image_check(gl, destination, "destination", error) : status;
}

/* The format that an image is given when neither the caller nor a result names one. */
static fsc_format usual_format(const fsc_gl_image *image)
{
    return image->objects.kind == FSC_GL_OWN_TEXTURES ? image->options.format
                                                      : image->objects.format;
}

static fsc_status prepare_destination(const fsc_gl *gl, const fsc_chain *chain,
                                      const fsc_frame *source, fsc_gl_image *destination,
                                      const fsc_run_options *options, fsc_error *error)
{
    fsc_status status = check_destination(gl, destination, error);
    if (status != FSC_OK) {
        return status;
    }
    fsc_result result = {.size = sizeof result};
    status = fsc_describe_result(chain, source, options, &result, error);
    const bool follows =
        destination->objects.kind == FSC_GL_OWN_TEXTURES && destination->options.follows_result;
    fsc_frame shape = *source;
    shape.width = result.width;
    shape.height = result.height;
    shape.format = follows ? result.format : usual_format(destination);
    return status == FSC_OK ? fsc_gl_image_fit(destination, &shape, error) : status;
}

fsc_status fsc_gl_write(fsc_gl *gl, const fsc_chain *chain, const fsc_frame *source,
                        fsc_gl_image *destination, const fsc_run_options *options, fsc_error *error)
{
    fsc_status status = fsc_frame_check(source, "source", error);
    if (status == FSC_OK) {
        status = prepare_destination(gl, chain, source, destination, options, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    fsc_frame frame = *source;
    return run(gl, chain, (end){.frame = &frame}, (end){.image = destination}, options, error);
}

fsc_status fsc_gl_read(fsc_gl *gl, const fsc_chain *chain, fsc_gl_image *source,
                       fsc_frame *destination, const fsc_run_options *options, fsc_error *error)
{
    fsc_status status = check_source(gl, source, error);
    if (status != FSC_OK) {
        return status;
    }
    return run(gl, chain, (end){.image = source}, (end){.frame = destination}, options, error);
}

fsc_status fsc_gl_run(fsc_gl *gl, const fsc_chain *chain, fsc_gl_image *source,
                      fsc_gl_image *destination, const fsc_run_options *options, fsc_error *error)
{
    fsc_status status = check_source(gl, source, error);
    if (status == FSC_OK && destination != source) {
        const fsc_frame frame = describe(source);
        status = prepare_destination(gl, chain, &frame, destination, options, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    return run(gl, chain, (end){.image = source}, (end){.image = destination}, options, error);
}

fsc_status fsc_gl_map(fsc_gl *gl, fsc_gl_image *image, int width, int height, fsc_frame *frame,
                      fsc_error *error)
{
    return image ? fsc_gl_map_as(gl, image, width, height, usual_format(image), frame, error)
                 : check_destination(gl, image, error);
}

fsc_status fsc_gl_map_as(fsc_gl *gl, fsc_gl_image *image, int width, int height, fsc_format format,
                         fsc_frame *frame, fsc_error *error)
{
    if (!frame) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is nowhere to put the mapped frame");
    }
    const fsc_frame shape = {.width = width, .height = height, .format = format};
    fsc_status status = check_destination(gl, image, error);
    if (status == FSC_OK) {
        status = fsc_gl_image_fit(image, &shape, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    transfer work = plan_transfer(gl, NULL, image, NULL);
    status = open_images(&work, error);
    if (status == FSC_OK) {
        image->mapped = true;
        *frame = work.uses[0].frame;
    }
    return status;
}

fsc_status fsc_gl_unmap(fsc_gl *gl, fsc_gl_image *image, fsc_error *error)
{
    fsc_status status = fsc_gl_check(gl, error);
    if (status != FSC_OK) {
        return status;
    }
    if (!image || image->gl != gl || !image->mapped) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the image is not one that fsc_gl_map mapped");
    }
    image->mapped = false;
    transfer work = plan_transfer(gl, NULL, image, NULL);
    if (!image->registration || !shares_stream(gl)) {
        status = fsc_context_wait(gl->context, error);
    }
    return close_images(&work, status, error);
}
