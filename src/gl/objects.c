#include "gl/objects.h"

#include "gl/formats.h"
#include "gl/state.h"

static int count_levels(const fsc_gl_tile *tile)
{
    int levels = 1;
    while ((tile->width | tile->height) >> levels) {
        levels++;
    }
    return levels;
}

static int side_at(int side, int level)
{
    return side >> level ? side >> level : 1;
}

/* Every level is allocated now, as GL must not move a texture that CUDA has registered. */
static void make_texture(const fsc_gl_host *host, fsc_gl_tile *tile, const fsc_gl_format *format,
                         int levels)
{
    const fsc_gl_calls *calls = &host->calls;
    calls->GenTextures(1, &tile->texture);
    calls->BindTexture(GL_TEXTURE_2D, tile->texture);
    calls->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    calls->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    calls->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    calls->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, levels - 1);
    if (format->channels == GL_RED) {
        calls->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_G, GL_RED);
        calls->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_B, GL_RED);
    }
    if (host->texture_storage) {
        host->texture_storage(GL_TEXTURE_2D, levels, format->internal, tile->width, tile->height);
        return;
    }
    for (int level = 0; level < levels; level++) {
        calls->TexImage2D(GL_TEXTURE_2D, level, (GLint)format->internal,
                          side_at(tile->width, level), side_at(tile->height, level), 0,
                          format->channels, format->type, NULL);
    }
}

static fsc_status check_made(const fsc_gl_host *host, const char *what, size_t size,
                             fsc_error *error)
{
    GLenum code = fsc_gl_host_take_error(host);
    if (code == GL_OUT_OF_MEMORY) {
        return fsc_fail(error, FSC_ERROR_DEVICE_MEMORY, "OpenGL has no room for a %s of %zu bytes",
                        what, size);
    }
    if (code != GL_NO_ERROR) {
        return fsc_fail(error, FSC_ERROR_GL, "OpenGL refused a %s of %zu bytes (error 0x%04X)",
                        what, size, code);
    }
    return FSC_OK;
}

fsc_status fsc_gl_make_textures(const fsc_gl_host *host, fsc_gl_objects *objects, bool mipmaps,
                                fsc_error *error)
{
    fsc_gl_state state;
    fsc_gl_state_save(&host->calls, &state);
    fsc_gl_host_take_error(host);
    fsc_status status = FSC_OK;
    for (int index = 0; index < objects->tile_count && status == FSC_OK; index++) {
        fsc_gl_tile *tile = &objects->tiles[index];
        make_texture(host, tile, fsc_gl_format_find(objects->format),
                     mipmaps ? count_levels(tile) : 1);
        status = check_made(host, "texture", fsc_gl_row_bytes(objects, tile->width) * tile->height,
                            error);
    }
    fsc_gl_state_restore(&host->calls, &state);
    return status;
}

fsc_status fsc_gl_make_buffer(const fsc_gl_host *host, size_t size, GLuint *buffer,
                              fsc_error *error)
{
    fsc_gl_state state;
    fsc_gl_state_save(&host->calls, &state);
    fsc_gl_host_take_error(host);
    host->calls.GenBuffers(1, buffer);
    host->calls.BindBuffer(GL_PIXEL_UNPACK_BUFFER, *buffer);
    host->calls.BufferData(GL_PIXEL_UNPACK_BUFFER, (GLsizeiptr)size, NULL, GL_DYNAMIC_COPY);
    fsc_status status = check_made(host, "pixel buffer", size, error);
    fsc_gl_state_restore(&host->calls, &state);
    return status;
}

static fsc_status measure_bound_texture(const fsc_gl_host *host, GLuint texture, fsc_frame *shape,
                                        fsc_error *error)
{
    const fsc_gl_calls *calls = &host->calls;
    GLint bound = 0;
    calls->GetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    if ((GLuint)bound != texture) {
        fsc_gl_host_take_error(host);
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "texture %u is not a GL_TEXTURE_2D", texture);
    }
    GLint internal = 0;
    calls->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &shape->width);
    calls->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &shape->height);
    calls->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &internal);
    if (shape->width == 0 || shape->height == 0) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "texture %u has no storage: call glTexImage2D or glTexStorage2D first",
                        texture);
    }
    GLint red_bits = 0;
    calls->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_RED_SIZE, &red_bits);
    const fsc_gl_format *format = fsc_gl_format_of_texture((GLenum)internal, red_bits);
    if (!format) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                        "texture %u has the internal format 0x%04X, but only GL_RGBA8, "
                        "GL_SRGB8_ALPHA8, GL_RGBA16, GL_RGBA32F, GL_R8, GL_R16 and GL_R32F can be "
                        "filtered",
                        texture, (unsigned)internal);
    }
    shape->format = format->format;
    return fsc_frame_check_size(shape->width, shape->height, error);
}

fsc_status fsc_gl_measure_texture(const fsc_gl_host *host, GLuint texture, fsc_frame *shape,
                                  fsc_error *error)
{
    const fsc_gl_calls *calls = &host->calls;
    if (!calls->IsTexture(texture)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "%u is not the name of a texture%s", texture,
                        calls->IsBuffer(texture) ? ", but a buffer has that name" : "");
    }
    fsc_gl_state state;
    fsc_gl_state_save(calls, &state);
    calls->BindTexture(GL_TEXTURE_2D, texture);
    fsc_status status = measure_bound_texture(host, texture, shape, error);
    fsc_gl_state_restore(calls, &state);
    return status;
}

fsc_status fsc_gl_measure_buffer(const fsc_gl_host *host, GLuint buffer, size_t *size,
                                 fsc_error *error)
{
    const fsc_gl_calls *calls = &host->calls;
    if (!calls->IsBuffer(buffer)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "%u is not the name of a buffer%s", buffer,
                        calls->IsTexture(buffer) ? ", but a texture has that name" : "");
    }
    GLint64 bytes = 0;
    GLint mapped = 0;
    fsc_gl_state state;
    fsc_gl_state_save(calls, &state);
    calls->BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    calls->GetBufferParameteri64v(GL_PIXEL_UNPACK_BUFFER, GL_BUFFER_SIZE, &bytes);
    calls->GetBufferParameteriv(GL_PIXEL_UNPACK_BUFFER, GL_BUFFER_MAPPED, &mapped);
    fsc_gl_state_restore(calls, &state);
    *size = (size_t)bytes;
    if (mapped) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "buffer %u is mapped: unmap it, or pass its memory as a frame", buffer);
    }
    return FSC_OK;
}
