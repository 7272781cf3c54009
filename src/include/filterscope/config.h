/* A config is named chains, and the viewer's settings, read from JSON. It may have comments,
 * trailing commas and any line ends, and be UTF-8 or UTF-16. The host's locale has no effect.
 * Any number of threads may read one config while none changes it. */
#ifndef FILTERSCOPE_CONFIG_H
#define FILTERSCOPE_CONFIG_H

#include <filterscope/chain.h>

FSC_BEGIN_DECLARATIONS

#define FSC_MAX_CONFIG_BYTES 1048576

typedef struct fsc_config fsc_config;

/* Makes a config that holds nothing. */
FSC_API fsc_status fsc_config_create(fsc_config **config, fsc_error *error);
/* `source` names the bytes in messages, and is usually a path. Any fault in them is
 * FSC_ERROR_CONFIG, with the line, the place and what was expected. */
FSC_API fsc_status fsc_config_parse(const void *bytes, size_t size, const char *source,
                                    fsc_config **config, fsc_error *error);
FSC_API void fsc_config_destroy(fsc_config *config);

/* Lays `over` on `config`. Its chains come first, and replace those of the same name; its settings
 * and bindings replace those that it names. On failure `config` is as it was. */
FSC_API fsc_status fsc_config_overlay(fsc_config *config, const fsc_config *over, fsc_error *error);
/* Puts a copy of `chain` first, in place of any chain of that name. */
FSC_API fsc_status fsc_config_put_chain(fsc_config *config, const char *name, const char *source,
                                        const fsc_chain *chain, fsc_error *error);
/* Keeps the settings and bindings. */
FSC_API void fsc_config_remove_chains(fsc_config *config);

/* What these return lives until the config changes. An index past the end gives NULL. */
FSC_API int fsc_config_chain_count(const fsc_config *config);
FSC_API const fsc_chain *fsc_config_chain(const fsc_config *config, int index);
FSC_API const char *fsc_config_chain_name(const fsc_config *config, int index);
/* The `source` of the config that the chain was read from. */
FSC_API const char *fsc_config_chain_source(const fsc_config *config, int index);
/* Letter case matters in a chain's name. A failure's message suggests a similar one, if any. */
FSC_API fsc_status fsc_config_find_chain(const fsc_config *config, const char *name, int *index,
                                         fsc_error *error);

/* A setting's value, or `fallback` where the config leaves it out. The names are "continuous",
 * "window.fullscreen" and "window.panel", each 0 or 1, and "window.width", "window.height" and
 * "window.scale". */
FSC_API double fsc_config_setting(const fsc_config *config, const char *name, double fallback);

/* One entry of "keys". The viewer, not the library, knows which commands and keys exist.
 * The struct may grow. */
typedef struct fsc_binding {
    const char *command;
    const char *const *keys; /* ends with NULL; an empty list leaves the command unbound */
    const char *place;       /* such as "my.json, line 7", to go in front of a message */
} fsc_binding;

FSC_API int fsc_config_binding_count(const fsc_config *config);
FSC_API const fsc_binding *fsc_config_binding(const fsc_config *config, int index);

/* The one of `names`, which ends with NULL, that `typed` is fewest edits away from, in any letter
 * case, however unlike the two are. NULL only if there are no names. */
FSC_API const char *fsc_nearest_name(const char *typed, const char *const *names);

/* Bytes that the library allocated. A zero byte follows them, which `size` does not count. */
typedef struct fsc_text {
    char *bytes;
    size_t size;
} fsc_text;

/* Frees the bytes and zeroes the struct. */
FSC_API void fsc_text_destroy(fsc_text *text);

/* Writes a config that holds one chain, with every parameter's value. The text is ASCII. */
FSC_API fsc_status fsc_config_format(const char *name, const fsc_chain *chain, fsc_text *text,
                                     fsc_error *error);

/* Gives a config file's bytes with the chain `name` replaced or added. Everything else stays as it
 * was: comments, layout, line ends, encoding, and within the chain whatever did not change.
 * A `size` of 0 starts a new file. Bytes that do not parse are an error. */
FSC_API fsc_status fsc_config_edit(const void *bytes, size_t size, const char *source,
                                   const char *name, const fsc_chain *chain, fsc_text *edited,
                                   fsc_error *error);

/* The same with the chain `name` under another name, or without it. Its comments stay, and its
 * stages are not read. A `name` that is not there, or a `new_name` that is, is FSC_ERROR_CONFIG. */
FSC_API fsc_status fsc_config_edit_rename(const void *bytes, size_t size, const char *source,
                                          const char *name, const char *new_name, fsc_text *edited,
                                          fsc_error *error);
FSC_API fsc_status fsc_config_edit_remove(const void *bytes, size_t size, const char *source,
                                          const char *name, fsc_text *edited, fsc_error *error);

/* Writes the JSON Schema of a config, made from this library's filters. */
FSC_API fsc_status fsc_config_schema(fsc_text *text, fsc_error *error);

FSC_END_DECLARATIONS
#endif
