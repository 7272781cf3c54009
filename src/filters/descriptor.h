/* What a filter's descriptor.c is written with. */
#ifndef FSC_FILTERS_DESCRIPTOR_H
#define FSC_FILTERS_DESCRIPTOR_H

#include <string.h>

#include "base/arithmetic.h"
#include "filters/lowering.h"
#include "src/filters/filter_list.h" /* made from list.txt */

#define FSC_DECLARE_FILTER(name) extern const fsc_descriptor fsc_##name##_filter;
#define FSC_DECLARE_KERNEL(folder) extern const fsc_kernel fsc_##folder##_kernel;
FSC_EACH_FILTER(FSC_DECLARE_FILTER)
FSC_EACH_FOLDER(FSC_DECLARE_KERNEL)

#define FSC_COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* Initialisers of an fsc_parameter. A choice starts as the first of its names. */
#define FSC_INTEGER(name, help, initial, minimum, maximum, step)                                   \
    {                                                                                              \
        name, help, FSC_PARAMETER_INTEGER, initial, minimum, maximum, step, NULL, FSC_SCALE_NONE   \
    }
#define FSC_REAL(name, help, initial, minimum, maximum, step)                                      \
    {                                                                                              \
        name, help, FSC_PARAMETER_REAL, initial, minimum, maximum, step, NULL, FSC_SCALE_NONE      \
    }
/* Real ones that relate to the image's values, as fsc_parameter_scale says. */
#define FSC_LEVEL(name, help, initial, step)                                                       \
    {                                                                                              \
        name, help, FSC_PARAMETER_REAL, initial, 0, 255, step, NULL, FSC_SCALE_LEVEL               \
    }
#define FSC_DIFFERENCE(name, help, initial, minimum, maximum, step)                                \
    {                                                                                              \
        name, help, FSC_PARAMETER_REAL, initial, minimum, maximum, step, NULL,                     \
            FSC_SCALE_DIFFERENCE                                                                   \
    }
#define FSC_OWN_UNITS(name, help, initial)                                                         \
    {                                                                                              \
        name, help, FSC_PARAMETER_REAL, initial, -FSC_LARGEST_VALUE, FSC_LARGEST_VALUE, 1, NULL,   \
            FSC_SCALE_OWN_UNITS                                                                    \
    }
#define FSC_LARGEST_VALUE 3.4e38
#define FSC_BOOLEAN(name, help)                                                                    \
    {                                                                                              \
        name, help, FSC_PARAMETER_BOOLEAN, 0, 0, 1, 1, NULL, FSC_SCALE_NONE                        \
    }
#define FSC_CHOICE(name, help, names)                                                              \
    {                                                                                              \
        name, help, FSC_PARAMETER_CHOICE, 0, 0, FSC_COUNT(names) - 2, 1, names, FSC_SCALE_NONE     \
    }
#define FSC_BORDER FSC_CHOICE("border", "What lies beyond the frame's edge", fsc_border_names)

extern const char *const fsc_border_names[3];

/* A halo function for a filter whose first parameter is its reach. */
int fsc_halo_of_radius(const fsc_stage *stage, fsc_sample sample);

#endif
