#include "viewer/font.h"

#include "io/path.h"
#include "viewer/system.h"

#include <stdlib.h>
#include <string.h>

/* Best first, where Debian, Fedora and Arch put them. */
static const char *const faces[][2] = {
    {"opentype/inter/Inter-Regular.otf", "opentype/inter/Inter-SemiBold.otf"},
    {"rsms-inter-fonts/Inter-Regular.ttf", "rsms-inter-fonts/Inter-SemiBold.ttf"},
    {"truetype/noto/NotoSans-Regular.ttf", "truetype/noto/NotoSans-Bold.ttf"},
    {"google-noto/NotoSans-Regular.ttf", "google-noto/NotoSans-Bold.ttf"},
    {"noto/NotoSans-Regular.ttf", "noto/NotoSans-Bold.ttf"},
    {"truetype/dejavu/DejaVuSans.ttf", "truetype/dejavu/DejaVuSans-Bold.ttf"},
    {"dejavu-sans-fonts/DejaVuSans.ttf", "dejavu-sans-fonts/DejaVuSans-Bold.ttf"},
    {"TTF/DejaVuSans.ttf", "TTF/DejaVuSans-Bold.ttf"},
};

static char *find_file(const char *name)
{
    const char *folders = getenv("XDG_DATA_DIRS");
    if (!folders || !*folders) {
        folders = "/usr/local/share:/usr/share";
    }
    while (*folders) {
        size_t length = strcspn(folders, ":");
        char *path = path_format("%.*s/fonts/%s", (int)length, folders, name);
        if (system_can_read(path)) {
            return path;
        }
        free(path);
        folders += length + (folders[length] == ':');
    }
    return NULL;
}

font_files font_find(void)
{
    font_files files = {0};
    for (size_t i = 0; i < sizeof faces / sizeof *faces && !files.regular; i++) {
        files = (font_files){find_file(faces[i][0]), find_file(faces[i][1])};
        if (!files.regular || !files.strong) {
            font_files_destroy(&files);
        }
    }
    return files;
}

void font_files_destroy(font_files *files)
{
    free(files->regular);
    free(files->strong);
    *files = (font_files){0};
}
