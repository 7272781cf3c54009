#include "io/named_images.h"

#include "io/image.h"
#include "platform/wording/spelling.h"

#include <stdlib.h>
#include <string.h>

/* Stages and further inputs share one rule for names, so the library is asked to name a stage. */
fsc_status named_images_check_name(const char *name, fsc_error *error)
{
    if (!*name) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "a further input needs a name");
    }
    fsc_chain *chain = NULL;
    fsc_status status = fsc_chain_parse("invert", &chain, error);
    if (status == FSC_OK && fsc_chain_set_text(chain, 0, "as", name, NULL) != FSC_OK) {
        status = fsc_fail(error, FSC_ERROR_CONFIG,
                          "\"%s\" cannot name a further input: use a word such as flat or dark_2, "
                          "of at most %d characters, and not source",
                          name, FSC_MAX_NAME_LENGTH);
    }
    fsc_chain_destroy(chain);
    return status;
}

int named_images_find(const named_images *set, const char *name)
{
    for (int index = 0; index < set->count; index++) {
        if (os_same_name(set->inputs[index].name, name)) {
            return index;
        }
    }
    return -1;
}

static void release(named_images *set, int index)
{
    fsc_frame_destroy(&set->inputs[index].frame);
    free((char *)set->inputs[index].name);
    free(set->paths[index]);
}

/* Copies the name and the path. It takes the frame, even if it fails. */
static fsc_status put(named_images *set, fsc_input input, const char *path, fsc_error *error)
{
    int index = named_images_find(set, input.name);
    char *own_name = strdup(input.name);
    char *own_path = strdup(path);
    if (!own_name || !own_path) {
        free(own_name);
        free(own_path);
        fsc_frame_destroy(&input.frame);
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    if (index >= 0) {
        release(set, index);
    } else {
        index = set->count++;
    }
    input.name = own_name;
    set->inputs[index] = input;
    set->paths[index] = own_path;
    return FSC_OK;
}

fsc_status named_images_load(named_images *set, const named_image_request *request, notes *found,
                             fsc_error *error)
{
    if (set->count == FSC_MAX_INPUTS && named_images_find(set, request->name) < 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "there can be at most %d further inputs",
                        FSC_MAX_INPUTS);
    }
    const image_options options = {.as_stored = request->as_stored};
    image picture;
    fsc_status status = named_images_check_name(request->name, error);
    if (status == FSC_OK) {
        status = image_load(request->path, &options, &picture, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    image_set_white(request->path, &picture, request->white, NULL);
    if (picture.notes.text[0]) {
        notes_add(found, "%s", picture.notes.text);
    }
    return put(set, (fsc_input){request->name, picture.frame, picture.units}, request->path, error);
}

void named_images_remove(named_images *set, int index)
{
    release(set, index);
    for (set->count--; index < set->count; index++) {
        set->inputs[index] = set->inputs[index + 1];
        set->paths[index] = set->paths[index + 1];
    }
}

void named_images_destroy(named_images *set)
{
    while (set->count > 0) {
        named_images_remove(set, set->count - 1);
    }
}

static fsc_status upload(const fsc_input *input, fsc_context *context, fsc_frame *copy,
                         fsc_error *error)
{
    const fsc_frame *frame = &input->frame;
    const fsc_run_options options = {.size = sizeof options, .source_units = input->units};
    *copy = (fsc_frame){0};
    fsc_status status = fsc_frame_create_as(context, frame->width, frame->height, frame->format,
                                            fsc_context_memory(context), copy, error);
    if (status == FSC_OK) {
        status = fsc_run(context, NULL, frame, copy, &options, error);
    }
    if (status != FSC_OK) {
        fsc_frame_destroy(copy);
    }
    return status;
}

fsc_status named_images_upload(const named_images *set, fsc_context *context, named_images *copy,
                               fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int index = 0; index < set->count && status == FSC_OK; index++) {
        fsc_input input = set->inputs[index];
        status = upload(&set->inputs[index], context, &input.frame, error);
        if (status == FSC_OK) {
            status = put(copy, input, set->paths[index], error);
        }
    }
    if (status != FSC_OK) {
        named_images_destroy(copy);
    }
    return status;
}
