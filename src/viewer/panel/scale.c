#include "viewer/panel/scale.h"

#include "viewer/common/text.h"

#include <math.h>

enum { WIDEST_SCALE = 420, NARROWEST_SCALE = 150, BAR_HEIGHT = 12, PADDING = 8, LABEL_ROOM = 76 };
enum { SCALE_HEIGHT = 2 * PADDING + BAR_HEIGHT + LINE_HEIGHT - 3 };

static void build_scale(const image_display *display, display_side side, ui_box room)
{
    if (room.width < NARROWEST_SCALE + 2 * MARGIN) {
        return;
    }
    ui_box box = box_centred(room, fminf(room.width - 2 * MARGIN, WIDEST_SCALE), room.height);
    ui_fill(box, COLOUR_LABEL, ROUNDING + 3);
    box = box_inset(box, MARGIN, PADDING);
    const ui_box bar = box_cut_top(&box, BAR_HEIGHT);
    const int slices = (int)bar.width;
    for (int slice = 0; slice < slices; slice++) {
        uint8_t colour[4];
        colour_map_at(display->map, slice / (slices - 1.0), colour);
        ui_fill((ui_box){bar.x + (float)slice, bar.y, 1, bar.height}, widget_colour(colour), 0);
    }

    const fsc_range range = display_channel_range(display, side);
    const int gaps = bar.width >= 5 * LABEL_ROOM ? 4 : bar.width >= 3 * LABEL_ROOM ? 2 : 1;
    box.height = LINE_HEIGHT + 3;
    for (int tick = 0; tick <= gaps; tick++) {
        const float share = (float)tick / (float)gaps;
        char text[32] = "";
        text_append_value(text, sizeof text,
                          display_value(range, display_encodes(display, side), share), 4);
        ui_fill((ui_box){bar.x + ((float)slices - 1) * share, box.y, 1, 3}, COLOUR_QUIET, 0);
        ui_box label = {bar.x + (bar.width - LABEL_ROOM) * share, box.y, LABEL_ROOM, box.height};
        ui_text(label, UI_SMALL, COLOUR_TEXT, share, text);
    }
}

void panel_scale_build(const panel_frame *frame, ui_box *room)
{
    const workbench *bench = frame->bench;
    const preview_output *output = frame->status->output;
    const comparison compare = workbench_comparison(bench);
    const bool only_original = bench->original || !output->result || compare == COMPARE_OBJECTS;
    if (bench->display.map == MAP_NONE || !output->shown ||
        (compare == COMPARE_DIFFERENCE && !only_original)) {
        return;
    }
    ui_box line = box_cut_bottom(room, SCALE_HEIGHT);
    box_cut_bottom(room, PADDING);
    if (compare == COMPARE_WIPE && !only_original && !display_is_shared(&bench->display)) {
        build_scale(&bench->display, SIDE_ORIGINAL,
                    box_cut_left(&line, line.width * (float)bench->wipe));
    }
    build_scale(&bench->display, only_original ? SIDE_ORIGINAL : SIDE_RESULT, line);
}
