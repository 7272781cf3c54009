/* Images that are the host's own textures and buffers. */
#include "base/format.h"
#include "gl/image.h"
#include "gl/objects.h"

static bool holds(const fsc_gl_image *image, fsc_gl_image_kind kind, GLuint name)
{
    if (kind == FSC_GL_HOST_BUFFER) {
        return image->objects.buffer == name;
    }
    for (int index = 0; index < image->objects.tile_count; index++) {
        if (image->objects.tiles[index].texture == name) {
            return true;
        }
    }
    return false;
}

/* CUDA must not have one object registered twice. */
static fsc_status finish_wrapping(fsc_gl_image *image, GLuint name, fsc_error *error)
{
    for (const fsc_gl_image *other = image->next; other; other = other->next) {
        if (holds(other, image->objects.kind, name)) {
            return fsc_fail(error, FSC_ERROR_ARGUMENT,
                            "%s %u already belongs to an image: use that one, or destroy it",
                            image->objects.kind == FSC_GL_HOST_BUFFER ? "buffer" : "texture", name);
        }
    }
    return fsc_gl_image_connect(image, error);
}

static fsc_status take_texture(fsc_gl_image *image, GLuint texture, fsc_error *error)
{
    fsc_frame shape = {0};
    fsc_status status = fsc_gl_measure_texture(&image->gl->host, texture, &shape, error);
    if (status == FSC_OK) {
        status = fsc_gl_image_lay_tiles(image, &shape, FSC_MAX_SIDE, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    image->objects.tiles[0].texture = texture;
    return finish_wrapping(image, texture, error);
}

static fsc_status take_buffer(fsc_gl_image *image, GLuint buffer, int width, int height,
                              size_t stride, fsc_error *error)
{
    fsc_status status = fsc_frame_check_size(width, height, error);
    if (status != FSC_OK) {
        return status;
    }
    const fsc_format format = image->objects.format = image->options.format;
    size_t row = fsc_gl_row_bytes(&image->objects, width);
    size_t unit =
        format == FSC_FORMAT_RGBA8 ? 4 : (size_t)fsc_sample_bytes(fsc_format_sample(format));
    if (stride != 0 &&
        (stride < row || stride % unit != 0 || stride > PTRDIFF_MAX / FSC_MAX_SIDE)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "a stride of %zu bytes is not a multiple of %zu that suits rows of %zu",
                        stride, unit, row);
    }
    image->objects.buffer = buffer;
    image->objects.width = width;
    image->objects.height = height;
    image->objects.stride = stride ? stride : row;
    status = fsc_gl_image_check(image->gl, image, "buffer", error);
    return status == FSC_OK ? finish_wrapping(image, buffer, error) : status;
}

static fsc_status keep_if_whole(fsc_status status, fsc_gl_image **image)
{
    if (status != FSC_OK) {
        fsc_gl_image_destroy(*image);
        *image = NULL;
    }
    return status;
}

fsc_status fsc_gl_image_wrap_texture(fsc_gl *gl, unsigned texture,
                                     const fsc_gl_image_options *options, fsc_gl_image **image,
                                     fsc_error *error)
{
    fsc_status status = fsc_gl_image_add(gl, FSC_GL_HOST_TEXTURE, options, image, error);
    if (!image || !*image) {
        return status;
    }
    return keep_if_whole(take_texture(*image, texture, error), image);
}

fsc_status fsc_gl_image_wrap_buffer(fsc_gl *gl, unsigned buffer, int width, int height,
                                    size_t stride, const fsc_gl_image_options *options,
                                    fsc_gl_image **image, fsc_error *error)
{
    fsc_status status = fsc_gl_image_add(gl, FSC_GL_HOST_BUFFER, options, image, error);
    if (!image || !*image) {
        return status;
    }
    return keep_if_whole(take_buffer(*image, buffer, width, height, stride, error), image);
}
