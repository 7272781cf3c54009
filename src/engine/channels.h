/* A planar frame's channels, taken as grey frames, so that one job or transfer serves them all. */
#ifndef FSC_ENGINE_CHANNELS_H
#define FSC_ENGINE_CHANNELS_H

#include "base/plane.h"

/* Makes each plane one batch of grey frames, if both are planar with evenly spaced channels and
 * that pays. Otherwise it returns false and leaves them alone. */
bool fsc_join_channels(fsc_plane *from, fsc_plane *to);

#endif
