#include "cli/batch/inputs.h"

#include <stdlib.h>
#include <string.h>

#include "cli/batch/file_list.h"
#include "cli/batch/skipped.h"
#include "io/files/file.h"
#include "io/image.h"
#include "platform/files/path.h"

typedef struct input_search {
    const batch_request *request;
    const char *output_folder;
    batch_jobs *all;
    path_list *skipped; /* the extension of each file that was left out */
    fsc_error *error;
} input_search;

static fsc_status add_file(const input_search *work, const char *input, const char *name)
{
    return batch_jobs_add_pages(work->all, work->request, input, name, work->error);
}

/* Adds one folder's images, and puts its subfolders at the end of `folders`. */
static fsc_status visit_folder(const input_search *work, path_list *folders, size_t index)
{
    const char *folder = folders->paths[index];
    size_t top_length = strlen(folders->paths[0]);
    path_list files = {0};
    fsc_error cause;
    if (folder_list_files(folder, NULL, &files, &cause) != FSC_OK ||
        (work->request->recursive && folder_list_folders(folder, folders, &cause) != FSC_OK)) {
        command_note("%s", cause.message);
        work->all->unreadable++;
    }
    fsc_status status = FSC_OK;
    for (size_t entry = 0; status == FSC_OK && entry < files.count; entry++) {
        const char *path = files.paths[entry];
        const char *name = path + top_length;
        status = image_has_known_extension(name)
                     ? add_file(work, path, name + strspn(name, "/"))
                     : batch_skipped_add(work->skipped, path, work->error);
    }
    path_list_destroy(&files);
    return status;
}

static fsc_status add_folder(const input_search *work, const char *top)
{
    path_list folders = {0};
    fsc_status status = path_list_add(&folders, top, work->error);
    for (size_t index = 0; status == FSC_OK && index < folders.count; index++) {
        /* An output folder inside the input holds an earlier run's results, not inputs. */
        if (index == 0 || !work->output_folder ||
            !folder_is_same(folders.paths[index], work->output_folder)) {
            status = visit_folder(work, &folders, index);
        }
    }
    path_list_destroy(&folders);
    return status;
}

/* Copies `path` without a leading slash or any empty or "." part. False if it has a "..". */
static bool make_relative(const char *path, char *relative)
{
    size_t used = 0;
    for (size_t length = 0; *path; path += length) {
        path += strspn(path, "/");
        length = strcspn(path, "/");
        if (length == 2 && path[0] == '.' && path[1] == '.') {
            return false;
        }
        if (length > 1 || (length == 1 && path[0] != '.')) {
            memcpy(relative + used, path, length);
            relative[used + length] = '/';
            used += length + 1;
        }
    }
    relative[used ? used - 1 : 0] = '\0';
    return true;
}

/* Spaces and quotes around a path count only if a file really has them in its name. */
static fsc_status add_listed(void *data, const char *written, const char *bare)
{
    const input_search *work = data;
    const bool literal = strcmp(written, bare) == 0 || file_exists(written);
    const char *line = literal ? written : bare;
    const char *path = os_path_is_standard(line) ? "./-" : line;
    if (folder_exists(path)) {
        return add_folder(work, path);
    }
    if (!work->request->recursive) {
        return add_file(work, path, os_path_name(path));
    }
    char *name = malloc(strlen(path) + 1);
    if (!name) {
        return fsc_fail(work->error, FSC_ERROR_MEMORY, "out of memory");
    }
    const bool inside = make_relative(path, name);
    fsc_status status = inside || !work->output_folder
                            ? add_file(work, path, inside ? name : path)
                            : fsc_fail(work->error, FSC_ERROR_CONFIG,
                                       "with -r, %s in the list would lead out of the folder %s",
                                       path, work->output_folder);
    free(name);
    return status;
}

static fsc_status add_list(input_search *work)
{
    buffer list;
    fsc_status status = file_read_checked(work->request->list, FILE_LIST_MOST_BYTES,
                                          file_list_screen, &list, work->error);
    if (status == FSC_OK) {
        status = file_list_parse(list.bytes, list.size, add_listed, work, work->error);
    }
    buffer_destroy(&list);
    return status == FSC_OK
               ? FSC_OK
               : fsc_fail(work->error, status, "--files-from: %s", work->error->message);
}

static fsc_status add_operand(const input_search *work, const char *path)
{
    if (os_path_is_standard(path)) {
        return add_file(work, path, "stdin");
    }
    return folder_exists(path) ? add_folder(work, path) : add_file(work, path, os_path_name(path));
}

fsc_status batch_inputs_find(const batch_request *request, const char *output_folder,
                             batch_jobs *all, fsc_error *error)
{
    const arguments *given = &request->call->arguments;
    path_list skipped = {0};
    input_search work = {request, output_folder, all, &skipped, error};
    fsc_status status = FSC_OK;
    for (int index = 0; status == FSC_OK && index < given->operand_count; index++) {
        status = add_operand(&work, given->operands[index]);
    }
    if (status == FSC_OK && request->list) {
        status = add_list(&work);
    }
    if (status == FSC_OK) {
        batch_skipped_report(&skipped);
    }
    path_list_destroy(&skipped);
    if (status == FSC_OK && !request->list && all->count == 0 && all->unreadable == 0) {
        return fsc_fail(error, FSC_ERROR_IO, "there are no images in %s%s", given->operands[0],
                        request->recursive ? "" : "; -r also looks in its subfolders");
    }
    return status;
}
