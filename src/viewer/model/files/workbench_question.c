/* The functions of workbench.h that ask for a file. */
#include "viewer/model/workbench.h"

#include "platform/files/folder.h"
#include "platform/files/info.h"
#include "platform/files/path.h"
#include "platform/wording/spelling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From the root. The caller frees it. */
static char *choose_folder(const workbench *bench, const file_request *request)
{
    const char *shown = bench->browser ? browser_path(bench->browser) : NULL;
    char *beside = shown ? os_path_folder(shown) : NULL;
    const char *const choices[] = {request->folder,
                                   request->kind == ASK_SAVE_NAME ? bench->question.saved_in : NULL,
                                   beside, ".", "/"};
    char *folder = NULL;
    for (size_t i = 0; i < sizeof choices / sizeof *choices && !folder; i++) {
        folder = choices[i] && folder_exists(choices[i]) ? os_folder_locate(choices[i]) : NULL;
    }
    free(beside);
    return folder;
}

static fsc_status use_own_chooser(workbench *bench, fsc_error *error)
{
    file_question_set_state(&bench->question,
                            bench->has_panel ? QUESTION_IN_CHOOSER : QUESTION_NONE);
    return bench->has_panel ? FSC_OK
                            : fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                                       "this build needs zenity or kdialog to ask for a file");
}

fsc_status workbench_ask_file(workbench *bench, const file_request *request, fsc_error *error)
{
    file_question *question = &bench->question;
    char *folder = choose_folder(bench, request);
    if (!folder) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    snprintf(question->path, sizeof question->path, "%s%s%s", folder, folder[1] ? "/" : "",
             request->name ? request->name : "");
    free(folder);
    question->request = *request;
    question->request.folder = question->request.name = NULL;
    file_question_set_state(question, QUESTION_ON_DESKTOP);
    if (desktop_dialog_start(question->desktop, request->kind, request->title, question->path,
                             &question->program)) {
        return FSC_OK;
    }
    return use_own_chooser(bench, error);
}

void workbench_confirm_file(workbench *bench)
{
    file_question *question = &bench->question;
    char path[PATH_SIZE]; /* the answer may ask another question */
    memcpy(path, question->path, sizeof path);
    if (question->request.kind == ASK_SAVE_NAME) {
        snprintf(question->saved_in, sizeof question->saved_in, "%.*s",
                 (int)(os_path_name(path) - path), path);
    }
    file_question_set_state(question, QUESTION_NONE);
    fsc_error error;
    if (question->request.answer(bench, path, &error) != FSC_OK) {
        messages_notice(&bench->notices, NOTICE_WARNING, "%s", error.message);
    }
}

static bool lacks_extension(const file_request *request, const char *path)
{
    return request->kind == ASK_SAVE_NAME && request->extension &&
           !os_same_name(os_path_extension(path), request->extension) &&
           !(request->wanted && request->wanted(os_path_name(path)));
}

void workbench_answer_file(workbench *bench, const char *path)
{
    file_question *question = &bench->question;
    const file_request *request = &question->request;
    const bool extends = lacks_extension(request, path);
    const int length = snprintf(question->path, sizeof question->path, "%s%s%s", path,
                                extends ? "." : "", extends ? request->extension : "");
    /* The desktop's dialog has asked about the name that it gave, but about no other. */
    const bool has_asked = question->state == QUESTION_ON_DESKTOP && !extends;
    if (length >= PATH_SIZE) {
        file_question_cancel(question);
        messages_notice(&bench->notices, NOTICE_WARNING, "the path is too long");
    } else if (request->kind == ASK_FOLDER && !folder_exists(path)) {
        file_question_cancel(question);
        messages_notice(&bench->notices, NOTICE_WARNING, "%s is not a folder", path);
    } else if (request->kind != ASK_SAVE_NAME || has_asked || !os_name_is_taken(question->path)) {
        workbench_confirm_file(bench);
    } else if (bench->has_panel) {
        file_question_set_state(question, QUESTION_OF_REPLACING);
    } else {
        file_question_cancel(question);
        messages_notice(&bench->notices, NOTICE_WARNING, "%s exists, and was left as it is",
                        question->path);
    }
}

void workbench_update_question(workbench *bench)
{
    file_question *question = &bench->question;
    if (question->state != QUESTION_ON_DESKTOP) {
        return;
    }
    char chosen[PATH_SIZE];
    fsc_error error;
    switch (desktop_dialog_poll(&question->program, chosen)) {
    case DESKTOP_STILL_OPEN:
        break;
    case DESKTOP_CHOSEN:
        workbench_answer_file(bench, chosen);
        break;
    case DESKTOP_CANCELLED:
        file_question_cancel(question);
        break;
    case DESKTOP_FAILED:
        question->desktop = DESKTOP_NONE;
        messages_print("the desktop's file dialog failed, so it is not used again");
        if (use_own_chooser(bench, &error) != FSC_OK) {
            messages_notice(&bench->notices, NOTICE_WARNING, "%s", error.message);
        }
        break;
    }
}
