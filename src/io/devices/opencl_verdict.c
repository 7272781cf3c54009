#include "io/devices/opencl_verdict.h"

#include <cJSON.h>
#include <filterscope/device.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/devices/opencl_check.h"
#include "io/files/file.h"
#include "io/files/user_folders.h"
#include "platform/files/path.h"
#include "platform/files/private.h"
#include "platform/machine.h"

enum { LARGEST_RECORD = 1 << 20 };

/* An object with a key for each check. One that is missing or damaged is empty. */
static cJSON *read_record(const char *path)
{
    buffer text = {0};
    cJSON *record = path && file_read(path, LARGEST_RECORD, &text, NULL) == FSC_OK
                        ? cJSON_Parse((const char *)text.bytes)
                        : NULL;
    buffer_destroy(&text);
    if (cJSON_IsObject(record)) {
        return record;
    }
    cJSON_Delete(record);
    return cJSON_CreateObject();
}

static bool recall(const cJSON *entry, opencl_check *found)
{
    const cJSON *same = cJSON_GetObjectItemCaseSensitive(entry, "same_bytes");
    *found = (opencl_check){
        cJSON_IsTrue(same),
        cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(entry, "gpu_seconds")),
        cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(entry, "thread_seconds"))};
    return cJSON_IsBool(same) && !isnan(found->gpu_seconds + found->thread_seconds);
}

/* A record that cannot be written costs only another check. */
static void remember(const char *path, cJSON *record, const char *key, const opencl_check *found)
{
    cJSON_DeleteItemFromObjectCaseSensitive(record, key);
    cJSON *entry = cJSON_AddObjectToObject(record, key);
    cJSON_AddBoolToObject(entry, "same_bytes", found->same_bytes);
    cJSON_AddNumberToObject(entry, "gpu_seconds", found->gpu_seconds);
    cJSON_AddNumberToObject(entry, "thread_seconds", found->thread_seconds);
    char *text = cJSON_Print(record);
    char *folder = os_path_folder(path);
    if (text && folder && os_private_folder_make(folder) == 0) {
        (void)file_write(path, text, strlen(text), NULL);
    }
    free(folder);
    cJSON_free(text);
}

/* A failure may pass, as a lack of memory does, and so is not remembered. Nor are the times of code
 * that a variable has slowed. */
static fsc_status check_once(const char *id, const fsc_opencl_info *info, bool afresh,
                             opencl_check *found, fsc_error *error)
{
    char key[3 * sizeof info->name];
    snprintf(key, sizeof key, "%s; %s; filterscope %s", info->name, info->driver, fsc_version());
    char *path = NULL;
    fsc_status status = user_folder_path(USER_FOLDER_CACHE, "opencl-checks.json", &path, error);
    cJSON *record = read_record(path);
    if (status == FSC_OK &&
        (afresh || !recall(cJSON_GetObjectItemCaseSensitive(record, key), found))) {
        status = opencl_check_run(id, found, error);
        if (status == FSC_OK && path && !getenv("FILTERSCOPE_KERNELS") &&
            !getenv("FILTERSCOPE_VECTORS")) {
            remember(path, record, key, found);
        }
    }
    cJSON_Delete(record);
    free(path);
    return status;
}

opencl_verdict opencl_verdict_on(int number, bool afresh)
{
    opencl_verdict verdict = {.fit = false};
    char *reason = verdict.reason;
    const size_t room = sizeof verdict.reason;
    fsc_opencl_info info = {.size = sizeof info};
    opencl_check found = {.same_bytes = false};
    fsc_error failure;
    snprintf(verdict.id, sizeof verdict.id, "opencl:%d", number);
    (void)fsc_opencl_device_describe(number, &info, &info.fault);
    verdict.is_gpu = info.is_gpu;
    if (info.fault.status != FSC_OK) {
        snprintf(reason, room, "%s", info.fault.message);
    } else if (!info.is_gpu) {
        snprintf(reason, room, "it is not a GPU; --device %s uses it anyway", verdict.id);
    } else if (check_once(verdict.id, &info, afresh, &found, &failure) != FSC_OK) {
        snprintf(reason, room, "its check failed: %.400s", failure.message);
    } else if (!found.same_bytes) {
        snprintf(reason, room, "in its check it did not give the CPU's bytes");
    } else {
        const double cpu_seconds = found.thread_seconds / os_usable_cores();
        verdict.fit = found.gpu_seconds < cpu_seconds;
        verdict.seconds = found.gpu_seconds;
        snprintf(reason, room, "in its check it gave the same bytes in %.1f ms, %s the CPU's %.1f",
                 1e3 * found.gpu_seconds, verdict.fit ? "against" : "which is no less than",
                 1e3 * cpu_seconds);
    }
    return verdict;
}
