/* The frames that a chain reads and makes, by number: the source is 0, the output of stage N is
 * N + 1, and the further inputs come after those. */
#ifndef VIEWER_MODEL_FRAMES_H
#define VIEWER_MODEL_FRAMES_H

#include "viewer/images/input_list.h"

enum {
    FRAME_NONE = -1,
    FRAME_SOURCE = 0,
    FRAME_FIRST_INPUT = FSC_MAX_STAGES + 1,
    FRAME_NUMBERS = FRAME_FIRST_INPUT + FSC_MAX_INPUTS
};

/* All that a chain may read. */
typedef struct picture_set {
    picture *source; /* NULL until the first frame of video */
    named_picture inputs[FSC_MAX_INPUTS];
    int input_count;
} picture_set;

/* The arguments of a run. `options` points into it, so it must stay where it was prepared. */
typedef struct prepared_run {
    const fsc_frame *source;
    fsc_input inputs[FSC_MAX_INPUTS];
    fsc_run_options options;
} prepared_run;

bool frames_is_input(int frame);
/* NULL for a stage's output. */
picture *frames_picture(const picture_set *pictures, int frame);
bool frames_same_inputs(const picture_set *first, const picture_set *second);
/* FRAME_NONE if the stage has no such port, or it reads an input that is not open. */
int frames_read_by(const picture_set *pictures, const fsc_chain *chain, int stage, fsc_port port);
/* Adds "original", "2 sobel" or the input's name to `text`. */
void frames_append_name(const picture_set *pictures, const fsc_chain *chain, int frame, char *text,
                        size_t size);

/* Runs nothing, and fails if the stages up to that frame refuse these pictures. */
fsc_status frames_describe(const picture_set *pictures, const fsc_chain *chain, int frame,
                           value_summary *values, fsc_error *error);
/* Says where an input lies, for comparing it with `result`: on the source if it has the size of
 * that alone, and else on the result, pixel for pixel. */
void frames_place_input(const picture *source, const frame_geometry *result, frame_geometry *input);
/* With the source, and the open inputs that the chain names, in host memory. */
void frames_prepare_run(const picture_set *pictures, const fsc_chain *chain, prepared_run *run);

#endif
