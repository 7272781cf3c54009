#include "viewer/model/jobs/benchmark_job.h"

#include "viewer/common/text.h"

#include <cJSON.h>

#include <string.h>

fsc_status benchmark_job_start(benchmark_job *self, const child_request *request, fsc_error *error)
{
    static const char *const words[] = {"bench", "--json", NULL};
    benchmark_job_destroy(self);
    const fsc_status status = child_command_start(&self->command, words, request, error);
    return status == FSC_OK ? fsc_chain_clone(request->chain, &self->chain, error) : status;
}

/* A driver may print lines of its own before the JSON. */
static void take_line(void *data, const char *line, bool is_message)
{
    buffer *json = data;
    if (!is_message && (json->size > 0 || strcmp(line, "{") == 0)) {
        buffer_append(json, line, strlen(line));
    }
}

static double number_in(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static const char *text_in(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? text : "";
}

/* Returns the row's label, which is empty. */
static char *add_row(benchmark_job *self, const cJSON *timing)
{
    timed_row *row = &self->rows[self->row_count++];
    *row = (timed_row){.median_ms = number_in(timing, "median_ms"),
                       .p99_ms = number_in(timing, "p99_ms"),
                       .times_copy = number_in(timing, "times_copy")};
    return row->label;
}

static void read_report(benchmark_job *self, const cJSON *report)
{
    const size_t size = sizeof self->rows->label;
    text_append(self->subject, sizeof self->subject, "%.0f \xc3\x97 %.0f %s on %s",
                number_in(report, "width"), number_in(report, "height"), text_in(report, "format"),
                text_in(report, "device"));
    text_append(add_row(self, cJSON_GetObjectItem(report, "copy")), size, "copy");
    const cJSON *stages = cJSON_GetObjectItem(report, "stages");
    for (int index = 0; index < cJSON_GetArraySize(stages) && index < FSC_MAX_STAGES; index++) {
        const cJSON *stage = cJSON_GetArrayItem(stages, index);
        text_append(add_row(self, stage), size, "%.0f %s", number_in(stage, "stage"),
                    text_in(stage, "filter"));
    }
    text_append(add_row(self, cJSON_GetObjectItem(report, "chain")), size, "whole chain");
}

bool benchmark_job_update(benchmark_job *self)
{
    if (!child_command_read(&self->command, take_line, &self->json) || self->command.is_running) {
        return false;
    }
    cJSON *report = cJSON_ParseWithLength((const char *)self->json.bytes, self->json.size);
    if (report) {
        read_report(self, report);
    }
    cJSON_Delete(report);
    buffer_destroy(&self->json);
    return true;
}

void benchmark_job_describe(const benchmark_job *self, char *text, size_t size)
{
    const child_command *command = &self->command;
    if (self->row_count > 0) {
        const timed_row *whole = &self->rows[self->row_count - 1];
        text_append_time(text, size, whole->median_ms);
        text_append(text, size, ", %.1f times a copy of %s", whole->times_copy, self->subject);
    } else if (command->is_running) {
        text_append(text, size, "Timing each stage, and then the whole chain...");
    } else {
        text_append(text, size, "Failed: %s",
                    command->failure[0] ? command->failure : "no figures came");
    }
}

void benchmark_job_destroy(benchmark_job *self)
{
    child_command_destroy(&self->command);
    buffer_destroy(&self->json);
    fsc_chain_destroy(self->chain);
    *self = (benchmark_job){0};
}
