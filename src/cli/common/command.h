/* A subcommand declares its options and help in its own file, and has a line in commands/commands.h
 * and in main.c's table. */
#ifndef CLI_COMMON_COMMAND_H
#define CLI_COMMON_COMMAND_H

#include <filterscope/context.h>

#include "cli/common/arguments.h"
#include "io/chain_source.h"
#include "io/devices/device_choice.h"
#include "io/image.h"

/* Options that mean the same in every command that takes them. One that takes both --load and
 * --device runs loaded filters, and so also takes --time-limit. */
enum {
    COMMAND_TAKES_CHAIN = 1 << 0,     /* -f, -c, --chain, --load */
    COMMAND_NEEDS_CHAIN = 1 << 1,     /* the same, and one of them must be given */
    COMMAND_TAKES_DEVICE = 1 << 2,    /* --device */
    COMMAND_TAKES_ROUTE = 1 << 3,     /* --route */
    COMMAND_TAKES_AS_STORED = 1 << 4, /* --as-stored */
    COMMAND_LISTS_CHAINS = 1 << 5,    /* the chains of -c stay in use when -f is given */
    COMMAND_TAKES_WHITE = 1 << 6,     /* --white */
    COMMAND_TAKES_WITH = 1 << 7,      /* --with; further_inputs.h loads its files */
    COMMAND_TAKES_LOAD = 1 << 8,      /* --load, in a command that takes no chain */
    COMMAND_LOADS_ITSELF =
        1 << 9 /* it reads the files of --load, so a faulty one need not stop it */
};

typedef struct with_option {
    char name[FSC_MAX_NAME_LENGTH + 1];
    const char *path;
} with_option;

/* The command line, with the shared options checked and resolved. */
typedef struct invocation {
    arguments arguments;
    chain_request chain_request; /* its `filters` have every --load */
    double time_limit;           /* for a trial, in seconds */
    const char *devices;         /* for fsc_context_options; "auto" unless given */
    const char *route;           /* "auto", "interop" or "staged" */
    bool as_stored;
    float white; /* 0 unless given; it makes an image's nominal range 0 to this */
    with_option with[FSC_MAX_INPUTS];
    int with_count;
} invocation;

typedef struct command {
    const char *name;
    const char *operands;    /* for the usage line: "IN... -o OUT" */
    const char *summary;     /* a few words for the list of commands */
    const char *description; /* sentences; help wraps them, and keeps line breaks */
    const char *examples;    /* whole command lines, each ending with \n */
    unsigned shared;         /* COMMAND_ flags */
    const option *options;   /* its own; may be NULL */
    int least_operands;
    int most_operands; /* -1 is any number */
    /* main prints a failure's message, unless it is empty, and exits with 2 for FSC_ERROR_CONFIG
     * and 1 for the rest. It also flushes standard output, and fails if that does. */
    fsc_status (*run)(const invocation *call, fsc_error *error);
} command;

enum { COMMAND_MOST_TABLES = 12 };

/* Lists the command's own options, the shared ones that it takes and --help, and then NULL. */
void command_list_options(const command *chosen, const option *tables[COMMAND_MOST_TABLES]);

/* Checks the operands and the shared options, and runs the command. */
fsc_status command_run(const command *chosen, const arguments *given, fsc_error *error);

/* Reads a filter's file as --load does, and prints any note about it. */
fsc_status command_load_filter(const invocation *call, const char *path, filter_file **file,
                               fsc_error *error);

/* The file that --with gives this name, or NULL. */
const char *command_with_path(const invocation *call, const char *name);

/* Prints "filterscope: ", the text and a newline to standard error, as one write, with control
 * characters made harmless. Any thread may call it. */
void command_note(const char *format, ...) FSC_PRINTF(1, 2);

/* As chain_source_load with `only_lists`, but also refuses key bindings that would stop the viewer
 * from starting, and prints a note for each chain that is unavailable. */
fsc_status command_check_config(const invocation *call, chain_source *source, fsc_error *error);

/* Says why `auto` gave the CPU, if it did. */
void command_explain_fallback(const fsc_context *context);
/* Opens --device, and says why if `auto` fell back to the CPU. 0 threads is every core. */
fsc_status command_open_context(device_request request, fsc_context **context, fsc_error *error);

/* Loads an image as --as-stored and --white say, or the sample for NULL, and prints any notes about
 * it. */
fsc_status command_load_image(const invocation *call, const char *path, image *picture,
                              fsc_error *error);

#endif
