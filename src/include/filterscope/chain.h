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
#define FSC_MAX_NAME_LENGTH 32
#define FSC_MAX_INPUTS 8 /* besides the source */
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
/* What a stage's other values leave of a parameter's effect. */
typedef enum fsc_parameter_use {
    FSC_USE_GIVEN = 0,
    FSC_USE_IGNORED = 1, /* no value of it changes the result */
    FSC_USE_CHOSEN = 2   /* the stage chooses it for each image: see fsc_frame_chosen_value */
} fsc_parameter_use;
FSC_API fsc_parameter_use fsc_chain_parameter_use(const fsc_chain *chain, int stage, int index);
/* The matrix lives until the chain's next edit. */
FSC_API const fsc_matrix *fsc_chain_get_matrix(const fsc_chain *chain, int stage,
                                               const char *parameter);

/* How many pixels away an input can change a stage's output: 0 for a per-pixel or disabled
 * stage, or FSC_HALO_WHOLE_FRAME, as for one that moves pixels. */
FSC_API int fsc_chain_halo(const fsc_chain *chain, int stage);
/* That is for an 8-bit source, and this for any: a Gaussian reaches further on deeper samples. */
FSC_API int fsc_chain_halo_on(const fsc_chain *chain, int stage, fsc_sample sample);

/* Branches. A stage reads the one before it, unless its `from` names something else, and a filter
 * with two inputs also reads what its `with` names, or else the source. A name is "source", an
 * earlier stage's `as`, or else a further input, which each run must supply. fsc_chain_set_text
 * sets these three keys, and "" clears one. Changing an `as` renames it for its readers too. */
typedef enum fsc_port { FSC_PORT_FROM = 0, FSC_PORT_WITH = 1 } fsc_port;

#define FSC_FEEDER_SOURCE (-1)
#define FSC_FEEDER_INPUT (-2) /* a further input, which fsc_chain_get_name names */
#define FSC_FEEDER_NONE (-3)  /* there is no such stage or port */

/* `key` is "as", "from" or "with". The name is "" if it is not set, and lives until the next edit.
 */
FSC_API const char *fsc_chain_get_name(const fsc_chain *chain, int stage, const char *key);
/* The earlier stage whose output a port reads, or one of the three above. */
FSC_API int fsc_chain_feeder(const fsc_chain *chain, int stage, fsc_port port);
/* The further inputs that a run needs, in the order of their first use; NULL after the last. */
FSC_API const char *fsc_chain_input_name(const fsc_chain *chain, int index);
/* Has a port read an earlier stage, which is given a name if it needs one, or FSC_FEEDER_SOURCE. */
FSC_API fsc_status fsc_chain_connect(fsc_chain *chain, int stage, fsc_port port, int feeder,
                                     fsc_error *error);

/* Editing. A new stage is enabled and has default values. A removed stage's readers get its input
 * instead. A move that would put a stage before one that it names fails, and says which. */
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
