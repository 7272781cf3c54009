#include "cli/common/own_filters.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/crash.h"
#include "platform/text.h"

/* The filters that may be running in this process, as "first or second". */
static char suspects[FSC_MESSAGE_SIZE];

trial_request own_filters_request(const invocation *call, const fsc_chain *chain,
                                  const fsc_frame *source, const fsc_units *units,
                                  const named_images *further)
{
    return (trial_request){.chain = chain,
                           .source = {.frame = *source, .units = *units},
                           .inputs = further ? further->inputs : NULL,
                           .input_count = further ? further->count : 0,
                           .seconds = call->time_limit};
}

/* With no prefix, so that an editor can go to each FILE:LINE. */
void own_filters_print_messages(const trial *runner)
{
    for (const char *rest = trial_compiler_messages(runner); *rest;) {
        const size_t length = strcspn(rest, "\n");
        char line[4 * FSC_MESSAGE_SIZE];
        snprintf(line, sizeof line, "%.*s", (int)length, rest);
        for (char *tab = strchr(line, '\t'); tab; tab = strchr(tab, '\t')) {
            *tab = ' ';
        }
        os_text_make_printable(line);
        fprintf(stderr, "%s\n", line);
        rest += length + (rest[length] == '\n');
    }
}

static bool first_use_in(const fsc_chain *chain, int stage)
{
    int earlier = 0;
    while (fsc_chain_filter(chain, earlier) != fsc_chain_filter(chain, stage)) {
        earlier++;
    }
    return earlier == stage;
}

/* A stage that is off counts too, as a sweep may turn it on. */
static void suspect_filters_of(const fsc_chain *chain)
{
    if (suspects[0]) {
        return;
    }
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        const fsc_filter *filter = fsc_chain_filter(chain, stage);
        const size_t used = strlen(suspects);
        if (fsc_filter_form_of(filter) != FSC_FORM_BUILT_IN && first_use_in(chain, stage)) {
            snprintf(suspects + used, sizeof suspects - used, "%s%s", used ? " or " : "",
                     filter->name);
        }
    }
    char message[2 * FSC_MESSAGE_SIZE];
    snprintf(message, sizeof message,
             "filterscope: the filter %s crashed, on an image or with values that its trial did "
             "not have; filterscope check may show why\n",
             suspects);
    os_crash_with_message(message);
}

fsc_status own_filters_try(const invocation *call, const trial_request *requests, int count,
                           fsc_error *error)
{
    trial *runner = NULL;
    fsc_status status = trial_create(call->devices, &runner, error);
    for (int index = 0; index < count && status == FSC_OK; index++) {
        if (!trial_is_needed(requests[index].chain)) {
            continue;
        }
        status = trial_run(runner, &requests[index], error);
        if (status != FSC_OK || !suspects[0]) {
            own_filters_print_messages(runner);
        }
        if (status == FSC_OK) {
            suspect_filters_of(requests[index].chain);
        } else if (status == FSC_ERROR_UNSUPPORTED && *trial_fallback_reason(runner)) {
            command_note("using the CPU: %s", trial_fallback_reason(runner));
        }
    }
    trial_destroy(runner);
    return status;
}

fsc_status own_filters_pass_gate(own_filters_gate *gate, const invocation *call,
                                 const trial_request *request, fsc_error *error)
{
    if (!trial_is_needed(request->chain)) {
        return FSC_OK;
    }
    const uint32_t format = UINT32_C(1) << request->source.frame.format;
    os_mutex_lock(&gate->lock);
    if (gate->failure.status == FSC_OK && !(gate->formats & format)) {
        own_filters_try(call, request, 1, &gate->failure);
        gate->formats |= format;
    }
    const fsc_status status = gate->failure.status;
    if (status != FSC_OK) {
        *error = gate->failure;
    }
    os_mutex_unlock(&gate->lock);
    return status;
}

bool own_filters_gate_failed(own_filters_gate *gate)
{
    os_mutex_lock(&gate->lock);
    const bool failed = gate->failure.status != FSC_OK;
    os_mutex_unlock(&gate->lock);
    return failed;
}

void own_filters_blame(fsc_error *error)
{
    if (suspects[0] && error->status == FSC_ERROR_DEVICE_LOST) {
        fsc_fail(error, error->status, "the filter %s crashed: %s", suspects, error->message);
    }
}
