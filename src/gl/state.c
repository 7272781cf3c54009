#include "gl/state.h"

static const struct {
    GLenum name;
    GLint plain;
} pixel_settings[FSC_GL_PIXEL_SETTINGS] = {
    {GL_PACK_ALIGNMENT, 1},    {GL_PACK_ROW_LENGTH, 0},    {GL_PACK_SKIP_ROWS, 0},
    {GL_PACK_SKIP_PIXELS, 0},  {GL_UNPACK_ALIGNMENT, 1},   {GL_UNPACK_ROW_LENGTH, 0},
    {GL_UNPACK_SKIP_ROWS, 0},  {GL_UNPACK_SKIP_PIXELS, 0}, {GL_PACK_SWAP_BYTES, 0},
    {GL_UNPACK_SWAP_BYTES, 0},
};

void fsc_gl_state_save(const fsc_gl_calls *calls, fsc_gl_state *state)
{
    calls->GetIntegerv(GL_TEXTURE_BINDING_2D, &state->texture);
    calls->GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &state->pack_buffer);
    calls->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state->unpack_buffer);
    for (int index = 0; index < FSC_GL_PIXEL_SETTINGS; index++) {
        calls->GetIntegerv(pixel_settings[index].name, &state->settings[index]);
    }
    for (int index = 0; index < FSC_GL_PIXEL_SETTINGS; index++) {
        calls->PixelStorei(pixel_settings[index].name, pixel_settings[index].plain);
    }
    calls->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    calls->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void fsc_gl_state_restore(const fsc_gl_calls *calls, const fsc_gl_state *state)
{
    for (int index = 0; index < FSC_GL_PIXEL_SETTINGS; index++) {
        calls->PixelStorei(pixel_settings[index].name, state->settings[index]);
    }
    calls->BindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)state->pack_buffer);
    calls->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
    calls->BindTexture(GL_TEXTURE_2D, (GLuint)state->texture);
}
