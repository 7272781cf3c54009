#include "python/native/native.h"

#include "io/user_filters/filter_files.h"

static PyObject *exception_for(fsc_status status)
{
    switch (status) {
    case FSC_ERROR_ARGUMENT:
    case FSC_ERROR_CONFIG:
    case FSC_ERROR_LIMIT:
    case FSC_ERROR_UNKNOWN_FILTER:
    case FSC_ERROR_COMPILE:
        return PyExc_ValueError;
    case FSC_ERROR_MEMORY:
    case FSC_ERROR_DEVICE_MEMORY:
        return PyExc_MemoryError;
    case FSC_ERROR_IO:
        return PyExc_OSError;
    default:
        return PyExc_RuntimeError;
    }
}

PyObject *native_raise(const fsc_error *error)
{
    static const char advice[] = " (a filter of your own needs filters=[\"FILE.cu\"], and a whole "
                                 "chain comes from Chain.named or Chain.load)";
    const bool unknown = error->status == FSC_ERROR_UNKNOWN_FILTER;
    return PyErr_Format(exception_for(error->status), "%s%s", error->message,
                        unknown ? advice : "");
}

/* Each kind of capsule has a name, which Python checks before it gives the pointer. */
static const char chain_kind[] = "filterscope.chain";
static const char context_kind[] = "filterscope.context";
static const char filters_kind[] = "filterscope.filters";

static void destroy(void *object, const char *kind)
{
    if (kind == chain_kind) {
        fsc_chain_destroy(object);
    } else if (kind == context_kind) {
        fsc_context_destroy(object);
    } else {
        filter_files_destroy(object);
    }
}

static void destroy_capsule(PyObject *capsule)
{
    const char *kind = PyCapsule_GetName(capsule);
    destroy(PyCapsule_GetPointer(capsule, kind), kind);
}

static PyObject *wrap(void *object, const char *kind)
{
    PyObject *capsule = PyCapsule_New(object, kind, destroy_capsule);
    if (!capsule) {
        destroy(object, kind);
    }
    return capsule;
}

PyObject *native_wrap_chain(fsc_chain *chain)
{
    return wrap(chain, chain_kind);
}

PyObject *native_wrap_context(fsc_context *context)
{
    return wrap(context, context_kind);
}

PyObject *native_wrap_filters(filter_files *files)
{
    return wrap(files, filters_kind);
}

int native_chain(PyObject *capsule, fsc_chain **chain)
{
    *chain = PyCapsule_GetPointer(capsule, chain_kind);
    return *chain != NULL;
}

int native_context(PyObject *capsule, fsc_context **context)
{
    *context = PyCapsule_GetPointer(capsule, context_kind);
    return *context != NULL;
}

int native_filters(PyObject *capsule, filter_files **files)
{
    *files = PyCapsule_GetPointer(capsule, filters_kind);
    return *files != NULL;
}

void native_append(PyObject **list, PyObject *item)
{
    if (*list && (!item || PyList_Append(*list, item) != 0)) {
        Py_CLEAR(*list);
    }
    Py_XDECREF(item);
}
