/* `filterscope apply` on a folder or on one video, and how far it has come. */
#ifndef VIEWER_MODEL_JOBS_FOLDER_JOB_H
#define VIEWER_MODEL_JOBS_FOLDER_JOB_H

#include "viewer/model/jobs/child_command.h"

enum { FOLDER_PATH_SIZE = 4096 };

/* Zeroed, it has apply's defaults, but replaces nothing. */
typedef struct folder_choices {
    char input[FOLDER_PATH_SIZE];
    char output[FOLDER_PATH_SIZE];
    /* Until the user chooses them, they follow the image on show and the chain's name. */
    bool input_is_chosen;
    bool output_is_chosen;
    const char *format; /* a constant; NULL is each input's own */
    bool keeps_depth;
    bool every_page;
    bool recursive;
    bool replaces;
} folder_choices;

/* Zeroed at first. */
typedef struct folder_job {
    child_command command;
    char *input;
    char *output; /* NULL if there has been no run */
    bool is_one_video;
    bool has_counts;
    size_t total; /* without those that are skipped */
    size_t done;
    size_t skipped; /* as their results are there already */
    size_t frames;  /* of the video that is being written, or 0 */
    size_t frames_done;
    path_list failures; /* a message for each input that failed */
    path_list notes;    /* the command's other messages */
} folder_job;

/* The request's own input and output are ignored. */
fsc_status folder_job_start(folder_job *self, const folder_choices *choices, child_request request,
                            fsc_error *error);
/* Returns whether there is any news. */
bool folder_job_update(folder_job *self);
/* Adds a line on how it stands to `text`. */
void folder_job_describe(const folder_job *self, char *text, size_t size);
/* One of its messages, without the folder's path at its start. */
const char *folder_job_shorten(const folder_job *self, const char *message);
/* Gives a run a moment to finish the images in hand. Leaves the struct zeroed. */
void folder_job_destroy(folder_job *self);

#endif
