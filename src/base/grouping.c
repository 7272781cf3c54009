#include "base/grouping.h"

enum { WORKSPACE_ALIGNMENT = 256, MOST_GROUP_WORKSPACE = 512 << 20 };

fsc_grouping fsc_grouping_for(int frames, int most_frames, size_t frame_workspace,
                              size_t largest_buffer)
{
    const size_t stride = fsc_round_up(frame_workspace, WORKSPACE_ALIGNMENT);
    const size_t room =
        largest_buffer < MOST_GROUP_WORKSPACE ? largest_buffer : MOST_GROUP_WORKSPACE;
    const int fitting = stride > 0 ? (int)(room / stride) : most_frames;
    const int count = fsc_max(1, fsc_min(frames, fsc_min(fitting, most_frames)));
    return (fsc_grouping){count, stride, stride * (size_t)(count - 1) + frame_workspace};
}
