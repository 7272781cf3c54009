#include "gl/formats.h"

static const fsc_gl_format formats[] = {
    {FSC_FORMAT_RGBA8, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {FSC_FORMAT_RGBA16, GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT},
    {FSC_FORMAT_RGBA32F, GL_RGBA32F, GL_RGBA, GL_FLOAT},
    {FSC_FORMAT_GREY8, GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    {FSC_FORMAT_GREY16, GL_R16, GL_RED, GL_UNSIGNED_SHORT},
    {FSC_FORMAT_GREY32F, GL_R32F, GL_RED, GL_FLOAT},
};
enum { FORMAT_COUNT = sizeof formats / sizeof *formats };

const fsc_gl_format *fsc_gl_format_find(fsc_format format)
{
    for (const fsc_gl_format *each = formats; each < formats + FORMAT_COUNT; each++) {
        if (each->format == format) {
            return each;
        }
    }
    return NULL;
}

fsc_status fsc_gl_format_check(fsc_format format, fsc_error *error)
{
    if (!fsc_format_name(format)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is no format %d", (int)format);
    }
    if (!fsc_gl_format_find(format)) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                        "a GL image is grey or RGBA, and cannot be %s", fsc_format_name(format));
    }
    return FSC_OK;
}

const fsc_gl_format *fsc_gl_format_of_texture(GLenum internal, int red_bits)
{
    if (internal == GL_SRGB8_ALPHA8) {
        internal = GL_RGBA8;
    }
    for (const fsc_gl_format *each = formats; each < formats + FORMAT_COUNT; each++) {
        bool unsized = internal == each->channels && each->type == GL_UNSIGNED_BYTE;
        if (internal == each->internal || (unsized && red_bits == 8)) {
            return each;
        }
    }
    return NULL;
}
