#include "cli/help.h"

#include <stdio.h>
#include <string.h>

#include "cli/common/terminal.h"

enum { HELP_COLUMN = 26 };

static void print_entry(int column, const char *help)
{
    if (column > HELP_COLUMN - 2) {
        putchar('\n');
        column = 0;
    }
    printf("%*s", HELP_COLUMN - column, "");
    terminal_wrap(help, HELP_COLUMN, HELP_COLUMN);
}

static void print_options(const command *chosen)
{
    const option *tables[COMMAND_MOST_TABLES];
    command_list_options(chosen, tables);
    for (const option **table = tables; *table; table++) {
        for (const option *entry = *table; entry->name; entry++) {
            int column = entry->letter ? printf("  -%c, ", entry->letter) : printf("      ");
            column += printf("--%s", entry->name);
            column += entry->value ? printf(" %s", entry->value) : 0;
            print_entry(column, entry->help);
        }
    }
}

static void print_examples(const char *examples)
{
    if (examples) {
        puts("\nExamples:");
    }
    while (examples && *examples) {
        const size_t length = strcspn(examples, "\n");
        printf("  %.*s\n", (int)length, examples);
        examples += length + (examples[length] == '\n');
    }
}

void help_print_command(const command *chosen)
{
    const char *operands = chosen->operands ? chosen->operands : "";
    printf("Usage: filterscope %s %s%s[OPTIONS]\n\n", chosen->name, operands, *operands ? " " : "");
    terminal_wrap(chosen->description, 0, 0);
    puts("\nOptions:");
    print_options(chosen);
    print_examples(chosen->examples);
}

void help_print_program(const command *const *commands)
{
    const command *usual = commands[0];
    printf("Usage: filterscope %s [OPTIONS]\n       filterscope COMMAND [ARGUMENTS]\n\n",
           usual->operands);
    terminal_wrap(
        "Tune a chain of image filters while you watch it, then run it anywhere: it gives "
        "the same bytes on CUDA, on OpenCL and on the CPU.",
        0, 0);
    puts("\nCommands:");
    for (; *commands; commands++) {
        printf("  %-10s", (*commands)->name);
        terminal_wrap((*commands)->summary, 12, 12);
    }
    puts("\nOptions of the viewer:");
    print_options(usual);
    print_entry(printf("      --version"), "show the version");
    print_examples(usual->examples);
    putchar('\n');
    terminal_wrap(
        "filterscope COMMAND --help describes a command. The exit status is 0 for success, "
        "1 for a failure at run time, and 2 for a wrong command line or config.",
        0, 0);
}
