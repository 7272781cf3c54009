#include "platform/font.h"

#include <stdlib.h>

#if PLATFORM_WITH_FONTCONFIG
#include <fontconfig/fontconfig.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

/* fontconfig also lists web fonts and bitmap fonts, which the callers cannot draw. */
static bool is_opentype(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && (strcasecmp(extension, ".ttf") == 0 || strcasecmp(extension, ".otf") == 0);
}

static char *find_file(FcConfig *config, const char *family, int weight)
{
    FcPattern *wanted = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, FC_WEIGHT,
                                       FcTypeInteger, weight, NULL);
    if (!wanted) {
        return NULL;
    }
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *nearest = FcFontMatch(config, wanted, &result);
    FcPatternDestroy(wanted);
    if (!nearest) {
        return NULL;
    }
    FcChar8 *found_family = NULL;
    FcChar8 *path = NULL;
    const bool usable = FcPatternGetString(nearest, FC_FAMILY, 0, &found_family) == FcResultMatch &&
                        FcPatternGetString(nearest, FC_FILE, 0, &path) == FcResultMatch &&
                        strcmp((char *)found_family, family) == 0 && is_opentype((char *)path);
    char *copy = usable ? strdup((char *)path) : NULL;
    FcPatternDestroy(nearest);
    return copy;
}

os_font_files os_font_find(const char *const *families)
{
    os_font_files files = {0};
    FcConfig *config = FcInitLoadConfigAndFonts();
    if (!config) {
        return files;
    }
    for (; *families && !files.regular; families++) {
        files.regular = find_file(config, *families, FC_WEIGHT_REGULAR);
        files.strong = files.regular ? find_file(config, *families, FC_WEIGHT_SEMIBOLD) : NULL;
        if (!files.strong) {
            os_font_files_destroy(&files);
        }
    }
    FcConfigDestroy(config);
    return files;
}
#else
os_font_files os_font_find(const char *const *families)
{
    (void)families;
    return (os_font_files){0};
}
#endif

void os_font_files_destroy(os_font_files *files)
{
    free(files->regular);
    free(files->strong);
    *files = (os_font_files){0};
}
