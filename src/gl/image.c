#include "gl/image.h"

#include "base/arithmetic.h"
#include "base/options.h"
#include "gl/formats.h"
#include "gl/objects.h"

static void delete_own_buffer(fsc_gl_image *image)
{
    if (image->objects.kind != FSC_GL_HOST_BUFFER) {
        image->gl->host.calls.DeleteBuffers(1, &image->objects.buffer);
        image->objects.buffer = 0;
    }
}

/* The back end lets go of each object before GL deletes it. */
static void empty(fsc_gl_image *image)
{
    bool has_gl = fsc_gl_check(image->gl, NULL) == FSC_OK;
    if (image->registration) {
        image->gl->sharing->unregister_objects(image->gl->device, image->registration, has_gl);
    }
    fsc_staging_destroy(image->staging, has_gl);
    if (has_gl) {
        delete_own_buffer(image);
    }
    if (has_gl && image->objects.kind == FSC_GL_OWN_TEXTURES) {
        for (int index = 0; index < image->objects.tile_count; index++) {
            image->gl->host.calls.DeleteTextures(1, &image->objects.tiles[index].texture);
        }
    }
    free(image->objects.tiles);
    image->objects = (fsc_gl_objects){.kind = image->objects.kind, .origin = image->options.origin};
    image->registration = NULL;
    image->staging = NULL;
    image->mapped = false;
}

static fsc_status connect_by_interop(fsc_gl_image *image, fsc_error *error)
{
    fsc_status status = FSC_OK;
    if (image->objects.kind != FSC_GL_HOST_BUFFER) {
        status = fsc_gl_make_buffer(&image->gl->host, fsc_gl_span(&image->objects),
                                    &image->objects.buffer, error);
    }
    if (status == FSC_OK) {
        /* Whatever GL has queued to set up the new storage must not land on the first result. */
        image->gl->host.calls.Finish();
        status = image->gl->sharing->register_objects(image->gl->device, &image->objects,
                                                      &image->registration, error);
    }
    if (status != FSC_OK) {
        delete_own_buffer(image);
    }
    return status;
}

/* Unless interop was insisted on, an object that the back end refuses takes the staged route alone.
 */
fsc_status fsc_gl_image_connect(fsc_gl_image *image, fsc_error *error)
{
    fsc_gl *gl = image->gl;
    if (gl->route == FSC_ROUTE_INTEROP) {
        fsc_error refusal;
        fsc_status status = connect_by_interop(image, &refusal);
        if (status != FSC_OK && (gl->route_forced || status != FSC_ERROR_DEVICE)) {
            return fsc_fail(error, status, "%s", refusal.message);
        }
    }
    fsc_status status = image->registration
                            ? FSC_OK
                            : fsc_staging_create(gl, &image->objects, &image->staging, error);
    gl->registrations += status == FSC_OK;
    return status;
}

fsc_status fsc_gl_image_lay_tiles(fsc_gl_image *image, const fsc_frame *shape, int side,
                                  fsc_error *error)
{
    const int width = shape->width;
    const int height = shape->height;
    int columns = (width + side - 1) / side;
    int count = columns * ((height + side - 1) / side);
    image->objects.tiles = calloc((size_t)count, sizeof *image->objects.tiles);
    if (!image->objects.tiles) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for an image's %d tiles", count);
    }
    for (int index = 0; index < count; index++) {
        int x = index % columns * side;
        int y = index / columns * side;
        image->objects.tiles[index] = (fsc_gl_tile){
            .x = x, .y = y, .width = fsc_min(side, width - x), .height = fsc_min(side, height - y)};
    }
    image->objects.tile_count = count;
    image->objects.width = width;
    image->objects.height = height;
    image->objects.format = shape->format;
    image->objects.stride = fsc_gl_row_bytes(&image->objects, width);
    return FSC_OK;
}

static fsc_status reallocate(fsc_gl_image *image, const fsc_frame *shape, fsc_error *error)
{
    fsc_status status = fsc_frame_check_size(shape->width, shape->height, error);
    if (status != FSC_OK) {
        return status;
    }
    empty(image);
    status = fsc_gl_image_lay_tiles(image, shape, image->gl->tile_side, error);
    if (status == FSC_OK) {
        status =
            fsc_gl_make_textures(&image->gl->host, &image->objects, image->options.mipmaps, error);
    }
    if (status == FSC_OK) {
        status = fsc_gl_image_connect(image, error);
    }
    if (status != FSC_OK) {
        empty(image);
    }
    return status;
}

static bool has_shape(const fsc_gl_image *image, const fsc_frame *shape)
{
    return image->objects.width == shape->width && image->objects.height == shape->height &&
           image->objects.format == shape->format;
}

fsc_status fsc_gl_image_fit(fsc_gl_image *image, const fsc_frame *shape, fsc_error *error)
{
    const fsc_gl_objects *objects = &image->objects;
    const fsc_status status = fsc_gl_format_check(shape->format, error);
    if (status != FSC_OK || (objects->width > 0 && has_shape(image, shape))) {
        return status;
    }
    if (objects->kind == FSC_GL_OWN_TEXTURES) {
        return reallocate(image, shape, error);
    }
    const char *object = objects->kind == FSC_GL_HOST_BUFFER ? "buffer" : "texture";
    if (objects->format != shape->format) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the picture is %s, but the wrapped %s is %s",
                        fsc_format_name(shape->format), object, fsc_format_name(objects->format));
    }
    return fsc_fail(error, FSC_ERROR_ARGUMENT, "the picture is %dx%d, but the wrapped %s is %dx%d",
                    shape->width, shape->height, object, objects->width, objects->height);
}

static fsc_status check_buffer(const fsc_gl_image *image, fsc_error *error)
{
    size_t size = 0;
    fsc_status status =
        fsc_gl_measure_buffer(&image->gl->host, image->objects.buffer, &size, error);
    if (status == FSC_OK && size < fsc_gl_span(&image->objects)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "buffer %u holds %zu bytes, but an image of %dx%d needs %zu",
                        image->objects.buffer, size, image->objects.width, image->objects.height,
                        fsc_gl_span(&image->objects));
    }
    return status;
}

static fsc_status check_texture(const fsc_gl_image *image, fsc_error *error)
{
    GLuint texture = image->objects.tiles[0].texture;
    fsc_frame shape = {0};
    fsc_status status = fsc_gl_measure_texture(&image->gl->host, texture, &shape, error);
    if (status == FSC_OK && shape.format != image->objects.format) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "texture %u was %s when it was wrapped, but is now %s", texture,
                        fsc_format_name(image->objects.format), fsc_format_name(shape.format));
    }
    if (status == FSC_OK && !has_shape(image, &shape)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "texture %u was %dx%d when it was wrapped, but is now %dx%d", texture,
                        image->objects.width, image->objects.height, shape.width, shape.height);
    }
    return status;
}

fsc_status fsc_gl_image_check(const fsc_gl *gl, const fsc_gl_image *image, const char *role,
                              fsc_error *error)
{
    if (!image || image->gl != gl) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the %s is not an image of this fsc_gl", role);
    }
    if (image->mapped) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the %s is mapped: call fsc_gl_unmap first",
                        role);
    }
    if (image->objects.kind == FSC_GL_OWN_TEXTURES) {
        return FSC_OK;
    }
    return image->objects.kind == FSC_GL_HOST_BUFFER ? check_buffer(image, error)
                                                     : check_texture(image, error);
}

fsc_status fsc_gl_image_add(fsc_gl *gl, fsc_gl_image_kind kind, const fsc_gl_image_options *options,
                            fsc_gl_image **image, fsc_error *error)
{
    if (!image) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is nowhere to put the image");
    }
    *image = NULL;
    fsc_gl_image_options whole;
    fsc_status status = fsc_options_read(options, &whole, sizeof whole, error);
    if (status == FSC_OK) {
        status = fsc_gl_check(gl, error);
    }
    if (status == FSC_OK) {
        status = fsc_gl_format_check(whole.format, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    if ((unsigned)whole.origin > FSC_ORIGIN_BOTTOM) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is no origin %d", (int)whole.origin);
    }
    *image = malloc(sizeof **image);
    if (!*image) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a GL image");
    }
    **image = (fsc_gl_image){.gl = gl,
                             .next = gl->images,
                             .options = whole,
                             .objects = {.kind = kind, .origin = whole.origin}};
    gl->images = *image;
    return FSC_OK;
}

fsc_status fsc_gl_image_create(fsc_gl *gl, const fsc_gl_image_options *options,
                               fsc_gl_image **image, fsc_error *error)
{
    return fsc_gl_image_add(gl, FSC_GL_OWN_TEXTURES, options, image, error);
}

void fsc_gl_image_destroy(fsc_gl_image *image)
{
    if (!image) {
        return;
    }
    if (image->mapped) {
        fsc_gl_unmap(image->gl, image, NULL);
    }
    empty(image);
    fsc_gl_image **link = &image->gl->images;
    while (*link != image) {
        link = &(*link)->next;
    }
    *link = image->next;
    free(image);
}

int fsc_gl_image_width(const fsc_gl_image *image)
{
    return image ? image->objects.width : 0;
}

int fsc_gl_image_height(const fsc_gl_image *image)
{
    return image ? image->objects.height : 0;
}

fsc_format fsc_gl_image_format(const fsc_gl_image *image)
{
    return image ? image->objects.format : FSC_FORMAT_RGBA8;
}

int fsc_gl_image_tile_count(const fsc_gl_image *image)
{
    return image ? image->objects.tile_count : 0;
}

const fsc_gl_tile *fsc_gl_image_tile(const fsc_gl_image *image, int index)
{
    return index >= 0 && index < fsc_gl_image_tile_count(image) ? &image->objects.tiles[index]
                                                                : NULL;
}
