#include "viewer/model/frames.h"

#include "viewer/common/text.h"
#include "viewer/model/chains.h"

#include <string.h>

bool frames_is_input(int frame)
{
    return frame >= FRAME_FIRST_INPUT;
}

picture *frames_picture(const picture_set *pictures, int frame)
{
    if (frames_is_input(frame)) {
        return pictures->inputs[frame - FRAME_FIRST_INPUT].picture;
    }
    return frame == FRAME_SOURCE ? pictures->source : NULL;
}

bool frames_same_inputs(const picture_set *first, const picture_set *second)
{
    bool same = first->input_count == second->input_count;
    for (int i = 0; same && i < first->input_count; i++) {
        same = first->inputs[i].picture == second->inputs[i].picture &&
               strcmp(first->inputs[i].name, second->inputs[i].name) == 0;
    }
    return same;
}

int frames_read_by(const picture_set *pictures, const fsc_chain *chain, int stage, fsc_port port)
{
    const int feeder = fsc_chain_feeder(chain, stage, port);
    if (feeder != FSC_FEEDER_INPUT) {
        return feeder == FSC_FEEDER_NONE ? FRAME_NONE : feeder - FSC_FEEDER_SOURCE;
    }
    const char *name = fsc_chain_get_name(chain, stage, chains_port_key(port));
    const int index = named_picture_find(pictures->inputs, pictures->input_count, name);
    return index < 0 ? FRAME_NONE : FRAME_FIRST_INPUT + index;
}

void frames_append_name(const picture_set *pictures, const fsc_chain *chain, int frame, char *text,
                        size_t size)
{
    const fsc_filter *filter = fsc_chain_filter(chain, frame - 1);
    if (frames_is_input(frame)) {
        text_append(text, size, "%s", pictures->inputs[frame - FRAME_FIRST_INPUT].name);
    } else if (filter) {
        text_append(text, size, "%d %s", frame, filter->name);
    } else {
        text_append(text, size, "original");
    }
}

void frames_prepare_run(const picture_set *pictures, const fsc_chain *chain, prepared_run *run)
{
    run->source = &pictures->source->frame;
    run->options = (fsc_run_options){.size = sizeof run->options,
                                     .source_units = pictures->source->values.units,
                                     .inputs = run->inputs};
    const char *name;
    for (int i = 0; (name = fsc_chain_input_name(chain, i)); i++) {
        const int index = named_picture_find(pictures->inputs, pictures->input_count, name);
        if (index >= 0) {
            const picture *input = pictures->inputs[index].picture;
            run->inputs[run->options.input_count++] =
                (fsc_input){name, input->frame, input->values.units};
        }
    }
}

/* The library would call the name unknown, which does not say what to do. */
static fsc_status check_inputs_open(const picture_set *pictures, const fsc_chain *chain,
                                    int stage_count, fsc_error *error)
{
    for (int stage = 0; stage < stage_count; stage++) {
        const fsc_port last = fsc_chain_enabled(chain, stage) ? FSC_PORT_WITH : FSC_PORT_FROM;
        for (fsc_port port = FSC_PORT_FROM; port <= last; port++) {
            if (fsc_chain_feeder(chain, stage, port) == FSC_FEEDER_INPUT &&
                frames_read_by(pictures, chain, stage, port) == FRAME_NONE) {
                const char *name = fsc_chain_get_name(chain, stage, chains_port_key(port));
                return fsc_fail(error, FSC_ERROR_CONFIG,
                                "stage %d (%s) reads \"%s\", which is not open: open a second "
                                "image, or give --with %s=FILE",
                                stage + 1, fsc_chain_filter(chain, stage)->name, name, name);
            }
        }
    }
    return FSC_OK;
}

fsc_status frames_describe(const picture_set *pictures, const fsc_chain *chain, int frame,
                           value_summary *values, fsc_error *error)
{
    if (frame == FRAME_SOURCE || frames_is_input(frame)) {
        *values = frames_picture(pictures, frame)->values;
        return FSC_OK;
    }
    if (check_inputs_open(pictures, chain, frame, error) != FSC_OK) {
        return FSC_ERROR_CONFIG;
    }
    prepared_run run;
    frames_prepare_run(pictures, chain, &run);
    run.options.stage_count = frame;
    fsc_result result = {.size = sizeof result};
    const fsc_status status = fsc_describe_result(chain, run.source, &run.options, &result, error);
    if (status == FSC_OK) {
        *values = values_of_result(&result);
    }
    return status;
}

void frames_place_input(const picture *source, const frame_geometry *result, frame_geometry *input)
{
    const bool like_source =
        input->width == source->frame.width && input->height == source->frame.height;
    const bool like_result = input->width == result->width && input->height == result->height;
    input->to_source = like_source && !like_result ? transform_shift(0, 0) : result->to_source;
}
