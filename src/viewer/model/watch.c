#include "viewer/model/watch.h"

enum { MOST_UNSTEADY_LOOKS = 4 };

bool watch_changed(file_watch *watch, const char *path)
{
    file_stamp now = system_stamp(path);
    bool steady = system_same_stamp(now, watch->seen);
    watch->seen = now;
    bool changed = !system_same_stamp(now, watch->loaded);
    if (changed && !steady && ++watch->unsteady_looks < MOST_UNSTEADY_LOOKS) {
        return false;
    }
    watch->unsteady_looks = 0;
    return changed;
}
