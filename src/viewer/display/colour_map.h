/* False colour: a colour for each brightness. */
#ifndef VIEWER_DISPLAY_COLOUR_MAP_H
#define VIEWER_DISPLAY_COLOUR_MAP_H

#include <stdint.h>

typedef enum colour_map {
    MAP_NONE,
    MAP_SPECTRUM,  /* violet, blue, green, yellow, growing steadily lighter */
    MAP_HEAT,      /* black, red, yellow, white */
    MAP_DIVERGING, /* blue, white, red */
    MAP_COUNT
} colour_map;

const char *colour_map_name(colour_map map);
/* Gives R, G, B and a full alpha for a brightness from 0 to 1. */
void colour_map_at(colour_map map, double brightness, uint8_t colour[4]);

#endif
