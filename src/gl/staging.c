/* The memory is a pixel buffer that stays mapped and that CUDA has pinned, so that both drivers
 * reach it by DMA and the processor copies nothing. Where GL has no such buffer it is a frame. */
#include "gl/staging.h"

#include "gl/formats.h"
#include "gl/state.h"

#include <stdlib.h>

/* Pixels start on a page and CUDA pins whole pages, so none is shared with other allocations. */
enum { PAGE_BYTES = 4096 };
static const GLuint64 TIMEOUT_NANOSECONDS = 60000000000;

struct fsc_staging {
    const fsc_gl *gl;
    const fsc_gl_objects *objects;
    fsc_frame memory; /* from fsc_frame_create_as, if there is no buffer */
    GLuint buffer;
    size_t offset; /* of the pixels in the buffer */
    GLsync copied; /* passes when GL has finished the last copy to or from the buffer */
};

static size_t round_up_to_page(size_t bytes)
{
    return (bytes + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
}

static uint8_t *map_new_buffer(const fsc_gl_host *host, size_t size, GLuint *buffer)
{
    /* Asking to read it too makes the memory cached, which the CPU's filters need. */
    GLbitfield access =
        GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | FSC_GL_MAP_PERSISTENT | FSC_GL_MAP_COHERENT;
    const fsc_gl_calls *calls = &host->calls;
    fsc_gl_state state;
    fsc_gl_state_save(calls, &state);
    calls->GenBuffers(1, buffer);
    calls->BindBuffer(GL_PIXEL_UNPACK_BUFFER, *buffer);
    host->buffer_storage(GL_PIXEL_UNPACK_BUFFER, (GLsizeiptr)size, NULL,
                         access | FSC_GL_CLIENT_STORAGE);
    uint8_t *mapped = calls->MapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, (GLsizeiptr)size, access);
    fsc_gl_state_restore(calls, &state);
    if (!mapped) {
        fsc_gl_host_take_error(host);
        calls->DeleteBuffers(1, buffer);
        *buffer = 0;
    }
    return mapped;
}

static bool stage_in_buffer(fsc_staging *staging)
{
    const fsc_gl_objects *objects = staging->objects;
    const fsc_gl *gl = staging->gl;
    size_t row = fsc_gl_row_bytes(objects, objects->width);
    size_t size = round_up_to_page(row * objects->height);
    uint8_t *mapped = gl->host.buffer_storage
                          ? map_new_buffer(&gl->host, size + PAGE_BYTES, &staging->buffer)
                          : NULL;
    if (!mapped) {
        return false;
    }
    staging->offset = round_up_to_page((uintptr_t)mapped) - (uintptr_t)mapped;
    uint8_t *pixels = mapped + staging->offset;
    bool pinned = gl->sharing && gl->sharing->pin(gl->device, pixels, size);
    staging->memory = (fsc_frame){
        .pixels = pixels, .stride = row, .memory = pinned ? FSC_MEMORY_PINNED : FSC_MEMORY_HOST};
    return true;
}

fsc_status fsc_staging_create(const fsc_gl *gl, const fsc_gl_objects *objects,
                              fsc_staging **staging, fsc_error *error)
{
    fsc_staging *made = calloc(1, sizeof *made);
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a GL image");
    }
    made->gl = gl;
    made->objects = objects;
    fsc_status status =
        stage_in_buffer(made)
            ? FSC_OK
            : fsc_frame_create_as(gl->context, objects->width, objects->height, objects->format,
                                  FSC_MEMORY_PINNED, &made->memory, error);
    if (status != FSC_OK) {
        free(made);
        return status;
    }
    *staging = made;
    return FSC_OK;
}

void fsc_staging_destroy(fsc_staging *staging, bool has_gl)
{
    if (!staging) {
        return;
    }
    const fsc_gl *gl = staging->gl;
    if (!staging->buffer) {
        fsc_frame_destroy(&staging->memory);
    } else if (staging->memory.memory == FSC_MEMORY_PINNED) {
        gl->sharing->unpin(gl->device, staging->memory.pixels);
    }
    if (has_gl) {
        gl->host.calls.DeleteSync(staging->copied);
        gl->host.calls.DeleteBuffers(1, &staging->buffer);
    }
    free(staging);
}

/* GL takes an offset into a bound pixel buffer in the place of a pointer. */
static void *address_for_gl(const fsc_staging *staging, size_t offset)
{
    if (staging->buffer) {
        return (void *)(staging->offset + offset);
    }
    return (uint8_t *)staging->memory.pixels + offset;
}

static void copy_tiles(const fsc_staging *staging, bool to_gl)
{
    const fsc_gl_objects *objects = staging->objects;
    const fsc_gl_calls *calls = &staging->gl->host.calls;
    const fsc_gl_format *format = fsc_gl_format_find(objects->format);
    calls->BindBuffer(to_gl ? GL_PIXEL_UNPACK_BUFFER : GL_PIXEL_PACK_BUFFER, staging->buffer);
    calls->PixelStorei(to_gl ? GL_UNPACK_ROW_LENGTH : GL_PACK_ROW_LENGTH, objects->width);
    for (int index = 0; index < objects->tile_count; index++) {
        const fsc_gl_tile *tile = &objects->tiles[index];
        void *pixels = address_for_gl(staging, fsc_gl_tile_offset(objects, tile));
        calls->BindTexture(GL_TEXTURE_2D, tile->texture);
        if (to_gl) {
            calls->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, tile->width, tile->height,
                                 format->channels, format->type, pixels);
        } else {
            calls->GetTexImage(GL_TEXTURE_2D, 0, format->channels, format->type, pixels);
        }
    }
}

/* What lies between the rows of the host's buffer is the host's, so those go one at a time. */
static void copy_buffer(const fsc_staging *staging, bool to_gl)
{
    const GLenum theirs = GL_PIXEL_PACK_BUFFER;
    const GLenum ours = GL_PIXEL_UNPACK_BUFFER;
    const fsc_gl_objects *objects = staging->objects;
    const fsc_gl_calls *calls = &staging->gl->host.calls;
    int pieces = objects->stride == staging->memory.stride ? 1 : objects->height;
    GLsizeiptr size = (GLsizeiptr)staging->memory.stride * (objects->height / pieces);
    calls->BindBuffer(theirs, objects->buffer);
    calls->BindBuffer(ours, staging->buffer);
    for (int piece = 0; piece < pieces; piece++) {
        GLintptr there = (GLintptr)objects->stride * piece;
        void *here = address_for_gl(staging, (size_t)size * piece);
        if (staging->buffer && to_gl) {
            calls->CopyBufferSubData(ours, theirs, (GLintptr)here, there, size);
        } else if (staging->buffer) {
            calls->CopyBufferSubData(theirs, ours, there, (GLintptr)here, size);
        } else if (to_gl) {
            calls->BufferSubData(theirs, there, size, here);
        } else {
            calls->GetBufferSubData(theirs, there, size, here);
        }
    }
}

static void copy(fsc_staging *staging, bool to_gl)
{
    const fsc_gl_calls *calls = &staging->gl->host.calls;
    fsc_gl_state state;
    fsc_gl_state_save(calls, &state);
    if (staging->objects->kind == FSC_GL_HOST_BUFFER) {
        copy_buffer(staging, to_gl);
    } else {
        copy_tiles(staging, to_gl);
    }
    fsc_gl_state_restore(calls, &state);
    if (staging->buffer) {
        calls->DeleteSync(staging->copied);
        staging->copied = calls->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        /* The next wait may be in a sharing context, which cannot flush this one. */
        calls->Flush();
    }
}

fsc_status fsc_staging_open(fsc_staging *staging, bool reads, fsc_frame *frame, fsc_error *error)
{
    if (reads) {
        copy(staging, false);
    }
    if (staging->copied) {
        GLenum result =
            staging->gl->host.calls.ClientWaitSync(staging->copied, 0, TIMEOUT_NANOSECONDS);
        if (result != GL_ALREADY_SIGNALED && result != GL_CONDITION_SATISFIED) {
            return fsc_fail(error, FSC_ERROR_GL, "OpenGL did not finish copying an image");
        }
    }
    frame->pixels = staging->memory.pixels;
    frame->stride = staging->memory.stride;
    frame->memory = staging->memory.memory;
    return FSC_OK;
}

void fsc_staging_commit(fsc_staging *staging)
{
    copy(staging, true);
}
