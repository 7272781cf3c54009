#include "io/devices/opencl_survey.h"

#include <filterscope/device.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "platform/child.h"

#define CHILD_ARGUMENT "--internal-opencl-survey"

/* A first check takes a few seconds for each device. */
static const double patience_seconds = 120;

static int receive(os_channel child, opencl_survey *survey)
{
    int failure = 0;
    for (size_t done = 0, count = 0; done < sizeof *survey && !failure; done += count) {
        failure = os_channel_receive(child, (char *)survey + done, sizeof *survey - done,
                                     patience_seconds, &count);
        failure = failure || count > 0 ? failure : ETIMEDOUT;
    }
    return failure;
}

void opencl_survey_take(bool afresh, opencl_survey *survey)
{
    *survey = (opencl_survey){0};
    if (!fsc_opencl_built()) {
        return;
    }
    const char *const arguments[] = {"filterscope", CHILD_ARGUMENT, afresh ? "afresh" : "", NULL};
    os_child child = {0};
    int failure = os_child_start(arguments, &child);
    failure = failure ? failure : receive(child.channel, survey);
    os_child_stop(&child);
    if (failure) {
        survey->count = 0;
        fsc_fail(
            &survey->fault, FSC_ERROR_DEVICE, "the check of OpenCL's devices %s%s",
            failure == EPIPE ? "crashed" : "failed: ", failure == EPIPE ? "" : strerror(failure));
    }
}

void opencl_survey_serve(int count, char *const *words)
{
    os_channel parent;
    if (count != 3 || strcmp(words[1], CHILD_ARGUMENT) != 0 || os_child_attach(&parent) != 0) {
        return;
    }
    opencl_survey survey = {0};
    int devices = 0;
    (void)fsc_opencl_device_count(&devices, NULL);
    for (; survey.count < devices && survey.count < FSC_MAX_DEVICES; survey.count++) {
        survey.verdicts[survey.count] = opencl_verdict_on(survey.count, *words[2] != '\0');
    }
    int failure = 0;
    for (size_t done = 0, sent = 0; done < sizeof survey && !failure; done += sent) {
        failure = os_channel_send(parent, (const char *)&survey + done, sizeof survey - done,
                                  patience_seconds, &sent);
    }
    _Exit(failure ? EXIT_FAILURE : EXIT_SUCCESS);
}
