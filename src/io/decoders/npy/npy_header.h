/* The header of a NumPy .npy file, which is a Python dictionary that describes one array. */
#ifndef IO_DECODERS_NPY_NPY_HEADER_H
#define IO_DECODERS_NPY_NPY_HEADER_H

#include "io/decoders/samples.h"

/* NumPy's own limit. */
enum { NPY_MOST_AXES = 64 };

typedef struct npy_header {
    number_type type;
    bool fortran_order; /* the first axis varies fastest, not the last */
    int axis_count;
    int64_t shape[NPY_MOST_AXES]; /* a length past 2^62 is given as that */
    size_t data_offset;
} npy_header;

/* Refuses by name an array of anything but real numbers. It does not look at the data. */
fsc_status npy_header_read(const decoding *job, npy_header *header);

#endif
