#include "filters/stage.h"

int fsc_stage_halo(const fsc_stage *stage, fsc_sample sample)
{
    if (!stage->enabled) {
        return 0;
    }
    if (stage->descriptor->halo) {
        return stage->descriptor->halo(stage, sample);
    }
    return stage->descriptor->filter.kind == FSC_FILTER_WHOLE_FRAME ? FSC_HALO_WHOLE_FRAME : 0;
}

fsc_sample fsc_stage_sample(const fsc_stage *stage, fsc_sample sample)
{
    if (stage->enabled && stage->descriptor->writes) {
        return stage->descriptor->writes(stage, sample);
    }
    return stage->enabled && stage->descriptor->operation.writes_mask ? FSC_SAMPLE_U8 : sample;
}
