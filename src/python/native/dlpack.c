/* Reads a DLPack capsule and does not consume it: the pixels live while the caller holds it. */
#include "python/native/functions.h"
#include "python/native/native.h"

#include <dlpack/dlpack.h>

enum { DLPACK_BOOL = 6 }; /* kDLBool, which headers before 0.8 lack */

static PyObject *type_name(DLDataType type)
{
    static const char *const kinds[] = {
        [kDLInt] = "int",       [kDLUInt] = "uint",       [kDLFloat] = "float",
        [kDLBfloat] = "bfloat", [kDLComplex] = "complex", [DLPACK_BOOL] = "bool"};
    if (type.code > DLPACK_BOOL || !kinds[type.code] || type.lanes != 1) {
        return PyUnicode_FromFormat("DLPack's type %d", type.code);
    }
    return PyUnicode_FromFormat(type.code == DLPACK_BOOL ? "%s" : "%s%d", kinds[type.code],
                                type.bits);
}

/* A CUDA device's number, or None for the host. */
static PyObject *gpu_of(DLDevice device)
{
    switch (device.device_type) {
    case kDLCPU:
    case kDLCUDAHost:
        Py_RETURN_NONE;
    case kDLCUDA:
    case kDLCUDAManaged:
        return PyLong_FromLong(device.device_id);
    default:
        return PyErr_Format(PyExc_TypeError,
                            "the array is on DLPack's device type %d; move it to the host or to a "
                            "CUDA device",
                            (int)device.device_type);
    }
}

static bool put(PyObject *tuple, int index, int64_t number)
{
    PyObject *item = PyLong_FromLongLong(number);
    return item && PyTuple_SetItem(tuple, index, item) == 0;
}

static PyObject *read_dlpack(PyObject *module, PyObject *capsule)
{
    (void)module;
    const DLManagedTensor *managed = PyCapsule_GetPointer(capsule, "dltensor");
    if (!managed) {
        return NULL;
    }
    const DLTensor *tensor = &managed->dl_tensor;
    PyObject *shape = PyTuple_New(tensor->ndim);
    PyObject *strides = PyTuple_New(tensor->ndim);
    bool filled = shape && strides;
    uint64_t packed = 1; /* with no strides, the array is packed in C's order */
    for (int axis = tensor->ndim - 1; filled && axis >= 0; axis--) {
        const uint64_t samples = tensor->strides ? (uint64_t)tensor->strides[axis] : packed;
        filled = put(shape, axis, tensor->shape[axis]) &&
                 put(strides, axis, (int64_t)(samples * (tensor->dtype.bits / 8U)));
        packed *= (uint64_t)tensor->shape[axis];
    }
    const unsigned long long address = (uintptr_t)tensor->data + tensor->byte_offset;
    PyObject *view = filled
                         ? Py_BuildValue("KOONNO", address, shape, strides,
                                         type_name(tensor->dtype), gpu_of(tensor->device), capsule)
                         : NULL;
    Py_XDECREF(shape);
    Py_XDECREF(strides);
    return view;
}

PyMethodDef native_dlpack_functions[] = {{"read_dlpack", read_dlpack, METH_O, NULL}, {0}};
