#include "io/devices/device_choice.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/devices/cached_context.h"
#include "io/devices/opencl_survey.h"
#include "platform/wording/spelling.h"

static atomic_bool any_passed_over;

static int fastest_first(const void *left, const void *right)
{
    const opencl_verdict *first = left, *second = right;
    return first->seconds != second->seconds ? (first->seconds > second->seconds ? 1 : -1)
                                             : strcmp(first->id, second->id);
}

/* NULL if no device is fit, or those that are do not open. */
static fsc_context *open_fit_opencl(int most, int threads)
{
    opencl_survey survey;
    opencl_survey_take(false, &survey);
    qsort(survey.verdicts, (size_t)survey.count, sizeof *survey.verdicts, fastest_first);
    char list[FSC_MAX_DEVICES * sizeof survey.verdicts->id] = "";
    bool any_gpu = survey.fault.status != FSC_OK;
    for (int index = 0, taken = 0; index < survey.count && taken < most; index++) {
        const size_t used = strlen(list);
        any_gpu |= survey.verdicts[index].is_gpu;
        if (survey.verdicts[index].fit) {
            snprintf(list + used, sizeof list - used, "%s%s", taken++ > 0 ? "," : "",
                     survey.verdicts[index].id);
        }
    }
    fsc_context *context = NULL;
    if (*list) {
        (void)cached_context_create(list, threads, &context, NULL);
    }
    any_passed_over = any_gpu && !context;
    return context;
}

fsc_status device_choice_open(device_request request, fsc_context **context, fsc_error *error)
{
    const fsc_status status =
        cached_context_create(request.devices, request.threads, context, error);
    if (status != FSC_OK || !fsc_context_fallback_reason(*context) || request.for_loaded_filters) {
        return status;
    }
    fsc_context *better = open_fit_opencl(
        os_same_name(request.devices, "all") ? FSC_MAX_DEVICES : 1, request.threads);
    if (better) {
        fsc_context_destroy(*context);
        *context = better;
    }
    return FSC_OK;
}

const char *device_choice_hint(void)
{
    return any_passed_over ? "; filterscope doctor says why no GPU is used through OpenCL" : "";
}
