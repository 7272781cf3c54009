#include "io/export/python_values.h"

#include <stdlib.h>

void python_print_string(FILE *file, const char *text)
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

void python_print_number(FILE *file, double value)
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
            python_print_number(file, matrix->values[row * matrix->columns + column]);
        }
        (void)fputs("],\n", file);
    }
    (void)fputs("    ]", file);
}

void python_print_argument(FILE *file, const fsc_chain *chain, int stage,
                           const fsc_parameter *parameter)
{
    const double value = fsc_chain_get(chain, stage, parameter->name);
    (void)fprintf(file, ", %s=", parameter->name);
    if (parameter->type == FSC_PARAMETER_MATRIX) {
        print_matrix(file, fsc_chain_get_matrix(chain, stage, parameter->name));
    } else if (parameter->type == FSC_PARAMETER_CHOICE) {
        python_print_string(file, parameter->choices[(int)value]);
    } else if (parameter->type == FSC_PARAMETER_BOOLEAN) {
        (void)fputs(value != 0 ? "True" : "False", file);
    } else {
        python_print_number(file, value);
    }
}
