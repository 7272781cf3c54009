/* The viewer, as the command line sees it. Call these from the main thread. */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "io/export/export.h"
#include "viewer/report.h"

#include <filterscope/config.h>

struct chain_source;

/* A further image, which a chain reads by its name. */
typedef struct viewer_input {
    const char *name;
    const char *path;
} viewer_input;

typedef struct viewer_options {
    const char *const *paths; /* files and folders; with none, the sample image */
    int path_count;
    const char *const *filter_paths; /* the files of the user's own filters, for the chain */
    int filter_count;
    double time_limit; /* in seconds, for one run of their code */
    viewer_input inputs[FSC_MAX_INPUTS];
    int input_count;
    int raw_width; /* above 0: show RGBA frames of this size from the one path, or standard input */
    int raw_height;
    double raw_rate;                  /* frames a second; 0 shows each frame as it comes */
    struct chain_source *chains;      /* stays the caller's */
    const char *device;               /* as --device; NULL is "auto" */
    const char *route;                /* "auto" (or NULL), "interop" or "staged" */
    const char *screenshot_directory; /* NULL is the current folder */
    int window_width;                 /* 0 leaves the size to the config, then to the screen */
    int window_height;
    bool continuous;
    bool as_stored; /* do not turn images or convert their colours */
    float white;    /* above 0, it makes each image's nominal range 0 to this */
    bool exports;   /* at the end, print the chain as it was left */
    export_form export_as;
} viewer_options;

/* Shows the window until the user quits. FSC_ERROR_CONFIG means that an option or a key binding
 * is wrong, and FSC_ERROR_GL that there is no display or no OpenGL 3.3. */
fsc_status viewer_run(const viewer_options *options, fsc_error *error);

/* Fails as viewer_run would if the config's "keys" are wrong. It needs no display. */
fsc_status viewer_check_keys(const fsc_config *config, fsc_error *error);

/* Opens a hidden window, and chooses a device and a route as viewer_run would. */
fsc_status viewer_probe(const char *device_name, const char *route, viewer_report *report,
                        fsc_error *error);

#endif
