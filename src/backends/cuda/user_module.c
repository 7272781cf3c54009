#include "backends/cuda/user_module.h"

#include <stdio.h>
#include <string.h>

#include "backends/cuda/compound_literals.h"
#include "backends/cuda/nvrtc.h"
#include "backends/cuda/runtime.h"
#include "backends/user/program.h"

/* The files of kernels/user/, as the build embeds them. */
extern const unsigned char fsc_before_portable[], fsc_after_portable[];
extern const unsigned char fsc_before_raw[], fsc_after_raw[];

typedef struct loaded_module {
    fsc_module module; /* first, so that a program is its module */
    int device;
} loaded_module;

typedef struct option_list {
    const char *items[FSC_NVRTC_MOST_OPTIONS + 1];
    int count;
    char texts[FSC_NVRTC_MOST_OPTIONS][1024];
} option_list;

static void add(option_list *options, const char *text)
{
    options->items[options->count++] = text;
}

static void define_number(option_list *options, const char *name, int value)
{
    char *text = options->texts[options->count];
    (void)snprintf(text, sizeof *options->texts, "-D%s=%d", name, value);
    add(options, text);
}

/* The kernel's arguments in its own order, by the names that kernels/user/raw_entry.cuh has. */
static void define_arguments(option_list *options, const fsc_raw_kernel *kernel)
{
    static const char *const names[] = {[FSC_RAW_WIDTH] = "FSC_WIDTH",
                                        [FSC_RAW_HEIGHT] = "FSC_HEIGHT",
                                        [FSC_RAW_SOURCE] = "FSC_SOURCE",
                                        [FSC_RAW_DESTINATION] = "FSC_DESTINATION"};
    char *text = options->texts[options->count];
    const size_t size = sizeof *options->texts;
    size_t used = (size_t)snprintf(text, size, "-DFSC_CALL_KERNEL=%.256s(", kernel->name);
    for (int index = 0; index < kernel->argument_count; index++) {
        const fsc_raw_argument *argument = &kernel->arguments[index];
        const char after = index + 1 < kernel->argument_count ? ',' : ')';
        used +=
            (size_t)(argument->role == FSC_RAW_PARAMETER
                         ? snprintf(text + used, size - used, "FSC_%s(%d)%c",
                                    argument->real ? "REAL" : "INTEGER", argument->parameter, after)
                         : snprintf(text + used, size - used, "%s%c", names[argument->role],
                                    after));
    }
    add(options, text);
}

/* Whether a copy of the filter for each row pays. It does for a 3x3 one, unless that calls
 * functions which are long in themselves: they gain nothing, and would take seconds to compile. */
static bool is_worth_unrolling(const fsc_user_code *code)
{
    static const char *const calls[] = {"cos(", "cosf(", "exp(", "expf(", "log(", "logf(",
                                        "pow(", "powf(", "sin(", "sinf(", "tan(", "tanf("};
    bool worth = code->margin <= 1;
    for (size_t index = 0; worth && index < sizeof calls / sizeof *calls; index++) {
        worth = !strstr(code->device_text, calls[index]);
    }
    return worth;
}

static void list_options(const fsc_module_request *request, option_list *options)
{
    options->count = 0;
    add(options, "-default-device");
    if (request->code->form == FSC_FORM_RAW) {
        define_number(options, "FSC_ORDERED", request->variant == FSC_MODULE_ORDERED);
        define_arguments(options, &request->code->raw);
    } else {
        add(options, "--fmad=false");
        define_number(options, "FSC_ALIGNED", request->variant != FSC_MODULE_UNALIGNED);
        define_number(options, "FSC_BLOCK_WIDTH", FSC_PORTABLE_BLOCK_WIDTH);
        define_number(options, "FSC_BLOCK_HEIGHT", FSC_PORTABLE_BLOCK_HEIGHT);
        define_number(options, "FSC_ROWS", FSC_PORTABLE_ROWS);
        define_number(options, "FSC_WINDOW", is_worth_unrolling(request->code));
    }
    add(options, NULL);
}

static fsc_status identify(const void *data, char identity[FSC_COMPILER_IDENTITY_SIZE],
                           fsc_error *error)
{
    const fsc_module_request *request = data;
    int version = 0;
    const fsc_status status = fsc_nvrtc_version(&version, error);
    option_list options;
    list_options(request, &options);
    (void)snprintf(identity, FSC_COMPILER_IDENTITY_SIZE, "NVRTC %d, %s, sm_%d", version,
                   request->device->name, request->architecture);
    for (const char *const *option = options.items; *option; option++) {
        const size_t used = strlen(identity);
        (void)snprintf(identity + used, FSC_COMPILER_IDENTITY_SIZE - used, " %s", *option);
    }
    return status;
}

static fsc_status compile(const void *data, const char *source, fsc_text *binary, fsc_text *log,
                          fsc_error *error)
{
    const fsc_module_request *request = data;
    option_list options;
    list_options(request, &options);
    char *text = strdup(source);
    if (!text) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory to compile");
    }
    fsc_rewrite_compound_literals(text);
    const fsc_status status =
        fsc_nvrtc_compile(text, request->architecture, options.items, binary, log, error);
    free(text);
    return status;
}

static fsc_status load(const void *data, const fsc_text *binary, void **program, fsc_error *error)
{
    const fsc_module_request *request = data;
    loaded_module *loaded = malloc(sizeof *loaded);
    if (!loaded) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory to load %s",
                        request->code->name);
    }
    loaded->device = request->device->number;
    /* Before version 12, a thread has no context until a call such as this needs one. */
    cudaError_t result = cudaFree(NULL);
    if (result == cudaSuccess) {
        result = fsc_driver_load(binary->bytes, binary->size, "fsc_entry", &loaded->module);
    }
    if (result != cudaSuccess) {
        free(loaded);
        return fsc_cuda_check(result, "load the compiled filter", error);
    }
    *program = loaded;
    return FSC_OK;
}

static void unload(void *program)
{
    loaded_module *loaded = program;
    fsc_cuda_scope scope;
    if (fsc_cuda_enter(loaded->device, &scope, NULL) == FSC_OK) {
        (void)fsc_cuda_check(cudaDeviceSynchronize(), "finish a filter's runs", NULL);
        fsc_driver_unload(&loaded->module);
        fsc_cuda_leave(scope);
    }
    free(loaded);
}

fsc_status fsc_user_module_get(const fsc_module_request *request, const fsc_module **module,
                               fsc_text *messages, fsc_error *error)
{
    static const fsc_compiler compiler = {identify, compile, load, unload};
    const bool raw = request->code->form == FSC_FORM_RAW;
    const fsc_user_target target = {
        .code = request->code,
        .compiler = &compiler,
        .device = request->device->number,
        .variant = (int)request->variant,
        .source = raw ? request->code->raw.source : request->source,
        .before = (const char *)(raw ? fsc_before_raw : fsc_before_portable),
        .after = (const char *)(raw ? fsc_after_raw : fsc_after_portable),
        .data = request};
    void *program = NULL;
    const fsc_status status = fsc_user_program_get(&target, &program, messages, error);
    *module = program;
    return status;
}
