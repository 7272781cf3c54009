#include "viewer/images/loader.h"

#include "io/sample.h"
#include "platform/files/path.h"
#include "viewer/common/messages.h"

#include <stdlib.h>
#include <string.h>

static void close_stack(page_loader *self)
{
    image_file_close(self->stack);
    self->stack = NULL;
    free(self->stack_path);
    self->stack_path = NULL;
}

void loader_close(page_loader *self)
{
    close_stack(self);
    fsc_context_destroy(self->context);
    self->context = NULL;
}

static fsc_status measure(page_loader *self, const image *decoded, value_summary *values,
                          fsc_error *error)
{
    *values = values_of_source(&decoded->frame, &decoded->units);
    if (values_sample(values) == FSC_SAMPLE_U8) {
        return FSC_OK;
    }
    const fsc_context_options options = {.size = sizeof options, .devices = "cpu"};
    const fsc_status status =
        self->context ? FSC_OK : fsc_context_create(&options, &self->context, error);
    return status == FSC_OK ? values_measure(self->context, &decoded->frame, values, error)
                            : status;
}

static fsc_status read_page(image_file *file, int page, image *decoded, fsc_error *error)
{
    const int last = image_file_page_count(file);
    return image_file_read(file, page < last ? page : last, decoded, error);
}

static fsc_status read_file(page_loader *self, const page_request *request, os_file_stamp stamp,
                            image *decoded, fsc_error *error)
{
    if (self->stack_path && strcmp(request->path, self->stack_path) == 0 &&
        (os_path_is_standard(request->path) || os_same_stamp(stamp, self->stack_stamp))) {
        return read_page(self->stack, request->page, decoded, error);
    }
    const image_options options = {.as_stored = self->options.as_stored};
    image_file *file = NULL;
    fsc_status status = image_file_open(request->path, &options, &file, error);
    if (status == FSC_OK) {
        status = read_page(file, request->page, decoded, error);
    }
    if (status != FSC_OK || decoded->page_count < 2 || (request->prefetch && self->stack)) {
        image_file_close(file);
        return status;
    }
    close_stack(self);
    self->stack = file;
    self->stack_path = strdup(request->path);
    self->stack_stamp = stamp;
    return FSC_OK;
}

fsc_status loader_read(page_loader *self, const page_request *request, loaded_page *result,
                       fsc_error *error)
{
    const char *name = request->path ? os_path_name(request->path) : SAMPLE_NAME;
    image decoded = {0};
    os_wait_for_stable_stamp(request->path);
    result->stamp = os_stamp_for_reading(request->path);
    fsc_status status = request->path ? read_file(self, request, result->stamp, &decoded, error)
                                      : sample_load(&decoded, error);
    messages_trace("decode %s", name);
    if (status == FSC_OK) {
        status = image_set_white(name, &decoded, self->options.white, error);
        status = self->options.white_is_optional ? FSC_OK : status;
    }
    value_summary values;
    if (status == FSC_OK) {
        status = measure(self, &decoded, &values, error);
    }
    if (status == FSC_OK) {
        status = picture_create(&decoded.frame, name, &result->decoded, error);
    }
    if (status != FSC_OK) {
        image_destroy(&decoded);
        return status;
    }
    result->notes = decoded.notes;
    result->decoded->values = values;
    result->decoded->resolution = decoded.resolution;
    result->decoded->as_stored = self->options.as_stored;
    result->decoded->page = decoded.page;
    result->decoded->page_count = decoded.page_count;
    result->decoded->is_video = decoded.video.input != NULL;
    result->decoded->values.graded = decoded.video.input && !values_are_grey(&values);
    result->decoded->timing = decoded.video;
    result->decoded->timing.input = NULL;
    return FSC_OK;
}
