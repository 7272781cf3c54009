/* Any bytes are a list or a mistake, and a list gives the same paths in UTF-8 and in UTF-16. */
#include <stdlib.h>
#include <string.h>

#include "cli/batch/file_list.h"
#include "platform/text.h"
#include "target.h"

static fsc_status hash_path(void *data, const char *written, const char *bare)
{
    if (!*bare || !strstr(written, bare)) {
        abort();
    }
    uint64_t *hash = data;
    for (size_t index = 0; index <= strlen(bare); index++) {
        *hash = *hash * 257 + (uint8_t)bare[index] + 1;
    }
    return FSC_OK;
}

static uint64_t outcome(const void *bytes, size_t size)
{
    uint64_t hash = 0;
    const fsc_status status = file_list_parse(bytes, size, hash_path, &hash, NULL);
    return hash + status;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const uint8_t mark[] = {0xEF, 0xBB, 0xBF};
    outcome(bytes, size);
    if (size == 0) {
        return 0;
    }
    file_list_screen("list", bytes, size, NULL);
    uint8_t *marked = malloc(sizeof mark + size);
    memcpy(marked, mark, sizeof mark);
    memcpy(marked + sizeof mark, bytes, size);
    size += sizeof mark;
    char *wide = NULL;
    size_t wide_size = 0;
    const os_encoding encoding = size % 2 ? OS_UTF16_LE : OS_UTF16_BE;
    if (os_text_convert(marked, size, OS_UTF8, encoding, &wide, &wide_size, NULL) == FSC_OK &&
        outcome(wide, wide_size) != outcome(marked, size)) {
        abort();
    }
    free(wide);
    free(marked);
    return 0;
}
