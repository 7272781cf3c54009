/* The formats that are read, and the choice between them by content. */
#ifndef IO_DECODERS_TABLE_H
#define IO_DECODERS_TABLE_H

#include "io/common/module.h"
#include "io/decoders/decoding.h"

typedef struct decoder {
    const char *format;
    const char *extensions; /* each between two spaces */
    bool (*recognises)(const uint8_t *bytes, size_t size);
    /* Optional, for a format with pages: sets the job's `page_count` and `state`, and starts no
     * frame. `close` is given any `state` that it set, even if it failed. */
    fsc_status (*open)(decoding *job);
    void (*close)(void *state);
    fsc_status (*decode)(decoding *job); /* one page; NULL if this build cannot */
    bool reads_in_parts;                 /* through the job's `source`, so the file is not held */
    const char *library;                 /* what decodes it */
    const char *missing;                 /* the better library that this build lacks, or NULL */
    const format_module *module; /* if set, it has the three functions and names the library */
} decoder;

/* NULL after the last. */
const decoder *decoder_at(int index);

/* Gives a decoder that has a module its functions. Fails as module_load does. */
fsc_status decoder_load(int index, fsc_error *error);

/* Fails with the name of a format that is known but not read. `name` helps only with that. */
fsc_status decoder_choose(const char *name, const file_source *source, const decoder **chosen,
                          fsc_error *error);

/* Whether a picture with a signature starts at `bytes`, after any zeros or line ends. */
bool decoder_finds_picture(const uint8_t *bytes, size_t size);

#endif
