#include "viewer/model/jobs/folder_job.h"

#include "viewer/common/messages.h"
#include "viewer/common/text.h"

#include <cJSON.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 9, RECENT_NOTES = 1024 };
static const double SECONDS_TO_STOP = 2;

fsc_status folder_job_start(folder_job *self, const folder_choices *choices, child_request request,
                            fsc_error *error)
{
    const struct {
        bool wanted;
        const char *word;
    } options[MOST_WORDS - 1] = {
        {true, "apply"},
        {true, "--progress"},
        {choices->format != NULL, "--format"},
        {choices->format != NULL, choices->format},
        {choices->keeps_depth, "--depth=same"},
        {choices->every_page, "--pages=all"},
        {choices->recursive, "--recursive"},
        {!choices->replaces, "--skip-existing"},
    };
    const char *words[MOST_WORDS] = {NULL};
    for (int index = 0, count = 0; index < MOST_WORDS - 1; index++) {
        words[count] = options[index].wanted ? options[index].word : NULL;
        count += options[index].wanted;
    }
    folder_job_destroy(self);
    request.files.input = choices->input;
    request.files.output = choices->output;
    const fsc_status status = child_command_start(&self->command, words, &request, error);
    self->is_one_video = !folder_exists(choices->input);
    self->input = status == FSC_OK ? strdup(choices->input) : NULL;
    self->output = self->input ? strdup(choices->output) : NULL;
    return status;
}

/* A failure comes as a message too, shortly before its line of progress. */
static void forget_note(path_list *notes, const char *text)
{
    for (size_t back = 1; back <= notes->count && back <= RECENT_NOTES; back++) {
        char **note = &notes->paths[notes->count - back];
        if (strcmp(*note, text) == 0) {
            free(*note);
            memmove((void *)note, (void *)(note + 1), (back - 1) * sizeof *note);
            notes->count--;
            return;
        }
    }
}

static size_t count_in(const cJSON *progress, const char *key)
{
    const double count = cJSON_GetNumberValue(cJSON_GetObjectItem(progress, key));
    return count > 0 ? (size_t)count : 0;
}

static void take_line(void *data, const char *line, bool is_message)
{
    folder_job *self = data;
    if (is_message) {
        path_list_add(&self->notes, line, NULL);
        return;
    }
    cJSON *progress = cJSON_Parse(line);
    if (cJSON_IsObject(progress)) {
        self->has_counts = true;
        self->total = count_in(progress, "total");
        self->done = count_in(progress, "done");
        self->skipped = count_in(progress, "skipped");
        self->frames = count_in(progress, "frames");
        self->frames_done = count_in(progress, "frames_done");
    }
    const char *failure = cJSON_GetStringValue(cJSON_GetObjectItem(progress, "error"));
    /* A video that Stop gave up has not failed. Its message stays, as a note. */
    if (failure && !self->command.was_stopped) {
        path_list_add(&self->failures, failure, NULL);
        forget_note(&self->notes, failure);
        messages_print("%s", failure);
    }
    cJSON_Delete(progress);
}

bool folder_job_update(folder_job *self)
{
    const bool has_news = child_command_read(&self->command, take_line, self);
    /* The last message of a run that failed or was stopped repeats what its description says. */
    const bool was_cut_short = self->command.was_stopped && self->done < self->total;
    if (has_news && !self->command.is_running && (self->command.failure[0] || was_cut_short)) {
        forget_note(&self->notes, self->command.last_message);
    }
    return has_news;
}

static void describe_video(const folder_job *self, char *text, size_t size)
{
    const child_command *command = &self->command;
    if (command->is_running) {
        text_append(text, size, self->frames > 0 ? "Frame %zu of %zu" : "Reading it...",
                    self->frames_done, self->frames);
    } else if (self->failures.count > 0) { /* the cause is listed */
        text_append(text, size, "Failed");
    } else if (command->failure[0]) {
        text_append(text, size, "Failed: %s", command->failure);
    } else {
        text_append(text, size, self->done > 0 ? "Saved" : "Stopped, and not saved");
    }
}

void folder_job_describe(const folder_job *self, char *text, size_t size)
{
    const child_command *command = &self->command;
    const size_t finished = self->done + self->failures.count;
    if (self->is_one_video) {
        describe_video(self, text, size);
        return;
    }
    if (command->is_running && !self->has_counts) {
        text_append(text, size, "Looking for images...");
        return;
    }
    if (command->is_running) {
        text_append(text, size, "%s%zu of %zu", command->was_stopped ? "Stopping at " : "",
                    finished, self->total);
    } else if (command->failure[0] && (finished < self->total || self->failures.count == 0)) {
        text_append(text, size, "Failed: %s", command->failure);
        return;
    } else {
        text_append(text, size, "%s %zu of %zu",
                    command->was_stopped ? "Stopped, having saved" : "Saved", self->done,
                    self->total + self->skipped);
    }
    if (command->is_running && self->frames > 0) {
        text_append(text, size, "; frame %zu of %zu", self->frames_done, self->frames);
    }
    if (self->failures.count > 0) {
        text_append(text, size, "; %zu failed", self->failures.count);
    }
    if (self->skipped > 0) {
        text_append(text, size, "; %zu already there", self->skipped);
    }
}

const char *folder_job_shorten(const folder_job *self, const char *message)
{
    const size_t length = strlen(self->input);
    return strncmp(message, self->input, length) == 0 && message[length] == '/'
               ? message + length + 1
               : message;
}

void folder_job_destroy(folder_job *self)
{
    if (self->command.is_running) {
        child_command_stop(&self->command);
        os_program_wait(&self->command.program, SECONDS_TO_STOP);
        folder_job_update(self);
        messages_print("stopped after %zu of %zu files for %s", self->done, self->total,
                       self->output);
    }
    child_command_destroy(&self->command);
    path_list_destroy(&self->failures);
    path_list_destroy(&self->notes);
    free(self->input);
    free(self->output);
    *self = (folder_job){0};
}
