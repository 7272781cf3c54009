/* Makes GL programs from the embedded shaders. The GL context must be current. */
#ifndef VIEWER_RENDER_PROGRAM_H
#define VIEWER_RENDER_PROGRAM_H

#include "viewer/display/transform.h"

#include <filterscope/error.h>

enum { MOST_FRAGMENT_SOURCES = 3 };

typedef struct program_sources {
    const char *definitions; /* lines that come first in both shaders */
    const unsigned char *vertex;
    const unsigned char *fragment[MOST_FRAGMENT_SOURCES]; /* joined; unused ones are NULL */
} program_sources;

/* Makes `*program` the one in use, building it first if it is 0. */
fsc_status program_use(unsigned *program, const program_sources *sources, fsc_error *error);

void program_set_integer(unsigned program, const char *name, int value);
void program_set_number(unsigned program, const char *name, double value);
void program_set_pair(unsigned program, const char *name, double x, double y);
void program_set_transform(unsigned program, const char *name, transform map);

#endif
