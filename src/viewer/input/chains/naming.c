#include "viewer/input/chains/naming.h"

#include "viewer/common/text.h"

#include <stdlib.h>
#include <string.h>

enum { FILTERS_IN_A_NAME = 3, ROOM_FOR_A_SUFFIX = 16 };

bool naming_is_users_chain(const workbench *bench)
{
    return !workbench_entry(bench)->is_built_in;
}

static fsc_status need_users_chain(const workbench *bench, fsc_error *error)
{
    return naming_is_users_chain(bench)
               ? FSC_OK
               : fsc_fail(error, FSC_ERROR_ARGUMENT,
                          "\"%s\" is built in; duplicate it to have one of your own",
                          workbench_entry(bench)->name);
}

/* Leaves room for a number or an extension, and cuts between two letters of UTF-8. */
static void copy_start(const char *text, char start[CHAIN_NAME_SIZE])
{
    int length = (int)strnlen(text, CHAIN_NAME_SIZE - ROOM_FOR_A_SUFFIX);
    while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80) {
        length--;
    }
    start[0] = '\0';
    text_append(start, CHAIN_NAME_SIZE, "%.*s", length, text);
}

static void make_free(const workbench *bench, char name[CHAIN_NAME_SIZE])
{
    char *free_name = chain_list_free_name(&bench->chains, name);
    name[0] = '\0';
    text_append(name, CHAIN_NAME_SIZE, "%s", free_name ? free_name : "");
    free(free_name);
}

void naming_suggest(const workbench *bench, char name[CHAIN_NAME_SIZE])
{
    const fsc_chain *chain = workbench_chain(bench);
    name[0] = '\0';
    for (int stage = 0, count = 0; stage < fsc_chain_length(chain); stage++) {
        if (fsc_chain_enabled(chain, stage) && count++ < FILTERS_IN_A_NAME) {
            text_append(name, CHAIN_NAME_SIZE, "%s%s", name[0] ? "-" : "",
                        fsc_chain_filter(chain, stage)->name);
        }
    }
    if (name[0] && strcmp(name, workbench_entry(bench)->name) != 0) {
        make_free(bench, name);
    }
}

void naming_file_stem(const workbench *bench, char stem[CHAIN_NAME_SIZE])
{
    copy_start(workbench_entry(bench)->name, stem);
    text_make_printable(stem);
    for (char *letter = stem; *letter; letter++) {
        if (strchr("/\\?*:|\"<>", *letter) || (letter == stem && strchr(".-", *letter))) {
            *letter = '_';
        }
    }
}

static void offer_name(workbench *bench, dialog_kind dialog)
{
    char *name = bench->typed_name;
    copy_start(dialog == DIALOG_NEW_CHAIN ? "my-chain" : workbench_entry(bench)->name, name);
    if (dialog == DIALOG_DUPLICATE) {
        text_append(name, CHAIN_NAME_SIZE, "-copy");
    }
    if (dialog != DIALOG_RENAME) {
        make_free(bench, name);
    } else if (!bench->has_panel) { /* nothing can be typed */
        naming_suggest(bench, name);
    }
}

fsc_status naming_check(const workbench *bench, fsc_error *error)
{
    return chain_list_check_name(&bench->chains, bench->typed_name,
                                 bench->dialog == DIALOG_RENAME ? workbench_entry(bench) : NULL,
                                 error);
}

/* It goes in the config that is on show. */
static fsc_status add_chain(workbench *bench, const fsc_chain *chain, fsc_error *error)
{
    const char *given = bench->given_config.path;
    const fsc_status status = chain_list_add(&bench->chains, bench->typed_name,
                                             given ? given : bench->user_config.path, chain, error);
    if (status == FSC_OK) {
        workbench_choose_chain(bench, bench->chains.count - 1);
    }
    return status;
}

fsc_status naming_name_chain(workbench *bench, int dialog, fsc_error *error)
{
    chain_entry *entry = workbench_entry(bench);
    if (dialog == DIALOG_RENAME && need_users_chain(bench, error) != FSC_OK) {
        return FSC_ERROR_ARGUMENT;
    }
    if (dialog == DIALOG_DUPLICATE && entry->is_placeholder) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "this chain could not be read");
    }
    if (bench->dialog != (dialog_kind)dialog) {
        offer_name(bench, (dialog_kind)dialog);
    }
    if (!workbench_confirm(bench, (dialog_kind)dialog, "name it \"%s\"", bench->typed_name)) {
        return FSC_OK;
    }
    if (dialog != DIALOG_RENAME) {
        return add_chain(bench, dialog == DIALOG_DUPLICATE ? entry->history.chain : NULL, error);
    }
    const fsc_status status = chain_list_rename(&bench->chains, entry, bench->typed_name, error);
    if (status == FSC_OK) {
        workbench_reload_configs(bench); /* a built-in chain of the old name comes back */
    }
    return status;
}

fsc_status naming_delete_chain(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    fsc_status status = need_users_chain(bench, error);
    if (status != FSC_OK ||
        !workbench_confirm(bench, DIALOG_DELETE, "delete \"%s\"", workbench_entry(bench)->name)) {
        return status;
    }
    status = chain_list_remove_current(&bench->chains, error);
    if (status == FSC_OK) {
        workbench_choose_chain(bench, bench->chains.current);
        workbench_reload_configs(bench);
    }
    return status;
}
