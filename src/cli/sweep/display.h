/* Chooses the values that a contact sheet shows as black and white. Deep results often fill a small
 * part of their nominal range, or pass it. All get one display range, so that they can be compared.
 */
#ifndef CLI_SWEEP_DISPLAY_H
#define CLI_SWEEP_DISPLAY_H

#include <filterscope/context.h>

/* Zeroed, it has seen no result. */
typedef struct sweep_display {
    bool seen;
    /* As parts of the nominal range, since settings may differ in their type of sample. */
    double low;
    double high;
} sweep_display;

/* Widens the range to take in the viewer's automatic range for a result deeper than 8 bits. */
fsc_status sweep_display_add(sweep_display *display, fsc_context *context, const fsc_frame *frame,
                             const fsc_units *units, fsc_error *error);

/* Puts the display range in a result's units. False where its nominal range serves, and is kept. */
bool sweep_display_apply(const sweep_display *display, fsc_format format, fsc_units *units);

#endif
