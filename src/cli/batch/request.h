/* What every command that runs a chain over many images is asked, once its line is checked. */
#ifndef CLI_BATCH_REQUEST_H
#define CLI_BATCH_REQUEST_H

#include "cli/batch/pages.h"
#include "cli/common/command.h"
#include "io/named_images.h"

/* Rows for such a command's options. It also has --pages, --recursive and --skip-existing, whose
 * help depends on what it writes. */
/* clang-format off */
#define BATCH_OPTIONS \
    {"files-from", 0, "LIST", "also take the paths in a file, one a line; - is standard input", \
     false}, \
    {"shard", 0, "K/N", "do only the Kth of N stable shares of the inputs", false}, \
    {"jobs", 'j', "N", "how many images to work on at once (default: one for each core)", false}
/* clang-format on */

typedef struct batch_request {
    const invocation *call;
    const char *list; /* --files-from, or NULL */
    bool recursive;
    bool skip_existing;
    bool fast_jpeg;
    int shard; /* from 0 */
    int shard_count;
    int jobs; /* 0 unless --jobs is given */
    batch_pages pages;
    /* The command sets these. */
    bool every_frame; /* with no --pages, each frame of a video is a job */
    bool makes_clips; /* a file's pages go to one video, so they are one job */
    /* Set by batch_request_load. */
    chain_source chains;
    const fsc_chain *chain;
    named_images further; /* --with, in host memory */
} batch_request;

/* Reads the options, and opens no file. `usage` is for the message that there is no input. */
fsc_status batch_request_read(const invocation *call, const char *usage, batch_request *request,
                              fsc_error *error);
/* Loads the chain and its further inputs. `also_used` is as for further_inputs_load. */
fsc_status batch_request_load(batch_request *request, const char *also_used, fsc_error *error);
void batch_request_destroy(batch_request *request);

/* The result of the first `stage_count` stages, or of all for 0. `source` needs no pixels, and
 * `units` may be NULL. */
fsc_status batch_request_describe(const batch_request *request, const fsc_frame *source,
                                  const fsc_units *units, int stage_count, fsc_result *result,
                                  fsc_error *error);

#endif
