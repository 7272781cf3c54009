#include "chain/user/roles.h"

#include <string.h>

#include "chain/user/comments.h"
#include "platform/text.h"

#define HEIGHTS "h H ny row rows height Height"
#define WIDTHS "w W nx col cols width Width"

/* Whether a name contains any of `parts`, which ends with NULL, in any letter case. */
static bool suggests(const fsc_argument *argument, const char *const *parts)
{
    const fsc_token *name = &argument->name;
    for (; *parts; parts++) {
        for (int start = 0; start + (int)strlen(*parts) <= name->length; start++) {
            if (os_compare_start_ignoring_case(name->start + start, *parts, strlen(*parts)) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool ends_with(const fsc_argument *argument, char letter)
{
    return argument->name.length > 0 && argument->name.start[argument->name.length - 1] == letter;
}

static bool suggests_height(const fsc_argument *argument)
{
    static const char *const parts[] = {"height", "rows", NULL};
    return suggests(argument, parts) || ends_with(argument, 'H') ||
           fsc_token_is_any(&argument->name, HEIGHTS);
}

static bool suggests_width(const fsc_argument *argument)
{
    static const char *const parts[] = {"width", "cols", "columns", NULL};
    return suggests(argument, parts) || ends_with(argument, 'W') ||
           fsc_token_is_any(&argument->name, WIDTHS);
}

/* The width comes first, unless the names say otherwise. */
static bool is_height_first(const fsc_argument *first, const fsc_argument *second)
{
    return suggests_height(first) && !suggests_height(second);
}

/* 1 for a name that suggests the destination, -1 for the source, and otherwise 0. */
static int leaning_of(const fsc_argument *argument)
{
    static const char *const outputs[] = {"out", "dst", "dest", "result", "target", "odata", NULL};
    static const char *const inputs[] = {"input", "src", "source", "orig", "idata", NULL};
    if (suggests(argument, outputs)) {
        return 1;
    }
    return suggests(argument, inputs) || fsc_token_is_any(&argument->name, "in d_in dev_in") ? -1
                                                                                             : 0;
}

/* The source comes first, unless `const` or else the names say otherwise. */
static bool is_destination_first(const fsc_argument *first, const fsc_argument *second)
{
    return first->constant != second->constant ? second->constant
                                               : leaning_of(first) > leaning_of(second);
}

static bool names_both_sizes(const fsc_argument_list *list)
{
    bool width = false;
    bool height = false;
    for (int index = 0; index < list->count; index++) {
        width |= suggests_width(&list->arguments[index]);
        height |= suggests_height(&list->arguments[index]);
    }
    return width && height;
}

enum { NOT_A_SIZE, PARAMETER_NAME, ANY_NAME, LIKELY_NAME, USUAL_NAME };

/* How surely an argument is one of the sizes. A lone name such as maskWidth proves nothing. */
static int size_rank(const fsc_user_filter *filter, bool both_named, const fsc_argument *argument)
{
    const fsc_c_type type = argument->type;
    if (argument->pointers > 0 || type.channels != 1 || type.real || type.bytes == 1) {
        return NOT_A_SIZE;
    }
    if (fsc_parameter_named_by(filter, &argument->name) >= 0) {
        return PARAMETER_NAME;
    }
    if (!both_named) {
        return ANY_NAME;
    }
    if (fsc_token_is_any(&argument->name, WIDTHS " " HEIGHTS)) {
        return USUAL_NAME;
    }
    return suggests_width(argument) || suggests_height(argument) ? LIKELY_NAME : ANY_NAME;
}

bool fsc_find_roles(const fsc_user_filter *filter, const fsc_argument_list *list,
                    int places[FSC_RAW_PARAMETER])
{
    const fsc_argument *given = list->arguments;
    const bool both_named = names_both_sizes(list);
    int images[2];
    int sizes[2];
    int image_count = 0;
    int size_count = 0;
    for (int index = 0; index < list->count && image_count < 2; index++) {
        if (given[index].pointers == 1) {
            images[image_count++] = index;
        }
    }
    for (int rank = USUAL_NAME; rank > NOT_A_SIZE; rank--) {
        for (int index = 0; index < list->count && size_count < 2; index++) {
            if (size_rank(filter, both_named, &given[index]) == rank) {
                sizes[size_count++] = index;
            }
        }
    }
    if (image_count < 2 || size_count < 2) {
        return false;
    }
    const int first = sizes[0] < sizes[1] ? 0 : 1;
    const int height =
        is_height_first(&given[sizes[first]], &given[sizes[1 - first]]) ? first : 1 - first;
    const int written = is_destination_first(&given[images[0]], &given[images[1]]) ? 0 : 1;
    places[FSC_RAW_WIDTH] = sizes[1 - height];
    places[FSC_RAW_HEIGHT] = sizes[height];
    places[FSC_RAW_SOURCE] = images[1 - written];
    places[FSC_RAW_DESTINATION] = images[written];
    return true;
}

const char *fsc_layout_advice(const fsc_argument *argument)
{
    static const char *const pitches[] = {"pitch", "stride", "widthstep", NULL};
    static const char *const channels[] = {"channels", "bpp", NULL};
    if (suggests(argument, pitches)) {
        return "rows have no padding, so use the width in its place";
    }
    return suggests(argument, channels)
               ? "unsigned char and float are one grey channel, and colour is uchar4 or float4"
               : NULL;
}
