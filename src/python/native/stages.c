/* Reading a chain's stages, and making edited copies of it. */
#include "python/native/functions.h"
#include "python/native/native.h"

#include "io/user_filters/filter_files.h"

static PyObject *matrix_rows(const fsc_matrix *matrix)
{
    PyObject *rows = PyList_New(0);
    for (int row = 0; rows && row < matrix->rows; row++) {
        PyObject *numbers = PyList_New(0);
        for (int column = 0; numbers && column < matrix->columns; column++) {
            native_append(&numbers,
                          PyFloat_FromDouble(matrix->values[row * matrix->columns + column]));
        }
        native_append(&rows, numbers);
    }
    return rows;
}

static PyObject *value_of(const fsc_chain *chain, int stage, const fsc_parameter *parameter)
{
    const double value = fsc_chain_get(chain, stage, parameter->name);
    switch (parameter->type) {
    case FSC_PARAMETER_INTEGER:
        return PyLong_FromDouble(value);
    case FSC_PARAMETER_BOOLEAN:
        return PyBool_FromLong(value != 0);
    case FSC_PARAMETER_CHOICE:
        return PyUnicode_FromString(parameter->choices[(int)value]);
    case FSC_PARAMETER_MATRIX:
        return matrix_rows(fsc_chain_get_matrix(chain, stage, parameter->name));
    default:
        return PyFloat_FromDouble(value);
    }
}

/* Pairs of a name and a value: the parameters, then those of the branch keys that are set. */
static PyObject *settings_of(const fsc_chain *chain, int stage)
{
    static const char *const keys[] = {"as", "from", "with"};
    PyObject *pairs = PyList_New(0);
    for (int index = 0; pairs && fsc_chain_parameter(chain, stage, index); index++) {
        const fsc_parameter *parameter = fsc_chain_parameter(chain, stage, index);
        native_append(&pairs,
                      Py_BuildValue("sN", parameter->name, value_of(chain, stage, parameter)));
    }
    for (size_t index = 0; pairs && index < sizeof keys / sizeof *keys; index++) {
        const char *name = fsc_chain_get_name(chain, stage, keys[index]);
        if (name && *name) {
            native_append(&pairs, Py_BuildValue("ss", keys[index], name));
        }
    }
    return pairs;
}

/* Floats have the widest halos. */
static PyObject *read_stages(PyObject *module, PyObject *capsule)
{
    (void)module;
    fsc_chain *chain = NULL;
    PyObject *stages = native_chain(capsule, &chain) ? PyList_New(0) : NULL;
    for (int stage = 0; stages && stage < fsc_chain_length(chain); stage++) {
        native_append(&stages, Py_BuildValue("sNNi(ii)", fsc_chain_filter(chain, stage)->name,
                                             PyBool_FromLong(fsc_chain_enabled(chain, stage)),
                                             settings_of(chain, stage),
                                             fsc_chain_halo_on(chain, stage, FSC_SAMPLE_F32),
                                             fsc_chain_feeder(chain, stage, FSC_PORT_FROM),
                                             fsc_chain_feeder(chain, stage, FSC_PORT_WITH)));
    }
    return stages;
}

static PyObject *input_names(PyObject *module, PyObject *capsule)
{
    (void)module;
    fsc_chain *chain = NULL;
    PyObject *names = native_chain(capsule, &chain) ? PyList_New(0) : NULL;
    for (int index = 0; names && fsc_chain_input_name(chain, index); index++) {
        native_append(&names, PyUnicode_FromString(fsc_chain_input_name(chain, index)));
    }
    return names;
}

static PyObject *finish_edit(bool failed, fsc_chain *copy, const fsc_error *error)
{
    if (failed) {
        fsc_chain_destroy(copy);
        return native_raise(error);
    }
    return native_wrap_chain(copy);
}

static PyObject *with_value(PyObject *module, PyObject *arguments)
{
    (void)module;
    fsc_chain *chain = NULL, *copy = NULL;
    int stage = 0;
    const char *key = NULL, *text = NULL;
    if (!PyArg_ParseTuple(arguments, "O&iss", native_chain, &chain, &stage, &key, &text)) {
        return NULL;
    }
    fsc_error error;
    const bool failed =
        fsc_chain_clone(chain, &copy, &error) || fsc_chain_set_text(copy, stage, key, text, &error);
    return finish_edit(failed, copy, &error);
}

static PyObject *with_stages(PyObject *module, PyObject *arguments)
{
    (void)module;
    fsc_chain *chain = NULL, *copy = NULL;
    filter_files *files = NULL;
    const char *spec = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O&s", native_chain, &chain, native_filters, &files,
                          &spec)) {
        return NULL;
    }
    fsc_error error;
    const bool failed = fsc_chain_clone(chain, &copy, &error) ||
                        fsc_chain_append_with(filter_files_set(files), copy, spec, &error);
    return finish_edit(failed, copy, &error);
}

static PyObject *without_stage(PyObject *module, PyObject *arguments)
{
    (void)module;
    fsc_chain *chain = NULL, *copy = NULL;
    int stage = 0;
    if (!PyArg_ParseTuple(arguments, "O&i", native_chain, &chain, &stage)) {
        return NULL;
    }
    fsc_error error;
    const bool failed =
        fsc_chain_clone(chain, &copy, &error) || fsc_chain_remove(copy, stage, &error);
    return finish_edit(failed, copy, &error);
}

PyMethodDef native_stage_functions[] = {
    {"read_stages", read_stages, METH_O, NULL},
    {"input_names", input_names, METH_O, NULL},
    {"with_value", with_value, METH_VARARGS, NULL},
    {"with_stages", with_stages, METH_VARARGS, NULL},
    {"without_stage", without_stage, METH_VARARGS, NULL},
    {0},
};
