/* One of this program's own commands, run on a chain in a second process. So it does just what it
 * does in a terminal, the window goes on meanwhile, and a crash there costs the window nothing. */
#ifndef VIEWER_MODEL_JOBS_CHILD_COMMAND_H
#define VIEWER_MODEL_JOBS_CHILD_COMMAND_H

#include "io/export/command_line.h"
#include "platform/program.h"
#include "viewer/images/picture.h"

enum { CHILD_LINE_SIZE = 8 * FSC_MESSAGE_SIZE };

/* All of it is borrowed, until the command has started. */
typedef struct child_request {
    const char *name;
    const fsc_chain *chain;
    command_files files;
    /* A picture here takes the place of a path that is NULL in `files`. */
    const picture *input;
    const picture *further[FSC_MAX_INPUTS];
    const char *devices;
    double time_limit;
} child_request;

/* Zeroed at first. */
typedef struct child_command {
    os_program program;
    char *folder; /* temporary: the chain, and the pictures that have no file */
    uint64_t bytes_read;
    bool is_running;
    bool was_stopped;
    char last_message[FSC_MESSAGE_SIZE];
    char failure[FSC_MESSAGE_SIZE]; /* why it ended badly, unless it was stopped; or empty */
} child_command;

/* `words` are the command's name and its own options, and end with NULL. */
fsc_status child_command_start(child_command *self, const char *const *words,
                               const child_request *request, fsc_error *error);
/* Gives `take` each line that has come since the last call, and notes the command's end. A message
 * comes without the program's name. Never waits. Returns whether there was any news. */
typedef void child_reader(void *data, const char *line, bool is_message);
bool child_command_read(child_command *self, child_reader *take, void *data);
/* As Ctrl+C does: a folder run finishes the images in hand, unless it is asked a second time. */
void child_command_stop(child_command *self);
/* Ends it at once if it still runs, and zeroes the struct. */
void child_command_destroy(child_command *self);

#endif
