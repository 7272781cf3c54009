/* A user's own filter, as a back end sees it. filters/user/ makes one from a file's text, and
 * backends/user/ compiles it. A job runs one if its kernel has `user`. Such a job has no points and
 * no second input, its planes are interleaved grey or RGBA, and its settings are fsc_user_settings.
 */
#ifndef FSC_BASE_USER_CODE_H
#define FSC_BASE_USER_CODE_H

#include <filterscope/filter_set.h>

#include "base/pass.h"
#include "platform/thread.h"

FSC_BEGIN_DECLARATIONS

enum { FSC_USER_PARAMETERS = 16, FSC_RAW_ARGUMENTS = 4 + FSC_USER_PARAMETERS };

/* The format of an image that user code reads or writes. */
typedef struct fsc_pixel_type {
    fsc_sample sample;
    int channels; /* 1 or 4 */
} fsc_pixel_type;

/* The first four are also the indexes of their arguments in a kernel as the manual writes it. */
typedef enum fsc_raw_role {
    FSC_RAW_WIDTH,
    FSC_RAW_HEIGHT,
    FSC_RAW_SOURCE,
    FSC_RAW_DESTINATION,
    FSC_RAW_PARAMETER
} fsc_raw_role;

typedef struct fsc_raw_argument {
    fsc_raw_role role;
    int parameter; /* its index, for FSC_RAW_PARAMETER */
    /* How the kernel declares a size or a parameter: as a float or double, or else as a whole
     * number, of this many bytes. It is real just where its parameter is. */
    bool real;
    int bytes;
} fsc_raw_argument;

typedef struct fsc_raw_kernel {
    const char *name; /* as written: it may have C++ linkage */
    int line;
    fsc_pixel_type source; /* 8 bits or floats; the two may differ */
    fsc_pixel_type destination;
    int argument_count;
    fsc_raw_argument arguments[FSC_RAW_ARGUMENTS];
} fsc_raw_kernel;

/* Nothing changes once it is made, but `programs`. */
typedef struct fsc_user_code {
    fsc_filter_form form;
    const char *name;
    const char *file;
    const char *text; /* UTF-8, with "\n" after every line */
    /* What is compiled: the same lines, but blank where they held #include or a raw kernel's host
     * code. */
    const char *device_text;
    const fsc_parameter *parameters; /* each is a float if it is real, and otherwise an int */
    int parameter_count;
    /* How far from its pixel the portable form probably reads. Only speed may depend on it. */
    int margin;
    fsc_raw_kernel raw;
    const char *cache_folder; /* or NULL */
    /* What has been compiled from it. These are backends/user/program.c's. */
    os_mutex lock;
    struct fsc_user_program *programs;
} fsc_user_code;

typedef union fsc_user_value {
    int whole;
    float real;
} fsc_user_value;

/* kernels/user/prelude.h has the same struct, for the compiled code. */
typedef struct fsc_user_settings {
    float black;
    float white;
    /* The planes may be a band of the image: their first row is its row `top`. */
    int top;
    int image_height;
    fsc_user_value values[FSC_USER_PARAMETERS];
} fsc_user_settings;

/* The portable form's destination is always RGBA, with its source's type of sample. */
static inline fsc_pixel_type fsc_pixel_type_of(const fsc_plane *plane)
{
    const fsc_pixel_type type = {plane->sample, plane->channels};
    return type;
}

FSC_END_DECLARATIONS
#endif
