#include "cli/doctor/opencl_list.h"

#include <stdio.h>
#include <string.h>

#include "platform/wording/spelling.h"

static bool holds(const fsc_context *context, const char *id)
{
    bool found = false;
    for (int index = 0; index < fsc_context_device_count(context); index++) {
        found |= strcmp(fsc_context_device_id(context, index), id) == 0;
    }
    return found;
}

void opencl_list_find(const char *devices, bool has_cuda, opencl_list *list)
{
    list->automatic = os_same_name(devices, "auto") || os_same_name(devices, "all");
    if (list->automatic && !has_cuda) {
        opencl_survey_take(true, &list->survey);
    }
    /* What crashed the check may crash this process too. */
    int count = 0;
    list->fault = list->survey.fault;
    if (list->fault.status == FSC_OK) {
        (void)fsc_opencl_device_count(&count, &list->fault);
    }
    for (; list->count < count && list->count < OPENCL_LIST_MOST; list->count++) {
        opencl_entry *entry = &list->entries[list->count];
        snprintf(entry->id, sizeof entry->id, "opencl:%d", list->count);
        entry->info.size = sizeof entry->info;
        (void)fsc_opencl_device_describe(list->count, &entry->info, NULL);
    }
}

static void explain_verdict(opencl_verdict verdict, const fsc_context *context, opencl_entry *entry)
{
    const char *yet = fsc_context_memory(context) == FSC_MEMORY_OPENCL ? "another is no slower; "
                                                                       : "it did not start; ";
    snprintf(entry->reason, sizeof entry->reason, "%s%s", verdict.fit && !entry->chosen ? yet : "",
             verdict.reason);
}

void opencl_list_explain(const fsc_context *context, opencl_list *list)
{
    const char *otherwise = !context          ? "what --device names cannot all be used"
                            : list->automatic ? "CUDA is preferred"
                                              : "--device gave other devices";
    for (int number = 0; number < list->count; number++) {
        opencl_entry *entry = &list->entries[number];
        const fsc_error fault = entry->info.fault;
        entry->chosen = holds(context, entry->id);
        if (number < list->survey.count) {
            explain_verdict(list->survey.verdicts[number], context, entry);
        } else if (entry->chosen) {
            snprintf(entry->reason, sizeof entry->reason, "--device names it%s%s",
                     fault.status ? ", though " : "", fault.message);
        } else {
            snprintf(entry->reason, sizeof entry->reason, "%s",
                     fault.status ? fault.message : otherwise);
        }
    }
}
