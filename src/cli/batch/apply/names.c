#include "cli/batch/apply/names.h"

#include <stdlib.h>
#include <string.h>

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

apply_claim apply_names_claim(const char *input)
{
    if (image_has_video_extension(input)) {
        return save_is_video(input, NULL) ? APPLY_CLAIM_VIDEO : APPLY_CLAIM_RENAMED_VIDEO;
    }
    return !has_extension_in(input, first_kept) && !has_extension_in(input, first_renamed) &&
                   image_has_known_extension(input)
               ? APPLY_CLAIM_LATER_IMAGE
               : APPLY_CLAIM_FIRST_RELEASE;
}

static const char *output_extension(const apply_request *request, const char *name, bool numbered)
{
    if (request->save.format) {
        return request->save.format;
    }
    const char *own = os_path_extension(name);
    if (image_has_video_extension(name)) {
        return request->batch.pages.given ? "png" : save_is_video(name, NULL) ? own : "mp4";
    }
    return !numbered && save_format_name(own) && !has_extension_in(name, first_renamed) ? own
                                                                                        : "png";
}

char *apply_names_output(const apply_request *request, const batch_job *job)
{
    if (!request->to_folder) {
        return strdup(request->output);
    }
    char *renamed = batch_job_rename(job, output_extension(request, job->name, job->page > 0));
    char *output = renamed ? os_path_join(request->output, renamed) : NULL;
    free(renamed);
    return output;
}
