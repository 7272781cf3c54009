#include "platform/wording/spelling.h"

#include <limits.h>
#include <stdbool.h>
#include <string.h>

enum {
    LONGEST_COMPARED = 40,
    SHORTEST_PART = 3,    /* "gau" is a part of "gaussian" */
    SHORTEST_STEM = 5,    /* "dilation" and "dilate" have one stem */
    LETTERS_PER_TYPO = 3, /* with more typos than this allows, it is another word */
};

/* The start of a name, in lower case. */
typedef struct word {
    char letters[LONGEST_COMPARED + 1];
    int length;
} word;

static word word_of(const char *name)
{
    word made = {0};
    for (; name[made.length] && made.length < LONGEST_COMPARED; made.length++) {
        made.letters[made.length] = os_ascii_lower(name[made.length]);
    }
    return made;
}

static int least(int first, int second)
{
    return first < second ? first : second;
}

/* How many letters must be added, dropped, changed or swapped with a neighbour: the optimal string
 * alignment distance. */
static int edit_distance(const char *first, int rows, const char *second, int columns)
{
    int edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            if (row == 0 || column == 0) {
                edits[row][column] = row + column;
                continue;
            }
            int best = edits[row - 1][column - 1] + (first[row - 1] != second[column - 1]);
            best = least(best, least(edits[row - 1][column], edits[row][column - 1]) + 1);
            if (row > 1 && column > 1 && first[row - 1] == second[column - 2] &&
                first[row - 2] == second[column - 1]) {
                best = least(best, edits[row - 2][column - 2] + 1);
            }
            edits[row][column] = best;
        }
    }
    return edits[rows][columns];
}

/* Whether `part` starts one of the words of `whole`, as "scan" does in "document-scan". */
static bool starts_a_word(const char *part, const char *whole)
{
    for (const char *found = whole; (found = strstr(found, part)); found++) {
        if (found == whole || found[-1] < 'a' || found[-1] > 'z') {
            return true;
        }
    }
    return false;
}

static bool are_similar(const word *shorter, const word *longer, int edits)
{
    return edits * LETTERS_PER_TYPO <= longer->length ||
           (shorter->length >= SHORTEST_PART && starts_a_word(shorter->letters, longer->letters)) ||
           strncmp(shorter->letters, longer->letters, SHORTEST_STEM) == 0;
}

/* Smaller is nearer. A name that was cut short or lengthened, as in "gauss" or "gaussian_blur",
 * ranks between one edit and two. */
static int rank(const word *shorter, const word *longer, int edits)
{
    const bool part = shorter->length >= SHORTEST_PART && strstr(longer->letters, shorter->letters);
    return part && edits > 1 ? LONGEST_COMPARED + edits - 1 : LONGEST_COMPARED * edits;
}

static const char *find_nearest(const char *typed, const char *const *names, bool only_similar)
{
    const word sought = word_of(typed);
    const char *nearest = NULL;
    int best = INT_MAX;
    for (; *names; names++) {
        const word name = word_of(*names);
        const word *shorter = name.length < sought.length ? &name : &sought;
        const word *longer = shorter == &name ? &sought : &name;
        const int edits = edit_distance(sought.letters, sought.length, name.letters, name.length);
        const int ranked = rank(shorter, longer, edits);
        if (ranked < best && (!only_similar || are_similar(shorter, longer, edits))) {
            best = ranked;
            nearest = *names;
        }
    }
    return nearest;
}

bool os_same_name(const char *first, const char *second)
{
    while (*first && os_ascii_lower(*first) == os_ascii_lower(*second)) {
        first++;
        second++;
    }
    return *first == *second;
}

const char *os_nearest_name(const char *typed, const char *const *names)
{
    return find_nearest(typed, names, false);
}

const char *os_similar_name(const char *typed, const char *const *names)
{
    return find_nearest(typed, names, true);
}
