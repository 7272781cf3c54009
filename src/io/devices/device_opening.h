/* Creates a context on a thread of its own, since a GPU takes as long to start as much other work
 * takes to finish. Any thread may call these, but for the first two. */
#ifndef IO_DEVICES_DEVICE_OPENING_H
#define IO_DEVICES_DEVICE_OPENING_H

#include "io/devices/device_choice.h"

typedef struct device_opening device_opening;

/* Starts nothing. The request's text must last until the process ends. `wake` is called once the
 * opening is done, and may be NULL. */
fsc_status device_opening_create(device_request request, void (*wake)(void),
                                 device_opening **opening, fsc_error *error);
/* Never waits: a thread that is still at work is abandoned. Takes NULL. */
void device_opening_destroy(device_opening *opening);

/* Only the first call has an effect. */
void device_opening_begin(device_opening *opening);
bool device_opening_is_done(const device_opening *opening);
/* Whether it is done, and its first device is a GPU. */
bool device_opening_has_gpu(const device_opening *opening);
/* Begins if need be, waits, and gives the failure to create the context. */
fsc_status device_opening_wait(device_opening *opening, fsc_error *error);
/* After the wait, gives the context away. Later calls give NULL. */
fsc_context *device_opening_take(device_opening *opening);

/* Whether a thread was abandoned. The process must then end by _Exit, since the handlers that exit
 * runs would pull its driver away from under that thread. */
bool device_opening_any_abandoned(void);

#endif
