/* The functions of workbench.h that open and close further inputs. */
#include "viewer/model/workbench.h"

#include "io/named_images.h"
#include "platform/files/path.h"
#include "platform/wording/spelling.h"
#include "viewer/model/chains.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { NAME_SIZE = FSC_MAX_NAME_LENGTH + 1, LONGEST_STEM = FSC_MAX_NAME_LENGTH - 4 };

static bool is_open(const workbench *bench, const char *name)
{
    return named_picture_find(bench->inputs.inputs, bench->inputs.count, name) >= 0;
}

/* The letters and digits of a file's name, up to its first dot, with _ for the rest. */
static void name_after_file(const char *file, char name[NAME_SIZE])
{
    int length = isalpha((unsigned char)*file) ? 0 : snprintf(name, NAME_SIZE, "image_");
    for (; *file && *file != '.' && length < LONGEST_STEM; file++) {
        name[length++] = isalnum((unsigned char)*file) ? (char)tolower(*file) : '_';
    }
    name[length] = '\0';
}

static void choose_name(const workbench *bench, const char *file, char name[NAME_SIZE])
{
    const fsc_chain *chain = workbench_chain(bench);
    const char *needed;
    for (int i = 0; (needed = fsc_chain_input_name(chain, i)); i++) {
        if (!is_open(bench, needed)) {
            snprintf(name, NAME_SIZE, "%s", needed);
            return;
        }
    }
    name_after_file(file, name);
    const size_t length = strlen(name);
    for (int number = 2; is_open(bench, name) || chains_has_name(chain, name) ||
                         named_images_check_name(name, NULL) != FSC_OK;
         number++) {
        snprintf(name + length, NAME_SIZE - length, "_%d", number);
    }
}

static void note_opened(workbench *bench, int index)
{
    const named_picture *input = &bench->inputs.inputs[index];
    const char *name;
    bool is_read = false;
    for (int i = 0; (name = fsc_chain_input_name(workbench_chain(bench), i)); i++) {
        is_read = is_read || os_same_name(name, input->name);
    }
    if (!is_read) {
        bench->reference = FRAME_FIRST_INPUT + index;
        bench->compare = bench->compare == COMPARE_DIFFERENCE ? bench->compare : COMPARE_WIPE;
    }
    messages_notice(&bench->notices, NOTICE_HINT, "%s is the input \"%s\"", input->picture->name,
                    input->name);
}

fsc_status workbench_open_input(workbench *bench, const char *path, fsc_error *error)
{
    char name[NAME_SIZE];
    choose_name(bench, os_path_name(path), name);
    return input_list_open(&bench->inputs, name, path, error);
}

fsc_status workbench_keep_input(workbench *bench, fsc_error *error)
{
    if (!bench->source) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "no frame has come yet");
    }
    char name[NAME_SIZE];
    choose_name(bench, bench->source->name, name);
    picture *kept = NULL;
    fsc_status status = picture_keep(bench->source, &kept, error);
    if (status == FSC_OK) {
        status = input_list_keep(&bench->inputs, name, kept, error);
    }
    if (status == FSC_OK) {
        note_opened(bench, bench->inputs.count - 1);
    }
    picture_hold(&kept, NULL);
    return status;
}

void workbench_close_input(workbench *bench, int index)
{
    const int frame = FRAME_FIRST_INPUT + index;
    input_list_close(&bench->inputs, index);
    if (bench->reference >= frame) {
        bench->reference = bench->reference == frame ? FRAME_SOURCE : bench->reference - 1;
    }
}

void workbench_update_inputs(workbench *bench)
{
    const int opened = input_list_update(&bench->inputs, &bench->notices);
    if (opened >= 0) {
        note_opened(bench, opened);
    }
}
