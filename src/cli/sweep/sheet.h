/* A contact sheet: a picture for each setting, with its labels below it. */
#ifndef CLI_SWEEP_SHEET_H
#define CLI_SWEEP_SHEET_H

#include "cli/sweep/font.h"
#include "cli/sweep/grid.h"

typedef struct sweep_sheet {
    fsc_frame canvas;
    font face;
    const sweep_grid *grid;
    int columns;
    int picture_width;
    int picture_height;
    int cell_width; /* with the labels and the gap */
    int cell_height;
} sweep_sheet;

/* Pictures of `width` by `height` are shrunk to `longest_side`, or enlarged towards it by a whole
 * factor. Destroy the sheet whether this fails or not. */
fsc_status sweep_sheet_create(const sweep_grid *grid, int width, int height, int longest_side,
                              bool with_remarks, sweep_sheet *sheet, fsc_error *error);
void sweep_sheet_destroy(sweep_sheet *sheet);

/* A picture of another shape is fitted in the cell. A NULL one crosses the setting out. */
void sweep_sheet_draw(sweep_sheet *sheet, int setting, const fsc_frame *picture);
/* Writes a line below the labels. The best setting gets a frame. */
void sweep_sheet_remark(sweep_sheet *sheet, int setting, const char *remark, bool best);

#endif
