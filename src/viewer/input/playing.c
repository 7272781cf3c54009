#include "viewer/input/playing.h"

#include "io/video/camera.h"

#include <stdio.h>

enum { MOST_CAMERAS = 64 };

bool playing_has_pages(const workbench *bench)
{
    return workbench_page_count(bench) > 1;
}

bool playing_has_frames(const workbench *bench)
{
    return bench->video || playing_has_pages(bench);
}

bool playing_loops(const workbench *bench)
{
    return bench->playback.loops;
}

static fsc_status need_pages(const workbench *bench, fsc_error *error)
{
    if (playing_has_pages(bench)) {
        return FSC_OK;
    }
    return fsc_fail(error, FSC_ERROR_ARGUMENT,
                    bench->video ? "a stream's frames come only in order"
                                 : "there is no other page");
}

fsc_status playing_toggle_camera(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    if (workbench_shows_camera(bench)) {
        workbench_close_camera(bench);
        return FSC_OK;
    }
    char usual[32];
    const char *path =
        bench->camera_path && camera_is_at(bench->camera_path) ? bench->camera_path : NULL;
    for (int number = 0; !path && number < MOST_CAMERAS; number++) {
        snprintf(usual, sizeof usual, "/dev/video%d", number);
        path = camera_is_at(usual) ? usual : NULL;
    }
    return path ? workbench_open_images(bench, &path, 1, false, error)
                : fsc_fail(error, FSC_ERROR_IO, "there is no camera at /dev/video0 or after it");
}

fsc_status playing_pause(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    if (!playing_has_frames(bench)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is no video to pause");
    }
    playback_pause(&bench->playback, workbench_frames(bench), !bench->playback.paused);
    return FSC_OK;
}

void playing_stop(workbench *bench)
{
    if (playing_has_frames(bench) && playback_is_running(&bench->playback)) {
        playback_pause(&bench->playback, workbench_frames(bench), true);
    }
}

fsc_status playing_loop(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    const fsc_status status = need_pages(bench, error);
    bench->playback.loops ^= status == FSC_OK;
    return status;
}

fsc_status playing_step(workbench *bench, int direction, fsc_error *error)
{
    const fsc_status status = bench->video && direction > 0 ? FSC_OK : need_pages(bench, error);
    if (status == FSC_OK) {
        playback_step(&bench->playback, workbench_frames(bench), direction);
    }
    return status;
}

fsc_status playing_skip(workbench *bench, int seconds, fsc_error *error)
{
    const fsc_status status = need_pages(bench, error);
    if (status == FSC_OK) {
        playback_skip(&bench->playback, workbench_frames(bench), seconds);
    }
    return status;
}

fsc_status playing_go_to_end(workbench *bench, int direction, fsc_error *error)
{
    const fsc_status status = need_pages(bench, error);
    if (status == FSC_OK) {
        playback_seek(&bench->playback, workbench_frames(bench),
                      direction > 0 ? workbench_page_count(bench) : 1);
    }
    return status;
}
