/* The objects in a chain's result, and their statistics. An object is an 8-connected set of pixels
 * whose luma is neither black nor NaN. Objects are in the reading order of their first pixels, and
 * every device gives the same numbers. */
#ifndef FILTERSCOPE_OBJECTS_H
#define FILTERSCOPE_OBJECTS_H

#include <filterscope/context.h>

FSC_BEGIN_DECLARATIONS

/* It may grow: reach it only through fsc_objects_at. */
typedef struct fsc_object {
    int area; /* in pixels */
    int x;    /* the rectangle around it */
    int y;
    int width;
    int height;
    int first_x;       /* its first pixel is this one of row `y` */
    double centroid_x; /* whole numbers are pixels' centres */
    double centroid_y;
    /* Of the luma of the values under it, in their own units. NaN, infinity and `no_data` are left
     * out, and all three are NaN if nothing else is there. */
    double mean;
    float min;
    float max;
} fsc_object;

typedef struct fsc_position {
    int x;
    int y;
} fsc_position;

/* A list that each search refills, reusing its memory. It belongs to no context. Any number of
 * threads may read it while none searches into it. */
typedef struct fsc_objects fsc_objects;

FSC_API fsc_status fsc_objects_create(fsc_objects **objects, fsc_error *error);
FSC_API void fsc_objects_destroy(fsc_objects *objects);

typedef struct fsc_object_options {
    size_t size;
    /* What gives `mean`, `min` and `max`: "source", a stage's `as`, or a further input, of the
     * result's size. NULL is the source or, if the chain moves pixels, fsc_result's `moved_by`. */
    const char *values;
    bool outlines; /* trace each object's outer contour, on the host */
} fsc_object_options;

/* Runs the chain as fsc_run does, and measures the result where it is: from a GPU only the list is
 * read back, unless outlines are wanted. It always waits. `chain` and both options may be NULL.
 * After a failure the list is empty. */
FSC_API fsc_status fsc_find_objects(fsc_context *context, const fsc_chain *chain,
                                    const fsc_frame *source, const fsc_run_options *run_options,
                                    const fsc_object_options *options, fsc_objects *objects,
                                    fsc_error *error);

FSC_API int fsc_objects_count(const fsc_objects *objects);
/* These count from 0, and give NULL where there is no such thing. What they return lives until the
 * next search. An outline has every pixel of the contour, as OpenCV's findContours gives them with
 * CHAIN_APPROX_NONE. */
FSC_API const fsc_object *fsc_objects_at(const fsc_objects *objects, int index);
FSC_API const fsc_position *fsc_objects_outline(const fsc_objects *objects, int index, int *length);

FSC_END_DECLARATIONS
#endif
