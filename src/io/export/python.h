/* A chain as the few lines that run it with the Python package. */
#ifndef IO_EXPORT_PYTHON_H
#define IO_EXPORT_PYTHON_H

#include <stdio.h>

#include <filterscope/chain.h>

/* `white` is as --white, and 0 if that is not given. */
fsc_status export_python(FILE *file, const fsc_chain *chain, float white, fsc_error *error);

#endif
