#include "filters/branches.h"

#include <string.h>

#include "platform/wording/spelling.h"

bool fsc_label_read(const char *text, fsc_label *label)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    const size_t length = strspn(text, allowed);
    if (text[length] != '\0' || length > FSC_MAX_NAME_LENGTH) {
        return false;
    }
    fsc_label read = {{0}};
    memcpy(read.text, text, length);
    *label = read;
    return true;
}

bool fsc_label_is(const fsc_label *label, const char *name)
{
    return label->text[0] != '\0' && os_same_name(label->text, name);
}

const fsc_label *fsc_stage_port(const fsc_stage *stage, fsc_port port)
{
    return port == FSC_PORT_FROM ? &stage->from : &stage->with;
}

bool fsc_stage_reads(const fsc_stage *stage, fsc_port port)
{
    return port == FSC_PORT_FROM ||
           (port == FSC_PORT_WITH && stage->enabled && stage->descriptor->operation.two_inputs);
}

int fsc_find_named_stage(const fsc_stage *stages, int count, const char *name)
{
    for (int index = 0; index < count; index++) {
        if (fsc_label_is(&stages[index].as, name)) {
            return index;
        }
    }
    return -1;
}

int fsc_stage_feeder(const fsc_stage *stages, int index, fsc_port port)
{
    const fsc_label *name = fsc_stage_port(&stages[index], port);
    if (port == FSC_PORT_WITH && !stages[index].descriptor->operation.two_inputs) {
        return FSC_FEEDER_NONE;
    }
    if (name->text[0] == '\0') {
        return port == FSC_PORT_FROM && index > 0 ? index - 1 : FSC_FEEDER_SOURCE;
    }
    if (fsc_label_is(name, FSC_SOURCE_NAME)) {
        return FSC_FEEDER_SOURCE;
    }
    const int named = fsc_find_named_stage(stages, index, name->text);
    return named >= 0 ? named : FSC_FEEDER_INPUT;
}
