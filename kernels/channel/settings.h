/* What a pass of channel is told, on every device. Portable. */
#ifndef FSC_KERNELS_CHANNEL_SETTINGS_H
#define FSC_KERNELS_CHANNEL_SETTINGS_H

enum {
    FSC_CHANNEL_RED,
    FSC_CHANNEL_GREEN,
    FSC_CHANNEL_BLUE,
    FSC_CHANNEL_ALPHA,
    FSC_CHANNEL_HUE,
    FSC_CHANNEL_SATURATION,
    FSC_CHANNEL_VALUE
};

typedef struct fsc_channel_settings {
    int which;
} fsc_channel_settings;

#endif
