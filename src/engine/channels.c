#include "engine/channels.h"

static bool has_even_channels(const fsc_plane *plane)
{
    return plane->frames == 1 || plane->frame_stride == plane->channels * plane->channel_stride;
}

static fsc_plane channels_as_frames(const fsc_plane *plane)
{
    fsc_plane grey = fsc_plane_part(plane, 0);
    grey.frames = plane->frames * plane->channels;
    grey.frame_stride = plane->channel_stride;
    return grey;
}

/* One large frame would gain no time, and need more workspace. */
bool fsc_join_channels(fsc_plane *from, fsc_plane *to)
{
    enum { MOST_SMALL_FRAME_PIXELS = 1 << 20 };
    const bool joined =
        fsc_layout_is_planar(from->layout) && from->layout == to->layout &&
        has_even_channels(from) && has_even_channels(to) &&
        (to->frames > 1 || (int64_t)to->width * to->height <= MOST_SMALL_FRAME_PIXELS);
    if (joined) {
        *from = channels_as_frames(from);
        *to = channels_as_frames(to);
    }
    return joined;
}
