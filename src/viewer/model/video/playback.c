#include "viewer/model/video/playback.h"

#include "platform/clock.h"

#include <stdlib.h>
#include <string.h>

/* A video that is later than this has stalled, and does not rush to catch up. */
static const double MOST_DROPPED_SECONDS = 0.5;

void playback_destroy(playback *self)
{
    free(self->path);
}

bool playback_is_running(const playback *self)
{
    return !self->paused && !self->progress.ended;
}

static video_frame timing_of(const picture *page)
{
    const double period = 1.0 / USUAL_FRAMES_A_SECOND;
    return page->is_video ? page->timing
                          : (video_frame){.seconds = (page->page - 1) * period,
                                          .duration = period,
                                          .length = page->page_count * period};
}

static double usual_duration(const picture *page)
{
    return timing_of(page).length / page->page_count;
}

static const char *path_of(frame_supply frames)
{
    const char *path = frames.browser ? browser_path(frames.browser) : NULL;
    return path ? path : "";
}

void playback_restart(playback *self, frame_supply frames)
{
    const picture *first = frames.stream ? NULL : browser_picture(frames.browser);
    free(self->path);
    *self = (playback){.paused = first && (!first->is_video || first->page_count < 2),
                       .loops = self->loops,
                       .path = strdup(path_of(frames))};
}

bool playback_has_other_file(const playback *self, frame_supply frames)
{
    return !self->path || strcmp(self->path, path_of(frames)) != 0;
}

static void show(playback *self, frame_supply frames, picture *next)
{
    video_progress *progress = &self->progress;
    picture_hold(frames.shown, next);
    if (progress->frame == next->page) {
        return;
    }
    if (self->phase == PLAYBACK_RUNNING && next->page > progress->frame) {
        progress->dropped += next->page - progress->frame - 1;
    }
    self->first_shown = progress->shown++ ? self->first_shown : os_clock_seconds();
    progress->seconds = os_clock_seconds() - self->first_shown;
    progress->frame = next->page;
}

/* Asks for the page after the one on show, or for a later one if that is already overdue. */
static void read_ahead(playback *self, frame_supply frames, double now)
{
    const picture *shown = *frames.shown;
    const video_frame timing = timing_of(shown);
    const double late = now - (self->zero + timing.seconds + timing.duration);
    const bool last = shown->page == shown->page_count;
    const double caught_up = shown->is_video && !last ? MOST_DROPPED_SECONDS : 0;
    self->zero += fmax(late - caught_up, 0);
    if (!last) {
        const double skipped = fmin(fmax(late, 0), caught_up) / usual_duration(shown);
        browser_go_to_page(frames.browser, (int)fmin(shown->page + 1 + skipped, shown->page_count));
    } else if (self->loops) {
        self->zero += timing.length;
        browser_go_to_page(frames.browser, 1);
    } else {
        self->paused = self->progress.ended = true;
        self->phase = PLAYBACK_RESTING;
    }
}

static void run(playback *self, frame_supply frames, bool ready)
{
    picture *next = browser_picture(frames.browser);
    const double now = os_clock_seconds();
    const double due = self->zero + timing_of(next).seconds;
    if (next != *frames.shown && now < due) {
        self->wake_at = due;
        return;
    }
    if (next != *frames.shown && !ready) {
        return;
    }
    show(self, frames, next);
    if (browser_loading(frames.browser)) {
        return;
    }
    if (browser_wanted_page(frames.browser) == next->page) {
        read_ahead(self, frames, now);
    } else {
        /* That page is damaged, as the browser says. A step goes past it. */
        self->paused = true;
        self->phase = PLAYBACK_SEEKING;
    }
}

static void update_pages(playback *self, frame_supply frames, bool ready)
{
    picture *next = browser_picture(frames.browser);
    if (!next) {
        picture_hold(frames.shown, NULL);
        return;
    }
    if (playback_has_other_file(self, frames)) {
        playback_restart(self, frames);
    }
    if (self->phase == PLAYBACK_SEEKING ||
        (self->phase == PLAYBACK_RESTING && next->page == browser_wanted_page(frames.browser))) {
        show(self, frames, next);
    }
    if (self->phase == PLAYBACK_SEEKING && !self->paused && !self->held &&
        !browser_loading(frames.browser)) {
        self->phase = PLAYBACK_RUNNING;
        self->zero = os_clock_seconds() - timing_of(next).seconds;
    }
    if (self->phase == PLAYBACK_RUNNING) {
        run(self, frames, ready);
    }
}

static void update_stream(playback *self, frame_supply frames, bool ready)
{
    if (ready && (!self->paused || self->step_frame) && video_take(frames.stream, frames.shown)) {
        self->step_frame = false;
    }
    self->progress = video_poll(frames.stream);
}

void playback_update(playback *self, frame_supply frames, bool ready)
{
    self->wake_at = 0;
    (frames.stream ? update_stream : update_pages)(self, frames, ready);
}

int playback_page(const playback *self, frame_supply frames)
{
    return self->phase == PLAYBACK_RUNNING ? (*frames.shown)->page
                                           : browser_wanted_page(frames.browser);
}

void playback_seek(playback *self, frame_supply frames, double page)
{
    self->phase = PLAYBACK_SEEKING;
    self->progress.ended = false;
    browser_go_to_page(frames.browser, (int)fmin(fmax(page, 1), (*frames.shown)->page_count));
}

void playback_skip(playback *self, frame_supply frames, double seconds)
{
    const double pages = fmax(round(fabs(seconds) / usual_duration(*frames.shown)), 1);
    playback_seek(self, frames, playback_page(self, frames) + copysign(pages, seconds));
}

void playback_pause(playback *self, frame_supply frames, bool paused)
{
    self->paused = paused;
    if (frames.stream) {
        self->step_frame = false;
        video_pause(frames.stream, paused);
        return;
    }
    const int page = playback_page(self, frames);
    if (!paused) {
        playback_seek(self, frames, page < (*frames.shown)->page_count ? page : 1);
    } else if (self->phase == PLAYBACK_RUNNING) {
        self->phase = PLAYBACK_RESTING;
        browser_go_to_page(frames.browser, page);
    }
}

void playback_step(playback *self, frame_supply frames, int count)
{
    if (frames.stream) {
        playback_pause(self, frames, true);
        self->step_frame = true;
    } else {
        self->paused = true;
        playback_seek(self, frames, (double)playback_page(self, frames) + count);
    }
}
