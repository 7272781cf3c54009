/* What goes around a definition in the C and the CUDA build alike. The build sets FSC_NAME to the
 * definition's folder. */
#ifndef FSC_KERNELS_COMMON_ENTRY_H
#define FSC_KERNELS_COMMON_ENTRY_H

#include "kernels/common/operands.h"

// clang-format off
#define FSC_QUOTE(text) #text
#define FSC_DEFINITION_IN(folder) FSC_QUOTE(kernels/folder/definition.h)
// clang-format on
#include FSC_DEFINITION_IN(FSC_NAME)

/* fsc_NAME_suffix */
#define FSC_SYMBOL(suffix) FSC_EXPAND_AND_JOIN(FSC_NAME, suffix)
#define FSC_EXPAND_AND_JOIN(name, suffix) FSC_JOIN(name, suffix)
#define FSC_JOIN(name, suffix) fsc_##name##_##suffix

FUNCTION void run_item(const operands *in, const settings *given, int step, int x, int y)
{
#ifdef HAS_STEPS
    if (step != FSC_PIXEL_STEP) {
        run_step(in, given, step, x, y);
        return;
    }
#endif
    (void)step;
    put(in, x, y, filter(in, given, x, y));
}

#endif
