/* How values become colours on the screen. Nothing here changes the data or runs the chain. */
#ifndef VIEWER_DISPLAY_DISPLAY_H
#define VIEWER_DISPLAY_DISPLAY_H

#include "viewer/display/colour_map.h"
#include "viewer/display/values.h"

typedef enum display_side { SIDE_ORIGINAL, SIDE_RESULT, SIDE_COUNT } display_side;

typedef enum range_mode {
    RANGE_AUTOMATIC,
    RANGE_NOMINAL,
    RANGE_EXTREMES,
    RANGE_HELD /* as the user set it, for as long as the values keep their units */
} range_mode;

typedef enum display_channel {
    CHANNEL_ALL,
    CHANNEL_RED,
    CHANNEL_GREEN,
    CHANNEL_BLUE,
    CHANNEL_ALPHA,
    CHANNEL_COUNT
} display_channel;

typedef struct held_range {
    value_summary values; /* those that it was set for */
    fsc_range range;
} held_range;

typedef struct image_display {
    value_summary values[SIDE_COUNT]; /* of what is on show; the loop keeps them up to date */
    range_mode mode;
    held_range held[SIDE_COUNT];
    display_channel channel;
    colour_map map;
} image_display;

/* A display of 8-bit colour, as it is. */
image_display display_create(void);

/* The automatic range of one frame that is shown alone. */
fsc_range display_own_range(const value_summary *values);
/* The values that are shown as black and as white. */
fsc_range display_range(const image_display *display, display_side side);
/* That, or alpha's own range if alpha is the channel on show. */
fsc_range display_channel_range(const image_display *display, display_side side);
/* Whether both sides are grey, so that there is no channel to choose. */
bool display_is_grey(const image_display *display);
/* The channel on show. */
display_channel display_shown_channel(const image_display *display);
/* Whether the range is sRGB-encoded on its way to the screen. */
bool display_encodes(const image_display *display, display_side side);
/* Whether one value looks the same on both sides. */
bool display_is_shared(const image_display *display);
/* Holds the ranges, with this one for `side`, and for the other too if they are shared. */
fsc_status display_hold(image_display *display, display_side side, double black, double white,
                        fsc_error *error);

/* What a histogram should span: the automatic range, and the values near it. */
fsc_range display_histogram_axis(const value_summary values[SIDE_COUNT], display_side side);

/* A value as a brightness from 0 to 1, and the reverse. `range` and `encoded` are as above. */
double display_brightness(fsc_range range, bool encoded, double value);
double display_value(fsc_range range, bool encoded, double brightness);

const char *display_channel_name(display_channel channel);

#endif
