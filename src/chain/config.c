#include "chain/config.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "chain/chain.h"
#include "chain/names.h"
#include "platform/text.h"

const fsc_parameter fsc_settings[FSC_SETTING_COUNT] = {
    {.name = "continuous",
     .help = "Run the chain on every frame, and show frames per second",
     .type = FSC_PARAMETER_BOOLEAN,
     .maximum = 1},
    {.name = "window.width",
     .help = "The window's width at the start",
     .type = FSC_PARAMETER_INTEGER,
     .minimum = 64,
     .maximum = 16384},
    {.name = "window.height",
     .help = "The window's height at the start",
     .type = FSC_PARAMETER_INTEGER,
     .minimum = 64,
     .maximum = 16384},
    {.name = "window.fullscreen",
     .help = "Start on the whole screen",
     .type = FSC_PARAMETER_BOOLEAN,
     .maximum = 1},
    {.name = "window.panel",
     .help = "Start with the side panel open",
     .type = FSC_PARAMETER_BOOLEAN,
     .maximum = 1},
    {.name = "window.scale",
     .help = "The size of text and widgets, in place of the screen's own scale",
     .type = FSC_PARAMETER_REAL,
     .minimum = 0.5,
     .maximum = 4},
};

int fsc_setting_find(const char *name)
{
    for (int index = 0; index < FSC_SETTING_COUNT; index++) {
        if (fsc_name_compare(name, fsc_settings[index].name) == 0) {
            return index;
        }
    }
    return -1;
}

static fsc_status out_of_memory(fsc_error *error)
{
    fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a config");
    return FSC_ERROR_MEMORY;
}

fsc_status fsc_config_create(fsc_config **config, fsc_error *error)
{
    if (!config) {
        return fsc_fail_null(error, __func__, "the result");
    }
    *config = calloc(1, sizeof **config);
    if (!*config) {
        return out_of_memory(error);
    }
    for (int index = 0; index < FSC_SETTING_COUNT; index++) {
        (*config)->settings[index] = NAN;
    }
    return FSC_OK;
}

static void destroy_named_chain(fsc_named_chain *named)
{
    free(named->name);
    free(named->source);
    free(named->list);
    fsc_chain_destroy(named->chain);
}

void fsc_config_remove_chains(fsc_config *config)
{
    if (!config) {
        return;
    }
    fsc_name_index_destroy(&config->chain_index);
    while (config->chain_count > 0) {
        destroy_named_chain(&config->chains[--config->chain_count]);
    }
}

void fsc_config_destroy(fsc_config *config)
{
    if (!config) {
        return;
    }
    fsc_config_remove_chains(config);
    for (int index = 0; index < config->binding_count; index++) {
        free(config->bindings[index]);
    }
    fsc_name_index_destroy(&config->binding_index);
    free(config->chains);
    free(config->bindings);
    free(config);
}

/* Returns the list with room for one more item, or NULL. It doubles whenever its count is a power
 * of two, so it needs no stored capacity. */
static void *grow_list(void *list, int count, size_t size)
{
    return (count & (count - 1)) != 0 ? list : realloc(list, (2 * (size_t)count + 1) * size);
}

fsc_status fsc_config_add_chain(fsc_config *config, const fsc_named_chain *named, fsc_error *error)
{
    fsc_named_chain *chains = grow_list(config->chains, config->chain_count, sizeof *chains);
    if (!chains) {
        return out_of_memory(error);
    }
    config->chains = chains;
    fsc_named_chain copy = {strdup(named->name), strdup(named->source), NULL,
                            named->chain ? NULL : strdup(named->list), named->line};
    if (!copy.name || !copy.source ||
        (named->chain ? fsc_chain_clone(named->chain, &copy.chain, NULL) != FSC_OK : !copy.list)) {
        destroy_named_chain(&copy);
        return out_of_memory(error);
    }
    chains[config->chain_count++] = copy;
    return FSC_OK;
}

/* Copies `text` to `*space`, and moves that past the copy. */
static const char *copy_into(char **space, const char *text)
{
    const size_t size = strlen(text) + 1;
    const char *copy = memcpy(*space, text, size);
    *space += size;
    return copy;
}

/* One block holds the struct, then the pointers to its keys, then all the strings. */
static fsc_binding *copy_binding(const fsc_binding *binding)
{
    size_t count = 0;
    size_t letters = strlen(binding->command) + 1 + strlen(binding->place) + 1;
    for (; binding->keys[count]; count++) {
        letters += strlen(binding->keys[count]) + 1;
    }
    fsc_binding *copy = calloc(1, sizeof *copy + (count + 1) * sizeof(char *) + letters);
    if (!copy) {
        return NULL;
    }
    const char **keys = (const char **)(copy + 1);
    char *space = (char *)(keys + count + 1);
    for (size_t index = 0; index < count; index++) {
        keys[index] = copy_into(&space, binding->keys[index]);
    }
    copy->keys = keys;
    copy->command = copy_into(&space, binding->command);
    copy->place = copy_into(&space, binding->place);
    return copy;
}

fsc_status fsc_config_add_binding(fsc_config *config, const fsc_binding *binding, fsc_error *error)
{
    fsc_binding **bindings =
        grow_list(config->bindings, config->binding_count, sizeof(fsc_binding *));
    if (!bindings) {
        return out_of_memory(error);
    }
    config->bindings = bindings;
    bindings[config->binding_count] = copy_binding(binding);
    if (!bindings[config->binding_count]) {
        return out_of_memory(error);
    }
    config->binding_count++;
    return FSC_OK;
}

fsc_status fsc_config_index(fsc_config *config, fsc_error *error)
{
    if (!fsc_name_index_create(&config->chain_index, config->chain_count, false) ||
        !fsc_name_index_create(&config->binding_index, config->binding_count, true)) {
        return out_of_memory(error);
    }
    for (int index = 0; index < config->chain_count; index++) {
        config->chain_index.entries[index] = (fsc_name_entry){config->chains[index].name, index};
    }
    for (int index = 0; index < config->binding_count; index++) {
        config->binding_index.entries[index] =
            (fsc_name_entry){config->bindings[index]->command, index};
    }
    fsc_name_index_sort(&config->chain_index);
    fsc_name_index_sort(&config->binding_index);
    return FSC_OK;
}

/* These two copy all but what `over`, which may be NULL, replaces. */
static fsc_status copy_chains(fsc_config *to, const fsc_config *from, const fsc_config *over,
                              fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int index = 0; index < from->chain_count && status == FSC_OK; index++) {
        const fsc_named_chain *named = &from->chains[index];
        if (!over || fsc_name_index_find(&over->chain_index, named->name) < 0) {
            status = fsc_config_add_chain(to, named, error);
        }
    }
    return status;
}

static fsc_status copy_bindings(fsc_config *to, const fsc_config *from, const fsc_config *over,
                                fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int index = 0; index < from->binding_count && status == FSC_OK; index++) {
        if (!over ||
            fsc_name_index_find(&over->binding_index, from->bindings[index]->command) < 0) {
            status = fsc_config_add_binding(to, from->bindings[index], error);
        }
    }
    return status;
}

fsc_status fsc_config_overlay(fsc_config *config, const fsc_config *over, fsc_error *error)
{
    if (!config || !over) {
        return fsc_fail_null(error, __func__, "a config");
    }
    fsc_config *joined = NULL;
    /* Later bindings win a key that two commands claim, so those of `over` come last. */
    if (fsc_config_create(&joined, error) != FSC_OK ||
        copy_chains(joined, over, NULL, error) != FSC_OK ||
        copy_chains(joined, config, over, error) != FSC_OK ||
        copy_bindings(joined, config, over, error) != FSC_OK ||
        copy_bindings(joined, over, NULL, error) != FSC_OK ||
        fsc_config_index(joined, error) != FSC_OK) {
        fsc_config_destroy(joined);
        return FSC_ERROR_MEMORY;
    }
    for (int index = 0; index < FSC_SETTING_COUNT; index++) {
        joined->settings[index] = (isnan(over->settings[index]) ? config : over)->settings[index];
    }
    const fsc_config old = *config;
    *config = *joined;
    *joined = old;
    fsc_config_destroy(joined);
    return FSC_OK;
}

fsc_status fsc_config_check_name(const char *name, fsc_error *error)
{
    if (!name || *name == '\0') {
        fsc_fail(error, FSC_ERROR_CONFIG, "a chain's name must not be empty");
        return FSC_ERROR_CONFIG;
    }
    for (uint32_t character; *name;) {
        const int length = os_utf8_read(name, &character);
        if (length == 0) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "a chain's name must be UTF-8");
        }
        name += length;
    }
    return FSC_OK;
}

fsc_status fsc_config_put_chain(fsc_config *config, const char *name, const char *source,
                                const fsc_chain *chain, fsc_error *error)
{
    if (!chain) {
        return fsc_fail_null(error, __func__, "the chain");
    }
    fsc_config *single = NULL;
    fsc_status status = fsc_config_check_name(name, error);
    if (status == FSC_OK) {
        status = fsc_config_create(&single, error);
    }
    if (status == FSC_OK) {
        const fsc_named_chain named = {.name = (char *)name,
                                       .source = (char *)(source ? source : ""),
                                       .chain = (fsc_chain *)chain};
        status = fsc_config_add_chain(single, &named, error);
    }
    if (status == FSC_OK) {
        status = fsc_config_index(single, error);
    }
    if (status == FSC_OK) {
        status = fsc_config_overlay(config, single, error);
    }
    fsc_config_destroy(single);
    return status;
}

int fsc_config_chain_count(const fsc_config *config)
{
    return config ? config->chain_count : 0;
}

static fsc_named_chain chain_at(const fsc_config *config, int index)
{
    return index >= 0 && index < fsc_config_chain_count(config) ? config->chains[index]
                                                                : (fsc_named_chain){0};
}

const fsc_chain *fsc_config_chain(const fsc_config *config, int index)
{
    return chain_at(config, index).chain;
}

const char *fsc_config_chain_name(const fsc_config *config, int index)
{
    return chain_at(config, index).name;
}

const char *fsc_config_chain_source(const fsc_config *config, int index)
{
    return chain_at(config, index).source;
}

fsc_status fsc_config_find_chain(const fsc_config *config, const char *name, int *index,
                                 fsc_error *error)
{
    if (!config || !name || !index) {
        return fsc_fail_null(error, __func__, "the config, the name or the result");
    }
    *index = fsc_name_index_find(&config->chain_index, name);
    if (*index >= 0 || !error) {
        return *index >= 0 ? FSC_OK : FSC_ERROR_CONFIG;
    }
    const char **names = calloc((size_t)config->chain_count + 1, sizeof *names);
    if (!names) {
        return out_of_memory(error);
    }
    for (int other = 0; other < config->chain_count; other++) {
        names[other] = config->chains[other].name;
    }
    const fsc_status status = fsc_name_unknown("chain", name, names, error);
    free(names);
    return status;
}

double fsc_config_setting(const fsc_config *config, const char *name, double fallback)
{
    const int index = config && name ? fsc_setting_find(name) : -1;
    return index < 0 || isnan(config->settings[index]) ? fallback : config->settings[index];
}

int fsc_config_binding_count(const fsc_config *config)
{
    return config ? config->binding_count : 0;
}

const fsc_binding *fsc_config_binding(const fsc_config *config, int index)
{
    return index >= 0 && index < fsc_config_binding_count(config) ? config->bindings[index] : NULL;
}
