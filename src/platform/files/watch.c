#include "platform/files/watch.h"

#include "platform/clock.h"
#include "platform/files/info.h"

#include <stdlib.h>

enum { FILE_CLOCK_TICK_NANOSECONDS = 20000000, MOST_POLLS_WHILE_CHANGING = 4 };

static os_file_stamp stamp_of_kind(const char *path, os_file_kind kind)
{
    const os_file_info info = path ? os_file_describe(path) : (os_file_info){0};
    if (info.kind != kind) {
        return (os_file_stamp){0};
    }
    return (os_file_stamp){info.device, info.number, info.size, info.changed};
}

os_file_stamp os_stamp_file(const char *path)
{
    return stamp_of_kind(path, OS_FILE_REGULAR);
}

os_file_stamp os_stamp_folder(const char *path)
{
    return stamp_of_kind(path, OS_FILE_FOLDER);
}

static bool is_fresh(os_file_stamp stamp)
{
    return llabs(os_calendar_nanoseconds() - stamp.changed) < FILE_CLOCK_TICK_NANOSECONDS;
}

static os_file_stamp unequalled_if_fresh(os_file_stamp stamp)
{
    if (is_fresh(stamp)) {
        stamp.changed = -1;
    }
    return stamp;
}

os_file_stamp os_stamp_for_reading(const char *path)
{
    return unequalled_if_fresh(os_stamp_file(path));
}

os_file_stamp os_stamp_folder_for_listing(const char *path)
{
    return unequalled_if_fresh(os_stamp_folder(path));
}

void os_wait_for_stable_stamp(const char *path)
{
    if (is_fresh(os_stamp_file(path))) {
        os_sleep(FILE_CLOCK_TICK_NANOSECONDS * 1e-9);
    }
}

bool os_same_stamp(os_file_stamp first, os_file_stamp second)
{
    return first.device == second.device && first.number == second.number &&
           first.size == second.size && first.changed == second.changed;
}

bool os_watch_changed(os_watch *watch, const char *path)
{
    os_file_stamp now = os_stamp_file(path);
    bool steady = os_same_stamp(now, watch->polled);
    watch->polled = now;
    bool changed = !os_same_stamp(now, watch->loaded);
    if (changed && !steady && ++watch->polls_while_changing < MOST_POLLS_WHILE_CHANGING) {
        return false;
    }
    watch->polls_while_changing = 0;
    return changed;
}
