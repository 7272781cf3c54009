/* A bar on the terminal, and messages that do not run into it. Any thread may call these. */
#ifndef CLI_BATCH_PROGRESS_H
#define CLI_BATCH_PROGRESS_H

#include <filterscope/api.h>

#include "platform/thread.h"

/* Notes that would come with every image of a dataset. */
typedef enum batch_remark {
    BATCH_REMARK_DEPTH,
    BATCH_REMARK_ONE_BIT,
    BATCH_REMARK_KINDS
} batch_remark;

typedef struct batch_progress {
    os_mutex lock;
    bool shown;   /* standard error is a terminal */
    bool as_json; /* each count is a line on standard output too */
    const char *verb;
    size_t total;
    size_t skipped;
    size_t done;
    size_t failed;
    size_t remarks[BATCH_REMARK_KINDS];
    double started; /* seconds */
    double drawn;
    /* The video that is being written, which the bar shows meanwhile. */
    size_t frames_done;
    size_t frame_count; /* 0 if there is none */
    double first_frame; /* seconds */
    double printed;     /* as JSON */
} batch_progress;

/* `verb` is for the last line, such as "saved". With NULL there is neither that nor a bar. */
void batch_progress_start(batch_progress *progress, size_t total, size_t skipped, const char *verb,
                          bool as_json);
/* `failure` says why a job failed, and is NULL if it did not. */
void batch_progress_count(batch_progress *progress, const char *failure);
/* Counts the frames of a video, from 1, with a bar even if there is no `verb`. A `count` of 0 ends
 * that. */
void batch_progress_frame(batch_progress *progress, int done, int count);
/* Prints "SUBJECT: TEXT", or only the text if the subject is NULL. */
void batch_progress_note(batch_progress *progress, const char *subject, const char *text);
/* The same for the first of its kind. The rest are counted. */
void batch_progress_remark(batch_progress *progress, batch_remark kind, const char *subject,
                           const char *text);
/* Gives those counts, and replaces the bar with a line that says what was done. */
void batch_progress_finish(batch_progress *progress);

#endif
