#include "viewer/viewer.h"

fsc_status viewer_run(const viewer_options *options, fsc_error *error)
{
    (void)options;
    return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "this build has no viewer");
}

fsc_status viewer_probe(const char *device, const char *route, viewer_report *report,
                        fsc_error *error)
{
    (void)device;
    (void)route;
    (void)report;
    return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "this build has no viewer");
}
