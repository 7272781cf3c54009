/* The chain that a saved PNG carries in a text chunk. */
#ifndef IO_COMMON_PNG_CHAIN_H
#define IO_COMMON_PNG_CHAIN_H

#include <filterscope/error.h>

FSC_BEGIN_DECLARATIONS

#define PNG_CHAIN_KEYWORD "filterscope"

/* Whether the bytes start with PNG's signature. */
bool png_has_signature(const uint8_t *bytes, size_t size);

/* Gives the `chain_json` that the PNG in `bytes` was saved with, ending in a zero byte; the caller
 * frees it. FSC_ERROR_CONFIG if there is none or the file is damaged. `name` is for messages. */
fsc_status png_chain_read(const char *name, const uint8_t *bytes, size_t size, char **json,
                          fsc_error *error);

FSC_END_DECLARATIONS
#endif
