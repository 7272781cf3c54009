#include "viewer/panel/cards/stages.h"

#include "viewer/common/text.h"
#include "viewer/panel/cards/chain_header.h"
#include "viewer/panel/cards/loaded_stage.h"
#include "viewer/panel/cards/parameters.h"
#include "viewer/panel/cards/wiring.h"

#include <stdio.h>
#include <string.h>

enum { HEADING_HEIGHT = 32, CARD_PADDING = 6, CARD_INSET = 9, CARD_GAP = 6, ICON_WIDTH = 22 };
enum { TIME_WIDTH = 58, SHORT_TIME_WIDTH = 36 };
enum { OUTPUT_INSET = 8 }; /* of the lines that leave a card, from its bottom */

static bool is_folded(const workbench *bench, int stage)
{
    return workbench_entry(bench)->history.folded >> stage & 1;
}

/* The stage's own time, and a bar for its share of all the stages' times. */
static void build_cost(const panel_frame *frame, int stage, ui_box box)
{
    const inspection_findings *found = frame->status->output->findings;
    const fsc_chain *chain = workbench_chain(frame->bench);
    if (!fsc_chain_enabled(chain, stage) ||
        found->filters[stage] != fsc_chain_filter(chain, stage)) {
        return;
    }
    double total = 0;
    for (int i = 0; i < found->stage_count; i++) {
        total += found->milliseconds[i];
    }
    char text[32] = "";
    text_append_time(text, sizeof text, found->milliseconds[stage]);
    if (box.width < TIME_WIDTH) { /* a long name needs the unit's room */
        text[strcspn(text, " ")] = '\0';
    }
    if (ui_area("time", box).hovered) {
        ui_tooltip(
            "This stage's milliseconds when it runs alone. The chain fuses stages, so it may take "
            "less than their sum.");
    }
    ui_box bar = box_cut_bottom(&box, 2);
    ui_text(box, UI_SMALL, found->current ? COLOUR_QUIET : COLOUR_FAINT, 1, text);
    ui_fill(bar, COLOUR_RAISED, 0);
    float share = total > 0 ? (float)(found->milliseconds[stage] / total) : 0;
    ui_fill(box_cut_right(&bar, bar.width * share), found->current ? COLOUR_WARNING : COLOUR_FAINT,
            0);
}

static bool build_stage_buttons(panel_frame *frame, int stage, ui_box *line)
{
    const workbench *bench = frame->bench;
    const bool folded = is_folded(bench, stage);
    bool clicked = widget_icon_button(frame, box_cut_right(line, ICON_WIDTH), ICON_CROSS,
                                      WIDGET_PLAIN, "remove-stage", "Remove");
    clicked |=
        widget_icon_button(frame, box_cut_right(line, ICON_WIDTH), folded ? ICON_DOWN : ICON_UP,
                           WIDGET_PLAIN, "fold-stage", folded ? "Unfold" : "Fold");
    clicked |= widget_icon_button(frame, box_cut_right(line, ICON_WIDTH + 2), ICON_EYE,
                                  bench->viewed_stage == stage ? WIDGET_ON : WIDGET_PLAIN,
                                  "view-stage", "Show the output of this stage");
    return clicked;
}

/* A folded card's values, as far as they are not the defaults. */
static void describe_values(const fsc_chain *chain, int stage, char *text, size_t size)
{
    char spec[256];
    fsc_chain_format_stage(chain, stage, spec, sizeof spec);
    for (const char *letter = spec + strcspn(spec, "="); *letter; letter++) {
        text_append(text, size, "%c%s", strchr("=:", *letter) ? ' ' : *letter,
                    *letter == ':' ? " " : "");
    }
}

static void build_heading(panel_frame *frame, card_drag *drag, int stage, ui_box line)
{
    workbench *bench = frame->bench;
    fsc_chain *chain = workbench_chain(bench);
    const fsc_filter *filter = fsc_chain_filter(chain, stage);
    bool enabled = fsc_chain_enabled(chain, stage);
    if (widget_checkbox("enabled", box_cut_left(&line, line.height), enabled)) {
        fsc_chain_enable(chain, stage, !enabled, NULL);
    }
    bool clicked = build_stage_buttons(frame, stage, &line);
    panel_wiring_build_button(frame, stage, box_cut_right(&line, ICON_WIDTH - 4));
    box_cut_right(&line, 2);

    char name[64];
    snprintf(name, sizeof name, "%d  %s", stage + 1, filter->name);
    float room = line.width - 6 - ui_measure(UI_STRONG, name, 0).width;
    build_cost(frame, stage,
               box_cut_right(&line, room < TIME_WIDTH ? SHORT_TIME_WIDTH : TIME_WIDTH));
    box_cut_left(&line, 4);
    ui_touch touch = ui_area("name", line);
    bool runs = enabled && stage < workbench_viewed_count(bench) &&
                live_filters_may_run(&bench->filters, filter);
    box_cut_left(&line, ui_text(line, room < SHORT_TIME_WIDTH ? UI_SMALL : UI_STRONG,
                                runs ? COLOUR_TEXT : COLOUR_FAINT, 0, name));
    char values[320] = "";
    if (is_folded(bench, stage)) {
        describe_values(chain, stage, values, sizeof values);
    }
    if (values[0] && line.width > TIME_WIDTH) {
        ui_text(box_inset(line, 3, 0), UI_SMALL, COLOUR_QUIET, 0, values);
    }
    if (touch.hovered && !touch.held) {
        char tip[640] = "";
        text_append(tip, sizeof tip, "%s%s%s\nDrag to move it.", filter->help, values[0] ? ":" : "",
                    values);
        ui_tooltip(tip);
    }
    panel_reorder_touch(drag, stage, touch);
    if (clicked || touch.clicked) {
        workbench_select(bench, stage);
    }
}

static void build_tool_button(panel_frame *frame, int stage, const stage_tool *tool, ui_box line)
{
    workbench *bench = frame->bench;
    const bool in_use = bench->stage == stage && workbench_stage_tool(bench);
    if (widget_button(frame, box_inset(line, 0, 2), in_use ? "Done" : tool->label,
                      widget_on_if(in_use), "stage-tool",
                      in_use ? "Show the result" : tool->label)) {
        workbench_select(bench, stage);
    }
}

static float body_height(const workbench *bench, int stage, float width)
{
    const fsc_chain *chain = workbench_chain(bench);
    return panel_wiring_height(chain, stage) +
           (tools_find(fsc_chain_filter(chain, stage)) ? PARAMETER_HEIGHT : 0) +
           panel_parameters_height(chain, stage) + panel_loaded_stage_height(bench, stage, width);
}

static void build_body(panel_frame *frame, panel_wiring *wiring, int stage, ui_box box)
{
    const stage_tool *tool = tools_find(fsc_chain_filter(workbench_chain(frame->bench), stage));
    const float foot = panel_loaded_stage_height(frame->bench, stage, box.width);
    panel_wiring_build_rows(frame, wiring, stage, &box);
    if (tool) {
        build_tool_button(frame, stage, tool, box_cut_top(&box, PARAMETER_HEIGHT));
    }
    panel_parameters_build(frame, stage, box);
    panel_loaded_stage_build(frame, stage, box_cut_bottom(&box, foot + CARD_PADDING));
}

static ui_box build_card(panel_frame *frame, card_drag *drag, panel_wiring *wiring, int stage,
                         ui_box *column)
{
    const float parameters = is_folded(frame->bench, stage)
                                 ? 0
                                 : body_height(frame->bench, stage, column->width - 2 * CARD_INSET);
    ui_box card =
        box_cut_top(column, HEADING_HEIGHT + (parameters > 0 ? parameters + CARD_PADDING : 0));
    box_cut_top(column, CARD_GAP);
    ui_fill(card, COLOUR_CARD, ROUNDING + 1);
    if (stage == frame->bench->stage) {
        ui_outline(card, COLOUR_ACCENT_FILL, ROUNDING + 1);
    }
    ui_box inside = card;
    ui_push(stage);
    const ui_box heading = box_cut_top(&inside, HEADING_HEIGHT);
    build_heading(frame, drag, stage, box_inset(heading, CARD_PADDING, 5));
    if (is_folded(frame->bench, stage)) {
        panel_wiring_fold(wiring, stage, heading);
    } else {
        build_body(frame, wiring, stage, box_inset(inside, CARD_INSET, 0));
    }
    wiring->outputs[stage + 1] = card.y + card.height - OUTPUT_INSET;
    ui_pop();
    return card;
}

void panel_stages_build(panel_frame *frame, card_drag *drag, ui_box box, bool reveal)
{
    panel_chain_header_build(frame, box_cut_top(&box, TOP_BAR_HEIGHT));
    ui_box column = box_inset(box, MARGIN, 0);
    column.y -= ui_begin("stages", box, UI_SCROLLING, COLOUR_PANEL);
    float top = column.y;
    panel_wiring wiring = {.outputs[FRAME_SOURCE] = top};
    panel_wiring_plan(&wiring, frame->bench);
    box_cut_left(&column, wiring.gutter);
    box_cut_top(&column, 2);
    int length = fsc_chain_length(workbench_chain(frame->bench));
    ui_box cards[FSC_MAX_STAGES];
    for (int stage = 0; stage < length; stage++) {
        cards[stage] = build_card(frame, drag, &wiring, stage, &column);
        if (reveal && stage == frame->bench->stage) {
            ui_reveal(box_inset(cards[stage], 0, -2));
        }
    }
    panel_wiring_draw(&wiring, length, column.x);
    widget_button(frame, box_cut_top(&column, CONTROL_HEIGHT), "+  Add a stage",
                  widget_usable_if(length < FSC_MAX_STAGES), "add-stage", "Choose a filter");
    panel_reorder_build(frame->bench, drag, cards, box);
    ui_end(column.y - top + CARD_GAP);
}
