/* A list of objects, with what finds them quickly however many there are: by place, and in the
 * order of any column of their table. Objects count from 0, though the user sees them from 1. */
#ifndef VIEWER_MODEL_OBJECT_INDEX_H
#define VIEWER_MODEL_OBJECT_INDEX_H

#include "viewer/display/view.h"

#include <filterscope/objects.h>

typedef enum object_column {
    COLUMN_NUMBER,
    COLUMN_AREA,
    COLUMN_X,
    COLUMN_Y,
    COLUMN_WIDTH,
    COLUMN_HEIGHT,
    COLUMN_CENTROID_X,
    COLUMN_CENTROID_Y,
    COLUMN_MEAN,
    COLUMN_MIN,
    COLUMN_MAX,
    COLUMN_COUNT
} object_column;

typedef struct object_order {
    object_column column;
    bool descending;
} object_order;

/* Zeroed, it is empty. */
typedef struct object_index {
    fsc_objects *objects;
    int count;
    int height;       /* of the frame */
    int *by_centroid; /* the objects, by the row of the frame that their centroids are in */
    int *row_starts;  /* in that, for each row and the one after the last */
} object_index;

bool object_order_equal(object_order first, object_order second);
/* As in the header of the CSV. */
const char *object_column_name(object_column column);
double object_column_value(const fsc_objects *objects, int object, object_column column);
/* Makes `*rows`, which the caller frees, the objects in this order. Equal ones stay in their own
 * order, and NaN comes last. */
fsc_status objects_sort(const fsc_objects *objects, object_order order, int **rows,
                        fsc_error *error);

/* Indexes what a search has put in `objects`, for a frame of this height. */
fsc_status object_index_build(object_index *index, int height, fsc_error *error);
void object_index_destroy(object_index *index);

/* The innermost object whose outline goes round or through a pixel, or -1. The search must have
 * traced outlines. */
int object_index_at(const object_index *index, int x, int y);
/* Lists the objects whose centroids are in `area`. If there are more than `most`, it stops there
 * and returns -1. */
int object_index_within(const object_index *index, view_area area, int *found, int most);

#endif
