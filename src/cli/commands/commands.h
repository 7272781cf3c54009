/* Each command is defined in the file of its name. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "cli/common/command.h"

extern const command apply_command;
extern const command bench_command;
extern const command chains_command;
extern const command check_command;
extern const command doctor_command;
extern const command export_command;
extern const command filters_command;
extern const command measure_command;
extern const command new_command;
extern const command sweep_command;
extern const command view_command;

#endif
