#include "filters/move/cpu.h"

FSC_TUNED_CPU(move_deep)
{
    const fsc_plane *from = &job->source;
    const bool alike =
        from->layout == job->destination.layout && !fsc_layout_is_planar(from->layout);
    return alike ? FSC_PER_LEVEL(fsc_move_cpu)(job, cpu, error) : FSC_ERROR_UNSUPPORTED;
}
