/* The named things that a key or a button can do. They change the workbench and need no window. */
#ifndef VIEWER_INPUT_COMMANDS_H
#define VIEWER_INPUT_COMMANDS_H

#include <filterscope/error.h>

struct workbench;

enum { COMMAND_KEYS = 2 };

typedef enum command_manner {
    COMMAND_ONCE,
    COMMAND_REPEATS, /* while its key is down */
    COMMAND_HELD     /* runs again, with an argument of 0, when its key comes up */
} command_manner;

typedef struct key_command {
    const char *name;
    const char *keys[COMMAND_KEYS]; /* unless the config gives others */
    fsc_status (*run)(struct workbench *bench, int argument, fsc_error *error);
    int argument;
    command_manner manner;
    const char *help;    /* NULL if the line of the command before it says it */
    const char *heading; /* starts a group */
} key_command;

/* Ends with a NULL name. */
const key_command *commands_all(void);
/* NULL if there is none. */
const key_command *commands_find(const char *name);
/* The name to suggest for a mistyped one, or NULL. */
const char *commands_similar(const char *name);

/* Runs a command as one step of the history, and shows why if it could not be done. */
void commands_run(struct workbench *bench, const key_command *command);
void commands_release(struct workbench *bench, const key_command *command);

#endif
