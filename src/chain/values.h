/* A stage's values, checked against its descriptor. A stage's keys are its filter's parameters, by
 * index, and after them `with` if it has two inputs, `enabled`, `as` and `from`. */
#ifndef FSC_CHAIN_VALUES_H
#define FSC_CHAIN_VALUES_H

#include <filterscope/filter_set.h>

#include "filters/stage.h"

/* Makes an enabled stage with default values. */
fsc_stage fsc_stage_of(const fsc_filter *filter);
/* The same by name. `set` may be NULL. Give the stage to fsc_stages_release afterwards. */
fsc_status fsc_stage_start(fsc_filter_set *set, fsc_stage *stage, const char *name,
                           fsc_error *error);

int fsc_stage_key_count(const fsc_stage *stage);
const fsc_parameter *fsc_stage_key(const fsc_stage *stage, int key);
fsc_status fsc_stage_find_key(const fsc_stage *stage, const char *name, int *key, fsc_error *error);

/* The value of `with`, `as` or `from`, whose `type` means nothing. NULL for any other key. */
const fsc_label *fsc_stage_label(const fsc_stage *stage, int key);
double fsc_stage_value(const fsc_stage *stage, int key);
bool fsc_stage_is_default(const fsc_stage *stage, int key);
/* The stages have the same filter. */
bool fsc_stage_same_value(const fsc_stage *first, const fsc_stage *second, int key);
bool fsc_stage_equal(const fsc_stage *first, const fsc_stage *second);

/* The setters check one value. fsc_stage_check then checks the rules that involve several, such as
 * black being below white. */
fsc_status fsc_stage_set(fsc_stage *stage, int key, double value, fsc_error *error);
fsc_status fsc_stage_set_matrix(fsc_stage *stage, int key, const fsc_matrix *matrix,
                                fsc_error *error);
fsc_status fsc_stage_set_text(fsc_stage *stage, int key, const char *text, fsc_error *error);
fsc_status fsc_stage_check(const fsc_stage *stage, fsc_error *error);

fsc_status fsc_parameter_check(const fsc_parameter *parameter, double value, fsc_error *error);
/* Fails with: NAME must be what the parameter takes, not FOUND. */
fsc_status fsc_parameter_refuse(const fsc_parameter *parameter, const char *found,
                                fsc_error *error);

/* A matrix as it is read, number by number and row by row. It starts zeroed. */
typedef struct fsc_matrix_reader {
    fsc_matrix matrix;
    int column;
} fsc_matrix_reader;

fsc_status fsc_matrix_add(fsc_matrix_reader *reader, const fsc_parameter *parameter, double value,
                          fsc_error *error);
fsc_status fsc_matrix_end_row(fsc_matrix_reader *reader, const fsc_parameter *parameter,
                              fsc_error *error);

#endif
