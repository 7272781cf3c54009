#include <filterscope/device.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/self_check.h"
#include "cli/terminal.h"
#include "io/codecs.h"
#include "viewer/viewer.h"

enum { LABEL_WIDTH = 14 };

FSC_PRINTF(2, 3) static void report(const char *label, const char *format, ...)
{
    char text[2 * FSC_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    terminal_make_harmless(text);
    printf("  %-*s%s\n", LABEL_WIDTH, label, text);
}

static void report_gpus(void)
{
    int count = 0;
    fsc_error cause;
    if (fsc_device_count(&count, &cause) != FSC_OK) {
        report("cuda", "none: %s", cause.message);
    }
    for (int device = 0; device < count; device++) {
        char label[32];
        snprintf(label, sizeof label, "cuda:%d", device);
        fsc_device_info info = {.size = sizeof info};
        if (fsc_device_describe(device, &info, &cause) != FSC_OK) {
            report(label, "unusable: %s", cause.message);
            continue;
        }
        const double gibibyte = 1 << 30;
        report(label, "%s, sm_%d, %d multiprocessors, %.1f of %.1f GiB free", info.name,
               info.capability, info.multiprocessors, (double)info.free_bytes / gibibyte,
               (double)info.total_bytes / gibibyte);
        report("", "driver for CUDA %d.%d, built with CUDA %d.%d", info.driver_version / 1000,
               info.driver_version % 1000 / 10, info.runtime_version / 1000,
               info.runtime_version % 1000 / 10);
    }
}

static fsc_status report_self_check(fsc_context *context, fsc_error *error)
{
    if (fsc_context_memory(context) != FSC_MEMORY_CUDA) {
        report("self-check", "skipped: no CUDA device is in use");
        return FSC_OK;
    }
    const fsc_status status = self_check_filters(context, error);
    if (status != FSC_OK) {
        report("self-check", "FAILED: %s", error->message);
        return fsc_fail(error, status, "the self-check failed; use --device cpu for now");
    }
    report("self-check", "passed: CUDA equals the CPU on all %d filters", fsc_filter_count());
    return FSC_OK;
}

static fsc_status report_devices(const invocation *call, fsc_error *error)
{
    const fsc_context_options options = {.size = sizeof options, .devices = call->devices};
    fsc_context *context = NULL;
    fsc_status status = fsc_context_create(&options, &context, error);
    if (status == FSC_ERROR_CONFIG) {
        return status;
    }
    printf("filterscope %s, built %s CUDA\n\nDevices\n", fsc_version(),
           fsc_cuda_built() ? "with" : "without");
    fsc_context *cpu = NULL;
    fsc_error cause;
    report("cpu", "%s",
           self_check_open_cpu(&cpu, &cause) == FSC_OK ? fsc_context_name(cpu) : cause.message);
    fsc_context_destroy(cpu);
    report_gpus();
    report("in use", "%s", status == FSC_OK ? fsc_context_name(context) : "none");
    if (status == FSC_OK) {
        status = report_self_check(context, error);
    }
    fsc_context_destroy(context);
    return status;
}

/* Having no display is no fault, unless a route was asked for. */
static fsc_status report_window(const invocation *call, fsc_error *error)
{
    puts("\nWindow");
    viewer_report window = {0};
    const fsc_status status = viewer_probe(call->devices, call->route, &window, error);
    if (status != FSC_OK) {
        report("route", "none: %s", error->message);
        return strcmp(call->route, "auto") == 0 ? FSC_OK : status;
    }
    report("OpenGL", "%s", window.gl_version);
    report("renderer", "%s (%s)", window.gl_renderer, window.gl_vendor);
    report("textures", "up to %d pixels a side; a larger image takes several",
           window.max_texture_size);
    report("device", "%s", window.device);
    report("route", "%s%s%s", window.route, *window.reason ? ": " : "", window.reason);
    report("side panel", "%s", window.has_panel ? "yes" : "no: built without Dear ImGui");
    return FSC_OK;
}

static void report_codecs(void)
{
    puts("\nFormats");
    codec_summary codec;
    for (int index = 0; codecs_describe(index, &codec); index++) {
        report(codec.format, "read: %s%s%s%s%s", codec.reader ? codec.reader : "no",
               codec.writer ? "; write: " : "", codec.writer ? codec.writer : "",
               codec.missing ? "; built without " : "", codec.missing ? codec.missing : "");
    }
}

static fsc_status report_config(fsc_error *error)
{
    puts("\nConfig");
    const chain_request request = {0};
    chain_source chains;
    const fsc_status status = chain_source_load(&request, &chains, error);
    if (status != FSC_OK) {
        report("yours", "broken: %s", error->message);
        return status;
    }
    const char *path = chains.user_path;
    report("yours", "%s%s", path ? path : "none: neither HOME nor XDG_CONFIG_HOME is set",
           path && access(path, F_OK) != 0 ? " (not there yet)" : "");
    report("chains", "%d; the default is \"%s\"", fsc_config_chain_count(chains.config),
           chain_source_name(&chains));
    chain_source_destroy(&chains);
    return FSC_OK;
}

static fsc_status run(const invocation *call, fsc_error *error)
{
    fsc_error faults[3];
    fsc_status statuses[3] = {report_devices(call, &faults[0])};
    if (statuses[0] != FSC_ERROR_CONFIG) {
        statuses[1] = report_window(call, &faults[1]);
        report_codecs();
        statuses[2] = report_config(&faults[2]);
    }
    for (int index = 0; index < 3; index++) {
        if (statuses[index] != FSC_OK) {
            return fsc_fail(error, statuses[index], "%s", faults[index].message);
        }
    }
    return FSC_OK;
}

const command doctor_command = {
    .name = "doctor",
    .operands = "",
    .summary = "show the devices, the route to the screen and the formats; check CUDA",
    .description = "Shows the devices, OpenGL, the route that the viewer would take and why, and "
                   "the formats that this build reads and writes. On a GPU it runs every filter "
                   "and compares the result with the CPU's. It fails if they differ, if a device "
                   "or route that you ask for does not work, or if your config is broken.",
    .examples = "filterscope doctor\n"
                "filterscope doctor --device cuda:1 --route interop\n",
    .shared = COMMAND_TAKES_DEVICE | COMMAND_TAKES_ROUTE,
    .run = run,
};
