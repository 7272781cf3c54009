/* What every public header needs: linkage, visibility and the version.
 *
 * The library never prints, exits or aborts, and needs no set-up call. Its only global state is
 * what it has started on a GPU, which all contexts share.
 *
 * An options struct starts with its own `size`, and zero is the default of every other field,
 * so a program built against an older header keeps working when the struct grows:
 *
 *     fsc_run_options options = {.size = sizeof options, .asynchronous = true};
 *
 * An older library refuses, as FSC_ERROR_UNSUPPORTED, a struct that sets a field it does not know.
 */
#ifndef FILTERSCOPE_API_H
#define FILTERSCOPE_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define FSC_BEGIN_DECLARATIONS extern "C" {
#define FSC_END_DECLARATIONS }
#else
#define FSC_BEGIN_DECLARATIONS
#define FSC_END_DECLARATIONS
#endif

#ifdef __GNUC__
#define FSC_API __attribute__((visibility("default")))
#define FSC_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define FSC_API
#define FSC_PRINTF(text, first)
#endif

FSC_BEGIN_DECLARATIONS

/* The loaded library's version, as "MAJOR.MINOR.PATCH". */
FSC_API const char *fsc_version(void);

FSC_END_DECLARATIONS
#endif
