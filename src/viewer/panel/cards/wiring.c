#include "viewer/panel/cards/wiring.h"

#include "viewer/common/text.h"
#include "viewer/input/editing.h"
#include "viewer/model/chains.h"

enum { MENU_WIDTH = 190, LANE_WIDTH = 4, FREE_LANES = 2, MOST_LANES = 6, DOT_SIDE = 7 };

static uint32_t frame_colour(int frame)
{
    static const uint32_t colours[] = {COLOUR_GREEN, COLOUR_WARNING, 0xd79bffffU, 0x5fd4d9ffU,
                                       COLOUR_RED};
    return frame == FRAME_SOURCE ? COLOUR_QUIET
                                 : colours[(size_t)frame % (sizeof colours / sizeof *colours)];
}

static bool has_row(const fsc_chain *chain, int stage, fsc_port port)
{
    return fsc_filter_has_two_inputs(fsc_chain_filter(chain, stage)) ||
           (port == FSC_PORT_FROM && fsc_chain_get_name(chain, stage, "from")[0]);
}

/* Whether the stage gives the result or feeds another. One that is off reads only `from`. */
static bool is_read(const fsc_chain *chain, int stage)
{
    const int length = fsc_chain_length(chain);
    for (int later = stage + 1; later < length; later++) {
        if (fsc_chain_feeder(chain, later, FSC_PORT_FROM) == stage ||
            (fsc_chain_enabled(chain, later) &&
             fsc_chain_feeder(chain, later, FSC_PORT_WITH) == stage)) {
            return true;
        }
    }
    return stage == length - 1;
}

/* A frame's lines share one lane, from its card to its last reader's. */
void panel_wiring_plan(panel_wiring *wiring, const workbench *bench)
{
    const fsc_chain *chain = workbench_chain(bench);
    int last_readers[FSC_MAX_STAGES + 1] = {0}; /* as numbers of frames */
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        for (fsc_port port = FSC_PORT_FROM; port <= FSC_PORT_WITH; port++) {
            const int frame = workbench_input_frame(bench, stage, port);
            const bool usual = port == FSC_PORT_FROM && frame == stage;
            const bool drawn = frame != FRAME_NONE && !frames_is_input(frame) && !usual;
            wiring->wires[stage][port] = (panel_wire){.frame = drawn ? frame : FRAME_NONE};
            if (drawn) {
                last_readers[frame] = stage + 1;
            }
        }
    }
    int lanes[FSC_MAX_STAGES + 1] = {0};
    int free_from[MOST_LANES] = {0};
    int widest = FREE_LANES;
    for (int frame = 0; frame < fsc_chain_length(chain); frame++) {
        while (lanes[frame] < MOST_LANES - 1 && free_from[lanes[frame]] > frame) {
            lanes[frame]++;
        }
        if (last_readers[frame] > 0) {
            free_from[lanes[frame]] = last_readers[frame] + 1;
            widest = lanes[frame] < widest ? widest : lanes[frame] + 1;
        }
        for (panel_wire *wire = wiring->wires[frame]; wire < wiring->wires[frame] + 2; wire++) {
            wire->lane = wire->frame == FRAME_NONE ? 0 : lanes[wire->frame];
        }
    }
    wiring->gutter = (float)(widest - FREE_LANES) * LANE_WIDTH;
}

float panel_wiring_height(const fsc_chain *chain, int stage)
{
    const int rows = has_row(chain, stage, FSC_PORT_FROM) + has_row(chain, stage, FSC_PORT_WITH);
    return (float)(rows + !is_read(chain, stage)) * PARAMETER_HEIGHT;
}

static void build_items(panel_frame *frame, int stage, fsc_port port)
{
    workbench *bench = frame->bench;
    const int present = workbench_input_frame(bench, stage, port);
    for (int each = FRAME_NONE; (each = editing_next_readable(bench, stage, each)) != FRAME_NONE;) {
        char label[64] = "";
        workbench_append_frame_name(bench, each, label, sizeof label);
        ui_push(each);
        if (ui_menu_item(label, each == present)) {
            fsc_error error;
            workbench_select(bench, stage);
            if (editing_connect(bench, port, each, &error) != FSC_OK) {
                messages_notice(&bench->notices, NOTICE_HINT, "%s", error.message);
            }
        }
        ui_pop();
    }
    widget_menu_command(frame, "Open...", false, "open-input");
    ui_menu_end();
}

static void build_row(panel_frame *frame, int stage, fsc_port port, panel_wire *wire, ui_box line)
{
    const workbench *bench = frame->bench;
    const int read = workbench_input_frame(bench, stage, port);
    char label[96] = "";
    if (read == FRAME_NONE) {
        text_append(label, sizeof label, "%s (not open)",
                    fsc_chain_get_name(workbench_chain(bench), stage, chains_port_key(port)));
    } else {
        workbench_append_frame_name(bench, read, label, sizeof label);
    }
    wire->y = line.y + line.height / 2;
    ui_box name = box_cut_left(&line, PARAMETER_LABEL_WIDTH);
    if (wire->frame != FRAME_NONE) {
        ui_fill(box_centred(box_cut_right(&name, 3 * DOT_SIDE), DOT_SIDE, DOT_SIDE),
                frame_colour(wire->frame), DOT_SIDE);
    }
    ui_text(name, UI_SMALL, read == FRAME_NONE ? COLOUR_WARNING : COLOUR_QUIET, 0,
            chains_port_key(port));
    if (widget_menu(chains_port_key(port), line, UI_BODY, label)) {
        build_items(frame, stage, port);
    }
}

void panel_wiring_build_rows(panel_frame *frame, panel_wiring *wiring, int stage, ui_box *box)
{
    if (!is_read(workbench_chain(frame->bench), stage)) {
        ui_text(box_cut_top(box, PARAMETER_HEIGHT), UI_SMALL, COLOUR_WARNING, 0,
                "No effect: no later stage reads this one");
    }
    for (fsc_port port = FSC_PORT_FROM; port <= FSC_PORT_WITH; port++) {
        if (has_row(workbench_chain(frame->bench), stage, port)) {
            build_row(frame, stage, port, &wiring->wires[stage][port],
                      box_inset(box_cut_top(box, PARAMETER_HEIGHT), 0, 2));
        }
    }
}

void panel_wiring_fold(panel_wiring *wiring, int stage, ui_box heading)
{
    wiring->wires[stage][FSC_PORT_FROM].y = heading.y + heading.height / 4;
    wiring->wires[stage][FSC_PORT_WITH].y = heading.y + heading.height / 2;
}

void panel_wiring_build_button(panel_frame *frame, int stage, ui_box box)
{
    if (widget_icon_menu("input", box, ICON_BRANCH, MENU_WIDTH, "Choose what this stage reads")) {
        build_items(frame, stage, FSC_PORT_FROM);
    }
}

static void draw_wire(const panel_wire *wire, float start, float left)
{
    const uint32_t colour = frame_colour(wire->frame);
    const float x = left - (float)(wire->lane + 1) * LANE_WIDTH - 0.5F;
    const float tip = left + 5;
    const float line[] = {left, start, x, start, x, wire->y, tip, wire->y};
    const float arrow[] = {tip - 3, wire->y - 3, tip, wire->y, tip - 3, wire->y + 3};
    const int skipped = wire->frame == FRAME_SOURCE; /* which has no card to start from */
    ui_stroke(line + 2 * skipped, 4 - skipped, colour, 1.5F);
    ui_stroke(arrow, 3, colour, 1.5F);
    if (!skipped) {
        ui_fill(box_centred((ui_box){left, start, 0, 0}, DOT_SIDE, DOT_SIDE), colour, DOT_SIDE);
    }
}

void panel_wiring_draw(const panel_wiring *wiring, int stage_count, float left)
{
    for (int stage = 0; stage < stage_count; stage++) {
        for (fsc_port port = FSC_PORT_FROM; port <= FSC_PORT_WITH; port++) {
            const panel_wire *wire = &wiring->wires[stage][port];
            if (wire->frame != FRAME_NONE) {
                draw_wire(wire, wiring->outputs[wire->frame], left);
            }
        }
    }
}
