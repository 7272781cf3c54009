/* Hands finished frames from one thread to another, such as from a worker with no GL context to
 * the thread that draws. Three frames rotate, so neither thread waits for the other and none is
 * read while it is written. A frame that is not taken before the next is published is dropped.
 *
 *     worker:     fsc_handover_begin, fsc_run into that frame, fsc_handover_publish
 *     GL thread:  fsc_handover_take and, if it gives a frame, fsc_gl_write with a NULL chain
 *
 * Each thread has its own fsc_context, and its runs must be over before it publishes or takes. */
#ifndef FILTERSCOPE_HANDOVER_H
#define FILTERSCOPE_HANDOVER_H

#include <filterscope/context.h>

FSC_BEGIN_DECLARATIONS

typedef struct fsc_handover fsc_handover;

FSC_API fsc_status fsc_handover_create(fsc_handover **handover, fsc_error *error);
/* Frees the frames too. Both threads must have stopped using it. */
FSC_API void fsc_handover_destroy(fsc_handover *handover);

/* For the producer: an RGBA8 frame to fill, in fsc_context_memory(context), with undefined pixels.
 * It is allocated only when the size, format or device has changed. Beginning again abandons it. */
FSC_API fsc_status fsc_handover_begin(fsc_handover *handover, fsc_context *context, int width,
                                      int height, fsc_frame **frame, fsc_error *error);
FSC_API fsc_status fsc_handover_begin_as(fsc_handover *handover, fsc_context *context, int width,
                                         int height, fsc_format format, fsc_frame **frame,
                                         fsc_error *error);
/* Gives away the frame that was begun, with any number that the host wants to know it by. */
FSC_API fsc_status fsc_handover_publish(fsc_handover *handover, uint64_t tag, fsc_error *error);

/* For the consumer: the newest frame, or NULL if none was published since the last was taken.
 * A frame stays valid and unchanged until this returns another. `tag` may be NULL. */
FSC_API const fsc_frame *fsc_handover_take(fsc_handover *handover, uint64_t *tag);

FSC_END_DECLARATIONS
#endif
