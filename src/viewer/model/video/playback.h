/* Which frame is on show, and when the next one comes. Frames are either the pages of the browser's
 * file, which can be read in any order, or those of a stream, which only goes on.
 *
 * Playing pages is turning them by the clock: while one is filtered, the browser reads the next. A
 * video that falls behind drops frames to keep its pace, and a stack slows down. */
#ifndef VIEWER_MODEL_VIDEO_PLAYBACK_H
#define VIEWER_MODEL_VIDEO_PLAYBACK_H

#include "viewer/images/browser.h"
#include "viewer/images/video.h"

/* The stream gives the frames, unless it is NULL. The browser may be NULL if it is not. */
typedef struct frame_supply {
    image_browser *browser;
    video_stream *stream;
    picture **shown;
} frame_supply;

/* What to do with the pictures that the browser gives. */
typedef enum playback_phase {
    PLAYBACK_SEEKING, /* show each at once, until the one that was asked for has come */
    PLAYBACK_RUNNING, /* show each when it is due */
    PLAYBACK_RESTING  /* show none that was read ahead */
} playback_phase;

/* Zeroed at first. */
typedef struct playback {
    bool paused;
    bool loops;
    bool held;       /* the timeline is being dragged */
    bool step_frame; /* a paused stream is to give one more */
    video_progress progress;
    double wake_at; /* when the next frame is due, by os_clock_seconds; 0 if none waits */

    char *path; /* the browser's file */
    playback_phase phase;
    double zero; /* when its first page was due, or would have been */
    double first_shown;
} playback;

void playback_destroy(playback *self);

/* Starts anew, for another file or stream. A video plays at once. */
void playback_restart(playback *self, frame_supply frames);
/* Whether the browser has gone to another file since then. */
bool playback_has_other_file(const playback *self, frame_supply frames);

/* Puts the right picture on show. One that plays is taken only if the window is `ready` for it. */
void playback_update(playback *self, frame_supply frames, bool ready);
bool playback_is_running(const playback *self);

/* Playing from the last page starts again at the first. */
void playback_pause(playback *self, frame_supply frames, bool paused);
/* Pauses, and moves by so many frames. A stream moves only on, by one. */
void playback_step(playback *self, frame_supply frames, int count);

/* These are for pages alone. */
int playback_page(const playback *self, frame_supply frames);
/* Stops at the first page and the last, and goes on playing from there if it was. */
void playback_seek(playback *self, frame_supply frames, double page);
void playback_skip(playback *self, frame_supply frames, double seconds);

#endif
