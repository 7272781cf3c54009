#include "base/compiling.h"

#include <stdlib.h>

#include "base/cache.h"
#include "platform/files/path.h"

fsc_status fsc_build(const fsc_compiler *compiler, const void *data, const char *source,
                     const char *cache_folder, fsc_built *built, fsc_error *error)
{
    *built = (fsc_built){0};
    char identity[FSC_COMPILER_IDENTITY_SIZE] = "";
    fsc_status status = compiler->identify(data, identity, error);
    if (status != FSC_OK) {
        return status;
    }
    char *key = source ? os_path_format("%s\n%s", identity, source) : NULL;
    if (!key) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a filter's code");
    }
    fsc_compiled compiled;
    if (!fsc_cache_find(cache_folder, key, &compiled) ||
        compiler->load(data, &compiled.binary, &built->program, NULL) != FSC_OK) {
        fsc_compiled_free(&compiled);
        built->program = NULL;
        status = compiler->compile(data, source, &compiled.binary, &compiled.log, error);
        if (status == FSC_OK) {
            fsc_cache_store(cache_folder, key, &compiled);
            status = compiler->load(data, &compiled.binary, &built->program, error);
        }
    }
    built->log = compiled.log.bytes;
    free(compiled.binary.bytes);
    free(key);
    return status == FSC_ERROR_COMPILE ? FSC_OK : status;
}
