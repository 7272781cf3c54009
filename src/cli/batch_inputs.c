#include "cli/batch_inputs.h"

#include <stdlib.h>
#include <string.h>

#include "io/bytes.h"
#include "io/file.h"
#include "io/path.h"

enum { MOST_LIST_BYTES = 1 << 30 };

typedef struct gathering {
    const apply_request *request;
    batch_plan *all;
    fsc_error *error;
} gathering;

static const char *output_extension(const apply_request *request, const char *name)
{
    if (request->save.format) {
        return request->save.format;
    }
    return save_format_name(path_extension(name)) ? path_extension(name) : "png";
}

/* `name` is the file's place in the output folder, with the input's extension. */
static fsc_status add_file(const gathering *work, const char *input, const char *name)
{
    size_t extension = strlen(path_extension(name));
    int stem = (int)(strlen(name) - (extension ? extension + 1 : 0));
    char *renamed = path_format("%.*s.%s", stem, name, output_extension(work->request, name));
    char *output = renamed ? path_join(work->request->output, renamed) : NULL;
    fsc_status status = output ? path_list_add(&work->all->outputs, output, work->error)
                               : fsc_fail(work->error, FSC_ERROR_MEMORY, "out of memory");
    free(renamed);
    free(output);
    return status == FSC_OK ? path_list_add(&work->all->inputs, input, work->error) : status;
}

/* Adds one folder's images, and puts its subfolders at the end of `folders`. */
static fsc_status visit_folder(const gathering *work, path_list *folders, size_t index)
{
    const char *folder = folders->paths[index];
    size_t top_length = strlen(folders->paths[0]);
    path_list images = {0};
    fsc_error cause;
    if (folder_list_images(folder, &images, &cause) != FSC_OK ||
        (work->request->recursive && folder_list_folders(folder, folders, &cause) != FSC_OK)) {
        command_note("%s", cause.message);
        work->all->unreadable++;
    }
    fsc_status status = FSC_OK;
    for (size_t entry = 0; status == FSC_OK && entry < images.count; entry++) {
        const char *name = images.paths[entry] + top_length;
        status = add_file(work, images.paths[entry], name + strspn(name, "/"));
    }
    path_list_destroy(&images);
    return status;
}

static fsc_status add_folder(const gathering *work, const char *top)
{
    path_list folders = {0};
    fsc_status status = path_list_add(&folders, top, work->error);
    for (size_t index = 0; status == FSC_OK && index < folders.count; index++) {
        /* An output folder inside the input holds an earlier run's results, not inputs. */
        if (index == 0 || !folder_is_same(folders.paths[index], work->request->output)) {
            status = visit_folder(work, &folders, index);
        }
    }
    path_list_destroy(&folders);
    return status;
}

/* Writes `path` with no empty or "." part, which makes it relative. False if it has a "..". */
static bool tidy(const char *path, char *tidied)
{
    size_t used = 0;
    for (size_t length = 0; *path; path += length) {
        path += strspn(path, "/");
        length = strcspn(path, "/");
        if (length == 2 && path[0] == '.' && path[1] == '.') {
            return false;
        }
        if (length > 1 || (length == 1 && path[0] != '.')) {
            memcpy(tidied + used, path, length);
            tidied[used + length] = '/';
            used += length + 1;
        }
    }
    tidied[used ? used - 1 : 0] = '\0';
    return true;
}

static fsc_status add_listed(const gathering *work, const char *line)
{
    const char *path = path_is_standard(line) ? "./-" : line;
    if (folder_exists(path)) {
        return add_folder(work, path);
    }
    if (!work->request->recursive) {
        return add_file(work, path, path_name(path));
    }
    char *name = malloc(strlen(path) + 1);
    if (!name) {
        return fsc_fail(work->error, FSC_ERROR_MEMORY, "out of memory");
    }
    fsc_status status = tidy(path, name)
                            ? add_file(work, path, name)
                            : fsc_fail(work->error, FSC_ERROR_CONFIG,
                                       "with -r, %s in the list would lead out of the folder %s",
                                       path, work->request->output);
    free(name);
    return status;
}

/* Paths end with newlines, or with zero bytes if there are any, as from `find -print0`. */
static fsc_status add_lines(const gathering *work, const buffer *list)
{
    char *text = (char *)list->bytes;
    if (BYTES_MATCH(list->bytes, list->size, 0, "\xff\xfe") ||
        BYTES_MATCH(list->bytes, list->size, 0, "\xfe\xff")) {
        return fsc_fail(work->error, FSC_ERROR_CONFIG,
                        "--files-from: the list is UTF-16; save it as UTF-8");
    }
    const char *ends = strlen(text) < list->size ? "" : "\n";
    fsc_status status = FSC_OK;
    size_t start = BYTES_MATCH(list->bytes, list->size, 0, "\xef\xbb\xbf") ? 3 : 0;
    for (size_t length = 0; status == FSC_OK && start < list->size; start += length + 1) {
        char *line = text + start;
        length = strcspn(line, ends);
        line[*ends && length > 0 && line[length - 1] == '\r' ? length - 1 : length] = '\0';
        status = *line ? add_listed(work, line) : FSC_OK;
    }
    return status;
}

static fsc_status add_list(const gathering *work)
{
    buffer list;
    fsc_status status = file_read(work->request->list, MOST_LIST_BYTES, &list, work->error);
    if (status != FSC_OK) {
        return fsc_fail(work->error, status, "--files-from: %s", work->error->message);
    }
    status = add_lines(work, &list);
    buffer_destroy(&list);
    return status;
}

static fsc_status add_operand(const gathering *work, const char *path)
{
    if (!work->request->to_folder) {
        fsc_status status = path_list_add(&work->all->outputs, work->request->output, work->error);
        return status == FSC_OK ? path_list_add(&work->all->inputs, path, work->error) : status;
    }
    if (path_is_standard(path)) {
        return add_file(work, path, "stdin");
    }
    return folder_exists(path) ? add_folder(work, path) : add_file(work, path, path_name(path));
}

fsc_status batch_inputs_gather(const apply_request *request, batch_plan *all, fsc_error *error)
{
    const arguments *given = &request->call->arguments;
    const gathering work = {request, all, error};
    fsc_status status = FSC_OK;
    for (int index = 0; status == FSC_OK && index < given->operand_count; index++) {
        status = add_operand(&work, given->operands[index]);
    }
    if (status == FSC_OK && request->list) {
        return add_list(&work);
    }
    if (status == FSC_OK && all->inputs.count == 0 && all->unreadable == 0) {
        return fsc_fail(error, FSC_ERROR_IO, "there are no images in %s%s", given->operands[0],
                        request->recursive ? "" : "; -r also looks in its subfolders");
    }
    return status;
}
