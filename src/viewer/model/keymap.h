/* Which key runs which command. */
#ifndef VIEWER_MODEL_KEYMAP_H
#define VIEWER_MODEL_KEYMAP_H

#include "viewer/input/commands.h"
#include "viewer/model/key_chord.h"

#include <filterscope/config.h>

enum { MOST_BINDINGS = 256 };

typedef struct key_bindings {
    struct {
        key_chord chord;
        const key_command *command;
    } entries[MOST_BINDINGS];
    int count;
} key_bindings;

/* A command that the config names gets its keys in place of its own, and takes them from any other
 * command that has them by default. After a failure `bindings` is as it was. */
fsc_status bindings_load(key_bindings *bindings, const fsc_config *config, fsc_error *error);

/* NULL if the chord does nothing. */
const key_command *bindings_find(const key_bindings *bindings, key_chord chord);
/* Adds at most `most` of a command's keys to `text`, with commas between them. */
void bindings_append_keys(const key_bindings *bindings, const char *command, int most, char *text,
                          size_t size);

typedef struct help_row {
    const char *heading; /* set in a group's first row */
    char keys[96];
    const char *help;
} help_row;

/* Gives the next line of the list of keys. `*position` starts at 0. */
bool bindings_next_help(const key_bindings *bindings, int *position, help_row *row);

#endif
