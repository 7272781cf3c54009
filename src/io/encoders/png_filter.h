/* A PNG's rows as they are before compression. All but bilevel rows get the Paeth filter. */
#ifndef IO_ENCODERS_PNG_FILTER_H
#define IO_ENCODERS_PNG_FILTER_H

#include "io/encoders/encoding.h"

int png_sample_bits(const encoding *job);
/* Counts the byte that names the filter. */
size_t png_filtered_row_bytes(const encoding *job);
/* Filters the rows from `top` up to `bottom`. False if memory ran out. */
bool png_filter_rows(const encoding *job, int top, int bottom, uint8_t *filtered);

#endif
