#include "viewer/model/keymap.h"

#include "platform/wording/spelling.h"
#include "viewer/common/text.h"

#include <string.h>

const key_command *keymap_find(const key_map *keymap, key_chord chord)
{
    for (int i = 0; i < keymap->count; i++) {
        if (key_chord_equal(keymap->entries[i].chord, chord)) {
            return keymap->entries[i].command;
        }
    }
    return NULL;
}

const key_command *keymap_command_named(const key_command *commands, const char *name)
{
    for (const key_command *command = commands; command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            return command;
        }
    }
    return NULL;
}

/* The name to offer after "did you mean", or NULL. */
static const char *similar_name(const key_command *commands, const char *name)
{
    const char *names[MOST_BINDINGS + 1] = {0};
    for (int i = 0; i < MOST_BINDINGS && commands[i].name; i++) {
        names[i] = commands[i].name;
    }
    return os_similar_name(name, names);
}

static fsc_status bind_key(key_map *keymap, const key_command *command, const char *key,
                           fsc_error *error)
{
    key_chord chord;
    fsc_status status = key_chord_parse(key, &chord, error);
    if (status != FSC_OK) {
        return status;
    }
    const key_command *holder = keymap_find(keymap, chord);
    if (holder && holder != command) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "\"%s\" is also the key for \"%s\"", key,
                        holder->name);
    }
    if (keymap->count == MOST_BINDINGS) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "more than %d keys are bound", MOST_BINDINGS);
    }
    keymap->entries[keymap->count].chord = chord;
    keymap->entries[keymap->count++].command = command;
    return FSC_OK;
}

static fsc_status bind_setting(key_map *keymap, const fsc_binding *setting, fsc_error *error)
{
    const key_command *command = keymap_command_named(keymap->commands, setting->command);
    if (!command) {
        const char *similar = similar_name(keymap->commands, setting->command);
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
        if (bind_key(keymap, command, *key, &cause) != FSC_OK) {
            return fsc_fail(error, cause.status, "%s: keys.%s: %s", setting->place, command->name,
                            cause.message);
        }
    }
    return FSC_OK;
}

static bool config_names(const fsc_config *config, const key_command *command)
{
    for (int i = 0; i < fsc_config_binding_count(config); i++) {
        if (strcmp(fsc_config_binding(config, i)->command, command->name) == 0) {
            return true;
        }
    }
    return false;
}

fsc_status keymap_load(key_map *keymap, const key_command *commands, const fsc_config *config,
                       fsc_error *error)
{
    key_map loaded = {.commands = commands};
    for (int i = 0; i < fsc_config_binding_count(config); i++) {
        fsc_status status = bind_setting(&loaded, fsc_config_binding(config, i), error);
        if (status != FSC_OK) {
            return status;
        }
    }
    for (const key_command *command = commands; command->name; command++) {
        for (int i = 0; i < COMMAND_KEYS && command->keys[i] && !config_names(config, command);
             i++) {
            bind_key(&loaded, command, command->keys[i], NULL);
        }
    }
    *keymap = loaded;
    return FSC_OK;
}

void keymap_append_keys(const key_map *keymap, const char *command, int most, char *text,
                        size_t size)
{
    int found = 0;
    for (int i = 0; i < keymap->count && found < most; i++) {
        if (strcmp(keymap->entries[i].command->name, command) != 0) {
            continue;
        }
        if (found++ > 0) {
            text_append(text, size, ", ");
        }
        key_chord_append(text, size, keymap->entries[i].chord);
    }
}

bool keymap_next_help(const key_map *keymap, int *position, help_row *row)
{
    const key_command *first = keymap->commands + *position;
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
        keymap_append_keys(keymap, first[i].name, count == 1 ? 2 : 1, row->keys, sizeof row->keys);
    }
    *position += count;
    return true;
}
