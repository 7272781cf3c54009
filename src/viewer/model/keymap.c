#include "viewer/model/keymap.h"

#include "viewer/model/text.h"

#include <string.h>

const key_command *bindings_find(const key_bindings *bindings, key_chord chord)
{
    for (int i = 0; i < bindings->count; i++) {
        if (keys_same(bindings->entries[i].chord, chord)) {
            return bindings->entries[i].command;
        }
    }
    return NULL;
}

static fsc_status bind_key(key_bindings *bindings, const key_command *command, const char *key,
                           fsc_error *error)
{
    key_chord chord;
    fsc_status status = keys_parse(key, &chord, error);
    if (status != FSC_OK) {
        return status;
    }
    const key_command *holder = bindings_find(bindings, chord);
    if (holder && holder != command) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "\"%s\" is also the key for \"%s\"", key,
                        holder->name);
    }
    if (bindings->count == MOST_BINDINGS) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "more than %d keys are bound", MOST_BINDINGS);
    }
    bindings->entries[bindings->count].chord = chord;
    bindings->entries[bindings->count++].command = command;
    return FSC_OK;
}

static fsc_status bind_setting(key_bindings *bindings, const fsc_binding *setting, fsc_error *error)
{
    const key_command *command = commands_find(setting->command);
    if (!command) {
        const char *similar = commands_similar(setting->command);
        if (!similar) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "%s: keys: there is no command \"%s\"",
                            setting->place, setting->command);
        }
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "%s: keys: there is no command \"%s\"; did you mean \"%s\"?",
                        setting->place, setting->command, similar);
    }
    for (const char *const *key = setting->keys; *key; key++) {
        fsc_error cause;
        if (bind_key(bindings, command, *key, &cause) != FSC_OK) {
            return fsc_fail(error, cause.status, "%s: keys.%s: %s", setting->place, command->name,
                            cause.message);
        }
    }
    return FSC_OK;
}

static bool config_names(const fsc_config *config, const key_command *command)
{
    for (int i = 0; i < fsc_config_binding_count(config); i++) {
        if (commands_find(fsc_config_binding(config, i)->command) == command) {
            return true;
        }
    }
    return false;
}

fsc_status bindings_load(key_bindings *bindings, const fsc_config *config, fsc_error *error)
{
    key_bindings loaded = {0};
    for (int i = 0; i < fsc_config_binding_count(config); i++) {
        fsc_status status = bind_setting(&loaded, fsc_config_binding(config, i), error);
        if (status != FSC_OK) {
            return status;
        }
    }
    for (const key_command *command = commands_all(); command->name; command++) {
        for (int i = 0; i < COMMAND_KEYS && command->keys[i] && !config_names(config, command);
             i++) {
            bind_key(&loaded, command, command->keys[i], NULL);
        }
    }
    *bindings = loaded;
    return FSC_OK;
}

void bindings_append_keys(const key_bindings *bindings, const char *command, int most, char *text,
                          size_t size)
{
    int found = 0;
    for (int i = 0; i < bindings->count && found < most; i++) {
        if (strcmp(bindings->entries[i].command->name, command) != 0) {
            continue;
        }
        if (found++ > 0) {
            text_append(text, size, ", ");
        }
        keys_append(text, size, bindings->entries[i].chord);
    }
}

bool bindings_next_help(const key_bindings *bindings, int *position, help_row *row)
{
    const key_command *first = commands_all() + *position;
    if (!first->name) {
        return false;
    }
    int count = 1;
    while (first[count].name && !first[count].help) {
        count++;
    }
    *row = (help_row){.heading = first->heading, .help = first->help};
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            text_append(row->keys, sizeof row->keys, count == 2 ? "    " : " ");
        }
        bindings_append_keys(bindings, first[i].name, count == 1 ? 2 : 1, row->keys,
                             sizeof row->keys);
    }
    *position += count;
    return true;
}
