#include "backends/user/program.h"

#include <stdio.h>
#include <string.h>

#include "backends/user/messages.h"
#include "base/arithmetic.h"
#include "platform/files/path.h"

extern const unsigned char fsc_user_prelude[]; /* kernels/user/prelude.h */

typedef struct fsc_user_program {
    struct fsc_user_program *next;
    const fsc_compiler *compiler;
    int device;
    int variant;
    fsc_pixel_type source;
    fsc_built built;
} fsc_user_program;

/* The definitions that prelude.h expects, and the prelude. */
static char *portable_preface(const fsc_user_target *target)
{
    static const char *const types[] = {[FSC_SAMPLE_U8] = "unsigned char",
                                        [FSC_SAMPLE_U16] = "unsigned short",
                                        [FSC_SAMPLE_F32] = "float"};
    const fsc_user_code *code = target->code;
    const fsc_sample sample = target->source.sample;
    char arguments[FSC_USER_PARAMETERS * sizeof ", (given)->fsc_values[00].fsc_whole"] = "";
    for (int index = 0; index < code->parameter_count; index++) {
        const size_t used = strlen(arguments);
        (void)snprintf(
            arguments + used, sizeof arguments - used, ", (given)->fsc_values[%d].%s", index,
            code->parameters[index].type == FSC_PARAMETER_REAL ? "fsc_real" : "fsc_whole");
    }
    return os_path_format("#define FSC_SAMPLE %s\n"
                          "#define FSC_CHANNELS %d\n"
                          "#define FSC_WHOLE %d\n"
                          "#define FSC_EXACT %s\n"
                          "#define FSC_FULL %d.0F\n"
                          "#define FSC_MARGIN %d\n"
                          "#define FSC_LUMA_RED %d\n"
                          "#define FSC_LUMA_GREEN %d\n"
                          "#define FSC_LUMA_BLUE %d\n"
                          "#define FSC_LUMA_SHIFT %d\n"
                          "#define FSC_NAN_BITS %u\n"
                          "#define FSC_CALL_FILTER(source, x, y, given) filter(source, x, y%s)\n"
                          "#line 1 \"<prelude>\"\n%s",
                          types[sample], target->source.channels, sample != FSC_SAMPLE_F32,
                          sample == FSC_SAMPLE_U16 ? "double" : "float",
                          (int)fsc_sample_full(sample), code->margin, FSC_LUMA_RED, FSC_LUMA_GREEN,
                          FSC_LUMA_BLUE, FSC_LUMA_SHIFT, FSC_NAN_BITS, arguments,
                          (const char *)fsc_user_prelude);
}

static char *whole_source(const fsc_user_target *target)
{
    char *preface = target->code->form == FSC_FORM_PORTABLE ? portable_preface(target) : strdup("");
    char *source =
        preface ? os_path_format("%s\n%s\n#line 1 \"" FSC_USER_FILE "\"\n%s\n"
                                 "#line 1 \"" FSC_ENTRY_FILE "\"\n%s",
                                 target->before ? target->before : "", preface,
                                 target->code->device_text, target->after ? target->after : "")
                : NULL;
    free(preface);
    return source;
}

static bool is_for(const fsc_user_program *program, const fsc_user_target *target)
{
    return program->compiler == target->compiler && program->device == target->device &&
           program->variant == target->variant && program->source.sample == target->source.sample &&
           program->source.channels == target->source.channels;
}

static fsc_status find_or_build(const fsc_user_target *target, fsc_user_program **found,
                                fsc_error *error)
{
    fsc_user_code *code = target->code;
    for (*found = code->programs; *found; *found = (*found)->next) {
        if (is_for(*found, target)) {
            return FSC_OK;
        }
    }
    fsc_user_program *made = malloc(sizeof *made);
    if (!made) {
        fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a filter's code");
        return FSC_ERROR_MEMORY;
    }
    *made = (fsc_user_program){.next = code->programs,
                               .compiler = target->compiler,
                               .device = target->device,
                               .variant = target->variant,
                               .source = target->source};
    char *source = whole_source(target);
    const fsc_status status =
        fsc_build(target->compiler, target->data, source, code->cache_folder, &made->built, error);
    free(source);
    if (status != FSC_OK) {
        free(made->built.log);
        free(made);
        return status;
    }
    *found = code->programs = made;
    return FSC_OK;
}

fsc_status fsc_user_program_get(const fsc_user_target *target, void **program, fsc_text *messages,
                                fsc_error *error)
{
    fsc_user_code *code = target->code;
    fsc_user_program *found = NULL;
    fsc_error cause;
    cause.message[0] = '\0';
    os_mutex_lock(&code->lock);
    const fsc_status status = find_or_build(target, &found, &cause);
    os_mutex_unlock(&code->lock);
    if (status != FSC_OK) {
        return fsc_fail(error, status, "%s: %s", code->name, cause.message);
    }
    const fsc_built *built = &found->built;
    *program = built->program;
    return built->program && !messages ? FSC_OK
                                       : fsc_user_messages(code, built->log ? built->log : "",
                                                           !built->program, messages, error);
}

void fsc_user_programs_free(fsc_user_code *code)
{
    while (code->programs) {
        fsc_user_program *program = code->programs;
        code->programs = program->next;
        if (program->built.program) {
            program->compiler->unload(program->built.program);
        }
        free(program->built.log);
        free(program);
    }
}

fsc_status fsc_user_needs_cuda(const fsc_user_code *code, fsc_error *error)
{
    return fsc_fail(
        error, FSC_ERROR_UNSUPPORTED,
        "%s is a raw CUDA kernel, so it needs a CUDA device; the portable form, \"pixel "
        "filter(image source, int x, int y)\", runs on every device",
        code->name);
}
