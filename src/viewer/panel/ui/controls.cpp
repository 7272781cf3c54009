/* What answers the pointer and the keys: areas, tooltips, fields and menus. */
#include "viewer/panel/theme.h"
#include "viewer/panel/ui/shared.h"

#include <cstdio>

using namespace ui;

ui_touch ui_area(const char *name, ui_box box)
{
    ImGui::SetCursorScreenPos(start_of(box));
    bool clicked = ImGui::InvisibleButton(name, size_of(box));
    list_control(name, start_of(box), end_of(box));
    const ImGuiIO &io = ImGui::GetIO();
    bool hovered = ImGui::IsItemHovered();
    return {hovered,
            ImGui::IsItemActive(),
            clicked,
            io.MousePos.x / state.scale,
            io.MousePos.y / state.scale,
            hovered ? io.MouseWheel : 0};
}

void ui_tooltip(const char *text)
{
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
    ui_begin_dim(false);
    ImGui::BeginTooltip();
    push_font(UI_SMALL);
    ImGui::PushTextWrapPos(SIDE_WIDTH * state.scale);
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::PopFont();
    ImGui::EndTooltip();
    ui_end_dim();
    ImGui::PopStyleVar();
}

bool ui_field(const char *name, ui_box box, char *text, size_t size)
{
    ImGui::PushID(name);
    push_font(UI_SMALL);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        ImVec2(6 * state.scale, (size_of(box).y - ImGui::GetFontSize()) / 2));
    ImGui::SetCursorScreenPos(start_of(box));
    ImGui::SetNextItemWidth(size_of(box).x);
    ImGui::InputText("##field", text, size, ImGuiInputTextFlags_AutoSelectAll);
    list_control(name, start_of(box), end_of(box));
    /* A field that loses the focus to an earlier widget never writes its text out again. */
    bool finished = ImGui::IsItemDeactivatedAfterEdit();
    if (finished) {
        std::snprintf(text, size, "%s", state.typed.c_str());
    } else if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        state.typed = text;
    }
    ImGui::PopStyleVar();
    ImGui::PopFont();
    ImGui::PopID();
    return finished;
}

void ui_focus_next_field(void)
{
    ImGui::SetKeyboardFocusHere();
}

bool ui_menu_begin(const char *name, ui_box box, bool clicked)
{
    if (clicked) {
        ImGui::OpenPopup(name);
    }
    if (!ImGui::IsPopupOpen(name)) {
        return false;
    }
    ImVec2 place = pixels(box.x, box.y + box.height + 3);
    ImGui::SetNextWindowPos(place);
    ImGui::SetNextWindowSizeConstraints({size_of(box).x, 0},
                                        {size_of(box).x, ImGui::GetIO().DisplaySize.y - place.y});
    return ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove);
}

bool ui_menu_item(const char *text, bool selected)
{
    /* Drawn apart, as ImGui would read "##" in a label as markup. */
    ImVec2 place = ImGui::GetCursorScreenPos();
    bool chosen = ImGui::Selectable("##item", selected);
    ImGui::GetWindowDrawList()->AddText(place, packed(COLOUR_TEXT), text);
    list_control(text, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    return chosen;
}

void ui_menu_note(const char *text)
{
    const ImVec2 start = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
    ui_text({start.x / state.scale, start.y / state.scale, size.x / state.scale - 4,
             size.y / state.scale},
            UI_SMALL, COLOUR_QUIET, 1, text);
}

void ui_menu_end(void)
{
    if (any_imgui::key_pressed(ImGuiKey_Escape)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}
