/* --help, made from the commands' own tables. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/common/command.h"

void help_print_command(const command *chosen);
/* `commands` ends with NULL, and its first is the one that runs when none is named. */
void help_print_program(const command *const *commands);

#endif
