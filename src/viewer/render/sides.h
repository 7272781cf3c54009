/* The preview's two textures, the original and the result: what each is wanted to show, and the
 * runs and uploads that bring it there. Only preview.c calls these functions. */
#ifndef VIEWER_RENDER_SIDES_H
#define VIEWER_RENDER_SIDES_H

#include "viewer/render/filter_job.h"
#include "viewer/render/inspector.h"

typedef struct preview_request {
    inspection_subject subject; /* the textures are of the frames that it has on show */
    bool continuous;
    bool needs_original;
    bool needs_findings;
    bool needs_extremes; /* of 8 bits too, which are otherwise never measured */
} preview_request;

typedef struct preview_output {
    const filter_device *device;
    picture *shown;                   /* what the textures were made from; NULL at first */
    const fsc_gl_image *result;       /* NULL while a slow first run goes on, or after a failure */
    const fsc_gl_image *original;     /* NULL unless it is needed */
    value_summary values[SIDE_COUNT]; /* in those two */
    int frames[SIDE_COUNT];           /* their numbers */
    const inspection_findings *findings;
    bool refused; /* there is no result, since the chain does not suit the pictures */
    bool current; /* they are the last request's */
    double milliseconds;
    uint64_t runs;
    uint64_t texture_revision;
    uint64_t revision; /* grows with any change here */
} preview_output;

/* The original is usually a picture as it is. While a stage's input takes its place, it is
 * filtered as the result is. */
typedef struct preview_side {
    filter_job filtering;
    fsc_gl_image *image;
    frame_task wanted;
    frame_task attempted; /* last, even if that failed */
} preview_side;

typedef struct preview_sides {
    filter_device *device;
    notice_set *notices;
    worker *thread; /* the preview's */
    preview_side sides[SIDE_COUNT];
    bool original_written;  /* or that was tried */
    bool original_measured; /* the same */
    uint64_t registrations;
    preview_output output;
} preview_sides;

/* The device, notices and thread are set before the start. The images go with the device, so they
 * are released and created again when that changes. */
void sides_start(preview_sides *self);
fsc_status sides_create_images(preview_sides *self, fsc_error *error);
void sides_release_images(preview_sides *self);
/* Waits for the thread's job, whichever it is. */
void sides_destroy(preview_sides *self);

/* Comes before the rest, for each request. */
fsc_status sides_set_request(preview_sides *self, const preview_request *request, fsc_error *error);
bool sides_result_is_current(const preview_sides *self, const preview_request *request);
bool sides_are_current(const preview_sides *self, const preview_request *request);

/* While the thread is busy, this only cancels runs that are no longer wanted. */
fsc_status sides_update_result(preview_sides *self, const preview_request *request,
                               fsc_error *error);
/* The original is of the picture that the result was made from, though a newer may have come. */
fsc_status sides_update_original(preview_sides *self, const preview_request *request,
                                 fsc_error *error);
/* Takes a job that the thread has finished, which is one of theirs. */
fsc_status sides_finish_job(preview_sides *self, const worker_job *job, fsc_error *error);

#endif
