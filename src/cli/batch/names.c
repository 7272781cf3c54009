#include "cli/batch/names.h"

#include <stdlib.h>
#include <string.h>

#include "cli/batch/pages.h"
#include "io/files/file.h"
#include "platform/files/path.h"
#include "platform/wording/spelling.h"

/* The extensions of release 0.1's inputs: those that its outputs kept, and those that became PNG.
 * Scripts depend on those names, so these never change. */
static const char *const first_kept[] = {"png", "jpg",  "jpeg", "jpe", "jfif", "webp",
                                         "tif", "tiff", "ppm",  "pnm", NULL};
static const char *const first_renamed[] = {"apng", "pgm", "pbm", "pam", "pfm", "bmp",
                                            "dib",  "gif", "hdr", "psd", "tga", NULL};

static bool has_extension_in(const char *path, const char *const *extensions)
{
    while (*extensions && !os_same_name(os_path_extension(path), *extensions)) {
        extensions++;
    }
    return *extensions != NULL;
}

bool batch_names_yields(const char *input)
{
    return !has_extension_in(input, first_kept) && !has_extension_in(input, first_renamed) &&
           image_has_known_extension(input);
}

static const char *output_extension(const batch_request *request, const char *name, bool numbered)
{
    if (request->save.format) {
        return request->save.format;
    }
    const char *own = os_path_extension(name);
    return !numbered && save_format_name(own) && !has_extension_in(name, first_renamed) ? own
                                                                                        : "png";
}

static fsc_status add_job(const batch_request *request, const char *input, const char *name,
                          int page, image_file *piped, batch_jobs *jobs, fsc_error *error)
{
    const size_t own = strlen(os_path_extension(name));
    const int stem = (int)(strlen(name) - (own ? own + 1 : 0));
    const char *extension = output_extension(request, name, page > 0);
    char *renamed = page > 0 ? os_path_format("%.*s-%04d.%s", stem, name, page, extension)
                             : os_path_format("%.*s.%s", stem, name, extension);
    char *output = renamed ? os_path_join(request->output, renamed) : NULL;
    const fsc_status status = output ? batch_jobs_add(jobs, input, output, page, piped, error)
                                     : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    free(renamed);
    free(output);
    return status;
}

fsc_status batch_names_add(const batch_request *request, const char *input, const char *name,
                           batch_jobs *jobs, fsc_error *error)
{
    const batch_pages *pages = &request->pages;
    if (pages->first == pages->last) {
        return add_job(request, input, name, 0, NULL, jobs, error);
    }
    const image_options options = {.as_stored = request->call->as_stored};
    const bool stream = file_is_stream(input);
    image_file *file = NULL;
    if (image_file_open(input, &options, &file, error) != FSC_OK && stream) {
        return error->status;
    }
    /* A file that cannot be opened, or lacks a page, gets one job, which reports that. */
    int last = 0;
    const bool numbered =
        file &&
        batch_pages_find_last(pages, input, image_file_page_count(file), &last, NULL) == FSC_OK &&
        last > pages->first;
    const size_t earlier = jobs->count;
    fsc_status status = FSC_OK;
    for (int page = numbered ? pages->first : 0; page <= (numbered ? last : 0) && !status; page++) {
        status = add_job(request, input, name, page, stream ? file : NULL, jobs, error);
    }
    if (!stream || jobs->count == earlier) {
        image_file_close(file);
    }
    return status;
}
