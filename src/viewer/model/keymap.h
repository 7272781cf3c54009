/* Which key runs which command. The commands themselves are in input/commands.c. */
#ifndef VIEWER_MODEL_KEYMAP_H
#define VIEWER_MODEL_KEYMAP_H

#include "viewer/model/key_chord.h"

#include <filterscope/config.h>

struct workbench;

enum { COMMAND_KEYS = 2 };

typedef enum command_trigger {
    COMMAND_ONCE,
    COMMAND_REPEATS, /* while its key is down */
    COMMAND_HELD     /* runs again, with an argument of 0, when its key comes up */
} command_trigger;

typedef struct key_command {
    const char *name;
    const char *keys[COMMAND_KEYS]; /* unless the config gives others */
    fsc_status (*run)(struct workbench *bench, int argument, fsc_error *error);
    int argument;
    command_trigger trigger;
    const char *help;    /* NULL to share the line of the command before it */
    const char *heading; /* starts a group, in the list of keys and in the menu */
    const char *label;   /* in the menu; NULL keeps it out */
    /* Both may be NULL. The menu dims a command that does not apply, and ticks one that is on. */
    bool (*applies)(const struct workbench *bench);
    bool (*is_on)(const struct workbench *bench);
} key_command;

enum { MOST_BINDINGS = 256 };

typedef struct key_map {
    const key_command *commands; /* all that there are, up to one with a NULL name */
    struct {
        key_chord chord;
        const key_command *command;
    } entries[MOST_BINDINGS];
    int count;
} key_map;

/* A command that the config names gets its keys in place of its own, and takes them from any other
 * command that has them by default. After a failure `keymap` is as it was. */
fsc_status keymap_load(key_map *keymap, const key_command *commands, const fsc_config *config,
                       fsc_error *error);

/* NULL if there is none. */
const key_command *keymap_command_named(const key_command *commands, const char *name);
/* NULL if the chord does nothing. */
const key_command *keymap_find(const key_map *keymap, key_chord chord);
/* Adds at most `most` of a command's keys to `text`, with commas between them. */
void keymap_append_keys(const key_map *keymap, const char *command, int most, char *text,
                        size_t size);

typedef struct help_row {
    const char *heading; /* set in a group's first row */
    char keys[96];
    const char *help;
} help_row;

/* Gives the next line of the list of keys. `*position` starts at 0. */
bool keymap_next_help(const key_map *keymap, int *position, help_row *row);

#endif
