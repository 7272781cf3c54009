/* Reads a device list, as fsc_context_options describes it. */
#ifndef FSC_CORE_DEVICE_LIST_H
#define FSC_CORE_DEVICE_LIST_H

#include <filterscope/context.h>

typedef struct fsc_device_list {
    enum { FSC_DEVICES_AUTO, FSC_DEVICES_ALL, FSC_DEVICES_LISTED } kind;
    int count;
    int devices[FSC_MAX_DEVICES]; /* the first is a GPU if any is */
} fsc_device_list;

fsc_status fsc_device_list_parse(const char *text, fsc_device_list *list, fsc_error *error);

#endif
