/* What each operation is told, on the CPU and on CUDA alike. A filter's `lower` builds these once
 * for a chain, tables included; they hold no pointers, so they can be copied to a GPU. */
#ifndef FSC_FILTERS_SETTINGS_H
#define FSC_FILTERS_SETTINGS_H

#include <filterscope/chain.h>

typedef enum fsc_border { FSC_BORDER_REFLECT, FSC_BORDER_REPLICATE } fsc_border;
typedef enum fsc_axis { FSC_AXIS_BOTH, FSC_AXIS_X, FSC_AXIS_Y } fsc_axis;

/* Kernel `sobel`. */
typedef struct fsc_sobel_settings {
    bool per_channel;
    fsc_axis axis;
    fsc_border border;
} fsc_sobel_settings;

/* Kernel `box`: one iteration, of radius 1 or more. On a transparent frame the first iteration
 * premultiplies and the last divides back. */
typedef struct fsc_box_settings {
    int radius;
    fsc_border border;
    bool premultiply;
    bool unpremultiply;
} fsc_box_settings;

/* Kernel `adaptive`: 255 where luma > rounded box mean - offset. Borders replicate. */
typedef struct fsc_adaptive_settings {
    int radius;
    int offset;
} fsc_adaptive_settings;

#define FSC_MAX_GAUSSIAN_RADIUS 120

/* Kernels `gaussian` and `unsharp`. The identity is never a pass, so taps fit in bytes. */
typedef struct fsc_gaussian_settings {
    int radius; /* 1 or more, with zero taps cut from the ends */
    fsc_border border;
    float source_weight; /* unsharp's 1 + amount */
    float blur_weight;   /* unsharp's -amount */
    uint8_t taps[2 * FSC_MAX_GAUSSIAN_RADIUS + 1];
} fsc_gaussian_settings;

/* Kernel `median`. */
typedef struct fsc_median_settings {
    int radius;
} fsc_median_settings;

#define FSC_MAX_BILATERAL_RADIUS 15

/* Kernel `bilateral`. Taps with dx*dx + dy*dy <= radius*radius are taken row by row, from the top
 * left, starting from zero sums: weight = space * colour; total += weight; and for each channel
 * sum = fmaf(value, weight, sum). The result is rint(sum * (1 / total)). */
typedef struct fsc_bilateral_settings {
    int radius;
    fsc_border border;
    float space[FSC_MAX_BILATERAL_RADIUS * FSC_MAX_BILATERAL_RADIUS + 1]; /* by dx*dx + dy*dy */
    float colour[3 * 255 + 1]; /* by |dR| + |dG| + |dB| */
} fsc_bilateral_settings;

#define FSC_MAX_SHAPE_RADIUS 15
#define FSC_MAX_CUDA_RECT_RADIUS 32

typedef enum fsc_element {
    FSC_ELEMENT_RECT,
    FSC_ELEMENT_SHAPE, /* an ellipse or a cross, given by `half_widths` */
    /* Nine taps, `radius` apart. After a rect of radius r, a grid of up to 2r + 1 adds its radius
     * exactly; CUDA reaches past FSC_MAX_CUDA_RECT_RADIUS that way. The CPU never gets one. */
    FSC_ELEMENT_GRID
} fsc_element;

/* Kernel `morphology`: one erosion or dilation. */
typedef struct fsc_morphology_settings {
    fsc_element element;
    int radius;
    bool erode;
    uint8_t half_widths[FSC_MAX_SHAPE_RADIUS + 1]; /* by |dy|; they never grow */
} fsc_morphology_settings;

/* Kernel `canny`. Thresholds are in order, and squared for L2. */
typedef struct fsc_canny_settings {
    int low;
    int high;
    bool l2;
} fsc_canny_settings;

/* Kernel `convolve`. From sum = bias, taps are taken row by row as fmaf(value, tap, sum); the sum
 * is clamped to 0..255 and then rounded by rint. Taps are finite, and so is every sum. */
typedef struct fsc_convolve_settings {
    int rows;
    int columns;
    fsc_border border;
    float bias;
    float taps[FSC_MAX_MATRIX_SIDE * FSC_MAX_MATRIX_SIDE]; /* already divided */
} fsc_convolve_settings;

/* Kernel `histogram`: maps the luma through a table that the frame's histogram decides. */
typedef struct fsc_histogram_settings {
    bool otsu; /* or else equalize */
} fsc_histogram_settings;

/* Kernel `clahe`. */
typedef struct fsc_clahe_settings {
    double clip;
    int tiles;
} fsc_clahe_settings;

#endif
