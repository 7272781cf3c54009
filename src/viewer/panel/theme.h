/* The panel's colours, as 0xRRGGBBAA, and its measures in points. Greys are neutral, so that they
 * do not tint how the image looks. */
#ifndef VIEWER_PANEL_THEME_H
#define VIEWER_PANEL_THEME_H

#define COLOUR_PANEL 0x1b1c20ffU
#define COLOUR_CARD 0x25272cffU
#define COLOUR_WELL 0x141518ffU
#define COLOUR_RAISED 0x34373effU
#define COLOUR_HOVER 0x41454effU
#define COLOUR_RULE 0x2e3036ffU
#define COLOUR_TEXT 0xe8e9ecffU
#define COLOUR_QUIET 0xa0a4adffU
#define COLOUR_FAINT 0x666a74ffU
#define COLOUR_ACCENT 0x5aa7ffffU
#define COLOUR_ACCENT_FILL 0x2c6bc4ffU
#define COLOUR_WARNING 0xf2b65affU
#define COLOUR_PROBLEM 0x7a2229f5U
#define COLOUR_LABEL 0x25272cf0U
#define COLOUR_SHADE 0x000000a0U
#define COLOUR_OUTSIDE 0x00000070U /* over values beyond the display range */
#define COLOUR_MARK 0xffd60affU    /* as render/marks.c draws on the image */
#define COLOUR_RED 0xff7b72ffU
#define COLOUR_GREEN 0x6fd98cffU
#define COLOUR_BLUE 0x79b0ffffU

enum {
    SIDE_WIDTH = 340,
    TOP_BAR_HEIGHT = 44,
    STATUS_BAR_HEIGHT = 26,
    PAGE_BAR_HEIGHT = 34,
    DRAWER_HEIGHT = 200, /* under the image, for the table of objects or the line's plot */
    SECTION_TITLE_HEIGHT = 28,
    LINE_HEIGHT = 18,
    MARGIN = 12,
    CONTROL_HEIGHT = 26,
    PARAMETER_HEIGHT = 26,
    PARAMETER_LABEL_WIDTH = 84,
    ROUNDING = 5
};

#endif
