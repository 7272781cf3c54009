#include "chain/names.h"

#include <limits.h>
#include <string.h>

#include "chain/builder.h"

enum { LONGEST_COMPARED = 40, SHORTEST_PART = 3, LONGEST_LIST = 300 };

static char lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

int fsc_name_compare(const char *first, const char *second)
{
    while (*first && lower(*first) == lower(*second)) {
        first++;
        second++;
    }
    return (unsigned char)lower(*first) - (unsigned char)lower(*second);
}

int fsc_name_find(const char *name, const char *const *names)
{
    for (int index = 0; names[index]; index++) {
        if (fsc_name_compare(name, names[index]) == 0) {
            return index;
        }
    }
    return -1;
}

static int fold(const char *name, char folded[LONGEST_COMPARED + 1])
{
    int length = 0;
    for (; name[length] && length < LONGEST_COMPARED; length++) {
        folded[length] = lower(name[length]);
    }
    folded[length] = '\0';
    return length;
}

static int least(int first, int second)
{
    return first < second ? first : second;
}

/* Letters added, dropped, changed or swapped with a neighbour. */
static int count_slips(const char *first, int rows, const char *second, int columns)
{
    int slips[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            if (row == 0 || column == 0) {
                slips[row][column] = row + column;
                continue;
            }
            int best = slips[row - 1][column - 1] + (first[row - 1] != second[column - 1]);
            best = least(best, least(slips[row - 1][column], slips[row][column - 1]) + 1);
            if (row > 1 && column > 1 && first[row - 1] == second[column - 2] &&
                first[row - 2] == second[column - 1]) {
                best = least(best, slips[row - 2][column - 2] + 1);
            }
            slips[row][column] = best;
        }
    }
    return slips[rows][columns];
}

int fsc_name_distance(const char *typed, const char *name)
{
    char first[LONGEST_COMPARED + 1];
    char second[LONGEST_COMPARED + 1];
    const int rows = fold(typed, first);
    const int columns = fold(name, second);
    const int slips = count_slips(first, rows, second, columns);
    /* A name cut short or lengthened ("gauss", "gaussian_blur") ranks between one slip and two. */
    const bool part =
        least(rows, columns) >= SHORTEST_PART && (strstr(first, second) || strstr(second, first));
    return part && slips > 1 ? LONGEST_COMPARED + slips - 1 : LONGEST_COMPARED * slips;
}

const char *fsc_nearest_name(const char *typed, const char *const *names)
{
    const char *nearest = NULL;
    int best = INT_MAX;
    for (; names && *names; names++) {
        const int distance = fsc_name_distance(typed ? typed : "", *names);
        if (distance < best) {
            best = distance;
            nearest = *names;
        }
    }
    return nearest;
}

fsc_status fsc_name_unknown(const char *what, const char *typed, const char *const *names,
                            fsc_error *error)
{
    const char *nearest = fsc_nearest_name(typed, names);
    if (!nearest) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "unknown %s \"%s\"; there are none", what,
                        fsc_excerpt_of(typed).text);
    }
    char text[LONGEST_LIST];
    fsc_builder list = fsc_builder_over(text, sizeof text);
    fsc_builder_add(&list, " (valid: ");
    fsc_builder_add_names(&list, names, ", ");
    fsc_builder_add(&list, ")");
    return fsc_fail(error, FSC_ERROR_CONFIG, "unknown %s \"%s\"; did you mean \"%s\"?%s", what,
                    fsc_excerpt_of(typed).text, fsc_excerpt_of(nearest).text,
                    list.size < sizeof text ? text : "");
}

fsc_excerpt fsc_excerpt_of_bytes(const char *text, size_t length)
{
    fsc_excerpt excerpt = {{0}};
    if (length < sizeof excerpt.text) {
        memcpy(excerpt.text, text, length);
        return excerpt;
    }
    size_t kept = sizeof excerpt.text - sizeof "...";
    while (kept > 0 && ((unsigned char)text[kept] & 0xC0) == 0x80) {
        kept--;
    }
    memcpy(excerpt.text, text, kept);
    memcpy(excerpt.text + kept, "...", sizeof "...");
    return excerpt;
}

fsc_excerpt fsc_excerpt_of(const char *text)
{
    return fsc_excerpt_of_bytes(text, strlen(text));
}
