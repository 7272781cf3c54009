/* A test stand: one picture in so many copies on a device that no cache can hold them, a way to
 * time work on those, and the CPU's result to check it against. Any failure ends the program. */
#ifndef BENCHMARKS_STAND_H
#define BENCHMARKS_STAND_H

#include <filterscope/filterscope.h>

enum { MOST_RUNS = 96, MOST_PAIRS = 64 };

typedef struct stand {
    fsc_context *device;
    fsc_context *cpu;
    fsc_timer *timer;
    double milliseconds; /* to spend on timing one piece of work */
    fsc_frame photo;
    fsc_frame picture;  /* what each source holds */
    fsc_frame expected; /* what the CPU makes of it */
    fsc_frame found;    /* what the device did */
    int pairs;
    fsc_frame sources[MOST_PAIRS];
    fsc_frame destinations[MOST_PAIRS]; /* with room for four bytes a pixel */
} stand;

/* Work to time. Its runs are queued back to back, with a mark before and after each. */
typedef struct entrant entrant;
struct entrant {
    /* False if it refuses the job. */
    bool (*run)(stand *bench, const entrant *self, int pair);
    void (*mark)(const stand *bench, int index);
    /* Milliseconds from one mark to the next. */
    double (*span)(const stand *bench, int index);
    const void *work;
};

/* What `require` prints. */
extern fsc_error stand_error;
void require(bool holds);

/* With no path, the photograph is the built-in sample. */
void stand_open(stand *bench, const char *device, const char *path, double milliseconds);
void stand_close(stand *bench);
/* `size` is WxH, and `data` as for picture_paint. The chain `preparation`, if there is one, makes
 * the picture from that in RGBA8. */
void stand_set_up(stand *bench, const char *size, const char *data, fsc_format format,
                  const char *preparation);
void stand_take_down(stand *bench);
/* Gives the destinations, `expected` and `found` a size and a format. */
void stand_shape_results(stand *bench, int width, int height, fsc_format format);

/* A chain through the public API. NULL is the copy. */
entrant stand_chain(const fsc_chain *chain);
/* The median time in milliseconds, or infinity if the entrant refuses. */
double stand_measure(stand *bench, const entrant *who);
/* Fetches the first destination into `found`. */
void stand_collect(stand *bench);
/* Requires the result that was timed to be the CPU's, within a part of the nominal range. */
void stand_check(stand *bench, const fsc_chain *chain, const char *name, double tolerance);

#endif
