#include "viewer/frame_meter.h"

/* The means are over this long. */
static const double METER_SECONDS = 0.5;

bool frame_meter_update(frame_meter *meter, const workbench *bench, double now,
                        viewer_status *status)
{
    const preview_output *output = status->output;
    bool running = bench->continuous || playback_is_running(&bench->playback);
    if (output->runs != meter->runs) {
        meter->runs = output->runs;
        meter->frames++;
        meter->milliseconds += output->milliseconds;
    }
    if (status->frame_rate == 0 || !running) {
        status->milliseconds = output->milliseconds;
    }
    if (running && (now < meter->started + METER_SECONDS || meter->frames == 0)) {
        return false;
    }
    double rate = running ? meter->frames / (now - meter->started) : 0;
    const bool changed = rate != status->frame_rate;
    status->frame_rate = rate;
    if (running) {
        status->milliseconds = meter->milliseconds / meter->frames;
    }
    *meter = (frame_meter){.started = now, .runs = output->runs};
    return changed;
}
