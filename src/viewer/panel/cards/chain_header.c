#include "viewer/panel/cards/chain_header.h"

#include "viewer/common/text.h"
#include "viewer/input/commands.h"

#include <stdio.h>

enum { SAVE_WIDTH = 52, GAP = 6, MENU_WIDTH = 260 };

static void write_label(const chain_entry *entry, char *label, size_t size)
{
    snprintf(label, size, "%.200s%s", entry->name, chain_entry_edited(entry) ? " *" : "");
    text_make_printable(label);
}

static void build_list(workbench *bench, ui_box box)
{
    char label[256];
    write_label(workbench_entry(bench), label, sizeof label);
    if (!widget_menu("chains", box, UI_STRONG, label)) {
        return;
    }
    for (int i = 0; i < bench->chains.count; i++) {
        write_label(bench->chains.entries[i], label, sizeof label);
        ui_push(i);
        if (ui_menu_item(label, i == bench->chains.current)) {
            workbench_choose_chain(bench, i);
        }
        ui_pop();
    }
    ui_menu_end();
}

/* The main menu's group for chains, as far as it applies. */
static void build_commands(panel_frame *frame)
{
    const key_command *command = commands_find("new-chain");
    do {
        if (command->label && (!command->applies || command->applies(frame->bench))) {
            widget_menu_command(frame, command->label, false, command->name);
        }
        command++;
    } while (command->name && !command->heading);
    ui_menu_end();
}

void panel_chain_header_build(panel_frame *frame, ui_box box)
{
    const chain_entry *entry = workbench_entry(frame->bench);
    ui_begin("chain", box, UI_FIXED, COLOUR_PANEL);
    ui_box line = box_centred(box, box.width - 2 * MARGIN, CONTROL_HEIGHT);
    char tip[256];
    snprintf(tip, sizeof tip, "Save in %.200s", entry->path ? entry->path : "your config");
    widget_button(frame, box_cut_right(&line, SAVE_WIDTH), "Save",
                  widget_on_if(chain_entry_edited(entry)), "save-chain", tip);
    box_cut_right(&line, GAP);
    widget_icon_button(frame, box_cut_right(&line, CONTROL_HEIGHT), ICON_REDO,
                       widget_usable_if(history_can_step(&entry->history, 1)), "redo", "Redo");
    widget_icon_button(frame, box_cut_right(&line, CONTROL_HEIGHT), ICON_UNDO,
                       widget_usable_if(history_can_step(&entry->history, -1)), "undo", "Undo");
    if (widget_icon_menu("chain menu", box_cut_right(&line, CONTROL_HEIGHT), ICON_DOTS, MENU_WIDTH,
                         "New, rename, export, benchmark, apply to a folder")) {
        build_commands(frame);
    }
    box_cut_right(&line, GAP);
    build_list(frame->bench, line);
    ui_end(0);
}
