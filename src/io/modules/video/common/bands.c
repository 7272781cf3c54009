#include "io/modules/video/common/bands.h"

#include "io/modules/threads.h"
#include "platform/thread.h"

enum { MOST_BANDS = 8, LEAST_PIXELS = 400000 };

typedef struct band {
    band_function *function;
    const void *data;
    int top;
    int bottom;
    bool done;
    bool has_thread;
    os_thread thread;
} band;

static int threads;

static void count_threads(void)
{
    threads = module_thread_count();
}

static void run_band(void *data)
{
    band *self = data;
    self->done = self->function(self->data, self->top, self->bottom);
}

bool bands_run(band_function *function, const void *data, int width, int height)
{
    static os_once_flag counted;
    os_once(&counted, count_threads);
    int count = 1;
    while (count < threads && count < MOST_BANDS &&
           (int64_t)width * height >= (count + 1LL) * LEAST_PIXELS) {
        count++;
    }
    band bands[MOST_BANDS];
    for (int index = count - 1, bottom = height; index >= 0; bottom = bands[index--].top) {
        band *next = &bands[index];
        *next = (band){function, data, height * index / count & ~1, .bottom = bottom};
        next->has_thread =
            index > 0 && os_thread_start(&next->thread, run_band, next, NULL) == FSC_OK;
        if (!next->has_thread) {
            run_band(next);
        }
    }
    bool done = true;
    for (int index = 0; index < count; index++) {
        if (bands[index].has_thread) {
            os_thread_join(&bands[index].thread);
        }
        done &= bands[index].done;
    }
    return done;
}
