#include "backends/opencl/built_in_programs.h"

#include <string.h>

#include "platform/files/path.h"

typedef struct fsc_built_in_program {
    struct fsc_built_in_program *next;
    const unsigned char *text;
    fsc_job_facts facts;
    fsc_opencl_program *program;
} fsc_built_in_program;

static fsc_status build(const fsc_opencl_device *device, fsc_built_in_program *entry,
                        fsc_error *error)
{
    const fsc_job_facts *facts = &entry->facts;
    char *source =
        os_path_format("#define FSC_PLAIN_BYTES %d\n"
                       "#define FSC_VARIANT %d\n"
                       "#define FSC_CHANNELS %d\n"
                       "#define FSC_SOURCE_LAYOUT %d\n"
                       "#define FSC_SOURCE_SAMPLE %d\n"
                       "#define FSC_SOURCE_POINT %d\n%s",
                       facts->plain_bytes, facts->variant, facts->channels, facts->source_layout,
                       facts->source_sample, facts->source_point, (const char *)entry->text);
    fsc_built built;
    fsc_status status =
        fsc_build(&fsc_opencl_compiler, device->gpu, source, device->cache_folder, &built, error);
    if (status == FSC_OK && !built.program) {
        status = fsc_fail(error, FSC_ERROR_DEVICE, "the %s cannot compile a built-in filter: %s",
                          device->base.name, built.log ? built.log : "it gives no reason");
    }
    entry->program = built.program;
    free(built.log);
    free(source);
    return status;
}

/* Entries are only ever added, at the front, so this takes no lock and never waits for a compile.
 */
static bool find(fsc_opencl_gpu *gpu, fsc_built_in_program *wanted)
{
    for (const fsc_built_in_program *entry = gpu->programs; entry; entry = entry->next) {
        if (entry->text == wanted->text &&
            memcmp(&entry->facts, &wanted->facts, sizeof entry->facts) == 0) {
            wanted->program = entry->program;
            return true;
        }
    }
    return false;
}

static fsc_status add(const fsc_opencl_device *device, fsc_built_in_program *wanted,
                      fsc_error *error)
{
    fsc_opencl_gpu *gpu = device->gpu;
    fsc_built_in_program *kept = malloc(sizeof *kept);
    if (!kept) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a filter's code");
    }
    const fsc_status status = build(device, wanted, error);
    if (status != FSC_OK) {
        free(kept);
        return status;
    }
    *kept = *wanted;
    kept->next = gpu->programs;
    gpu->programs = kept;
    return FSC_OK;
}

fsc_status fsc_opencl_built_in_program(const fsc_opencl_device *device, const unsigned char *text,
                                       const fsc_job_facts *facts, fsc_opencl_program **program,
                                       fsc_error *error)
{
    fsc_built_in_program wanted = {.text = text, .facts = *facts};
    fsc_status status = FSC_OK;
    if (!find(device->gpu, &wanted)) {
        os_mutex_lock(&device->gpu->lock);
        status = find(device->gpu, &wanted) ? FSC_OK : add(device, &wanted, error);
        os_mutex_unlock(&device->gpu->lock);
    }
    *program = wanted.program;
    return status;
}
