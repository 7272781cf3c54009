/* Where the source comes from: the browser's files, or a stream. A camera lies over the browser,
 * whose image is back when the camera is closed. Raw frames have no browser. */
#include "viewer/model/workbench.h"

#include "io/video/camera.h"

#include <stdlib.h>
#include <string.h>

frame_supply workbench_frames(workbench *bench)
{
    return (frame_supply){bench->browser, bench->video, &bench->source};
}

bool workbench_shows_camera(const workbench *bench)
{
    return bench->video && bench->browser;
}

void workbench_close_camera(workbench *bench)
{
    if (!workbench_shows_camera(bench)) {
        return;
    }
    video_close(bench->video);
    bench->video = NULL;
    messages_problem(&bench->notices, PROBLEM_IMAGE, NULL);
    playback_restart(&bench->playback, workbench_frames(bench));
    playback_update(&bench->playback, workbench_frames(bench), false);
}

fsc_status workbench_open_camera(workbench *bench, const char *path, fsc_error *error)
{
    char *copy = strdup(path);
    if (!copy) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    workbench_close_camera(bench);
    free(bench->camera_path);
    bench->camera_path = copy;
    video_stream *opened = NULL;
    const fsc_status status =
        video_open(&(video_format){.path = copy}, NULL, bench->wake, &opened, error);
    if (status != FSC_OK) {
        video_close(opened);
        return status;
    }
    bench->video = opened;
    playback_restart(&bench->playback, workbench_frames(bench));
    return FSC_OK;
}

fsc_status workbench_open_images(workbench *bench, const char *const *paths, int count,
                                 bool instead, fsc_error *error)
{
    if (!bench->browser) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "a window that shows video opens no images");
    }
    if (count == 1 && camera_is_at(paths[0])) {
        return workbench_open_camera(bench, paths[0], error);
    }
    workbench_close_camera(bench);
    return instead ? browser_open_instead(bench->browser, paths[0], error)
                   : browser_open(bench->browser, paths, count, error);
}

void workbench_update_source(workbench *bench, bool ready)
{
    const video_progress *progress = &bench->playback.progress;
    const bool had_ended = progress->ended;
    if (bench->browser) {
        browser_update(bench->browser);
    }
    if (workbench_shows_camera(bench) &&
        playback_has_other_file(&bench->playback, workbench_frames(bench))) {
        workbench_close_camera(bench);
    }
    playback_update(&bench->playback, workbench_frames(bench), ready);
    if (progress->ended && !had_ended && progress->error.status != FSC_OK) {
        messages_problem(&bench->notices, PROBLEM_IMAGE, progress->error.message);
    }
}
