#include "viewer/input/filing.h"

#include "platform/files/path.h"
#include "platform/wording/spelling.h"

static bool can_be_opened(const char *name)
{
    return image_has_known_extension(name) || filter_files_has_extension(name) ||
           os_same_name(os_path_extension(name), "json");
}

static fsc_status open_path(workbench *bench, const char *path, fsc_error *error)
{
    (void)error;
    workbench_drop(bench, &path, 1);
    return FSC_OK;
}

fsc_status filing_open(workbench *bench, int kind, fsc_error *error)
{
    const file_request request = {(request_kind)kind, kind == ASK_FILE ? "Open" : "Open a folder",
                                  .wanted = can_be_opened, .answer = open_path};
    return workbench_ask_file(bench, &request, error);
}
