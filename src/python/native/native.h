/* filterscope._native: the C API, one call to a function. The package beside it holds all that is
 * about arrays, and ../filterscope/_native.pyi gives each function's types.
 *
 * Objects of the library are capsules. A chain in one never changes, so any thread may run it with
 * the GIL released: an edit makes a new one. */
#ifndef PYTHON_NATIVE_NATIVE_H
#define PYTHON_NATIVE_NATIVE_H

#include <Python.h>

#include <filterscope/filterscope.h>

/* Sets the exception that suits the error's status, and returns NULL. */
PyObject *native_raise(const fsc_error *error);

/* Each takes the object over, and destroys it even if it fails. */
PyObject *native_wrap_chain(fsc_chain *chain);
PyObject *native_wrap_context(fsc_context *context);

struct filter_files;
PyObject *native_wrap_filters(struct filter_files *files);

/* Converters for "O&". */
int native_chain(PyObject *capsule, fsc_chain **chain);
int native_context(PyObject *capsule, fsc_context **context);
int native_filters(PyObject *capsule, struct filter_files **files);

/* Appends `item` to `*list`, and takes it over. If that fails or `item` is NULL, so is `*list`. */
void native_append(PyObject **list, PyObject *item);

#endif
