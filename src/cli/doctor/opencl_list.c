#include "cli/doctor/opencl_list.h"

#include <stdio.h>
#include <string.h>

#include "io/devices/device_choice.h"
#include "platform/wording/spelling.h"

static bool holds(const fsc_context *context, const char *id)
{
    bool found = false;
    for (int index = 0; index < fsc_context_device_count(context); index++) {
        found |= strcmp(fsc_context_device_id(context, index), id) == 0;
    }
    return found;
}

static void explain_auto(int number, const fsc_context *context, opencl_entry *entry)
{
    const opencl_verdict verdict = device_choice_judge(number);
    const char *yet = fsc_context_memory(context) == FSC_MEMORY_OPENCL ? "another is no slower; "
                                                                       : "it did not start; ";
    fsc_fail(&entry->reason, FSC_OK, "%s%s", verdict.fit && !entry->chosen ? yet : "",
             verdict.reason.message);
}

void opencl_list_find(const char *devices, const fsc_context *context, opencl_list *list)
{
    const bool automatic = os_same_name(devices, "auto");
    int count = 0;
    (void)fsc_opencl_device_count(&count, &list->fault);
    for (; list->count < count && list->count < OPENCL_LIST_MOST; list->count++) {
        opencl_entry *entry = &list->entries[list->count];
        snprintf(entry->id, sizeof entry->id, "opencl:%d", list->count);
        entry->info.size = sizeof entry->info;
        (void)fsc_opencl_device_describe(list->count, &entry->info, NULL);
        entry->chosen = holds(context, entry->id);
        const fsc_error *fault = &entry->info.fault;
        if (automatic && fsc_context_memory(context) != FSC_MEMORY_CUDA) {
            explain_auto(list->count, context, entry);
        } else if (entry->chosen) {
            fsc_fail(&entry->reason, FSC_OK, "--device names it%s%s",
                     fault->status ? ", though " : "", fault->message);
        } else if (fault->status != FSC_OK) {
            entry->reason = *fault;
        } else {
            fsc_fail(&entry->reason, FSC_OK, "%s",
                     automatic ? "CUDA is preferred" : "--device gave other devices");
        }
    }
}
