/* What is being checked, and the check of each form. */
#ifndef FSC_ENGINE_CHECK_SUBJECT_H
#define FSC_ENGINE_CHECK_SUBJECT_H

#include "base/backend.h"
#include "engine/check/findings.h"

typedef struct fsc_subject {
    fsc_device *device;
    fsc_user_code *code;
    fsc_user_settings settings;
    int reach;        /* negative if it may read anywhere */
    fsc_plane source; /* on the host, in the format that the code reads, with no padding */
} fsc_subject;

fsc_status fsc_check_raw(const fsc_subject *subject, fsc_findings *findings, fsc_error *error);
fsc_status fsc_check_portable(const fsc_subject *subject, fsc_findings *findings, fsc_error *error);

static inline fsc_status fsc_no_memory_to_check(const fsc_user_code *code, fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory to check %s", code->name);
}

#endif
