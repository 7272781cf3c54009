/* Writes a chain as a Python file, from the functions in each filter's export.py. */
#ifndef IO_EXPORT_OPENCV_H
#define IO_EXPORT_OPENCV_H

#include <stdio.h>

#include <filterscope/chain.h>

/* `name` is any UTF-8 text. The file is ASCII, and on failure none of it is written. */
fsc_status export_opencv(FILE *file, const char *name, const fsc_chain *chain, fsc_error *error);

#endif
