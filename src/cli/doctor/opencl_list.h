/* The machine's OpenCL devices, and why each is or is not in a context. */
#ifndef CLI_DOCTOR_OPENCL_LIST_H
#define CLI_DOCTOR_OPENCL_LIST_H

#include <filterscope/device.h>

#include "io/devices/opencl_survey.h"

enum { OPENCL_LIST_MOST = 64 };

typedef struct opencl_entry {
    char id[24];
    fsc_opencl_info info;
    bool chosen;
    char reason[2 * FSC_MESSAGE_SIZE];
} opencl_entry;

typedef struct opencl_list {
    opencl_entry entries[OPENCL_LIST_MOST];
    int count;
    fsc_error fault;      /* why there are none */
    bool automatic;       /* --device leaves the choice to the program */
    opencl_survey survey; /* empty unless that choice falls among these */
} opencl_list;

/* If `devices` would choose among them, this checks each afresh. The list starts zeroed. */
void opencl_list_find(const char *devices, bool has_cuda, opencl_list *list);
/* `context` is what `devices` then gave, or NULL. */
void opencl_list_explain(const fsc_context *context, opencl_list *list);

#endif
