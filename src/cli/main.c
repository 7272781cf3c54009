/* Chooses the command and turns its result into an exit status. Includes run one way: this file,
 * then commands/, then batch/, bench/, check/ and sweep/, which do not use each other, then
 * common/. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/commands.h"
#include "cli/common/own_filters.h"
#include "cli/help.h"
#include "io/devices/device_opening.h"
#include "io/devices/opencl_survey.h"
#include "io/files/file.h"
#include "io/user_filters/trial_child.h"
#include "platform/process.h"
#include "platform/wording/spelling.h"

enum { EXIT_USAGE = 2 };

/* The first runs when none is named. */
static const command *const commands[] = {
    /* clang-format off */
    &view_command,
    &apply_command,
    &measure_command,
    &bench_command,
    &sweep_command,
    &new_command,
    &check_command,
    &filters_command,
    &chains_command,
    &export_command,
    &doctor_command,
    NULL,
    /* clang-format on */
};

enum { COMMAND_COUNT = sizeof commands / sizeof commands[0] - 1 };

static const command *find_command(const char *name)
{
    const command *const *found = commands;
    while (*found && strcmp((*found)->name, name) != 0) {
        found++;
    }
    return *found;
}

/* NULL if the word is like no command. */
static const char *similar_command(const char *word)
{
    const char *names[COMMAND_COUNT + 1] = {NULL};
    for (int index = 0; index < COMMAND_COUNT; index++) {
        names[index] = commands[index]->name;
    }
    return os_similar_name(word, names);
}

static fsc_status unknown_command(const char *word, fsc_error *error)
{
    const char *similar = similar_command(word);
    if (!similar) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "unknown command \"%s\"; --help lists them", word);
    }
    return fsc_fail(error, FSC_ERROR_CONFIG, "unknown command \"%s\"; did you mean \"%s\"?", word,
                    similar);
}

/* Whether a word is more likely a mistyped command than the name of a missing file. */
static bool resembles_command(const char *word)
{
    const char *similar = similar_command(word);
    return similar && labs((long)strlen(word) - (long)strlen(similar)) <= 2 &&
           !strpbrk(word, "./") && *word == *similar && !file_exists(word);
}

static bool has_option(int count, char *const *words, const char *spelling)
{
    for (int index = 0; index < count && strcmp(words[index], "--") != 0; index++) {
        if (strcmp(words[index], spelling) == 0) {
            return true;
        }
    }
    return false;
}

/* A line that starts with no command goes to the viewer, which would take a misplaced or mistyped
 * command for a missing image. This gives a better message. */
static fsc_status check_missing_command(int count, char *const *words, fsc_error *error)
{
    for (int index = 1; index < count && *words[0] == '-'; index++) {
        const bool is_value = *words[index - 1] == '-' && !strchr(words[index - 1], '=');
        if (!is_value && find_command(words[index]) && !file_exists(words[index])) {
            return fsc_fail(error, FSC_ERROR_CONFIG,
                            "the command comes before its options: filterscope %s %s ...",
                            words[index], words[0]);
        }
    }
    if (count > 0 && resembles_command(words[0])) {
        return unknown_command(words[0], error);
    }
    if (has_option(count, words, "-o") || has_option(count, words, "--output")) {
        return fsc_fail(
            error, FSC_ERROR_CONFIG,
            "the viewer takes no -o; to save a result: filterscope apply IN -o OUT ...");
    }
    return FSC_OK;
}

static fsc_status print_help(const char *name, fsc_error *error)
{
    if (!name) {
        help_print_program(commands);
    } else if (find_command(name)) {
        help_print_command(find_command(name));
    } else {
        return unknown_command(name, error);
    }
    return FSC_OK;
}

static fsc_status parse_and_run(const command *chosen, int count, char *const *words,
                                fsc_error *error)
{
    const option *tables[COMMAND_MOST_TABLES];
    command_list_options(chosen, tables);
    arguments given;
    fsc_status status = arguments_parse(tables, count, words, &given, error);
    if (status == FSC_OK) {
        status = arguments_has(&given, "help") ? print_help(chosen->name, error)
                                               : command_run(chosen, &given, error);
    }
    arguments_destroy(&given);
    return status;
}

static fsc_status dispatch(int count, char *const *words, fsc_error *error)
{
    const command *named = count > 0 ? find_command(words[0]) : NULL;
    if (count > 0 && strcmp(words[0], "help") == 0) {
        return print_help(count > 1 && *words[1] != '-' ? words[1] : NULL, error);
    }
    if (has_option(count, words, "--help") || has_option(count, words, "-h")) {
        return print_help(named ? named->name : NULL, error);
    }
    if (has_option(count, words, "--version")) {
        printf("filterscope %s\n", fsc_version());
        return FSC_OK;
    }
    if (named) {
        return parse_and_run(named, count - 1, words + 1, error);
    }
    const fsc_status status = check_missing_command(count, words, error);
    return status == FSC_OK ? parse_and_run(commands[0], count, words, error) : status;
}

/* Returns the exit code. */
static int report_failure(fsc_status status, fsc_error *error)
{
    own_filters_blame(error);
    if (error->message[0] != '\0') {
        command_note("%s", error->message);
    }
    return status == FSC_ERROR_CONFIG ? EXIT_USAGE : EXIT_FAILURE;
}

int main(int count, char **words)
{
    os_process_prepare();
    trial_child_serve(count, words);
    opencl_survey_serve(count, words);
    fsc_error error = {0};
    fsc_status status = dispatch(count - 1, words + 1, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE && status == FSC_OK) {
        status = fsc_fail(&error, FSC_ERROR_IO, "standard output: %s", strerror(errno));
    }
    const int code = status == FSC_OK ? EXIT_SUCCESS : report_failure(status, &error);
    if (device_opening_any_abandoned()) {
        _Exit(code);
    }
    return code;
}
