#include "viewer/model/object_index.h"

#include <math.h>
#include <stdlib.h>

typedef struct sort_entry {
    double key;
    int object;
} sort_entry;

bool object_order_equal(object_order first, object_order second)
{
    return first.column == second.column && first.descending == second.descending;
}

const char *object_column_name(object_column column)
{
    static const char *const names[COLUMN_COUNT] = {"object", "area",   "x",          "y",
                                                    "width",  "height", "centroid_x", "centroid_y",
                                                    "mean",   "min",    "max"};
    return names[column];
}

double object_column_value(const fsc_objects *objects, int object, object_column column)
{
    const fsc_object *of = fsc_objects_at(objects, object);
    const double values[COLUMN_COUNT] = {object + 1, of->area,   of->x,          of->y,
                                         of->width,  of->height, of->centroid_x, of->centroid_y,
                                         of->mean,   of->min,    of->max};
    return values[column];
}

static int compare_entries(const void *first, const void *second)
{
    const sort_entry *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->object - b->object;
}

static fsc_status no_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the table of objects");
}

fsc_status objects_sort(const fsc_objects *objects, object_order order, int **rows,
                        fsc_error *error)
{
    const int count = fsc_objects_count(objects);
    sort_entry *entries = calloc((size_t)count + 1, sizeof *entries);
    *rows = entries ? calloc((size_t)count + 1, sizeof **rows) : NULL;
    if (!*rows) {
        free(entries);
        return no_memory(error);
    }
    for (int i = 0; i < count; i++) {
        const double value = object_column_value(objects, i, order.column);
        entries[i] = (sort_entry){isnan(value) ? INFINITY : order.descending ? -value : value, i};
    }
    if (order.column != COLUMN_NUMBER || order.descending) {
        qsort(entries, (size_t)count, sizeof *entries, compare_entries);
    }
    for (int i = 0; i < count; i++) {
        (*rows)[i] = entries[i].object;
    }
    free(entries);
    return FSC_OK;
}

static int centroid_row(const object_index *index, int object)
{
    return (int)(fsc_objects_at(index->objects, object)->centroid_y + 0.5);
}

/* A counting sort. */
fsc_status object_index_build(object_index *index, int height, fsc_error *error)
{
    const int count = fsc_objects_count(index->objects);
    free(index->by_centroid);
    free(index->row_starts);
    index->by_centroid = calloc((size_t)count + 1, sizeof *index->by_centroid);
    index->row_starts = calloc((size_t)height + 1, sizeof *index->row_starts);
    index->count = index->height = 0;
    if (!index->by_centroid || !index->row_starts) {
        return no_memory(error);
    }
    for (int object = 0; object < count; object++) {
        index->row_starts[centroid_row(index, object)]++;
    }
    for (int row = 1; row <= height; row++) {
        index->row_starts[row] += index->row_starts[row - 1];
    }
    for (int object = count - 1; object >= 0; object--) {
        index->by_centroid[--index->row_starts[centroid_row(index, object)]] = object;
    }
    index->count = count;
    index->height = height;
    return FSC_OK;
}

void object_index_destroy(object_index *index)
{
    fsc_objects_destroy(index->objects);
    free(index->by_centroid);
    free(index->row_starts);
    *index = (object_index){0};
}

/* A ray to the right crosses the outline an odd number of times from inside. An outline's steps are
 * of one pixel, so each crossing is at one of its points. */
static bool outline_holds(const fsc_objects *objects, int object, int x, int y)
{
    int length = 0;
    const fsc_position *outline = fsc_objects_outline(objects, object, &length);
    bool inside = false;
    for (int i = 0; i < length; i++) {
        const fsc_position here = outline[i], next = outline[(i + 1) % length];
        if (here.x == x && here.y == y) {
            return true;
        }
        if ((here.y > y) != (next.y > y)) {
            inside ^= (here.y == y ? here.x : next.x) > x;
        }
    }
    return inside;
}

/* An object starts further down than one that encloses it, so the last that fits is innermost. */
int object_index_at(const object_index *index, int x, int y)
{
    int found = -1;
    for (int object = 0; object < index->count; object++) {
        const fsc_object *box = fsc_objects_at(index->objects, object);
        if (box->y > y) {
            break;
        }
        if (x >= box->x && x < box->x + box->width && y < box->y + box->height &&
            outline_holds(index->objects, object, x, y)) {
            found = object;
        }
    }
    return found;
}

static int row_start(const object_index *index, int row)
{
    return index->row_starts[row < 0 ? 0 : row > index->height ? index->height : row];
}

int object_index_within(const object_index *index, view_area area, int *found, int most)
{
    int count = 0;
    const int end = index->count > 0 ? row_start(index, area.y + area.height) : 0;
    for (int i = end > 0 ? row_start(index, area.y) : 0; i < end; i++) {
        const double x = fsc_objects_at(index->objects, index->by_centroid[i])->centroid_x + 0.5;
        if (x < area.x || x >= area.x + area.width) {
            continue;
        }
        if (count == most) {
            return -1;
        }
        found[count++] = index->by_centroid[i];
    }
    return count;
}
