/* Contexts, and running chains on memory that the package has described. Whatever may take long
 * does so with the GIL released. */
#include "python/native/functions.h"

#include "io/devices/cached_context.h"
#include "python/native/native.h"

/* An array, as the first of a batch of frames. */
typedef struct operand {
    fsc_frame frame;
    fsc_units units;
    fsc_batch_strides strides;
    int count;
} operand;

typedef struct further_inputs {
    fsc_input inputs[FSC_MAX_INPUTS];
    fsc_batch_strides strides[FSC_MAX_INPUTS];
    int count;
} further_inputs;

static bool find_format(const char *name, fsc_format *format)
{
    for (*format = 0; fsc_format_name(*format); (*format)++) {
        if (strcmp(fsc_format_name(*format), name) == 0) {
            return true;
        }
    }
    PyErr_Format(PyExc_ValueError, "there is no format %s", name);
    return false;
}

/* A converter for "O&", from _native.pyi's Operand. */
static int read_operand(PyObject *tuple, operand *array)
{
    unsigned long long address = 0;
    const char *format = NULL;
    int width = 0, height = 0;
    Py_ssize_t stride = 0, frame_stride = 0, channel_stride = 0;
    int on_gpu = 0, opaque = 0;
    *array = (operand){0};
    if (!PyArg_ParseTuple(tuple, "Kp(siiinnn)fp", &address, &on_gpu, &format, &array->count, &width,
                          &height, &stride, &frame_stride, &channel_stride,
                          &array->units.range.white, &opaque)) {
        return false;
    }
    array->frame = (fsc_frame){.pixels = (void *)(uintptr_t)address,
                               .stride = (size_t)llabs(stride),
                               .width = width,
                               .height = height,
                               .memory = on_gpu ? FSC_MEMORY_CUDA : FSC_MEMORY_HOST,
                               .origin = stride < 0 ? FSC_ORIGIN_BOTTOM : FSC_ORIGIN_TOP,
                               .opaque = opaque};
    array->strides = (fsc_batch_strides){frame_stride, (size_t)channel_stride};
    return find_format(format, &array->frame.format);
}

/* A converter for "O&", from a tuple of pairs of a name and an Operand. */
static int read_inputs(PyObject *tuple, further_inputs *further)
{
    const Py_ssize_t count = PyTuple_Size(tuple);
    if (count > FSC_MAX_INPUTS) {
        PyErr_Format(PyExc_ValueError, "a run takes at most %d further inputs", FSC_MAX_INPUTS);
        return false;
    }
    for (further->count = 0; further->count < count; further->count++) {
        const char *name = NULL;
        operand array;
        if (!PyArg_ParseTuple(PyTuple_GetItem(tuple, further->count), "sO&", &name, read_operand,
                              &array)) {
            return false;
        }
        further->inputs[further->count] = (fsc_input){name, array.frame, array.units};
        further->strides[further->count] = array.strides;
    }
    return count >= 0;
}

static fsc_run_options options_for(const operand *source, const further_inputs *further)
{
    return (fsc_run_options){.size = sizeof(fsc_run_options),
                             .source_units = source->units,
                             .inputs = further->inputs,
                             .input_count = further->count};
}

static PyObject *check_size(PyObject *module, PyObject *arguments)
{
    (void)module;
    long long width = 0, height = 0;
    if (!PyArg_ParseTuple(arguments, "LL", &width, &height)) {
        return NULL;
    }
    fsc_error error;
    return fsc_frame_check_size(width, height, &error) ? native_raise(&error) : Py_NewRef(Py_None);
}

static PyObject *create_context(PyObject *module, PyObject *arguments)
{
    (void)module;
    const char *devices = NULL;
    int threads = 0;
    if (!PyArg_ParseTuple(arguments, "si", &devices, &threads)) {
        return NULL;
    }
    fsc_context *context = NULL;
    fsc_error error;
    PyThreadState *released = PyEval_SaveThread();
    const fsc_status status = cached_context_create(devices, threads, &context, &error);
    PyEval_RestoreThread(released);
    return status == FSC_OK ? native_wrap_context(context) : native_raise(&error);
}

static PyObject *describe_result(PyObject *module, PyObject *arguments)
{
    (void)module;
    fsc_chain *chain = NULL;
    operand source;
    further_inputs further;
    if (!PyArg_ParseTuple(arguments, "O&O&O&", native_chain, &chain, read_operand, &source,
                          read_inputs, &further)) {
        return NULL;
    }
    const fsc_run_options options = options_for(&source, &further);
    fsc_result result = {.size = sizeof result};
    fsc_error error;
    if (fsc_describe_result(chain, &source.frame, &options, &result, &error) != FSC_OK) {
        return native_raise(&error);
    }
    return Py_BuildValue("siiN", fsc_format_name(result.format), result.width, result.height,
                         PyBool_FromLong(result.opaque));
}

static PyObject *run(PyObject *module, PyObject *arguments)
{
    (void)module;
    fsc_context *context = NULL;
    fsc_chain *chain = NULL;
    operand source, destination;
    further_inputs further;
    unsigned long long stream = 0;
    int asynchronous = 0;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&O&Kp", native_context, &context, native_chain, &chain,
                          read_operand, &source, read_inputs, &further, read_operand, &destination,
                          &stream, &asynchronous)) {
        return NULL;
    }
    fsc_run_options options = options_for(&source, &further);
    options.stream = (void *)(uintptr_t)stream;
    options.asynchronous = asynchronous;
    const fsc_batch batch = {.size = sizeof batch,
                             .frames = destination.count,
                             .source = source.strides,
                             .destination = destination.strides,
                             .inputs = further.strides};
    fsc_error error;
    PyThreadState *released = PyEval_SaveThread();
    const fsc_status status =
        fsc_run_batch(context, chain, &source.frame, &destination.frame, &batch, &options, &error);
    PyEval_RestoreThread(released);
    if (status != FSC_OK) {
        return native_raise(&error);
    }
    Py_RETURN_NONE;
}

/* A row of doubles for each object, with the columns that _measuring.py names. */
static PyObject *table_of(const fsc_objects *objects)
{
    enum { COLUMNS = 11 };
    const int count = fsc_objects_count(objects);
    PyObject *table = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)sizeof(double[COLUMNS]) * count);
    for (int index = 0; table && index < count; index++) {
        const fsc_object *found = fsc_objects_at(objects, index);
        const double row[COLUMNS] = {index + 1,         found->area,       found->x,
                                     found->y,          found->width,      found->height,
                                     found->centroid_x, found->centroid_y, found->mean,
                                     found->min,        found->max};
        memcpy(PyBytes_AsString(table) + sizeof row * (size_t)index, row, sizeof row);
    }
    return table;
}

/* The values are the first further input, if there is one. */
static PyObject *find_objects(PyObject *module, PyObject *arguments)
{
    (void)module;
    fsc_context *context = NULL;
    operand mask;
    further_inputs further;
    unsigned long long stream = 0;
    if (!PyArg_ParseTuple(arguments, "O&O&O&K", native_context, &context, read_operand, &mask,
                          read_inputs, &further, &stream)) {
        return NULL;
    }
    fsc_run_options options = options_for(&mask, &further);
    options.stream = (void *)(uintptr_t)stream;
    const fsc_object_options wanted = {.size = sizeof wanted,
                                       .values = further.count ? further.inputs[0].name : NULL};
    fsc_objects *objects = NULL;
    fsc_error error;
    PyThreadState *released = PyEval_SaveThread();
    const bool failed =
        fsc_objects_create(&objects, &error) ||
        fsc_find_objects(context, NULL, &mask.frame, &options, &wanted, objects, &error);
    PyEval_RestoreThread(released);
    PyObject *table = failed ? native_raise(&error) : table_of(objects);
    fsc_objects_destroy(objects);
    return table;
}

PyMethodDef native_run_functions[] = {
    {"check_size", check_size, METH_VARARGS, NULL},
    {"create_context", create_context, METH_VARARGS, NULL},
    {"describe_result", describe_result, METH_VARARGS, NULL},
    {"run", run, METH_VARARGS, NULL},
    {"find_objects", find_objects, METH_VARARGS, NULL},
    {0},
};
