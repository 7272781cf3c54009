#include "viewer/panel/menu.h"

#include "platform/files/path.h"
#include "viewer/common/text.h"
#include "viewer/input/commands.h"
#include "viewer/input/filing.h"
#include "viewer/input/measuring.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_GROUPS = 16,
    MOST_ITEMS = 24,
    ROW = CONTROL_HEIGHT,
    PADDING = 6,
    GROUPS_WIDTH = 156,
    ITEMS_WIDTH = 330,
    TICK_WIDTH = 24
};

/* A command, or one choice from a list that changes. */
typedef struct menu_item {
    char label[128];
    char note[128]; /* at the right */
    bool is_on;
    bool is_dimmed;
    const key_command *command;
    void (*choose)(workbench *bench, int number);
    int number;
} menu_item;

typedef struct menu_content {
    const char *groups[MOST_GROUPS];
    int group_count;
    menu_item items[MOST_ITEMS]; /* of the group that is open */
    int item_count;
    int rule_before; /* an item that a line parts from those above it, or 0 */
} menu_content;

static menu_item *add_item(menu_content *content, const char *label)
{
    content->item_count += content->item_count < MOST_ITEMS;
    menu_item *item = &content->items[content->item_count - 1];
    *item = (menu_item){0};
    text_append(item->label, sizeof item->label, "%s", label);
    return item;
}

static void add_references(const workbench *bench, menu_content *content)
{
    for (int i = -1; i < bench->inputs.count && bench->inputs.count > 0; i++) {
        menu_item *item = add_item(content, "Compare with ");
        item->number = i < 0 ? FRAME_SOURCE : FRAME_FIRST_INPUT + i;
        item->is_on = item->number == bench->reference;
        item->choose = measuring_compare_with;
        workbench_append_frame_name(bench, item->number, item->label, sizeof item->label);
    }
}

static void add_recent_files(const workbench *bench, menu_content *content)
{
    for (size_t i = 0; i < bench->recent.count; i++) {
        const char *path = bench->recent.paths[i];
        menu_item *item = add_item(content, path[1] ? os_path_name(path) : path);
        char *folder = os_path_folder(path);
        text_append(item->note, sizeof item->note, "%s", folder ? os_path_name(folder) : "");
        free(folder);
        text_make_printable(item->label);
        text_make_printable(item->note);
        item->number = (int)i;
        item->choose = filing_open_recent;
    }
}

static void list_content(const workbench *bench, int open_group, menu_content *content)
{
    content->group_count = content->item_count = content->rule_before = 0;
    const char *open_heading = "";
    for (const key_command *command = commands_all(); command->name; command++) {
        if (command->heading && content->group_count < MOST_GROUPS) {
            open_heading = content->group_count == open_group ? command->heading : open_heading;
            content->groups[content->group_count++] = command->heading;
        }
        if (command->run == filing_open_last && content->group_count - 1 == open_group) {
            add_recent_files(bench, content);
            content->rule_before = content->item_count;
        }
        if (command->label && content->group_count - 1 == open_group) {
            menu_item *item = add_item(content, command->label);
            item->command = command;
            item->is_on = commands_is_on(bench, command);
            item->is_dimmed = command->applies && !command->applies(bench);
            keymap_append_keys(&bench->keymap, command->name, 1, item->note, sizeof item->note);
        }
    }
    if (strcmp(open_heading, "Compare") == 0) {
        content->rule_before = content->item_count;
        add_references(bench, content);
    }
}

/* Returns the name of a command to run, or NULL. */
static const char *choose(workbench *bench, const menu_item *item)
{
    if (item->is_dimmed) {
        return NULL;
    }
    bench->dialog = DIALOG_NONE;
    if (item->command) {
        return item->command->name;
    }
    item->choose(bench, item->number);
    return NULL;
}

bool panel_menu_press(workbench *bench, main_menu *self, const window_event *event)
{
    const uint32_t key = event->chord.key;
    if (bench->dialog != DIALOG_MENU) {
        return false;
    }
    menu_content content;
    list_content(bench, self->group, &content);
    if (key == KEY_UP || key == KEY_DOWN) {
        int *row = self->in_items ? &self->item : &self->group;
        const int count = self->in_items ? content.item_count : content.group_count;
        *row = count > 0 ? (*row + (key == KEY_UP ? count - 1 : 1)) % count : 0;
    } else if (key == KEY_ENTER && self->in_items && self->item < content.item_count) {
        const char *command = choose(bench, &content.items[self->item]);
        if (command) {
            commands_run(bench, commands_find(command));
        }
    } else if (key == KEY_LEFT || key == KEY_RIGHT || key == KEY_ENTER) {
        self->in_items = key != KEY_LEFT && content.item_count > 0;
        self->item = 0;
    } else {
        return false;
    }
    return true;
}

/* `motion` is the pointer's. On its way to the items it may cross other groups, which stay shut. */
static void build_groups(main_menu *self, const menu_content *content, ui_box column,
                         view_point motion)
{
    const bool points = (motion.x != 0 || motion.y != 0) && fabs(motion.y) >= 2 * motion.x;
    for (int group = 0; group < content->group_count; group++) {
        ui_box row = box_cut_top(&column, ROW);
        const ui_touch touch = ui_area(content->groups[group], row);
        if (touch.held || touch.clicked || (touch.hovered && points)) {
            self->group = group;
            self->in_items = false;
        }
        if (group == self->group) {
            ui_fill(row, COLOUR_RAISED, ROUNDING);
            widget_draw_icon(box_cut_right(&row, ROW), ICON_RIGHT, COLOUR_QUIET);
        }
        box_cut_left(&row, MARGIN);
        ui_text(row, UI_BODY, group == self->group ? COLOUR_TEXT : COLOUR_QUIET, 0,
                content->groups[group]);
    }
}

static void build_items(panel_frame *frame, main_menu *self, const menu_content *content,
                        ui_box column, bool moved)
{
    for (int i = 0; i < content->item_count; i++) {
        const menu_item *item = &content->items[i];
        ui_box row = box_cut_top(&column, ROW);
        ui_push(i);
        const ui_touch touch = ui_area("item", row);
        ui_pop();
        if (touch.hovered && moved) {
            self->in_items = true;
            self->item = i;
        }
        if (i > 0 && i == content->rule_before) {
            ui_fill((ui_box){row.x + PADDING, row.y, row.width - 2 * PADDING, 1}, COLOUR_RAISED, 0);
        }
        const bool lit = self->in_items && self->item == i;
        if (lit) {
            ui_fill(row, item->is_dimmed ? COLOUR_RULE : COLOUR_ACCENT_FILL, ROUNDING);
        }
        const uint32_t colour = item->is_dimmed ? COLOUR_FAINT : COLOUR_TEXT;
        const ui_box tick = box_cut_left(&row, TICK_WIDTH);
        if (item->is_on) {
            widget_draw_icon(tick, ICON_TICK, colour);
        }
        box_cut_right(&row, 2 * PADDING);
        box_cut_left(&row, ui_text(row, UI_BODY, colour, 0, item->label) + MARGIN);
        if (row.width > TICK_WIDTH) {
            ui_text(row, UI_SMALL, lit || item->is_dimmed ? colour : COLOUR_QUIET, 1, item->note);
        }
        if (touch.clicked) {
            frame->command = choose(frame->bench, item);
        }
    }
}

/* It opens at the pointer if that is on the image, and otherwise under its button. */
void panel_menu_build(panel_frame *frame, main_menu *self)
{
    const workbench *bench = frame->bench;
    if (bench->dialog != DIALOG_MENU) {
        *self = (main_menu){0};
        return;
    }
    const view_point pointer = {bench->pointer.x / frame->scale, bench->pointer.y / frame->scale};
    if (!self->is_open) {
        self->corner = view_area_holds(bench->view.area, bench->pointer)
                           ? pointer
                           : (view_point){MARGIN, TOP_BAR_HEIGHT - 4};
        self->pointer = pointer;
        self->is_open = true;
    }
    const view_point motion = {pointer.x - self->pointer.x, pointer.y - self->pointer.y};
    self->pointer = pointer;
    menu_content content;
    list_content(bench, self->group, &content);

    const ui_box window = frame->window;
    ui_box box = {.width = fminf(GROUPS_WIDTH + ITEMS_WIDTH + 3 * PADDING, window.width),
                  .height = ROW * fmaxf((float)content.group_count, (float)content.item_count) +
                            2 * PADDING};
    /* It moves up to fit a long group, and stays there so that the groups do not jump about. */
    self->corner.x = fmax(fmin(self->corner.x, window.width - box.width), 0);
    self->corner.y = fmax(fmin(self->corner.y, window.height - box.height), 0);
    box.x = (float)self->corner.x;
    box.y = (float)self->corner.y - ui_begin("menu", window, UI_DIALOG, 0);
    ui_fill(box, COLOUR_CARD, ROUNDING + 3);
    ui_outline(box, COLOUR_HOVER, ROUNDING + 3);
    ui_box inside = box_inset(box, PADDING, PADDING);
    build_groups(self, &content, box_cut_left(&inside, GROUPS_WIDTH), motion);
    ui_fill(box_centred(box_cut_left(&inside, PADDING + 1), 1, inside.height), COLOUR_RAISED, 0);
    build_items(frame, self, &content, inside, motion.x != 0 || motion.y != 0);
    ui_area("sheet", box);
    if (ui_area("outside", window).clicked) {
        frame->command = "close";
    }
    ui_end((float)self->corner.y + box.height - 1);
}
