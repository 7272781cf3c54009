#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/commands.h"
#include "cli/common/chain_text.h"
#include "cli/common/terminal.h"

enum { LEAST_NAME_WIDTH = 15, MOST_NAME_WIDTH = 24 };

/* A very long name does not move the column for the others. */
static int name_width(const fsc_config *config)
{
    size_t width = LEAST_NAME_WIDTH;
    for (int index = 0; index < fsc_config_chain_count(config); index++) {
        const size_t length = strlen(fsc_config_chain_name(config, index));
        width = length > width && length <= MOST_NAME_WIDTH ? length : width;
    }
    return (int)width;
}

static fsc_status run(const invocation *call, fsc_error *error)
{
    const bool names_only = arguments_has(&call->arguments, "names");
    chain_source chains;
    fsc_status status = command_check_config(call, &chains, error);
    const int width = names_only ? 0 : name_width(chains.config);
    for (int index = 0; index < fsc_config_chain_count(chains.config) && status == FSC_OK;
         index++) {
        char *spec;
        status = chain_text_make(fsc_config_chain(chains.config, index), &spec, error);
        if (status == FSC_OK) {
            terminal_print(fsc_config_chain_name(chains.config, index), width);
            printf("%s%s\n", names_only ? "" : " ", names_only ? "" : spec);
        }
        free(spec);
    }
    chain_source_destroy(&chains);
    return status;
}

static const option options[] = {
    {"config", 'c', "FILE", "list the chains of this JSON config or saved PNG", false},
    {"names", 0, NULL, "print only the names", false},
    {0}};

const command chains_command = {
    .name = "chains",
    .operands = "",
    .summary = "list the chains that --chain can name, or check a config",
    .description = "Lists each chain's name, and its stages as -f takes them. Without -c these are "
                   "your own chains and then the built-in ones. The first is the default.",
    .examples = "filterscope chains\n"
                "filterscope chains -c config.json\n",
    .options = options,
    .run = run,
};
