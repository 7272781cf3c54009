#include "viewer/panel/panel.h"

#include "platform/clock.h"
#include "platform/font.h"
#include "viewer/input/commands.h"
#include "viewer/model/files/state_file.h"
#include "viewer/panel/bars.h"
#include "viewer/panel/cards/stages.h"
#include "viewer/panel/dialogs.h"
#include "viewer/panel/files/file_chooser.h"
#include "viewer/panel/files/save_dialog.h"
#include "viewer/panel/files/strip.h"
#include "viewer/panel/histogram.h"
#include "viewer/panel/jobs/reports.h"
#include "viewer/panel/menu.h"
#include "viewer/panel/objects.h"
#include "viewer/panel/pixel.h"
#include "viewer/panel/plot.h"
#include "viewer/panel/timeline.h"

#include <math.h>
#include <stdlib.h>

/* In points. A smaller window is all image. */
enum { NARROWEST_WINDOW = 600, LOWEST_WINDOW = 300 };
/* In a lower window the stages need the histogram's room. */
enum { LOWEST_FOR_HISTOGRAM = 456 };
/* Of the window's height. */
static const double GREATEST_DRAWER_SHARE = 0.35;
static const double GREATEST_SHARE_WITH_REPORTS = 0.55;
/* In points: what a widened panel leaves of the window, and the strip by which it is dragged. */
enum { NARROWEST_IMAGE = 420, EDGE_WIDTH = 6 };

/* A new list is measured in one frame, scrolled in the next and in place in the third. */
enum { FRAMES_TO_SETTLE = 3 };

static const char *const font_families[] = {"Inter", "Noto Sans", "DejaVu Sans", NULL};
static const char widening_name[] = "panel-widening";
static const window_event enter = {.kind = EVENT_KEY, .chord.key = KEY_ENTER};

struct side_panel {
    workbench *bench;
    const viewer_status *status;
    os_font_files fonts;
    dialog_state dialogs;
    card_drag drag;
    job_reports reports;
    file_chooser chooser;
    main_menu menu;
    thumbnail_strip strip;
    object_table_view table;
    window_surface surface; /* of the frame that was built last */
    bool building;
    int revealed_stage;
    int frames_to_reveal; /* the list's height is known only a frame after it grows */
};

bool panel_built(void)
{
    return true;
}

fsc_status panel_create(workbench *bench, const viewer_status *status, side_panel **result,
                        fsc_error *error)
{
    side_panel *self = calloc(1, sizeof *self);
    if (!self) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    self->bench = bench;
    self->status = status;
    bench->panel_widening = state_file_read_number(widening_name);
    self->fonts = os_font_find(font_families);
    ui_start(self->fonts.regular, self->fonts.strong);
    *result = self;
    return FSC_OK;
}

void panel_destroy(side_panel *self)
{
    if (!self) {
        return;
    }
    if (self->bench->panel_was_sized) {
        state_file_write_number(widening_name, self->bench->panel_widening);
    }
    panel_file_chooser_close(&self->chooser);
    panel_strip_destroy(&self->strip);
    ui_stop();
    os_font_files_destroy(&self->fonts);
    free(self);
}

static bool is_shown(const workbench *bench, window_surface surface)
{
    return bench->panel && surface.width >= NARROWEST_WINDOW * surface.scale &&
           surface.height >= LOWEST_WINDOW * surface.scale;
}

/* In points; 0 if it is closed. */
static int drawer_height(const workbench *bench, window_surface surface)
{
    const bool open = bench->tool == TOOL_LINE || workbench_shows_objects(bench);
    return open ? (int)fmin(DRAWER_HEIGHT, GREATEST_DRAWER_SHARE * surface.height / surface.scale)
                : 0;
}

static int reports_height(const workbench *bench, window_surface surface)
{
    const double room = GREATEST_SHARE_WITH_REPORTS * surface.height / surface.scale;
    return panel_reports_height(bench, (int)room - drawer_height(bench, surface));
}

static int side_width(const workbench *bench, window_surface surface)
{
    const double most = surface.width / surface.scale - NARROWEST_IMAGE;
    return (int)fmax(fmin(SIDE_WIDTH + bench->panel_widening, most), SIDE_WIDTH);
}

view_area panel_image_area(const workbench *bench, window_surface surface)
{
    double scale = is_shown(bench, surface) ? surface.scale : 0;
    int top = (int)lround(TOP_BAR_HEIGHT * scale);
    int bars = STATUS_BAR_HEIGHT + (workbench_page_count(bench) > 1 ? PAGE_BAR_HEIGHT : 0) +
               drawer_height(bench, surface) + reports_height(bench, surface);
    int left = (int)lround(panel_strip_width(bench) * scale);
    return (view_area){left, top,
                       surface.width - left - (int)lround(side_width(bench, surface) * scale),
                       surface.height - top - (int)lround(bars * scale)};
}

/* The histogram and the pixel take the room that they need from the bottom of `side`. */
static void build_findings(panel_frame *frame, ui_box *side)
{
    const bool room_for_both = side->height > LOWEST_FOR_HISTOGRAM;
    panel_pixel_build(frame, side);
    if (room_for_both) {
        panel_histogram_build(frame, side);
    }
}

/* It lies in the cards' margin, in a layer of its own so that it runs from top to bottom. */
static void build_edge(const panel_frame *frame, ui_box side)
{
    workbench *bench = frame->bench;
    ui_box edge = box_cut_left(&side, EDGE_WIDTH);
    ui_begin("edge", edge, UI_FIXED, 0);
    const ui_touch touch = ui_area("panel edge", edge);
    bench->is_on_panel_edge = touch.hovered || touch.held;
    if (bench->is_on_panel_edge) {
        ui_fill(box_cut_left(&edge, 2), COLOUR_ACCENT_FILL, 0);
    }
    if (touch.held) {
        bench->panel_widening = (int)(frame->window.width - touch.x) + EDGE_WIDTH / 2 - SIDE_WIDTH;
        bench->panel_was_sized = true;
    }
    ui_end(0);
}

static void build_bars_and_side(side_panel *self, panel_frame *frame)
{
    if (self->revealed_stage != self->bench->stage) {
        self->frames_to_reveal = 2;
    }
    self->revealed_stage = self->bench->stage;
    bool reveal = self->frames_to_reveal > 0 && !ui_in_use();
    self->frames_to_reveal -= reveal;

    const int width = side_width(self->bench, self->surface);
    self->bench->panel_widening = width - SIDE_WIDTH;
    ui_box side = box_cut_right(&frame->image, (float)width);
    build_edge(frame, side);
    if (!self->bench->only_cards) {
        build_findings(frame, &side);
    }
    panel_stages_build(frame, &self->drag, side, reveal);
    panel_bars_build_top(frame, box_cut_top(&frame->image, TOP_BAR_HEIGHT));
    panel_bars_build_status(frame, box_cut_bottom(&frame->image, STATUS_BAR_HEIGHT));
    panel_reports_build(
        frame, &self->reports,
        box_cut_bottom(&frame->image, (float)reports_height(self->bench, self->surface)));
    if (workbench_page_count(self->bench) > 1) {
        panel_timeline_build(frame, box_cut_bottom(&frame->image, PAGE_BAR_HEIGHT));
    }
}

/* Returns the line's sample that the pointer is over, if any. */
static const profile_sample *build_drawer(side_panel *self, panel_frame *frame)
{
    const ui_box box =
        box_cut_bottom(&frame->image, (float)drawer_height(self->bench, self->surface));
    if (self->bench->tool == TOOL_LINE) {
        return panel_plot_build(frame, box);
    }
    if (box.height > 0) {
        panel_objects_build_table(frame, &self->table, box);
    }
    return NULL;
}

static void build_overlay(const panel_frame *frame, const profile_sample *pointed)
{
    ui_begin("overlay", frame->image, UI_OVERLAY, 0);
    if (workbench_shows_objects(frame->bench) && !frame->bench->original) {
        panel_objects_build_numbers(frame);
    }
    if (pointed) {
        panel_plot_build_mark(frame, pointed);
    }
    panel_bars_build_overlay(frame);
    ui_end(0);
}

static void build(side_panel *self, window_surface surface)
{
    ui_box window = {0, 0, (float)(surface.width / surface.scale),
                     (float)(surface.height / surface.scale)};
    panel_frame frame = {.bench = self->bench,
                         .status = self->status,
                         .window = window,
                         .image = window,
                         .scale = (float)surface.scale};
    self->surface = surface;
    self->building = true;
    self->bench->is_on_panel_edge = false;
    ui_begin_frame(surface.width, surface.height, surface.scale, os_clock_seconds());
    const profile_sample *pointed = NULL;
    if (is_shown(self->bench, surface)) {
        build_bars_and_side(self, &frame);
        pointed = build_drawer(self, &frame);
    }
    const int strip = is_shown(self->bench, surface) ? panel_strip_width(self->bench) : 0;
    panel_strip_build(&frame, &self->strip, box_cut_left(&frame.image, (float)strip));
    build_overlay(&frame, pointed);
    if (!panel_file_chooser_build(&frame, &self->chooser)) {
        panel_dialogs_build(&frame, &self->dialogs);
        panel_save_dialog_build(&frame);
        panel_menu_build(&frame, &self->menu);
    }
    ui_end_frame();
    self->building = false;
    if (frame.command) {
        commands_run(self->bench, commands_find(frame.command));
    } else if (!ui_in_use() && !self->bench->dragging_tool) { /* a drag is one step to undo */
        workbench_end_edit(self->bench);
    }
}

static void settle(side_panel *self, window_surface surface)
{
    for (int i = 0; i < FRAMES_TO_SETTLE; i++) {
        build(self, surface);
    }
}

void panel_finish_typing(side_panel *self)
{
    if (self && !self->building && ui_is_typing()) {
        ui_feed(&enter);
        build(self, self->surface);
        build(self, self->surface);
    }
}

/* Returns whether a dialog that reads keys itself took this one. */
static bool press_in_dialog(side_panel *self, const window_event *event)
{
    return panel_file_chooser_press(self->bench, &self->chooser, event) ||
           panel_save_dialog_press(self->bench, event) ||
           panel_menu_press(self->bench, &self->menu, event) ||
           panel_dialogs_press(self->bench, &self->dialogs, event);
}

/* Every event gets frames of its own, which are not drawn, so none is lost however fast they come
 * or however slowly the window draws. ImGui acts on some only in the frame after. */
bool panel_handle(side_panel *self, const window_event *event, window_surface surface)
{
    /* The field is about to go, or to stand for another chain. */
    if (event->kind == EVENT_CLOSE || event->kind == EVENT_DROP ||
        !is_shown(self->bench, surface)) {
        panel_finish_typing(self);
    }
    if (surface.width == 0 || surface.height == 0) {
        return false;
    }
    bool key = event->kind == EVENT_KEY;
    if (key && workbench_awaits_confirmation(self->bench)) {
        settle(self, surface); /* a dialog that has just opened takes the keyboard */
    }
    if (key && press_in_dialog(self, event)) {
        settle(self, surface);
        return true;
    }
    if (event->kind != EVENT_MOTION) {
        build(self, surface);
    }
    if (key && !ui_wants_keys()) {
        return false;
    }
    /* A shortcut ends the typing, as Enter does, and then runs its command. */
    bool shortcut = key && ui_is_shortcut(event->chord);
    ui_feed(shortcut ? &enter : event);
    build(self, surface);
    bool taken = key ? !shortcut : ui_wants_mouse();
    if (event->kind != EVENT_MOTION) {
        build(self, surface);
    }
    return taken;
}

void panel_draw(side_panel *self, window_surface surface)
{
    if (!is_shown(self->bench, surface)) {
        panel_finish_typing(self);
    }
    panel_strip_upload(self->bench, &self->strip);
    settle(self, surface);
    ui_render();
}
