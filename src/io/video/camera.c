#include "io/video/camera.h"

#include "io/common/module.h"
#include "io/decoders/finish.h"
#include "platform/clock.h"
#include "platform/files/info.h"

#include <stdlib.h>

/* A waiting read could not be interrupted, so the camera is asked this often. */
static const double SECONDS_BETWEEN_TRIES = 0.004;

struct camera {
    const char *path;
    const camera_functions *functions;
    void *state;
};

bool camera_is_at(const char *path)
{
    return os_file_is_camera(path);
}

fsc_status camera_open(const char *path, camera **result, fsc_error *error)
{
    const module_functions *module = NULL;
    fsc_error cause = {0};
    *result = NULL;
    camera *self = calloc(1, sizeof *self);
    if (!self) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    if (module_load(&module_ffmpeg, "camera", &module, &cause) == FSC_OK) {
        *self = (camera){.path = path, .functions = module->camera};
        self->functions->open(path, &self->state, &cause);
    }
    if (cause.status != FSC_OK) {
        camera_close(self);
        return fsc_fail(error, cause.status, "cannot open the camera %s: %s", path, cause.message);
    }
    *result = self;
    return FSC_OK;
}

void camera_close(camera *self)
{
    if (self && self->state) {
        self->functions->close(self->state);
    }
    free(self);
}

fsc_status camera_read(camera *self, const atomic_bool *stopping, image *result, fsc_error *error)
{
    fsc_error cause = {0};
    *result = (image){.format = "video", .page = 1, .page_count = 1};
    decoding job = {.state = self->state, .result = result, .error = &cause};
    fsc_status status;
    while ((status = self->functions->read(&job)) == FSC_OK && !result->frame.pixels) {
        if (*stopping) {
            return fsc_fail(error, FSC_ERROR_CANCELLED, "reading was interrupted");
        }
        os_sleep(SECONDS_BETWEEN_TRIES);
    }
    if (status != FSC_OK || (status = finish_picture(&job)) != FSC_OK) {
        image_destroy(result);
        return fsc_fail(error, status, "the camera %s failed: %s", self->path, cause.message);
    }
    return FSC_OK;
}
