/* The filters and their parameters. Everything here is constant, lives as long as the library,
 * and may be read from any thread. The structs may grow: reach them only through pointers that
 * the library returns. */
#ifndef FILTERSCOPE_FILTER_H
#define FILTERSCOPE_FILTER_H

#include <filterscope/api.h>

FSC_BEGIN_DECLARATIONS

typedef enum fsc_parameter_type {
    FSC_PARAMETER_INTEGER = 0,
    FSC_PARAMETER_REAL = 1,
    FSC_PARAMETER_BOOLEAN = 2, /* 0 or 1 */
    FSC_PARAMETER_CHOICE = 3,  /* an index into `choices` */
    FSC_PARAMETER_MATRIX = 4   /* starts as the 1x1 identity; the range holds for each number */
} fsc_parameter_type;

/* How a number relates to an image's values, so that a host can show it in the image's own units.
 */
typedef enum fsc_parameter_scale {
    FSC_SCALE_NONE = 0,
    FSC_SCALE_LEVEL = 1,      /* 0 is black and 255 is white, at any depth */
    FSC_SCALE_DIFFERENCE = 2, /* between levels: 255 is white - black */
    FSC_SCALE_OWN_UNITS = 3   /* one of the image's values, so its limits are a float's */
} fsc_parameter_scale;

typedef struct fsc_parameter {
    const char *name;
    const char *help;
    fsc_parameter_type type;
    double initial;
    double minimum; /* inclusive, and set for every type */
    double maximum;
    double step;                /* what one key press adds */
    const char *const *choices; /* ends with NULL; NULL unless a choice */
    fsc_parameter_scale scale;
} fsc_parameter;

typedef enum fsc_filter_kind {
    FSC_FILTER_PER_PIXEL = 0,
    FSC_FILTER_NEIGHBOURHOOD = 1,
    FSC_FILTER_WHOLE_FRAME = 2
} fsc_filter_kind;

typedef struct fsc_filter {
    const char *name;
    const char *help;
    fsc_filter_kind kind; /* with default parameters; fsc_chain_halo answers for a stage */
    int parameter_count;
    int opencv_tolerance; /* levels by which OpenCV's result may differ: 0 or 1 */
} fsc_filter;

FSC_API int fsc_filter_count(void);

/* These return NULL or -1 where there is no such thing. Names match in any letter case. */
FSC_API const fsc_filter *fsc_filter_at(int index);
FSC_API const fsc_filter *fsc_filter_find(const char *name);
FSC_API const fsc_parameter *fsc_filter_parameter(const fsc_filter *filter, int index);
FSC_API int fsc_filter_find_parameter(const fsc_filter *filter, const char *name);

/* Whether it reads a second image, which a stage's `with` names. */
FSC_API bool fsc_filter_has_two_inputs(const fsc_filter *filter);
/* Whether it changes the geometry, and so perhaps the size. */
FSC_API bool fsc_filter_moves_pixels(const fsc_filter *filter);

/* What filters are for, in the order that a menu would list them. More may be added. */
typedef enum fsc_filter_group {
    FSC_GROUP_LOADED = 0,
    FSC_GROUP_SMOOTHING = 1,
    FSC_GROUP_EDGES = 2,
    FSC_GROUP_TONES = 3,
    FSC_GROUP_MASKS = 4,
    FSC_GROUP_SHAPES = 5,
    FSC_GROUP_PAIRS = 6,
    FSC_GROUP_GEOMETRY = 7
} fsc_filter_group;

FSC_API fsc_filter_group fsc_filter_group_of(const fsc_filter *filter);
/* A heading, such as "Blur and denoise". NULL after the last group. */
FSC_API const char *fsc_filter_group_name(fsc_filter_group group);
/* Words to search for it by, besides those of its name and help, with spaces between them. They
 * are in lower case, and may be "". */
FSC_API const char *fsc_filter_keywords(const fsc_filter *filter);

FSC_END_DECLARATIONS
#endif
