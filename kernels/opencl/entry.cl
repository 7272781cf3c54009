/* A definition or a fast form on OpenCL, with a work item for each item of a step. This follows
 * that code's own text, and the back end puts what it knows of the job in front of both. */
#include "kernels/opencl/launch.h"

FUNCTION image operand_image(fsc_operand operand, GLOBAL uint8_t *buffer,
                             GLOBAL const uint8_t *constants)
{
    if (FSC_PLAIN_BYTES) {
        operand.view.sample = FSC_SAMPLE_U8;
        operand.view.layout =
            operand.view.layout == FSC_LAYOUT_GREY ? FSC_LAYOUT_GREY : FSC_LAYOUT_RGBA;
    }
    return image_in(
        operand.view, buffer + operand.start + (int64_t)get_global_id(2) * operand.frame_stride,
        operand.point == FSC_NO_POINT ? 0 : (GLOBAL const fsc_point *)(constants + operand.point));
}

/* Restates what a form was compiled for, so that the code for any other source drops out. */
FUNCTION fsc_operand known_source(fsc_operand source)
{
#ifdef FSC_IS_FORM
    source.view.layout = (fsc_layout)FSC_SOURCE_LAYOUT;
    source.view.sample = (fsc_sample)FSC_SOURCE_SAMPLE;
    source.point = FSC_SOURCE_POINT ? source.point : FSC_NO_POINT;
#endif
    return source;
}

__kernel void fsc_run(GLOBAL uint8_t *source, GLOBAL uint8_t *second, GLOBAL uint8_t *result,
                      GLOBAL const uint8_t *restrict constants, GLOBAL uint8_t *workspace,
                      const fsc_launch launch)
{
    const int x = (int)get_global_id(0);
    const int y = (int)get_global_id(1);
    if (x >= launch.extent.width || y >= launch.extent.height) {
        return;
    }
    const operands in = {operand_image(known_source(launch.source), source, constants),
                         operand_image(launch.second, second, constants),
                         operand_image(launch.result, result, constants),
                         workspace + (int64_t)get_global_id(2) * launch.workspace_stride};
    GLOBAL const settings *given = (GLOBAL const settings *)(constants + launch.settings);
#if defined(FSC_IS_FORM) || defined(HAS_STEPS)
    if (launch.step != FSC_PIXEL_STEP) {
        run_step(&in, given, (int)launch.step, x, y);
        return;
    }
#endif
#ifndef FSC_IS_FORM
    put(&in, x, y, filter(&in, given, x, y));
#endif
}
