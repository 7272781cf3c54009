#include "viewer/model/jobs/child_command.h"

#include "io/files/file.h"
#include "io/save.h"
#include "platform/files/private.h"
#include "viewer/common/messages.h"

#include <filterscope/config.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char message_start[] = "filterscope: ";

/* Adds the path of a new file in the temporary folder to `made`. NULL if memory ran out. */
static const char *name_file(const child_command *self, path_list *made, const char *extension,
                             fsc_error *error)
{
    return command_line_add(made, error, "%s/%zu.%s", self->folder, made->count, extension)
               ? NULL
               : made->paths[made->count - 1];
}

/* NPY holds any type of sample, and takes no time to encode. */
static fsc_status save_if_no_file(const child_command *self, const picture *kept, path_list *made,
                                  const char **path, fsc_error *error)
{
    if (*path || !kept) {
        return FSC_OK;
    }
    const save_options options = {.depth = SAVE_DEPTH_FRAME, .units = kept->values.units};
    *path = name_file(self, made, "npy", error);
    return *path ? save_image(*path, &kept->frame, &options, NULL, error) : FSC_ERROR_MEMORY;
}

/* It goes as a config, and not as -f, so that saved PNGs have its name. */
static fsc_status add_chain(const child_command *self, const child_request *request,
                            path_list *made, path_list *words, fsc_error *error)
{
    const char *path = name_file(self, made, "json", error);
    fsc_text json = {0};
    const bool failed = !path || fsc_config_format(request->name, request->chain, &json, error) ||
                        file_write(path, json.bytes, json.size, error) ||
                        command_line_add(words, error, "--config=%s", path);
    fsc_text_destroy(&json);
    return failed ? error->status : FSC_OK;
}

static fsc_status add_request(const child_command *self, const child_request *request,
                              path_list *words, fsc_error *error)
{
    command_files files = request->files;
    path_list made = {0};
    bool failed = save_if_no_file(self, request->input, &made, &files.input, error);
    for (int index = 0; index < FSC_MAX_INPUTS && !failed; index++) {
        failed =
            save_if_no_file(self, request->further[index], &made, &files.further[index], error);
    }
    failed = failed || command_line_add_path(words, files.input, error) ||
             (files.output && (path_list_add(words, "-o", error) ||
                               command_line_add_path(words, files.output, error))) ||
             add_chain(self, request, &made, words, error) ||
             command_line_add_needs(words, request->chain, &files, error) ||
             command_line_add(words, error, "--device=%s", request->devices) ||
             command_line_add(words, error, "--time-limit=%g", request->time_limit);
    path_list_destroy(&made);
    return failed ? error->status : FSC_OK;
}

static fsc_status spawn(child_command *self, const path_list *words, fsc_error *error)
{
    const char **arguments = (const char **)calloc(words->count + 1, sizeof *arguments);
    if (!arguments) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    memcpy((void *)arguments, (const void *)words->paths, words->count * sizeof *arguments);
    messages_trace("start %s", arguments[1]);
    const int cause = os_program_start_own(arguments, &self->program);
    free((void *)arguments);
    return cause == 0 ? FSC_OK
                      : fsc_fail(error, FSC_ERROR_IO, "cannot start a second process: %s",
                                 strerror(cause));
}

fsc_status child_command_start(child_command *self, const char *const *words,
                               const child_request *request, fsc_error *error)
{
    child_command_destroy(self);
    const int cause = os_temporary_folder_make(&self->folder);
    if (cause != 0) {
        return fsc_fail(error, FSC_ERROR_IO, "cannot make a temporary folder: %s", strerror(cause));
    }
    path_list line = {0};
    bool failed = path_list_add(&line, "filterscope", error);
    for (; *words && !failed; words++) {
        failed = path_list_add(&line, *words, error);
    }
    failed = failed || add_request(self, request, &line, error) || spawn(self, &line, error);
    path_list_destroy(&line);
    if (failed) {
        child_command_destroy(self);
        return error->status;
    }
    self->is_running = true;
    return FSC_OK;
}

/* False until a whole line has come. One that is too long comes in pieces. */
static bool next_line(child_command *self, char line[CHILD_LINE_SIZE])
{
    const size_t count =
        os_program_read_at(&self->program, self->bytes_read, line, CHILD_LINE_SIZE - 1);
    const char *end = memchr(line, '\n', count);
    if (!end && count < CHILD_LINE_SIZE - 1) {
        return false;
    }
    const size_t length = end ? (size_t)(end - line) : count;
    line[length] = '\0';
    self->bytes_read += length + (end != NULL);
    return true;
}

static void note_end(child_command *self)
{
    const int code = self->program.exit_code;
    if (code != 0 && !self->was_stopped) {
        snprintf(self->failure, sizeof self->failure, "%s",
                 code > 0 && self->last_message[0] ? self->last_message
                                                   : "its process crashed, or was killed");
    }
    os_program_close(&self->program);
    os_temporary_folder_remove(self->folder);
    self->folder = NULL;
    self->is_running = false;
}

bool child_command_read(child_command *self, child_reader *take, void *data)
{
    if (!self->is_running) {
        return false;
    }
    const uint64_t before = self->bytes_read;
    const bool ended = os_program_wait(&self->program, 0);
    char line[CHILD_LINE_SIZE];
    while (next_line(self, line)) {
        const bool is_message = strncmp(line, message_start, strlen(message_start)) == 0;
        const char *text = is_message ? line + strlen(message_start) : line;
        if (is_message) {
            snprintf(self->last_message, sizeof self->last_message, "%.*s",
                     (int)sizeof self->last_message - 1, text);
        }
        take(data, text, is_message);
    }
    if (ended) {
        note_end(self);
    }
    return ended || self->bytes_read != before;
}

void child_command_stop(child_command *self)
{
    self->was_stopped |= self->is_running;
    os_program_interrupt(&self->program);
}

void child_command_destroy(child_command *self)
{
    os_program_close(&self->program);
    os_temporary_folder_remove(self->folder);
    *self = (child_command){0};
}
