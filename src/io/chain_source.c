#include "io/chain_source.h"

#include <stdlib.h>
#include <string.h>

#include "io/config_file.h"
#include "io/files/file.h"
#include "io/files/folder.h"
#include "io/files/user_folders.h"
#include "platform/files/info.h"
#include "platform/files/path.h"

extern const unsigned char built_in_config[];
extern const size_t built_in_config_size;

static const char built_in_source[] = "built in";
static const char spec_source[] = "-f";
static const char spec_name[] = "custom";

static fsc_status out_of_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the chains");
}

static bool is_missing(const char *path)
{
    return os_file_describe(path).kind == OS_FILE_MISSING;
}

static fsc_filter_set *set_of(const chain_source *source)
{
    return filter_files_set(source->request.filters);
}

/* The user's config, if they have one, over the built-in one. */
static fsc_status load_defaults(chain_source *source, fsc_error *error)
{
    fsc_status status = fsc_config_parse(built_in_config, built_in_config_size, built_in_source,
                                         &source->config, error);
    if (status != FSC_OK || !source->user_path || is_missing(source->user_path)) {
        return status;
    }
    fsc_config *own = NULL;
    bool is_png;
    status = config_file_read(set_of(source), source->user_path, &own, &is_png, error);
    if (status == FSC_OK) {
        status = fsc_config_overlay(source->config, own, error);
    }
    fsc_config_destroy(own);
    return status;
}

static bool has_chain(const fsc_config *config, const char *name)
{
    int index;
    return config && fsc_config_find_chain(config, name, &index, NULL) == FSC_OK;
}

/* Puts a chain first in `config`, under a name that neither of `others` has. Those may be NULL. */
static fsc_status add_with_free_name(fsc_config *config, const fsc_config *const others[2],
                                     const char *name, const char *origin, const fsc_chain *chain,
                                     fsc_error *error)
{
    char *unique = strdup(name);
    for (int number = 2; unique && (has_chain(others[0], unique) || has_chain(others[1], unique));
         number++) {
        free(unique);
        unique = os_path_format("%s-%d", name, number);
    }
    const fsc_status status =
        unique ? fsc_config_put_chain(config, unique, origin, chain, error) : out_of_memory(error);
    free(unique);
    return status;
}

/* Puts `count` of the given chains, from `first` on, at the front of `config`, renaming those whose
 * names the source has. Each addition copies the config, so they are joined by halves. */
static fsc_status add_all_with_free_names(fsc_config *config, const chain_source *source,
                                          const fsc_config *given, int first, int count,
                                          fsc_error *error)
{
    if (count == 1) {
        const char *name = fsc_config_chain_name(given, first);
        const fsc_config *others[] = {source->config,
                                      has_chain(source->config, name) ? given : NULL};
        fsc_chain *chain = NULL;
        fsc_status status = fsc_config_copy_chain(set_of(source), given, first, &chain, error);
        if (status == FSC_OK) {
            status =
                add_with_free_name(config, others, name, source->request.config_path, chain, error);
        }
        fsc_chain_destroy(chain);
        return status;
    }
    const int half = count / 2;
    fsc_config *front = NULL;
    fsc_status status = fsc_config_create(&front, error);
    if (status == FSC_OK) {
        status = add_all_with_free_names(front, source, given, first, half, error);
    }
    if (status == FSC_OK) {
        status = add_all_with_free_names(config, source, given, first + half, count - half, error);
    }
    if (status == FSC_OK) {
        status = fsc_config_overlay(config, front, error);
    }
    fsc_config_destroy(front);
    return status;
}

static fsc_status select_chain(const chain_source *source, const fsc_config *config,
                               const char *name, int *index, fsc_error *error)
{
    *index = 0;
    const fsc_filter_set *set = set_of(source);
    if (name && !has_chain(config, name) &&
        (fsc_filter_find(name) || (set && fsc_filter_set_find(set, name)))) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "\"%s\" is a filter and not a chain; give -f %s",
                        name, name);
    }
    return name ? fsc_config_find_chain(config, name, index, error) : FSC_OK;
}

/* Uses the chains of -c. A JSON file's replace the default ones. Those that cannot be saved where
 * they came from, such as a PNG's, are added to the default ones. */
static fsc_status use_given_config(chain_source *source, const fsc_config *given, fsc_error *error)
{
    const chain_request *request = &source->request;
    const int count = fsc_config_chain_count(given);
    if (count == 0 && !request->browse && !source->is_custom) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s holds no chains", request->config_path);
    }
    fsc_status status = select_chain(source, count ? given : source->config, request->chain_name,
                                     &source->selected, error);
    if (status != FSC_OK) {
        return fsc_fail(error, status, "%s: %s", request->config_path, error->message);
    }
    if (count == 0 || source->config_is_json || !request->browse) {
        if (count > 0) {
            fsc_config_remove_chains(source->config);
        }
        return fsc_config_overlay(source->config, given, error);
    }
    fsc_config *renamed = NULL;
    status = fsc_config_create(&renamed, error);
    if (status == FSC_OK) {
        status = add_all_with_free_names(renamed, source, given, 0, count, error);
    }
    if (status == FSC_OK) {
        status = fsc_config_overlay(source->config, renamed, error);
    }
    fsc_config_destroy(renamed);
    return status;
}

static fsc_status load_config_option(chain_source *source, fsc_error *error)
{
    const char *path = source->request.config_path;
    if (!file_is_stream(path)) {
        source->config_path = strdup(path);
        if (!source->config_path) {
            return out_of_memory(error);
        }
    }
    fsc_config *given = NULL;
    bool is_png;
    fsc_status status = config_file_read(set_of(source), path, &given, &is_png, error);
    if (status == FSC_OK) {
        source->config_is_json = !is_png && source->config_path;
        status = use_given_config(source, given, error);
    }
    fsc_config_destroy(given);
    return status;
}

static bool has_named_files(const filter_files *filters)
{
    int index = 0;
    while (filter_files_at(filters, index) && filter_files_at(filters, index)->from_folder) {
        index++;
    }
    return filter_files_at(filters, index) != NULL;
}

static fsc_status append_custom_stages(const chain_source *source, fsc_chain *chain,
                                       fsc_error *error)
{
    const chain_request *request = &source->request;
    for (int index = 0; index < request->spec_count; index++) {
        if (fsc_chain_append_with(set_of(source), chain, request->specs[index], error) != FSC_OK) {
            return fsc_fail(error, error->status, "-f: %s", error->message);
        }
    }
    for (int index = 0; !request->spec_count && filter_files_at(request->filters, index); index++) {
        const filter_file *file = filter_files_at(request->filters, index);
        if (!file->from_folder &&
            fsc_chain_append_with(set_of(source), chain, file->filter->name, error) != FSC_OK) {
            return error->status;
        }
    }
    return FSC_OK;
}

static fsc_status load_custom(chain_source *source, fsc_error *error)
{
    fsc_chain *chain = NULL;
    fsc_status status = fsc_chain_create(&chain, error);
    if (status == FSC_OK) {
        status = append_custom_stages(source, chain, error);
    }
    /* The chain will be saved among the user's own, even where those of -c hide them. */
    chain_source own = {.request = {.filters = source->request.filters},
                        .user_path = source->user_path};
    if (status == FSC_OK && source->request.browse && source->config_is_json) {
        status = load_defaults(&own, error);
    }
    if (status == FSC_OK) {
        const fsc_config *others[] = {source->config, own.config};
        status = add_with_free_name(source->config, others, spec_name, spec_source, chain, error);
    }
    source->selected = 0;
    fsc_config_destroy(own.config);
    fsc_chain_destroy(chain);
    return status;
}

/* A viewer that was not told which chain to show starts with the first that it can. */
static fsc_status check_selected(chain_source *source, fsc_error *error)
{
    const chain_request *request = &source->request;
    if (request->browse && !request->chain_name) {
        while (!chain_source_chain(source) &&
               source->selected + 1 < fsc_config_chain_count(source->config)) {
            source->selected++;
        }
    }
    if (chain_source_chain(source) || request->only_lists) {
        return FSC_OK;
    }
    fsc_chain *chain = NULL;
    fsc_status status = chain_source_copy(source, source->selected, &chain, error);
    fsc_chain_destroy(chain);
    return status != FSC_OK ? status
                            : fsc_fail(error, FSC_ERROR_CONFIG,
                                       "a filter of the chain \"%s\" changed while it was read",
                                       chain_source_name(source));
}

static fsc_status load(chain_source *source, fsc_error *error)
{
    const chain_request *request = &source->request;
    if (request->spec_count > 0 && request->chain_name) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "-f and --chain both choose the chain; give one of them");
    }
    source->is_custom =
        request->spec_count > 0 || (request->loaded_are_chain && has_named_files(request->filters));
    const bool given = request->config_path || source->is_custom;
    fsc_status status =
        user_folder_path(USER_FOLDER_CONFIG, "config.json", &source->user_path, error);
    if (status == FSC_OK) {
        status = request->browse || !given ? load_defaults(source, error)
                                           : fsc_config_create(&source->config, error);
    }
    if (status == FSC_OK) {
        status = request->config_path ? load_config_option(source, error)
                                      : select_chain(source, source->config, request->chain_name,
                                                     &source->selected, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    return source->is_custom ? load_custom(source, error) : check_selected(source, error);
}

fsc_status chain_source_load(const chain_request *request, chain_source *source, fsc_error *error)
{
    *source = (chain_source){.request = *request};
    fsc_error cause;
    const fsc_status status = filter_files_explain(load(source, &cause), &cause);
    if (status != FSC_OK) {
        chain_source_destroy(source);
        return fsc_fail(error, status, "%s", cause.message);
    }
    return FSC_OK;
}

void chain_source_destroy(chain_source *source)
{
    fsc_config_destroy(source->config);
    free(source->user_path);
    free(source->config_path);
    *source = (chain_source){0};
}

const fsc_chain *chain_source_chain(const chain_source *source)
{
    return fsc_config_chain(source->config, source->selected);
}

const char *chain_source_name(const chain_source *source)
{
    return fsc_config_chain_name(source->config, source->selected);
}

fsc_status chain_source_copy(const chain_source *source, int index, fsc_chain **chain,
                             fsc_error *error)
{
    return filter_files_explain(
        fsc_config_copy_chain(set_of(source), source->config, index, chain, error), error);
}

bool chain_source_is_built_in(const chain_source *source, int index)
{
    return strcmp(fsc_config_chain_source(source->config, index), built_in_source) == 0;
}

const char *chain_source_save_path(const chain_source *source, int index)
{
    const char *origin = fsc_config_chain_source(source->config, index);
    const bool from_option =
        source->config_is_json && origin && strcmp(origin, source->config_path) == 0;
    return from_option ? source->config_path : source->user_path;
}

static fsc_status make_folder_for(const char *path, fsc_error *error)
{
    char *folder = os_path_folder(path);
    const fsc_status status = folder ? folder_make(folder, error) : out_of_memory(error);
    free(folder);
    return status;
}

fsc_status chain_source_lock(const char *path, os_lock *lock, fsc_error *error)
{
    const double patience_seconds = 10;
    if (!path) {
        return fsc_fail(error, FSC_ERROR_IO,
                        "there is nowhere to save the chain: set HOME or XDG_CONFIG_HOME");
    }
    const fsc_status status = is_missing(path) ? make_folder_for(path, error) : FSC_OK;
    if (status == FSC_OK && !os_lock_folder_of(path, patience_seconds, lock)) {
        return fsc_fail(error, FSC_ERROR_IO, "%s: another program keeps its folder locked", path);
    }
    return status;
}

fsc_status chain_source_save(const filter_files *filters, const char *path, const char *name,
                             const fsc_chain *chain, fsc_error *error)
{
    buffer contents = {0};
    fsc_text edited = {0};
    fsc_status status =
        is_missing(path) ? FSC_OK : file_read(path, FSC_MAX_CONFIG_BYTES, &contents, error);
    if (status == FSC_OK) {
        status = fsc_config_edit_with(filter_files_set(filters), contents.bytes, contents.size,
                                      path, name, chain, &edited, error);
    }
    if (status == FSC_OK) {
        status = file_write(path, edited.bytes, edited.size, error);
    }
    fsc_text_destroy(&edited);
    buffer_destroy(&contents);
    return status;
}

fsc_status chain_source_rename(const char *path, const char *name, const char *new_name,
                               fsc_error *error)
{
    buffer old = {0};
    fsc_text edited = {0};
    fsc_status status = file_read(path, FSC_MAX_CONFIG_BYTES, &old, error);
    if (status == FSC_OK) {
        status = new_name ? fsc_config_edit_rename(old.bytes, old.size, path, name, new_name,
                                                   &edited, error)
                          : fsc_config_edit_remove(old.bytes, old.size, path, name, &edited, error);
    }
    if (status == FSC_OK) {
        status = file_write(path, edited.bytes, edited.size, error);
    }
    fsc_text_destroy(&edited);
    buffer_destroy(&old);
    return status;
}
