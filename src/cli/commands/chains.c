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

/* A chain that names a filter which is not loaded is still listed. That fails the check of -c. */
static fsc_status print_chain(const chain_source *chains, int index, int width, bool *unavailable,
                              fsc_error *error)
{
    fsc_chain *chain = NULL;
    fsc_error cause;
    char *spec = NULL;
    fsc_status status = FSC_OK;
    if (chain_source_copy(chains, index, &chain, &cause) == FSC_OK) {
        status = chain_text_make(chain, &spec, error);
    } else {
        command_note("%s", cause.message);
        *unavailable = true;
    }
    if (status == FSC_OK) {
        terminal_print(fsc_config_chain_name(chains->config, index), width);
        printf("%s%s\n", width ? " " : "", !width ? "" : spec ? spec : "(unavailable)");
    }
    free(spec);
    fsc_chain_destroy(chain);
    return status;
}

static fsc_status run(const invocation *call, fsc_error *error)
{
    chain_source chains;
    fsc_status status = command_check_config(call, &chains, error);
    const int width = arguments_has(&call->arguments, "names") ? 0 : name_width(chains.config);
    bool unavailable = false;
    for (int index = 0; index < fsc_config_chain_count(chains.config) && status == FSC_OK;
         index++) {
        status = print_chain(&chains, index, width, &unavailable, error);
    }
    if (status == FSC_OK && unavailable && call->chain_request.config_path) {
        status = fsc_fail(error, FSC_ERROR_CONFIG, "%s", "");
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
    .shared = COMMAND_TAKES_LOAD,
    .options = options,
    .run = run,
};
