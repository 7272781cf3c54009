/* What a pass of hsv_range is told, on every device: its parameters, in order. Portable. */
#ifndef FSC_KERNELS_HSV_RANGE_SETTINGS_H
#define FSC_KERNELS_HSV_RANGE_SETTINGS_H

typedef struct fsc_hsv_range_settings {
    int hue_low;
    int hue_high;
    int saturation_low;
    int saturation_high;
    int value_low;
    int value_high;
} fsc_hsv_range_settings;

#endif
