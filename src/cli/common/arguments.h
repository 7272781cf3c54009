/* One subcommand's command line, split into options and operands. Every fault in it is
 * FSC_ERROR_CONFIG, which exits with 2. */
#ifndef CLI_COMMON_ARGUMENTS_H
#define CLI_COMMON_ARGUMENTS_H

#include <filterscope/error.h>

/* A table of these ends with {0}. */
typedef struct option {
    const char *name;  /* "output" is --output */
    char letter;       /* 'o' is -o; 0 is none */
    const char *value; /* what help calls its value, such as "FILE"; NULL for a flag */
    const char *help;  /* no full stop; help wraps it */
    bool repeats;      /* otherwise giving it two different values is an error */
} option;

typedef struct arguments {
    const char **operands; /* a lone "-" is one, and so is all that follows "--" */
    int operand_count;
    /* The options, in the order given. A flag's value is "". */
    const option **options;
    const char **values;
    int option_count;
} arguments;

/* `tables` ends with NULL. The result points into `words`; destroy it whether this fails or not. */
fsc_status arguments_parse(const option *const *tables, int count, char *const *words,
                           arguments *parsed, fsc_error *error);
void arguments_destroy(arguments *parsed);

bool arguments_has(const arguments *given, const char *name);
/* NULL if the option was not given. */
const char *arguments_text(const arguments *given, const char *name);
/* The values of an option that repeats, and NULL after the last. */
const char *arguments_text_at(const arguments *given, const char *name, int index);

/* These leave the result as it was if the option was not given. Ranges are inclusive. */
fsc_status arguments_integer(const arguments *given, const char *name, int minimum, int maximum,
                             int *value, fsc_error *error);
fsc_status arguments_real(const arguments *given, const char *name, double minimum, double maximum,
                          double *value, fsc_error *error);
/* `choices` ends with NULL, and matches in any letter case. */
fsc_status arguments_choice(const arguments *given, const char *name, const char *const *choices,
                            int *index, fsc_error *error);
/* WxH, within the limits of a frame. */
fsc_status arguments_size(const arguments *given, const char *name, int *width, int *height,
                          fsc_error *error);

/* Reads whole numbers with one of `separators` between each two: "x++" reads "64x48+10+20". */
bool arguments_match(const char *text, const char *separators, long long *numbers);

#endif
