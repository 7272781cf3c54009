#include "viewer/panel/findings.h"

#include "viewer/panel/histogram.h"
#include "viewer/panel/pixel.h"

#include <math.h>

/* In points. In a lower window the stages need the histogram's room. */
enum { LOWEST_FOR_HISTOGRAM = 456 };

void panel_findings_build(panel_frame *frame, ui_box *side)
{
    int rows = fsc_chain_length(workbench_chain(frame->bench)) + 1;
    float shown_rows = fminf((float)rows, floorf(side->height * 0.24F / LINE_HEIGHT));
    bool room_for_both = side->height > LOWEST_FOR_HISTOGRAM;
    panel_pixel_build(
        frame, box_cut_bottom(side, SECTION_TITLE_HEIGHT + shown_rows * LINE_HEIGHT + 8), rows);
    if (room_for_both) {
        panel_histogram_build(frame, side);
    }
}
