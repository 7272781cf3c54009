#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/commands.h"
#include "cli/common/terminal.h"
#include "io/common/chain_text.h"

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

static fsc_status print_chain(const fsc_config *config, int index, int width, fsc_error *error)
{
    const fsc_chain *chain = fsc_config_chain(config, index);
    char *spec = NULL;
    const fsc_status status = chain ? chain_text_make(chain, &spec, error) : FSC_OK;
    if (status == FSC_OK) {
        terminal_print(fsc_config_chain_name(config, index), width);
        printf("%s%s\n", width ? " " : "", !width ? "" : chain ? spec : "(unavailable)");
    }
    free(spec);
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
        status = print_chain(chains.config, index, width, error);
        unavailable |= !fsc_config_chain(chains.config, index);
    }
    /* The notes have said why. */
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
