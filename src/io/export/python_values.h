/* Printing values as Python source. */
#ifndef IO_EXPORT_PYTHON_VALUES_H
#define IO_EXPORT_PYTHON_VALUES_H

#include <stdio.h>

#include <filterscope/chain.h>

/* Only printable ASCII stands for itself, so no name can end the string or its line. */
void python_print_string(FILE *file, const char *text);
/* With as few digits as give the same number back. */
void python_print_number(FILE *file, double value);
/* ", NAME=VALUE" for one of a stage's parameters. */
void python_print_argument(FILE *file, const fsc_chain *chain, int stage,
                           const fsc_parameter *parameter);

#endif
