/* The machine's OpenCL devices, and why each is or is not in a context. */
#ifndef CLI_DOCTOR_OPENCL_LIST_H
#define CLI_DOCTOR_OPENCL_LIST_H

#include <filterscope/context.h>
#include <filterscope/device.h>

enum { OPENCL_LIST_MOST = 64 };

typedef struct opencl_entry {
    char id[24];
    fsc_opencl_info info;
    bool chosen;
    fsc_error reason;
} opencl_entry;

typedef struct opencl_list {
    opencl_entry entries[OPENCL_LIST_MOST];
    int count;
    fsc_error fault; /* why there are none */
} opencl_list;

/* `context` is what `devices` gave, or NULL. The list starts zeroed. */
void opencl_list_find(const char *devices, const fsc_context *context, opencl_list *list);

#endif
