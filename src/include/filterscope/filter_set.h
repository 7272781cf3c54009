/* Filters that are loaded from source text, in the portable or the raw CUDA form. Once loaded, one
 * is an ordinary fsc_filter. It is native code with all the rights of your process, and a mistake
 * in it can crash that: load only what your user chose.
 *
 * A loaded filter never changes: loading its file again makes a new version. A version lives while
 * a set, a chain, a config, a context or a call of fsc_filter_retain holds it, so these may be
 * destroyed in any order. Any number of threads may use one set or one filter at once. */
#ifndef FILTERSCOPE_FILTER_SET_H
#define FILTERSCOPE_FILTER_SET_H

#include <filterscope/config.h>
#include <filterscope/context.h>

FSC_BEGIN_DECLARATIONS

#define FSC_MAX_FILTER_BYTES 262144

typedef struct fsc_filter_set fsc_filter_set;

typedef struct fsc_filter_set_options {
    size_t size;
    /* Where compiled code is kept from run to run. It is made when needed, and ignored if another
     * user can write to it. NULL keeps code in memory alone. */
    const char *cache_folder;
    /* Is asked for a name that is neither built in nor in the set, and may load it. It returns
     * FSC_OK even if it has no such filter. `name` has no slash, dot or space. */
    fsc_status (*load_missing)(fsc_filter_set *set, const char *name, void *data, fsc_error *error);
    void *data;
} fsc_filter_set_options;

/* `options` may be NULL. */
FSC_API fsc_status fsc_filter_set_create(const fsc_filter_set_options *options,
                                         fsc_filter_set **set, fsc_error *error);
FSC_API void fsc_filter_set_destroy(fsc_filter_set *set);

/* Makes a filter from a file's bytes, in UTF-8 or UTF-16, and puts it in place of any of its name.
 * Nothing is opened, compiled or run. A fault is FSC_ERROR_CONFIG, as "FILE, line N: cause", and
 * leaves the set as it was. `filter` may be NULL; the set holds what it gives. */
FSC_API fsc_status fsc_filter_set_load(fsc_filter_set *set, const char *file, const void *bytes,
                                       size_t size, const fsc_filter **filter, fsc_error *error);
/* The two halves of that, for trying a version before look-ups find it. Release what the first
 * gives, whether or not it is added. */
FSC_API fsc_status fsc_filter_set_read(const fsc_filter_set *set, const char *file,
                                       const void *bytes, size_t size, const fsc_filter **filter,
                                       fsc_error *error);
FSC_API fsc_status fsc_filter_set_add(fsc_filter_set *set, const fsc_filter *filter,
                                      fsc_error *error);

/* The newest version of each loaded filter, in the order in which their names first came. These do
 * not know the built-in filters, and do not call `load_missing`. */
FSC_API int fsc_filter_set_count(const fsc_filter_set *set);
FSC_API const fsc_filter *fsc_filter_set_at(const fsc_filter_set *set, int index);
FSC_API const fsc_filter *fsc_filter_set_find(const fsc_filter_set *set, const char *name);

/* Both take NULL and built-in filters too. The first returns `filter`. */
FSC_API const fsc_filter *fsc_filter_retain(const fsc_filter *filter);
FSC_API void fsc_filter_release(const fsc_filter *filter);

/* Writes the name that a file's filter has: its own name with no extension, and "_" for what a spec
 * could not hold. "my_" goes before a leading digit, and before a name that is built in: only then
 * does it return true, so that you can say so. */
FSC_API bool fsc_filter_name_for_file(const char *file, char name[FSC_MAX_NAME_LENGTH + 1]);

typedef enum fsc_filter_form {
    FSC_FORM_BUILT_IN = 0,
    FSC_FORM_PORTABLE = 1,
    FSC_FORM_RAW = 2 /* it needs a CUDA device */
} fsc_filter_form;

FSC_API fsc_filter_form fsc_filter_form_of(const fsc_filter *filter);
/* The `file` that it was loaded as, and its text, in UTF-8 with "\n" for line ends. Both are NULL
 * for a built-in filter. */
FSC_API const char *fsc_filter_file(const fsc_filter *filter);
FSC_API const char *fsc_filter_text(const fsc_filter *filter);

/* Compiles a filter for a context's devices, and for an input of this type, in one channel or in
 * colour. A run would otherwise do so when it first needs to. Nothing of the filter runs.
 *
 * Code that does not compile is FSC_ERROR_COMPILE, with the first fault in `error`. A missing
 * compiler, and a raw kernel with no CUDA device, are FSC_ERROR_UNSUPPORTED. `messages` may be
 * NULL. Otherwise destroy it whatever the result: it has each error and warning as
 * "FILE:LINE: error: cause", followed by that line of the text, indented. */
FSC_API fsc_status fsc_filter_compile(fsc_context *context, const fsc_filter *filter,
                                      fsc_sample sample, bool grey, fsc_text *messages,
                                      fsc_error *error);

/* As the functions without "_with", but they know the set's filters too, and a name that is nowhere
 * is FSC_ERROR_UNKNOWN_FILTER. With NULL for the set they are just those functions. */
FSC_API fsc_status fsc_chain_parse_with(fsc_filter_set *set, const char *spec, fsc_chain **chain,
                                        fsc_error *error);
FSC_API fsc_status fsc_chain_append_with(fsc_filter_set *set, fsc_chain *chain, const char *spec,
                                         fsc_error *error);
FSC_API fsc_status fsc_chain_insert_with(fsc_filter_set *set, fsc_chain *chain, int position,
                                         const char *filter, fsc_error *error);
FSC_API fsc_status fsc_config_schema_with(const fsc_filter_set *set, fsc_text *text,
                                          fsc_error *error);

/* For these two, a stage whose filter is not in the set, or does not take the stage's values, is no
 * error. Its chain is *unavailable*: it keeps its name and place, an edit keeps its text, and
 * fsc_config_chain gives NULL for it. */
FSC_API fsc_status fsc_config_parse_with(fsc_filter_set *set, const void *bytes, size_t size,
                                         const char *source, fsc_config **config, fsc_error *error);
FSC_API fsc_status fsc_config_edit_with(fsc_filter_set *set, const void *bytes, size_t size,
                                        const char *source, const char *name,
                                        const fsc_chain *chain, fsc_text *edited, fsc_error *error);
/* Makes a copy of a config's chain. One that was unavailable is read again, with the set as it is
 * now, and a failure says why it is still so, with the config's own name and line. */
FSC_API fsc_status fsc_config_copy_chain(fsc_filter_set *set, const fsc_config *config, int index,
                                         fsc_chain **chain, fsc_error *error);

/* Gives a stage another version of its loaded filter, or any other loaded one. Values stay, by
 * name, and are brought within the new limits; a new parameter has its default. */
FSC_API fsc_status fsc_chain_replace_filter(fsc_chain *chain, int stage, const fsc_filter *filter,
                                            fsc_error *error);

FSC_END_DECLARATIONS
#endif
