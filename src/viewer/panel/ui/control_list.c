#include "viewer/panel/ui/control_list.h"

#include "io/common/buffer.h"
#include "platform/files/path.h"
#include "platform/files/private.h"
#include "viewer/common/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    const char *file; /* NULL if nothing is listed */
    char path[256];
    buffer lines;
} list;

static void add_line(const char *line)
{
    buffer_append(&list.lines, line, strlen(line));
}

void control_list_begin(float pointer_x, float pointer_y)
{
    list.file = getenv("FILTERSCOPE_CONTROLS");
    list.lines.size = 0;
    if (list.file) {
        char line[128];
        snprintf(line, sizeof line, "pointer\t%.0f\t%.0f\n", pointer_x, pointer_y);
        add_line(line);
    }
}

void control_list_enter(const char *name)
{
    if (list.file) {
        text_append(list.path, sizeof list.path, "/%s", name);
    }
}

void control_list_leave(void)
{
    char *last = strrchr(list.path, '/');
    if (last) {
        *last = '\0';
    }
}

void control_list_add(const char *name, float left, float top, float right, float bottom)
{
    if (!list.file || right <= left || bottom <= top) {
        return;
    }
    char printable[512], line[1024];
    snprintf(printable, sizeof printable, "%s", name);
    text_make_printable(printable);
    snprintf(line, sizeof line, "%s\t%s\t%.0f\t%.0f\t%.0f\t%.0f\n", list.path + 1, printable, left,
             top, right - left, bottom - top);
    add_line(line);
}

/* file_write would wait for the disk at every frame. */
void control_list_write(void)
{
    char *next = list.file ? os_path_format("%s.next", list.file) : NULL;
    if (next && os_file_create(next, list.lines.bytes, list.lines.size) == 0) {
        (void)rename(next, list.file);
    }
    free(next);
}

void control_list_destroy(void)
{
    buffer_destroy(&list.lines);
}
