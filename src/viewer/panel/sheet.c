#include "viewer/panel/sheet.h"

#include <math.h>

enum { NARROWEST_BUTTON = 76, BUTTON_GAP = 8 };

sheet_layout sheet_begin(const panel_frame *frame, float top, float width, float height)
{
    sheet_layout layout = {.height = fmaxf(top, MARGIN) + height + 2 * SHEET_PADDING + MARGIN};
    ui_box page = frame->window;
    page.y -= ui_begin("dialog", page, UI_DIALOG, COLOUR_SHADE);
    page.height = fmaxf(page.height, layout.height);
    layout.sheet = box_centred(page, fminf(width + 2 * SHEET_PADDING, page.width - 2 * MARGIN),
                               height + 2 * SHEET_PADDING);
    layout.sheet.y = top > 0 ? page.y + top : layout.sheet.y;
    layout.content = box_inset(layout.sheet, SHEET_PADDING, SHEET_PADDING);
    ui_fill(layout.sheet, COLOUR_PANEL, 2 * ROUNDING);
    ui_outline(layout.sheet, COLOUR_HOVER, 2 * ROUNDING);
    return layout;
}

/* These areas come after the dialog's own controls,
 * because a click goes to the first area under the pointer. */
void sheet_end(panel_frame *frame, const sheet_layout *layout)
{
    ui_area("sheet", layout->sheet);
    if (ui_area("outside", box_inset(frame->window, MARGIN, MARGIN)).clicked) {
        frame->command = "close";
    }
    ui_end(layout->height - 1);
}

bool sheet_button(ui_box *line, const char *label, widget_state state)
{
    const float width = ui_measure(UI_SMALL, label, 0).width + 2 * MARGIN;
    const ui_box box = box_cut_right(line, fmaxf(width, NARROWEST_BUTTON));
    box_cut_right(line, BUTTON_GAP);
    return widget_plain_button(box, label, state);
}
