#include "cli/bench/operands.h"

static const char *const port_keys[] = {[FSC_PORT_FROM] = "from", [FSC_PORT_WITH] = "with"};

fsc_run_options bench_operands_options(const bench_operands *operands)
{
    return (fsc_run_options){.size = sizeof(fsc_run_options),
                             .source_units = operands->images->units,
                             .inputs = operands->images + 1,
                             .input_count = operands->count - 1};
}

void bench_images_destroy(bench_images *images)
{
    fsc_frame_destroy(&images->source.frame);
    named_images_destroy(&images->further);
    for (int stage = 0; stage < FSC_MAX_STAGES; stage++) {
        fsc_frame_destroy(&images->outputs[stage].frame);
    }
}

bench_operands bench_operands_of_chain(const bench_images *images)
{
    bench_operands operands = {{images->source}, 1};
    for (int index = 0; index < images->further.count; index++) {
        operands.images[operands.count++] = images->further.inputs[index];
    }
    return operands;
}

/* NULL if the stage has no such port. A stage that is off passes its input on. */
static const fsc_input *image_at(const bench_images *images, int stage, fsc_port port)
{
    int feeder = fsc_chain_feeder(images->chain, stage, port);
    while (feeder >= 0 && !fsc_chain_enabled(images->chain, feeder)) {
        stage = feeder;
        port = FSC_PORT_FROM;
        feeder = fsc_chain_feeder(images->chain, stage, port);
    }
    if (feeder == FSC_FEEDER_INPUT) {
        const char *name = fsc_chain_get_name(images->chain, stage, port_keys[port]);
        return &images->further.inputs[named_images_find(&images->further, name)];
    }
    if (feeder == FSC_FEEDER_NONE) {
        return NULL;
    }
    return feeder == FSC_FEEDER_SOURCE ? &images->source : &images->outputs[feeder];
}

fsc_status bench_operands_of_stage(const bench_images *images, int stage, fsc_chain *alone,
                                   bench_operands *operands, fsc_error *error)
{
    const fsc_input *first = image_at(images, stage, FSC_PORT_FROM);
    const fsc_input *second = image_at(images, stage, FSC_PORT_WITH);
    *operands = (bench_operands){{*first}, 1};
    if (second && second != first) {
        operands->images[operands->count++] = (fsc_input){"second", second->frame, second->units};
    }
    const bool failed =
        fsc_chain_set_text(alone, 0, "as", "", error) ||
        fsc_chain_set_text(alone, 0, "from", "", error) ||
        (second && fsc_chain_set_text(alone, 0, "with", second != first ? "second" : "", error));
    return failed ? error->status : FSC_OK;
}

static bool is_read_after(const bench_images *images, int stage, const fsc_input *output)
{
    bool read = false;
    for (int later = stage + 1; later < fsc_chain_length(images->chain); later++) {
        read |= fsc_chain_enabled(images->chain, later) &&
                (image_at(images, later, FSC_PORT_FROM) == output ||
                 image_at(images, later, FSC_PORT_WITH) == output);
    }
    return read;
}

fsc_status bench_images_keep(bench_images *images, int stage, const fsc_input *output,
                             fsc_context *cpu, fsc_error *error)
{
    for (int earlier = 0; earlier < stage; earlier++) {
        if (!is_read_after(images, stage, &images->outputs[earlier])) {
            fsc_frame_destroy(&images->outputs[earlier].frame);
        }
    }
    const fsc_frame *frame = &output->frame;
    fsc_input *kept = &images->outputs[stage];
    kept->units = output->units;
    const fsc_status status = fsc_frame_create_as(NULL, frame->width, frame->height, frame->format,
                                                  FSC_MEMORY_HOST, &kept->frame, error);
    return status == FSC_OK ? fsc_run(cpu, NULL, frame, &kept->frame, NULL, error) : status;
}
