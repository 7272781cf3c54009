/* The checksum of a PNG's chain, from Python's zlib, so that the package needs no image library.
 * The caller holds the GIL. */
#include "python/native/native.h"

#include "io/common/crc32.h"

uint32_t crc32_of(const uint8_t *bytes, size_t size)
{
    PyObject *zlib = PyImport_ImportModule("zlib");
    PyObject *sum = zlib ? PyObject_CallMethod(zlib, "crc32", "y#", bytes, (Py_ssize_t)size) : NULL;
    const unsigned long value = sum ? PyLong_AsUnsignedLong(sum) : 0;
    Py_XDECREF(sum);
    Py_XDECREF(zlib);
    return (uint32_t)value;
}
