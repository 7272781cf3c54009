#include "cli/commands/export_opencv.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <filterscope/context.h>

extern const unsigned char export_opencv_source[];

static const char stages_marker[] = "    # The stages go here.\n";

enum { MOST_BLOCKS = 256, LONGEST_NAME = 64 };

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

/* Only printable ASCII stands for itself, so no name can end the string or its line. */
static void print_string(FILE *file, const char *text)
{
    (void)fputc('"', file);
    for (const unsigned char *byte = (const unsigned char *)text; *byte;) {
        unsigned code = *byte++;
        const int following = (code >= 0xC0) + (code >= 0xE0) + (code >= 0xF0);
        code &= following ? 0x3FU >> following : 0xFFU;
        for (int index = 0; index < following && (*byte & 0xC0) == 0x80; index++) {
            code = code << 6 | (*byte++ & 0x3F);
        }
        if (code >= ' ' && code <= '~') {
            (void)fprintf(file, "%s%c", code == '"' || code == '\\' ? "\\" : "", (int)code);
        } else if (code <= 0xFFFF) {
            (void)fprintf(file, "\\u%04x", code);
        } else {
            (void)fprintf(file, "\\U%08x", code <= 0x10FFFF ? code : 0xFFFD);
        }
    }
    (void)fputc('"', file);
}

/* With as few digits as give the same number back. */
static void print_number(FILE *file, double value)
{
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value) {
            break;
        }
    }
    (void)fputs(text, file);
}

static void print_matrix(FILE *file, const fsc_matrix *matrix)
{
    (void)fputs("[\n", file);
    for (int row = 0; row < matrix->rows; row++) {
        for (int column = 0; column < matrix->columns; column++) {
            (void)fputs(column ? ", " : "        [", file);
            print_number(file, matrix->values[row * matrix->columns + column]);
        }
        (void)fputs("],\n", file);
    }
    (void)fputs("    ]", file);
}

static void print_argument(FILE *file, const fsc_chain *chain, int stage,
                           const fsc_parameter *parameter)
{
    const double value = fsc_chain_get(chain, stage, parameter->name);
    (void)fprintf(file, ", %s=", parameter->name);
    if (parameter->type == FSC_PARAMETER_MATRIX) {
        print_matrix(file, fsc_chain_get_matrix(chain, stage, parameter->name));
    } else if (parameter->type == FSC_PARAMETER_CHOICE) {
        print_string(file, parameter->choices[(int)value]);
    } else if (parameter->type == FSC_PARAMETER_BOOLEAN) {
        (void)fputs(value != 0 ? "True" : "False", file);
    } else {
        print_number(file, value);
    }
}

/* Passes the stage's parameters, and the units, as far as the function takes them. */
static void print_call(FILE *file, const char *before, const block *function,
                       const fsc_chain *chain, int stage)
{
    const fsc_filter *filter = fsc_chain_filter(chain, stage);
    (void)fprintf(file, "%s%s(rgba", before, function->function);
    for (int index = 0; index < filter->parameter_count; index++) {
        const fsc_parameter *parameter = fsc_filter_parameter(filter, index);
        char declared[LONGEST_NAME];
        (void)snprintf(declared, sizeof declared, " %s: ", parameter->name);
        if (find_in(function, declared)) {
            print_argument(file, chain, stage, parameter);
        }
    }
    (void)fputs(find_in(function, "units: Units") ? ", units=units)" : ")", file);
}

/* A stage may give its result other units, as a mask has. The library says which parts it keeps. */
static void print_new_units(FILE *file, const fsc_chain *chain, int stage)
{
    const fsc_frame source = {.width = 1, .height = 1, .format = FSC_FORMAT_RGBA32F};
    const fsc_run_options options = {
        .size = sizeof options,
        .first_stage = stage,
        .stage_count = 1,
        .source_units = {.range = {-1, 1}, .has_no_data = true, .linear = true}};
    fsc_result result = {.size = sizeof result};
    if (fsc_describe_result(chain, &source, &options, &result, NULL) != FSC_OK) {
        return;
    }
    if (result.units.range.black != options.source_units.range.black) {
        (void)fprintf(file, "    units = Units(%s)\n",
                      result.units.linear ? "linear=units.linear" : "");
    } else if (!result.units.has_no_data) {
        (void)fputs("    units = units._replace(no_data=np.nan)\n", file);
    }
}

static void print_stages(FILE *file, script *python, const fsc_chain *chain)
{
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        const fsc_filter *filter = fsc_chain_filter(chain, stage);
        if (!fsc_chain_enabled(chain, stage)) {
            (void)fprintf(file, "    # %s is switched off.\n", filter->name);
            continue;
        }
        if (filter->opencv_tolerance > 0) {
            (void)fprintf(file,
                          "    # %s may differ from filterscope's by %d, which later stages can "
                          "magnify.\n",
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
}

static fsc_status choose_blocks(script *python, const fsc_chain *chain, fsc_error *error)
{
    for (block *part = python->blocks; part < python->blocks + python->count; part++) {
        if (!part->function[0]) {
            want(python, part);
        }
    }
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        const fsc_filter *filter = fsc_chain_filter(chain, stage);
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
            print_string(file, name);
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
