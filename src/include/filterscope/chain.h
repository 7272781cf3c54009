/* A chain is a list of stages, each a filter with values for its parameters. It belongs to no
 * device or GL context, and is always valid: an edit that fails changes nothing. Any number of
 * threads may read or run one chain while none edits it. Stages count from 0. */
#ifndef FILTERSCOPE_CHAIN_H
#define FILTERSCOPE_CHAIN_H

#include <filterscope/error.h>
#include <filterscope/filter.h>
#include <filterscope/samples.h>

FSC_BEGIN_DECLARATIONS

#define FSC_MAX_STAGES 64
#define FSC_MAX_MATRIX_SIDE 15
#define FSC_HALO_WHOLE_FRAME (-1)

typedef struct fsc_chain fsc_chain;

typedef struct fsc_matrix {
    int rows; /* both odd */
    int columns;
    double values[FSC_MAX_MATRIX_SIDE * FSC_MAX_MATRIX_SIDE]; /* [row * columns + column] */
} fsc_matrix;

FSC_API fsc_status fsc_chain_create(fsc_chain **chain, fsc_error *error);
FSC_API fsc_status fsc_chain_clone(const fsc_chain *chain, fsc_chain **clone, fsc_error *error);
FSC_API void fsc_chain_destroy(fsc_chain *chain);

/* Makes a chain from text such as "box=radius=4:iterations=2,sobel", or adds its stages. */
FSC_API fsc_status fsc_chain_parse(const char *spec, fsc_chain **chain, fsc_error *error);
FSC_API fsc_status fsc_chain_append(fsc_chain *chain, const char *spec, fsc_error *error);

/* Writes text that fsc_chain_parse reads back, leaving out default values. As snprintf does, it
 * returns the whole length and writes what fits. */
FSC_API size_t fsc_chain_format(const fsc_chain *chain, char *text, size_t size);
FSC_API size_t fsc_chain_format_stage(const fsc_chain *chain, int stage, char *text, size_t size);

/* Reading. A stage or parameter that does not exist gives NULL, false or NaN. */
FSC_API int fsc_chain_length(const fsc_chain *chain);
FSC_API bool fsc_chain_equal(const fsc_chain *first, const fsc_chain *second);
FSC_API const fsc_filter *fsc_chain_filter(const fsc_chain *chain, int stage);
FSC_API bool fsc_chain_enabled(const fsc_chain *chain, int stage);
FSC_API double fsc_chain_get(const fsc_chain *chain, int stage, const char *parameter);
/* As fsc_filter_parameter, with the limits, step and scale that the stage's other values give it.
 */
FSC_API const fsc_parameter *fsc_chain_parameter(const fsc_chain *chain, int stage, int index);
/* The matrix lives until the chain's next edit. */
FSC_API const fsc_matrix *fsc_chain_get_matrix(const fsc_chain *chain, int stage,
                                               const char *parameter);

/* How many pixels away an input can change a stage's output: 0 for a per-pixel or disabled
 * stage, or FSC_HALO_WHOLE_FRAME. */
FSC_API int fsc_chain_halo(const fsc_chain *chain, int stage);
/* That is for an 8-bit source, and this for any: a Gaussian reaches further on deeper samples. */
FSC_API int fsc_chain_halo_on(const fsc_chain *chain, int stage, fsc_sample sample);

/* Editing. A new stage is enabled and has default values. */
FSC_API fsc_status fsc_chain_insert(fsc_chain *chain, int position, const char *filter,
                                    fsc_error *error);
FSC_API fsc_status fsc_chain_remove(fsc_chain *chain, int stage, fsc_error *error);
FSC_API fsc_status fsc_chain_move(fsc_chain *chain, int stage, int position, fsc_error *error);
FSC_API fsc_status fsc_chain_enable(fsc_chain *chain, int stage, bool enabled, fsc_error *error);
FSC_API fsc_status fsc_chain_set(fsc_chain *chain, int stage, const char *parameter, double value,
                                 fsc_error *error);
FSC_API fsc_status fsc_chain_set_matrix(fsc_chain *chain, int stage, const char *parameter,
                                        const fsc_matrix *matrix, fsc_error *error);
/* Takes a value of any type as it is written in a spec: "4", "true", "ellipse", "1 2 1/2 4 2". */
FSC_API fsc_status fsc_chain_set_text(fsc_chain *chain, int stage, const char *parameter,
                                      const char *value, fsc_error *error);

FSC_END_DECLARATIONS
#endif
