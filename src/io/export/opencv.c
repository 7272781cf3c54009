#include "io/export/opencv.h"

#include <filterscope/filter_set.h>

#include <ctype.h>
#include <string.h>

#include <filterscope/context.h>

#include "io/export/python_values.h"
#include "platform/wording/spelling.h"

extern const unsigned char export_opencv_source[];

static const char stages_marker[] = "    # The stages go here.\n";

enum { MOST_BLOCKS = 256, LONGEST_NAME = 64, LONGEST_SPEC = 1024, TRIAL_BLACK = -1 };

typedef struct block {
    const char *text;
    int length;
    char function[LONGEST_NAME]; /* that it defines, or empty */
    bool wanted;
} block;

typedef struct script {
    block blocks[MOST_BLOCKS];
    int count;
} script;

static void split_source(script *python)
{
    static const char gap[] = "\n\n\n";
    const char *next = strstr((const char *)export_opencv_source, gap);
    while (next && python->count < MOST_BLOCKS) {
        block *part = &python->blocks[python->count++];
        part->text = next + strlen(gap);
        next = strstr(part->text, gap);
        part->length = next ? (int)(next + 1 - part->text) : (int)strlen(part->text);
        if (strncmp(part->text, "def ", 4) == 0) {
            const char *name = part->text + 4;
            (void)snprintf(part->function, LONGEST_NAME, "%.*s", (int)strcspn(name, "("), name);
        }
    }
}

static const char *find_in(const block *part, const char *words)
{
    const char *place = strstr(part->text, words);
    return place && place < part->text + part->length ? place : NULL;
}

/* Whether a function's signature, which ends at its arrow, has a parameter. */
static bool declares(const block *function, const char *parameter)
{
    char words[LONGEST_NAME];
    (void)snprintf(words, sizeof words, " %s: ", parameter);
    const char *place = find_in(function, words);
    return place && place < strstr(function->text, "->");
}

static bool calls(const block *caller, const char *function)
{
    const size_t length = strlen(function);
    for (const char *place = caller->text;
         (place = strstr(place + 1, function)) && place < caller->text + caller->length;) {
        if (place[length] == '(' && !isalnum((unsigned char)place[-1]) &&
            !strchr("_.", place[-1])) {
            return true;
        }
    }
    return false;
}

static void want(script *python, block *caller)
{
    caller->wanted = true;
    for (block *other = python->blocks; other < python->blocks + python->count; other++) {
        if (!other->wanted && other->function[0] && calls(caller, other->function)) {
            want(python, other);
        }
    }
}

/* The function that has the filter's name, and then `suffix`. */
static block *block_named(script *python, const fsc_filter *filter, const char *suffix)
{
    const size_t length = strlen(filter->name);
    for (block *part = python->blocks; part < python->blocks + python->count; part++) {
        if (strncmp(part->function, filter->name, length) == 0 &&
            strcmp(part->function + length, suffix) == 0) {
            return part;
        }
    }
    return NULL;
}

static block *block_of(script *python, const fsc_filter *filter)
{
    block *plain = block_named(python, filter, "");
    return plain ? plain : block_named(python, filter, "_");
}

/* The entry of the script's `named` that a port reads. Stages may spell one name in several ways,
 * so this gives it as it first appears. */
static void print_named(FILE *file, const fsc_chain *chain, int stage, fsc_port port)
{
    const int feeder = fsc_chain_feeder(chain, stage, port);
    const char *written = fsc_chain_get_name(chain, stage, port == FSC_PORT_FROM ? "from" : "with");
    const char *name = feeder >= 0 ? fsc_chain_get_name(chain, feeder, "as") : "source";
    for (int index = 0; feeder == FSC_FEEDER_INPUT && fsc_chain_input_name(chain, index); index++) {
        const char *input = fsc_chain_input_name(chain, index);
        name = os_same_name(input, written) ? input : name;
    }
    (void)fputs("named[", file);
    python_print_string(file, name);
    (void)fputc(']', file);
}

/* Passes the stage's parameters, its second input and the units, as far as the function takes them.
 */
static void print_call(FILE *file, const char *before, const block *function,
                       const fsc_chain *chain, int stage)
{
    const fsc_filter *filter = fsc_chain_filter(chain, stage);
    (void)fprintf(file, "%s%s(rgba", before, function->function);
    for (int index = 0; index < filter->parameter_count; index++) {
        const fsc_parameter *parameter = fsc_filter_parameter(filter, index);
        if (declares(function, parameter->name)) {
            python_print_argument(file, chain, stage, parameter);
        }
    }
    if (declares(function, "with_")) {
        (void)fputs(", with_=", file);
        print_named(file, chain, stage, FSC_PORT_WITH);
    }
    (void)fputs(declares(function, "units") ? ", units=units)" : ")", file);
}

/* Asks the library what a filter makes of units in which every part is set. */
static bool try_units(const char *spec, fsc_result *result)
{
    const fsc_frame source = {.width = 61, .height = 47, .format = FSC_FORMAT_RGBA32F};
    const fsc_run_options options = {
        .size = sizeof options,
        .source_units = {.range = {TRIAL_BLACK, 1}, .has_no_data = true, .linear = true}};
    fsc_chain *chain = NULL;
    const bool described = fsc_chain_parse(spec, &chain, NULL) == FSC_OK &&
                           fsc_chain_set_text(chain, 0, "from", "", NULL) == FSC_OK &&
                           fsc_describe_result(chain, &source, &options, result, NULL) == FSC_OK;
    fsc_chain_destroy(chain);
    return described;
}

/* A stage may give its result other units, as a mask has. One that refuses the trial's frame, as a
 * crop may, is tried with its default values. */
static void print_new_units(FILE *file, const fsc_chain *chain, int stage)
{
    char spec[LONGEST_SPEC];
    fsc_result result = {.size = sizeof result};
    if (!(fsc_chain_format_stage(chain, stage, spec, sizeof spec) < sizeof spec &&
          try_units(spec, &result)) &&
        !try_units(fsc_chain_filter(chain, stage)->name, &result)) {
        return;
    }
    const fsc_range range = result.units.range;
    const char *linear = result.units.linear ? "linear=units.linear" : "";
    if (range.black == TRIAL_BLACK) {
        (void)fputs(result.units.has_no_data ? "" : "    units = units._replace(no_data=np.nan)\n",
                    file);
    } else if (fsc_format_sample(result.format) == FSC_SAMPLE_F32 && range.white != 1) {
        (void)fprintf(file, "    units = Units(%g, %g%s%s)\n", range.black, range.white,
                      *linear ? ", " : "", linear);
    } else {
        (void)fprintf(file, "    units = Units(%s)\n", linear);
    }
}

static void print_filter(FILE *file, script *python, const fsc_chain *chain, int stage)
{
    const fsc_filter *filter = fsc_chain_filter(chain, stage);
    if (filter->opencv_tolerance > 0) {
        (void)fprintf(
            file, "    # %s may differ from filterscope's by %d, which later stages can magnify.\n",
            filter->name, filter->opencv_tolerance);
    }
    const block *units = block_named(python, filter, "_units");
    if (units) {
        print_call(file, "    rgba, units = (", block_of(python, filter), chain, stage);
        print_call(file, ",\n                   ", units, chain, stage);
        (void)fputs(")\n", file);
    } else {
        print_call(file, "    rgba = ", block_of(python, filter), chain, stage);
        (void)fputc('\n', file);
        print_new_units(file, chain, stage);
    }
}

static bool has_branches(const fsc_chain *chain)
{
    bool found = false;
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        found |= *fsc_chain_get_name(chain, stage, "from") ||
                 (fsc_chain_enabled(chain, stage) &&
                  fsc_filter_has_two_inputs(fsc_chain_filter(chain, stage)));
    }
    return found;
}

/* `named` holds each image that has a name, with its units. */
static void print_first_names(FILE *file, const fsc_chain *chain)
{
    (void)fputs("    named = {\"source\": (rgba, units)}\n", file);
    for (int index = 0; fsc_chain_input_name(chain, index); index++) {
        (void)fputs("    named[", file);
        python_print_string(file, fsc_chain_input_name(chain, index));
        (void)fputs("] = further_input(inputs, ", file);
        python_print_string(file, fsc_chain_input_name(chain, index));
        (void)fputs(")\n", file);
    }
}

static void print_stages(FILE *file, script *python, const fsc_chain *chain)
{
    const bool branches = has_branches(chain);
    if (branches) {
        print_first_names(file, chain);
    }
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        if (*fsc_chain_get_name(chain, stage, "from")) {
            (void)fputs("    rgba, units = ", file);
            print_named(file, chain, stage, FSC_PORT_FROM);
            (void)fputc('\n', file);
        }
        if (fsc_chain_enabled(chain, stage)) {
            print_filter(file, python, chain, stage);
        } else {
            (void)fprintf(file, "    # %s is switched off.\n",
                          fsc_chain_filter(chain, stage)->name);
        }
        const char *name = fsc_chain_get_name(chain, stage, "as");
        if (branches && *name) {
            (void)fputs("    named[", file);
            python_print_string(file, name);
            (void)fputs("] = rgba, units\n", file);
        }
    }
}

static fsc_status choose_blocks(script *python, const fsc_chain *chain, fsc_error *error)
{
    for (block *part = python->blocks; part < python->blocks + python->count; part++) {
        if (!part->function[0] ||
            (fsc_chain_input_name(chain, 0) && strcmp(part->function, "further_input") == 0)) {
            want(python, part);
        }
    }
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        const fsc_filter *filter = fsc_chain_filter(chain, stage);
        if (fsc_filter_form_of(filter) != FSC_FORM_BUILT_IN) {
            if (!fsc_chain_enabled(chain, stage)) {
                continue;
            }
            return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                            "OpenCV has no such stage as %s, which is your own filter from %s; "
                            "--to json exports the chain",
                            filter->name, fsc_filter_file(filter));
        }
        block *function = block_of(python, filter);
        if (!function) {
            return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "%s has no equal in OpenCV",
                            filter->name);
        }
        if (fsc_chain_enabled(chain, stage)) {
            block *units = block_named(python, filter, "_units");
            want(python, function);
            want(python, units ? units : function);
        }
    }
    return FSC_OK;
}

fsc_status export_opencv(FILE *file, const char *name, const fsc_chain *chain, fsc_error *error)
{
    script python = {0};
    split_source(&python);
    const fsc_status status = choose_blocks(&python, chain, error);
    if (status != FSC_OK) {
        return status;
    }
    (void)fprintf(file,
                  "\"\"\"A chain of image filters, exported from filterscope %s.\n\n"
                  "Import apply_chain, or run this file with the paths IN and OUT.\n"
                  "Past 8 bits, a stage's rounding may differ from filterscope's.\n\"\"\"\n",
                  fsc_version());
    for (const block *part = python.blocks; part < python.blocks + python.count; part++) {
        const char *stages = find_in(part, stages_marker);
        if (stages) {
            const char *rest = stages + strlen(stages_marker);
            (void)fputs("\n\nCHAIN_NAME = ", file);
            python_print_string(file, name);
            (void)fprintf(file, "\n\n\n%.*s", (int)(stages - part->text), part->text);
            print_stages(file, &python, chain);
            (void)fprintf(file, "%.*s", (int)(part->text + part->length - rest), rest);
        } else if (part->wanted) {
            const char *gap = part == python.blocks ? "\n" : "\n\n";
            (void)fprintf(file, "%s%.*s", gap, part->length, part->text);
        }
    }
    return FSC_OK;
}
