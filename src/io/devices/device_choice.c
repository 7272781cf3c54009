#include "io/devices/device_choice.h"

#include <cJSON.h>
#include <filterscope/device.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/devices/cached_context.h"
#include "io/devices/opencl_check.h"
#include "io/files/file.h"
#include "io/files/user_folders.h"
#include "platform/files/path.h"
#include "platform/files/private.h"
#include "platform/machine.h"
#include "platform/text.h"

enum { LARGEST_RECORD = 1 << 20 };

typedef struct device_id {
    char text[24];
} device_id;

static device_id id_of(int number)
{
    device_id id;
    snprintf(id.text, sizeof id.text, "opencl:%d", number);
    return id;
}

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

/* A failure may pass, as a lack of memory does, and so is not remembered. */
static fsc_status check_once(int number, const fsc_opencl_info *info, opencl_check *found,
                             fsc_error *error)
{
    char key[3 * sizeof info->name];
    snprintf(key, sizeof key, "%s; %s; filterscope %s", info->name, info->driver, fsc_version());
    char *path = NULL;
    fsc_status status = user_folder_path(USER_FOLDER_CACHE, "opencl-checks.json", &path, error);
    cJSON *record = read_record(path);
    if (status == FSC_OK && !recall(cJSON_GetObjectItemCaseSensitive(record, key), found)) {
        status = opencl_check_run(id_of(number).text, found, error);
        if (status == FSC_OK && path) {
            remember(path, record, key, found);
        }
    }
    cJSON_Delete(record);
    free(path);
    return status;
}

opencl_verdict device_choice_judge(int opencl_number)
{
    opencl_verdict verdict = {.fit = false};
    fsc_error *reason = &verdict.reason;
    fsc_opencl_info info = {.size = sizeof info};
    opencl_check found = {.same_bytes = false};
    if (fsc_opencl_device_describe(opencl_number, &info, reason) != FSC_OK) {
        return verdict;
    }
    if (info.fault.status != FSC_OK) {
        *reason = info.fault;
    } else if (!info.is_gpu) {
        fsc_fail(reason, FSC_ERROR_NO_DEVICE, "it is not a GPU");
    } else if (check_once(opencl_number, &info, &found, reason) != FSC_OK) {
        fsc_fail(reason, reason->status, "its check failed: %s", reason->message);
    } else if (!found.same_bytes) {
        fsc_fail(reason, FSC_ERROR_DEVICE, "in its check it did not give the CPU's bytes");
    } else {
        const double cpu_seconds = found.thread_seconds / os_usable_cores();
        verdict.fit = found.gpu_seconds < cpu_seconds;
        verdict.seconds = found.gpu_seconds;
        fsc_fail(reason, FSC_OK,
                 "in its check it gave the same bytes in %.1f ms, %s the CPU's %.1f",
                 1e3 * found.gpu_seconds, verdict.fit ? "against" : "which is no less than",
                 1e3 * cpu_seconds);
    }
    return verdict;
}

/* NULL if no device is fit, or the fastest does not open. */
static fsc_context *open_fastest_opencl(int threads)
{
    int count = 0;
    (void)fsc_opencl_device_count(&count, NULL);
    int fastest = -1;
    double least_seconds = INFINITY;
    for (int number = 0; number < count; number++) {
        const opencl_verdict verdict = device_choice_judge(number);
        if (verdict.fit && verdict.seconds < least_seconds) {
            fastest = number;
            least_seconds = verdict.seconds;
        }
    }
    fsc_context *context = NULL;
    if (fastest >= 0) {
        (void)cached_context_create(id_of(fastest).text, threads, &context, NULL);
    }
    return context;
}

fsc_status device_choice_open(const char *devices, int threads, fsc_context **context,
                              fsc_error *error)
{
    const fsc_status status = cached_context_create(devices, threads, context, error);
    const bool automatic = !devices || os_compare_ignoring_case("auto", devices) == 0;
    fsc_context *better =
        automatic && fsc_context_fallback_reason(*context) ? open_fastest_opencl(threads) : NULL;
    if (better) {
        fsc_context_destroy(*context);
        *context = better;
    }
    return status;
}
