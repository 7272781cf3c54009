#include "viewer/render/filter_job.h"

#include "platform/clock.h"
#include "viewer/common/messages.h"
#include "viewer/model/chains.h"

/* A run that is out of date is cancelled only once it has taken this long. Otherwise no run would
 * finish while a slider is dragged. After this long, too, a new picture is shown unfiltered. */
static const double SLOW_RUN_SECONDS = 0.15;

bool filter_job_is_slow(const filter_job *self)
{
    return os_clock_seconds() > self->started + SLOW_RUN_SECONDS;
}

static bool is_cancelled(void *data)
{
    const filter_job *self = data;
    return self->unwanted && filter_job_is_slow(self);
}

static fsc_status run(worker_job *job, fsc_error *error)
{
    filter_job *self = (filter_job *)job;
    const fsc_frame *input = &self->source->frame;
    fsc_run_options options = {
        .cancelled = is_cancelled, .cancel_data = self, .source_units = self->source->values.units};
    messages_trace("run");
    fsc_status status = device_size_frame(self->device, input->width, input->height,
                                          self->values.format, &self->result, error);
    if (status == FSC_OK) {
        status = device_run(self->device, self->chain, input, &self->result, options, false,
                            &self->milliseconds, error);
    }
    if (status == FSC_OK && self->measures) {
        status = values_measure(self->device->context, &self->result, &self->values, error);
    }
    return status;
}

fsc_status filter_job_prepare(filter_job *self, picture *source, const fsc_chain *chain,
                              fsc_error *error)
{
    fsc_status status = chains_assign(&self->chain, chain, error);
    if (status != FSC_OK) {
        return status;
    }
    picture_hold(&self->source, source);
    self->job.run = run;
    self->started = os_clock_seconds();
    self->unwanted = false;
    return FSC_OK;
}

void filter_job_destroy(filter_job *self)
{
    picture_hold(&self->source, NULL);
    fsc_chain_destroy(self->chain);
    fsc_frame_destroy(&self->result);
}
