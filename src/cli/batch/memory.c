#include "cli/batch/memory.h"

static uint64_t bytes_of(const fsc_frame *frame)
{
    return batch_memory_of_frame(frame->width, frame->height, frame->format);
}

static uint64_t greater(uint64_t first, uint64_t second)
{
    return first > second ? first : second;
}

uint64_t batch_memory_of_chain(const batch_request *request, const fsc_frame *source,
                               fsc_frame *result)
{
    const int length = fsc_chain_length(request->chain);
    int last_reader[FSC_MAX_STAGES];
    for (int stage = 0; stage < length; stage++) {
        last_reader[stage] = stage;
        for (int port = FSC_PORT_FROM; port <= FSC_PORT_WITH; port++) {
            const int feeder = fsc_chain_feeder(request->chain, stage, (fsc_port)port);
            if (feeder >= 0) {
                last_reader[feeder] = stage;
            }
        }
    }
    /* A stage of several passes holds a second value of its own size. */
    uint64_t bytes[FSC_MAX_STAGES];
    uint64_t widest = 2 * bytes_of(source);
    *result = *source;
    for (int stage = 0; stage < length; stage++) {
        fsc_result output;
        if (batch_request_describe(request, source, NULL, stage + 1, &output, NULL) == FSC_OK) {
            *result = (fsc_frame){
                .width = output.width, .height = output.height, .format = output.format};
        }
        bytes[stage] = bytes_of(result);
        uint64_t alive = 0;
        for (int earlier = 0; earlier <= stage; earlier++) {
            alive += last_reader[earlier] >= stage ? bytes[earlier] : 0;
        }
        widest = greater(widest, greater(alive, 2 * bytes[stage]));
    }
    return 2 * bytes_of(source) + widest;
}
