/* A back end is a table of functions for one kind of device. Code outside backends/ sees only the
 * table, and never asks whose it is. One thread at a time may use a device. */
#ifndef FSC_BASE_BACKEND_H
#define FSC_BASE_BACKEND_H

#include <filterscope/measure.h>

#include "base/pass.h"
#include "base/user_code.h"

typedef struct fsc_backend fsc_backend;

/* A back end's own struct for a device starts with this. */
typedef struct fsc_device {
    const fsc_backend *backend;
    int number;  /* as fsc_context_device gives it */
    char id[16]; /* as fsc_context_device_id gives it; set once it is open */
    char name[256];
    void *stream; /* the queue of runs that name none; NULL where work is done at once */
} fsc_device;

/* Marks in a device's queue of work, for timing it. */
typedef struct fsc_events {
    fsc_status (*create)(fsc_device *device, void **event, fsc_error *error);
    void (*destroy)(fsc_device *device, void *event);
    fsc_status (*record)(fsc_device *device, void *event, fsc_error *error);
    /* Waits until the device has passed both. */
    fsc_status (*span)(fsc_device *device, void *first, void *last, double *milliseconds,
                       fsc_error *error);
} fsc_events;

/* The order in which a raw kernel's blocks, and the warps of each, are made to run. */
typedef enum fsc_thread_order {
    FSC_ORDER_FREE,
    FSC_ORDER_FORWARD,
    FSC_ORDER_BACKWARD /* and shared memory starts with other bytes */
} fsc_thread_order;

struct fsc_backend {
    const char *name;  /* as in a device list */
    fsc_memory memory; /* where its devices keep frames */

    /* NULL for the host's own processor. With no device, FSC_ERROR_NO_DEVICE says why. */
    fsc_status (*count)(int *count, fsc_error *error);
    fsc_status (*open)(int number, const fsc_context_options *options, fsc_device **device,
                       fsc_error *error);
    /* Safe in a forked child, too. */
    void (*close)(fsc_device *device);
    /* Lets transfers to another device of this back end bypass the host. May be NULL. */
    void (*join)(fsc_device *device, const fsc_device *peer);

    /* For the kinds of memory that fsc_backend_of_memory gives this back end for. Memory outlives
     * its device, and releasing it waits for the work that may use it. */
    fsc_status (*allocate)(fsc_device *device, fsc_memory memory, size_t size, void **bytes,
                           fsc_error *error);
    void (*release)(void *bytes, fsc_memory memory);
    /* As `transfer`, on behalf of a device of another back end. It waits. NULL for the host. */
    fsc_status (*transfer_for_other)(const fsc_plane *from, const fsc_plane *to, void *stream,
                                     fsc_error *error);
    /* Bytes that the device holds for constants and workspace. */
    size_t (*held_bytes)(const fsc_device *device);

    /* The functions between these two queue work, and may be called only between them. If `begin`
     * succeeds, `end` must follow: it passes `status` on, or else reports a failure of its own. It
     * waits for the work, unless the run is asynchronous and has not failed. */
    fsc_status (*begin)(fsc_device *device, const fsc_run_options *options, fsc_error *error);
    /* Whether kernels can use the plane where it is. `role` names it if its memory is not what it
     * claims to be, which is an error. */
    fsc_status (*can_access)(fsc_device *device, const fsc_plane *plane, const char *role,
                             bool *accessible, fsc_error *error);
    /* Copies between planes of one size and format, which is not planar, and whose rows run the
     * same way. They may be batches. FSC_ERROR_UNSUPPORTED says that there is no direct way between
     * two planes in the back end's memory. */
    fsc_status (*transfer)(fsc_device *device, const fsc_plane *from, const fsc_plane *to,
                           fsc_error *error);
    /* Returns once the work so far is done. NULL where work is done at once. */
    fsc_status (*wait)(fsc_device *device, fsc_error *error);
    /* Takes the constants of the jobs that follow. NULL if it reads them where they are. */
    fsc_status (*load)(fsc_device *device, const void *constants, size_t size, fsc_error *error);
    /* As fsc_filter_compile. `reserve` does the same for a job whose kernel has `user`. */
    fsc_status (*compile)(fsc_device *device, fsc_user_code *code, fsc_pixel_type source,
                          fsc_text *messages, fsc_error *error);
    /* Makes room for a job. All of a run's come before its first starts. May be NULL. */
    fsc_status (*reserve)(fsc_device *device, const fsc_job *job, fsc_error *error);
    fsc_status (*run)(fsc_device *device, const fsc_job *job, fsc_error *error);
    /* Runs two jobs as one if it has code for that, and says whether it did. Only the second reads
     * the first's destination, which is then not written. The first's source does not overlap the
     * second's destination. May be NULL. */
    fsc_status (*run_joined)(fsc_device *device, const fsc_job *first, const fsc_job *second,
                             bool *joined, fsc_error *error);
    /* Runs a raw kernel right on the job's planes, which the caller has laid out as
     * base/guard_bands.h does. NULL where raw kernels cannot run. */
    fsc_status (*run_in_order)(fsc_device *device, const fsc_job *job, fsc_thread_order order,
                               fsc_error *error);
    /* Of RGBA8 in its usual units. NULL where the histogram's definition serves. */
    fsc_status (*histogram)(fsc_device *device, const fsc_plane *plane, fsc_histogram *histogram,
                            fsc_error *error);
    fsc_status (*end)(fsc_device *device, fsc_status status, fsc_error *error);

    const fsc_events *events;                /* NULL where the host's clock serves */
    const struct fsc_gl_sharing *gl_sharing; /* NULL where OpenGL's memory is out of its reach */
};

#endif
