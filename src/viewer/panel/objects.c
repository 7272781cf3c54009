#include "viewer/panel/objects.h"

#include "viewer/common/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { HEADER_HEIGHT = 22, NARROWEST_COLUMN = 80, SAVE_WIDTH = 84, ARROW_WIDTH = 14 };
enum { MOST_NUMBERS = 800, NUMBER_HEIGHT = 16, NUMBER_PADDING = 4 };

/* A narrow table leaves out those at the end. */
static const object_column columns_by_use[COLUMN_COUNT] = {
    COLUMN_NUMBER, COLUMN_AREA, COLUMN_CENTROID_X, COLUMN_CENTROID_Y, COLUMN_MEAN, COLUMN_WIDTH,
    COLUMN_HEIGHT, COLUMN_MIN,  COLUMN_MAX,        COLUMN_X,          COLUMN_Y};

typedef struct table_columns {
    bool shown[COLUMN_COUNT];
    float width; /* of each */
} table_columns;

static table_columns choose_columns(float width)
{
    const int count = (int)fminf(fmaxf(width / NARROWEST_COLUMN, 2), COLUMN_COUNT);
    table_columns columns = {.width = width / (float)count};
    for (int i = 0; i < count; i++) {
        columns.shown[columns_by_use[i]] = true;
    }
    return columns;
}

static void build_header(object_order *order, const table_columns *columns, ui_box line)
{
    ui_fill(line, COLOUR_CARD, ROUNDING - 2);
    for (object_column column = 0; column < COLUMN_COUNT; column++) {
        if (!columns->shown[column]) {
            continue;
        }
        ui_box cell = box_cut_left(&line, columns->width);
        const ui_touch touch = ui_area(object_column_name(column), cell);
        const bool sorted = order->column == column;
        const ui_box arrow = box_cut_right(&cell, ARROW_WIDTH);
        ui_text(cell, UI_SMALL, sorted || touch.hovered ? COLOUR_TEXT : COLOUR_QUIET, 1,
                object_column_name(column));
        if (sorted) {
            widget_draw_icon(arrow, order->descending ? ICON_DOWN : ICON_UP, COLOUR_ACCENT);
        }
        if (touch.clicked) {
            *order = (object_order){column, sorted && !order->descending};
        }
    }
}

static void build_row(const object_finder *finder, int object, const table_columns *columns,
                      ui_box line)
{
    for (object_column column = 0; column < COLUMN_COUNT; column++) {
        if (!columns->shown[column]) {
            continue;
        }
        const double value = object_column_value(finder->found.objects, object, column);
        char text[32] = "";
        if (column < COLUMN_MEAN) {
            text_append(text, sizeof text, "%.*f", column < COLUMN_CENTROID_X ? 0 : 1, value);
        } else {
            text_append_value(text, sizeof text, value, column == COLUMN_MEAN ? 4 : 5);
        }
        ui_box cell = box_cut_left(&line, columns->width);
        box_cut_right(&cell, ARROW_WIDTH);
        ui_text(cell, UI_SMALL, finder->current ? COLOUR_TEXT : COLOUR_QUIET, 1, text);
    }
}

static void build_title(panel_frame *frame, ui_box line)
{
    char count[64] = "";
    title_append_object_count(frame->bench, count, sizeof count);
    line = box_centred(line, line.width, CONTROL_HEIGHT - 6);
    widget_icon_button(frame, box_cut_right(&line, line.height), ICON_CROSS, WIDGET_PLAIN,
                       "objects", "Close");
    box_cut_right(&line, 6);
    widget_button(frame, box_cut_right(&line, SAVE_WIDTH), "Save CSV", WIDGET_PLAIN, "save-objects",
                  "Every column, in this order of rows");
    ui_text(line, UI_BODY, COLOUR_ACCENT, 0, count);
}

/* The row to scroll to, or -1: the selected one when it is new, and the top of a new order. */
static int row_to_reveal(const object_finder *finder, object_table_view *view)
{
    const int selected = finder->has_selection ? finder->selected_row + 1 : 0;
    const bool reordered = !object_order_equal(view->order, finder->order);
    const int row = selected != view->revealed_row ? selected - 1 : reordered ? 0 : -1;
    view->revealed_row = selected;
    view->order = finder->order;
    return row;
}

void panel_objects_build_table(panel_frame *frame, object_table_view *view, ui_box box)
{
    object_finder *finder = &frame->bench->objects;
    widget_list *list = &view->list;
    build_title(frame, widget_begin_section("Objects", &box));
    ui_box header = box_cut_top(&box, HEADER_HEIGHT);
    widget_scroll_list(list, &box, finder->found.count, LINE_HEIGHT, row_to_reveal(finder, view));
    const table_columns columns = choose_columns(box.width);
    header.width = box.width;
    build_header(&finder->order, &columns, header);
    if (list->clicked) {
        workbench_choose_object(frame->bench, list->hovered);
    }
    for (int row = list->first; row < list->end; row++) {
        const ui_box line = box_cut_top(&box, LINE_HEIGHT);
        const bool selected = finder->has_selection && row == finder->selected_row;
        if (selected || row == list->hovered) {
            ui_fill(line, selected ? COLOUR_ACCENT_FILL : COLOUR_RAISED, ROUNDING - 2);
        }
        build_row(finder, finder->rows[row], &columns, line);
    }
    ui_end(0);
}

typedef struct object_number {
    int object;
    int area;
    ui_box box;
} object_number;

static int compare_areas(const void *first, const void *second)
{
    const object_number *a = first, *b = second;
    return a->area != b->area ? b->area - a->area : a->object - b->object;
}

/* On its centroid, or above an object that it would hide. */
static ui_box place_number(const panel_frame *frame, int index, const char *text)
{
    const fsc_object *object = fsc_objects_at(frame->bench->objects.found.objects, index);
    const view_point middle = {object->centroid_x + 0.5, object->centroid_y + 0.5};
    const ui_box start = widget_place_on_image(frame, (view_point){object->x, object->y});
    const ui_box end = widget_place_on_image(
        frame, (view_point){object->x + object->width, object->y + object->height});
    ui_box box =
        box_centred(widget_place_on_image(frame, middle),
                    ui_measure(UI_SMALL, text, 0).width + 2 * NUMBER_PADDING, NUMBER_HEIGHT);
    if ((end.x - start.x) * (end.y - start.y) < 2 * box.width * box.height) {
        box.y = start.y - NUMBER_HEIGHT - NUMBER_PADDING - 2;
    }
    return box;
}

static bool overlaps_any(ui_box box, const object_number *placed, int count)
{
    for (const object_number *other = placed; other < placed + count; other++) {
        if (box.x < other->box.x + other->box.width && other->box.x < box.x + box.width &&
            box.y < other->box.y + other->box.height && other->box.y < box.y + box.height) {
            return true;
        }
    }
    return false;
}

static view_area area_in_sight(const image_view *view)
{
    const view_area window = view->area;
    const view_point start = view_to_image(view, (view_point){window.x, window.y});
    const view_point end =
        view_to_image(view, (view_point){window.x + window.width, window.y + window.height});
    const view_point first = {fmax(floor(start.x), 0), fmax(floor(start.y), 0)};
    return (view_area){(int)first.x, (int)first.y, (int)(fmin(ceil(end.x), view->width) - first.x),
                       (int)(fmin(ceil(end.y), view->height) - first.y)};
}

/* The selected object is numbered first and then the larger ones, wherever there is still room. In
 * a crowd, only the selected one is. */
void panel_objects_build_numbers(const panel_frame *frame)
{
    const object_finder *finder = &frame->bench->objects;
    int in_sight[MOST_NUMBERS];
    const int found = object_index_within(&finder->found, area_in_sight(&frame->bench->view),
                                          in_sight, MOST_NUMBERS);
    object_number numbers[MOST_NUMBERS + 1] = {{.object = finder->selected}};
    int count = finder->has_selection;
    for (int i = 0; i < found; i++) {
        numbers[count++] =
            (object_number){.object = in_sight[i],
                            .area = fsc_objects_at(finder->found.objects, in_sight[i])->area};
    }
    qsort(numbers + finder->has_selection, (size_t)(count - finder->has_selection), sizeof *numbers,
          compare_areas);
    for (int i = 0, placed = 0; i < count; i++) {
        char text[16];
        snprintf(text, sizeof text, "%d", numbers[i].object + 1);
        const ui_box box = place_number(frame, numbers[i].object, text);
        if (overlaps_any(box, numbers, placed)) {
            continue;
        }
        const bool selected = i == 0 && finder->has_selection;
        numbers[placed++].box = box;
        ui_fill(box, selected ? COLOUR_MARK : COLOUR_SHADE, NUMBER_PADDING);
        ui_text(box, UI_SMALL, selected ? COLOUR_WELL : COLOUR_TEXT, 0.5F, text);
    }
}
