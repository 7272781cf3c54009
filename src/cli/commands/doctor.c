#include <filterscope/device.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "cli/commands/commands.h"
#include "cli/common/json.h"
#include "cli/common/self_check.h"
#include "cli/doctor/opencl_list.h"
#include "io/codecs.h"
#include "io/devices/device_choice.h"
#include "io/files/file.h"
#include "platform/wording/message.h"
#include "viewer/viewer.h"

enum { LABEL_WIDTH = 14, MOST_GPUS = 64 };

/* Each fault's status is FSC_OK if there was none. */
typedef struct diagnosis {
    fsc_context *cpu;
    fsc_context *context;
    fsc_error context_fault;
    fsc_device_info gpus[MOST_GPUS];
    int gpu_count;
    fsc_error gpu_fault;
    opencl_list opencl;
    const char *self_check;
    fsc_error self_check_fault;
    viewer_report window;
    fsc_error window_fault;
    chain_source chains;
    fsc_error config_fault;
} diagnosis;

static void find_gpus(diagnosis *found)
{
    int count = 0;
    fsc_device_count(&count, &found->gpu_fault);
    for (; found->gpu_count < count && found->gpu_count < MOST_GPUS; found->gpu_count++) {
        fsc_device_info *info = &found->gpus[found->gpu_count];
        info->size = sizeof *info;
        if (fsc_device_describe(found->gpu_count, info, &found->gpu_fault) != FSC_OK) {
            snprintf(info->name, sizeof info->name, "unusable");
        }
    }
}

static fsc_status examine(const invocation *call, diagnosis *found, fsc_error *error)
{
    find_gpus(found);
    opencl_list_find(call->devices, found->gpu_fault.status == FSC_OK, &found->opencl);
    if (device_choice_open((device_request){.devices = call->devices}, &found->context,
                           &found->context_fault) == FSC_ERROR_CONFIG) {
        *error = found->context_fault;
        return error->status;
    }
    opencl_list_explain(found->context, &found->opencl);
    found->self_check = "skipped";
    if (found->context && fsc_context_memory(found->context) != FSC_MEMORY_HOST) {
        const fsc_status status = self_check_filters(found->context, &found->self_check_fault);
        found->self_check = status == FSC_OK ? "passed" : "failed";
    }
    viewer_probe(call->devices, call->route, &found->window, &found->window_fault);
    command_check_config(call, &found->chains, &found->config_fault);
    return self_check_open_cpu(&found->cpu, error);
}

FSC_PRINTF(2, 3) static void print_line(const char *label, const char *format, ...)
{
    char text[2 * FSC_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    os_format_message(text, sizeof text, format, values);
    va_end(values);
    printf("  %-*s%s\n", LABEL_WIDTH, label, text);
}

static void print_devices(const diagnosis *found)
{
    const double gibibyte = 1 << 30;
    puts("\nDevices");
    print_line("cpu", "%s", fsc_context_name(found->cpu));
    for (int device = 0; device < found->gpu_count; device++) {
        const fsc_device_info *info = &found->gpus[device];
        char label[32];
        snprintf(label, sizeof label, "cuda:%d", device);
        print_line(label, "%s, sm_%d, %d multiprocessors, %.1f of %.1f GiB free", info->name,
                   info->capability, info->multiprocessors, (double)info->free_bytes / gibibyte,
                   (double)info->total_bytes / gibibyte);
    }
    if (found->gpu_fault.status != FSC_OK) {
        print_line("cuda", "%s", found->gpu_fault.message);
    } else {
        const fsc_device_info *info = found->gpus;
        print_line("driver", "for CUDA %d.%d; built with CUDA %d.%d", info->driver_version / 1000,
                   info->driver_version % 1000 / 10, info->runtime_version / 1000,
                   info->runtime_version % 1000 / 10);
    }
    const opencl_list *opencl = &found->opencl;
    for (const opencl_entry *entry = opencl->entries; entry < opencl->entries + opencl->count;
         entry++) {
        print_line(entry->id, "%s, %.1f GiB; %s", entry->info.name,
                   (double)entry->info.total_bytes / gibibyte, entry->info.driver);
        print_line("", "%s: %s", entry->chosen ? "chosen" : "not chosen", entry->reason);
    }
    if (opencl->fault.status != FSC_OK) {
        print_line("opencl", "%s", opencl->fault.message);
    }
    print_line("in use", "%s", found->context ? fsc_context_name(found->context) : "none");
    print_line("self-check", "%s: %s", found->self_check,
               found->self_check_fault.status != FSC_OK ? found->self_check_fault.message
               : strcmp(found->self_check, "passed") == 0
                   ? "the device equals the CPU on every filter"
                   : "no GPU is in use");
}

static void print_window(const diagnosis *found)
{
    const viewer_report *window = &found->window;
    puts("\nWindow");
    if (found->window_fault.status != FSC_OK) {
        print_line("route", "none: %s", found->window_fault.message);
        return;
    }
    print_line("OpenGL", "%s", window->gl_version);
    print_line("renderer", "%s (%s)", window->gl_renderer, window->gl_vendor);
    print_line("textures", "up to %d pixels a side; a larger image takes several",
               window->max_texture_size);
    print_line("device", "%s", window->device);
    print_line("route", "%s%s%s", window->route, *window->reason ? ": " : "", window->reason);
    print_line("side panel", "%s", window->has_panel ? "yes" : "no: built without Dear ImGui");
}

static void print_report(const diagnosis *found)
{
    printf("filterscope %s, built %s CUDA\n", fsc_version(), fsc_cuda_built() ? "with" : "without");
    print_devices(found);
    print_window(found);
    puts("\nFormats");
    codec_summary codec;
    for (int index = 0; codecs_describe(index, &codec); index++) {
        if (codec.fault.status != FSC_OK) {
            print_line(codec.format, "no: %s", codec.fault.message);
            continue;
        }
        print_line(codec.format, "read: %s%s%s%s%s", codec.reader ? codec.reader : "no",
                   codec.writer ? "; write: " : "", codec.writer ? codec.writer : "",
                   codec.missing ? "; built without " : "", codec.missing ? codec.missing : "");
    }
    puts("\nConfig");
    if (found->config_fault.status != FSC_OK) {
        print_line("yours", "broken: %s", found->config_fault.message);
        return;
    }
    const char *path = found->chains.user_path;
    print_line("yours", "%s%s", path ? path : "none: neither HOME nor XDG_CONFIG_HOME is set",
               path && !file_exists(path) ? " (not there yet)" : "");
    print_line("chains", "%d; the default is \"%s\"", fsc_config_chain_count(found->chains.config),
               chain_source_name(&found->chains));
}

static void write_gpus(cJSON *json, const diagnosis *found)
{
    cJSON *gpus = cJSON_AddArrayToObject(json, "gpus");
    for (const fsc_device_info *info = found->gpus; info < found->gpus + found->gpu_count; info++) {
        cJSON *gpu = json_append_object(gpus);
        json_add_text(gpu, "name", info->name);
        cJSON_AddNumberToObject(gpu, "capability", info->capability);
        cJSON_AddNumberToObject(gpu, "multiprocessors", info->multiprocessors);
        cJSON_AddNumberToObject(gpu, "total_bytes", (double)info->total_bytes);
        cJSON_AddNumberToObject(gpu, "free_bytes", (double)info->free_bytes);
        cJSON_AddNumberToObject(gpu, "driver_version", info->driver_version);
        cJSON_AddNumberToObject(gpu, "runtime_version", info->runtime_version);
    }
}

static void write_opencl(cJSON *json, const opencl_list *opencl)
{
    cJSON *devices = cJSON_AddArrayToObject(json, "opencl");
    for (const opencl_entry *entry = opencl->entries; entry < opencl->entries + opencl->count;
         entry++) {
        cJSON *device = json_append_object(devices);
        json_add_text(device, "id", entry->id);
        json_add_text(device, "name", entry->info.name);
        json_add_text(device, "driver", entry->info.driver);
        cJSON_AddBoolToObject(device, "gpu", entry->info.is_gpu);
        cJSON_AddNumberToObject(device, "total_bytes", (double)entry->info.total_bytes);
        cJSON_AddBoolToObject(device, "chosen", entry->chosen);
        json_add_text(device, "reason", entry->reason);
    }
}

static void write_window(cJSON *json, const diagnosis *found)
{
    const viewer_report *window = &found->window;
    if (found->window_fault.status != FSC_OK) {
        cJSON_AddNullToObject(json, "window");
        return;
    }
    cJSON *item = cJSON_AddObjectToObject(json, "window");
    json_add_text(item, "gl_vendor", window->gl_vendor);
    json_add_text(item, "gl_renderer", window->gl_renderer);
    json_add_text(item, "gl_version", window->gl_version);
    cJSON_AddNumberToObject(item, "max_texture_size", window->max_texture_size);
    json_add_text(item, "device", window->device);
    json_add_text(item, "route", window->route);
    json_add_text(item, "reason", *window->reason ? window->reason : NULL);
    cJSON_AddBoolToObject(item, "panel", window->has_panel);
}

static void write_formats(cJSON *json)
{
    cJSON *formats = cJSON_AddArrayToObject(json, "formats");
    codec_summary codec;
    for (int index = 0; codecs_describe(index, &codec); index++) {
        cJSON *item = json_append_object(formats);
        json_add_text(item, "format", codec.format);
        json_add_text(item, "reader", codec.reader);
        json_add_text(item, "writer", codec.writer);
        json_add_text(item, "missing", codec.missing);
        json_add_text(item, "error", codec.fault.status ? codec.fault.message : NULL);
    }
}

static void write_fault(cJSON *json, const char *key, const fsc_error *fault)
{
    if (fault->status != FSC_OK) {
        json_add_text(json, key, fault->message);
    }
}

static fsc_status print_json(const diagnosis *found, fsc_error *error)
{
    cJSON *json = json_start();
    json_add_text(json, "version", fsc_version());
    cJSON_AddBoolToObject(json, "cuda_built", fsc_cuda_built());
    cJSON_AddBoolToObject(json, "opencl_built", fsc_opencl_built());
    json_add_text(json, "cpu", fsc_context_name(found->cpu));
    write_gpus(json, found);
    write_opencl(json, &found->opencl);
    json_add_text(json, "device", found->context ? fsc_context_name(found->context) : NULL);
    json_add_text(json, "self_check", found->self_check);
    write_window(json, found);
    write_formats(json);
    json_add_text(json, "config", found->chains.user_path);
    cJSON *errors = cJSON_AddObjectToObject(json, "errors");
    write_fault(errors, "gpus", &found->gpu_fault);
    write_fault(errors, "opencl", &found->opencl.fault);
    write_fault(errors, "device", &found->context_fault);
    write_fault(errors, "self_check", &found->self_check_fault);
    write_fault(errors, "window", &found->window_fault);
    write_fault(errors, "config", &found->config_fault);
    return json_print(json, error);
}

/* Having no GPU or no display is no fault, unless one was asked for. */
static fsc_status first_failure(const invocation *call, const diagnosis *found, fsc_error *error)
{
    if (found->self_check_fault.status != FSC_OK) {
        return fsc_fail(error, FSC_ERROR_DEVICE, "the self-check failed; use --device cpu for now");
    }
    if (found->context_fault.status != FSC_OK) {
        *error = found->context_fault;
    } else if (found->window_fault.status != FSC_OK && strcmp(call->route, "auto") != 0) {
        *error = found->window_fault;
    } else {
        *error = found->config_fault;
    }
    return error->status;
}

static fsc_status run(const invocation *call, fsc_error *error)
{
    diagnosis found = {0};
    fsc_status status = examine(call, &found, error);
    if (status == FSC_OK && arguments_has(&call->arguments, "json")) {
        status = print_json(&found, error);
    } else if (status == FSC_OK) {
        print_report(&found);
    }
    if (status == FSC_OK) {
        status = first_failure(call, &found, error);
    }
    chain_source_destroy(&found.chains);
    fsc_context_destroy(found.context);
    fsc_context_destroy(found.cpu);
    return status;
}

static const option options[] = {{"json", 0, NULL, "print the findings as JSON", false}, {0}};

const command doctor_command = {
    .name = "doctor",
    .operands = "",
    .summary = "check the devices, the route to the screen and the formats",
    .description = "Shows the devices and why each was or was not chosen, OpenGL, the route that "
                   "the viewer would take and why, and "
                   "the formats that this build reads and writes. On a GPU it runs every filter "
                   "and compares the result with the CPU's. It fails if they differ, if a device "
                   "or route that you ask for does not work, or if your config is broken.",
    .examples = "filterscope doctor\n"
                "filterscope doctor --device cuda:1 --route interop\n",
    .shared = COMMAND_TAKES_DEVICE | COMMAND_TAKES_ROUTE,
    .options = options,
    .run = run,
};
