/* Reads raw video: RGBA frames of one size, top row first, with nothing between them. */
#ifndef IO_VIDEO_RAW_READER_H
#define IO_VIDEO_RAW_READER_H

#include <filterscope/frame.h>

FSC_BEGIN_DECLARATIONS

typedef struct raw_reader raw_reader;

/* The path "-" is standard input. */
fsc_status raw_reader_open(const char *path, raw_reader **reader, fsc_error *error);
/* No thread may still be reading. */
void raw_reader_close(raw_reader *reader);

/* Waits for the next frame, fills `frame` (host or pinned memory, with no gap between rows) and
 * sets its `opaque` flag. If the input ends between two frames it sets `*ended` and returns
 * FSC_OK; if it ends inside one, that is FSC_ERROR_IO. One thread at a time. */
fsc_status raw_reader_read(raw_reader *reader, fsc_frame *frame, bool *ended, fsc_error *error);

/* Makes a waiting read, and every later one, return FSC_ERROR_CANCELLED. Any thread may call it. */
void raw_reader_interrupt(raw_reader *reader);

FSC_END_DECLARATIONS
#endif
