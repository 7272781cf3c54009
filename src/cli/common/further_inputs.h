/* --with NAME=FILE, for the commands that have COMMAND_TAKES_WITH. */
#ifndef CLI_COMMON_FURTHER_INPUTS_H
#define CLI_COMMON_FURTHER_INPUTS_H

#include "cli/common/command.h"
#include "io/named_images.h"

/* Loads the images that `chain` names, as --as-stored and --white say, and prints any notes about
 * them. One that it names and no --with supplies is FSC_ERROR_CONFIG, and one that it does not name
 * is left out with a note. `also_used` is one more name to load if it is supplied, or NULL. A NULL
 * chain loads them all. `set` is empty after a failure. */
fsc_status further_inputs_load(const invocation *call, const fsc_chain *chain,
                               const char *also_used, named_images *set, fsc_error *error);

/* FSC_ERROR_CONFIG if writing `output` would replace the file of -c, --files-from, a --with or a
 * loaded filter. Loading a chain may load more of those. */
fsc_status further_inputs_check_output(const invocation *call, const char *output,
                                       fsc_error *error);

#endif
