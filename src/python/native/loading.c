/* Chains and users' filters, from text and files. They are found just as the program finds them. */
#include "python/native/functions.h"
#include "python/native/native.h"

#include "io/chain_source.h"
#include "io/common/chain_text.h"

static PyObject *create_filters(PyObject *module, PyObject *unused)
{
    (void)module, (void)unused;
    filter_files *files = NULL;
    fsc_error error;
    return filter_files_create(&files, &error) ? native_raise(&error) : native_wrap_filters(files);
}

static PyObject *load_filter(PyObject *module, PyObject *arguments)
{
    (void)module;
    filter_files *files = NULL;
    const char *path = NULL;
    if (!PyArg_ParseTuple(arguments, "O&y", native_filters, &files, &path)) {
        return NULL;
    }
    filter_file *file = NULL;
    notes found = {0};
    fsc_error error;
    return filter_files_load(files, path, &file, &found, &error) ? native_raise(&error)
                                                                 : PyUnicode_FromString(found.text);
}

static PyObject *load_filter_text(PyObject *module, PyObject *arguments)
{
    (void)module;
    filter_files *files = NULL;
    const char *path = NULL, *text = NULL;
    if (!PyArg_ParseTuple(arguments, "O&yy", native_filters, &files, &path, &text)) {
        return NULL;
    }
    fsc_error error;
    if (fsc_filter_set_load(filter_files_set(files), path, text, strlen(text), NULL, &error)) {
        return native_raise(&error);
    }
    Py_RETURN_NONE;
}

static PyObject *known_filters(PyObject *module, PyObject *capsule)
{
    (void)module;
    filter_files *files = NULL;
    PyObject *list = native_filters(capsule, &files) ? PyList_New(0) : NULL;
    for (int index = 0; list && index < fsc_filter_set_count(filter_files_set(files)); index++) {
        const fsc_filter *filter = fsc_filter_set_at(filter_files_set(files), index);
        native_append(&list, Py_BuildValue("yy", fsc_filter_file(filter), fsc_filter_text(filter)));
    }
    return list;
}

static PyObject *parse_chain(PyObject *module, PyObject *arguments)
{
    (void)module;
    filter_files *files = NULL;
    const char *spec = NULL;
    if (!PyArg_ParseTuple(arguments, "O&s", native_filters, &files, &spec)) {
        return NULL;
    }
    fsc_chain *chain = NULL;
    fsc_error error;
    return fsc_chain_parse_with(filter_files_set(files), spec, &chain, &error)
               ? native_raise(&error)
               : native_wrap_chain(chain);
}

static PyObject *load_chain(PyObject *module, PyObject *arguments)
{
    (void)module;
    chain_request request = {.only_lists = true};
    Py_ssize_t length = 0;
    if (!PyArg_ParseTuple(arguments, "O&z#z", native_filters, &request.filters,
                          &request.config_path, &length, &request.chain_name)) {
        return NULL;
    }
    chain_source source;
    fsc_chain *chain = NULL;
    fsc_error error;
    const bool failed = chain_source_load(&request, &source, &error) ||
                        fsc_config_copy_chain(filter_files_set(request.filters), source.config,
                                              source.selected, &chain, &error);
    chain_source_destroy(&source);
    return failed ? native_raise(&error) : native_wrap_chain(chain);
}

static PyObject *format_spec(PyObject *module, PyObject *capsule)
{
    (void)module;
    fsc_chain *chain = NULL;
    if (!native_chain(capsule, &chain)) {
        return NULL;
    }
    char *text = NULL;
    fsc_error error;
    PyObject *spec =
        chain_text_make(chain, &text, &error) ? native_raise(&error) : PyUnicode_FromString(text);
    free(text);
    return spec;
}

static PyObject *format_config(PyObject *module, PyObject *arguments)
{
    (void)module;
    fsc_chain *chain = NULL;
    const char *name = NULL;
    if (!PyArg_ParseTuple(arguments, "O&s", native_chain, &chain, &name)) {
        return NULL;
    }
    fsc_text text = {0};
    fsc_error error;
    PyObject *config = fsc_config_format(name, chain, &text, &error)
                           ? native_raise(&error)
                           : PyUnicode_FromString(text.bytes);
    fsc_text_destroy(&text);
    return config;
}

static PyObject *loaded_filters(PyObject *module, PyObject *capsule)
{
    (void)module;
    fsc_chain *chain = NULL;
    PyObject *list = native_chain(capsule, &chain) ? PyList_New(0) : NULL;
    for (int stage = 0; list && stage < fsc_chain_length(chain); stage++) {
        const fsc_filter *filter = fsc_chain_filter(chain, stage);
        if (fsc_filter_form_of(filter) != FSC_FORM_BUILT_IN) {
            native_append(&list, Py_BuildValue("iyy", stage, fsc_filter_file(filter),
                                               fsc_filter_text(filter)));
        }
    }
    return list;
}

PyMethodDef native_loading_functions[] = {
    {"create_filters", create_filters, METH_NOARGS, NULL},
    {"load_filter", load_filter, METH_VARARGS, NULL},
    {"load_filter_text", load_filter_text, METH_VARARGS, NULL},
    {"known_filters", known_filters, METH_O, NULL},
    {"parse_chain", parse_chain, METH_VARARGS, NULL},
    {"load_chain", load_chain, METH_VARARGS, NULL},
    {"format_spec", format_spec, METH_O, NULL},
    {"format_config", format_config, METH_VARARGS, NULL},
    {"loaded_filters", loaded_filters, METH_O, NULL},
    {0},
};
