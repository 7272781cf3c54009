#include "viewer/render/fault_paint.h"

#include "viewer/render/program.h"

#include "fsc_glad.h"

#include <math.h>
#include <stdlib.h>

extern const unsigned char quad_vert[];
extern const unsigned char faults_frag[];

/* Zoomed out, a texel covers at least one window pixel, so that a single faulty pixel shows. */
static int choose_shift(const check_report *report, transform to_map, view_point middle)
{
    const view_point here = transform_apply(to_map, middle);
    const view_point right = transform_apply(to_map, (view_point){middle.x + 1, middle.y});
    const view_point below = transform_apply(to_map, (view_point){middle.x, middle.y + 1});
    GLint largest = 1;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    double side =
        fmax(hypot(right.x - here.x, right.y - here.y), hypot(below.x - here.x, below.y - here.y));
    side = fmax(side, fmax(report->found.width, report->found.height) / largest);
    return (int)fmin(fmax(ceil(log2(side) - 1e-6), 0), log2(FSC_MAX_SIDE));
}

static fsc_status fill_texture(const trial_findings *found, int shift, fsc_error *error)
{
    const int width = ((found->width - 1) >> shift) + 1;
    const int height = ((found->height - 1) >> shift) + 1;
    const size_t stride = ((size_t)width + 3) / 4 * 4; /* as GL reads rows */
    uint8_t *texels = calloc(stride, (size_t)height);
    if (!texels) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    for (int y = 0; y < found->height; y++) {
        const uint8_t *faults = found->map + (size_t)y * (size_t)found->width;
        uint8_t *row = texels + (size_t)(y >> shift) * stride;
        for (int x = 0; x < found->width; x++) {
            row[x >> shift] |= faults[x];
        }
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, texels);
    free(texels);
    return FSC_OK;
}

fsc_status fault_paint_draw(fault_paint *self, const workbench *bench, window_surface surface,
                            fsc_error *error)
{
    const check_report *report = workbench_check_report(bench);
    if (!bench->paint_faults || bench->original || !report || report->found.count == 0) {
        return FSC_OK;
    }
    const transform to_result = transform_inverse(
        transform_scaling(view_pixel_size(&bench->view), view_origin(&bench->view)));
    const transform to_map =
        transform_then(to_result, geometry_between(&bench->display.values[SIDE_RESULT].geometry,
                                                   &report->geometry));
    const int shift = choose_shift(report, to_map, view_middle(&bench->view));
    fsc_status status =
        program_use(&self->program, &(program_sources){"", quad_vert, {faults_frag}}, error);
    if (!self->texture) {
        glGenTextures(1, &self->texture);
    }
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, self->texture);
    if (status == FSC_OK && (self->revision != bench->checker.revision || self->shift != shift)) {
        status = fill_texture(&report->found, shift, error);
        self->revision = bench->checker.revision;
        self->shift = shift;
    }
    if (status == FSC_OK) {
        program_set_transform(self->program, "to_map", to_map);
        program_set_number(self->program, "window_height", surface.height);
        program_set_integer(self->program, "shift", shift);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    glBindTexture(GL_TEXTURE_2D, 0);
    return status;
}

void fault_paint_destroy(fault_paint *self)
{
    glDeleteProgram(self->program);
    glDeleteTextures(1, &self->texture);
}
