/* The module's functions: a table from each file. */
#ifndef PYTHON_NATIVE_FUNCTIONS_H
#define PYTHON_NATIVE_FUNCTIONS_H

#include <Python.h>

extern PyMethodDef native_dlpack_functions[];
extern PyMethodDef native_loading_functions[];
extern PyMethodDef native_run_functions[];
extern PyMethodDef native_stage_functions[];

#endif
