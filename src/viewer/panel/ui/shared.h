/* What the files that implement ui.h share: the fonts, the scale, and points as pixels. C++. */
#ifndef VIEWER_PANEL_UI_SHARED_H
#define VIEWER_PANEL_UI_SHARED_H

#include "viewer/panel/ui/control_list.h"
#include "viewer/panel/ui/imgui_versions.h"
#include "viewer/panel/ui/ui.h"

#include <algorithm>
#include <cmath>
#include <string>

namespace ui
{

struct shared_state {
    const char *font_files[UI_FONT_COUNT];
    ImFont *fonts[UI_FONT_COUNT];
    float font_sizes[UI_FONT_COUNT]; /* in pixels */
    float scale;
    double seconds;
    std::string typed;
};
inline shared_state state;

inline ImVec2 pixels(float x, float y)
{
    return {std::round(x * state.scale), std::round(y * state.scale)};
}

inline ImVec2 start_of(ui_box box)
{
    return pixels(box.x, box.y);
}

inline ImVec2 end_of(ui_box box)
{
    return pixels(box.x + box.width, box.y + box.height);
}

inline ImVec2 size_of(ui_box box)
{
    return {std::max(end_of(box).x - start_of(box).x, 1.0F),
            std::max(end_of(box).y - start_of(box).y, 1.0F)};
}

inline ImU32 packed(uint32_t colour)
{
    return ImGui::GetColorU32(
        IM_COL32(colour >> 24, colour >> 16 & 0xff, colour >> 8 & 0xff, colour & 0xff));
}

/* Lists the part of it that is in sight. */
inline void list_control(const char *name, ImVec2 start, ImVec2 end)
{
    const ImVec2 least = ImGui::GetWindowDrawList()->GetClipRectMin();
    const ImVec2 most = ImGui::GetWindowDrawList()->GetClipRectMax();
    control_list_add(name, std::max(start.x, least.x), std::max(start.y, least.y),
                     std::min(end.x, most.x), std::min(end.y, most.y));
}

inline void push_font(ui_font font)
{
    any_imgui::push_font(state.fonts[font], state.font_sizes[font]);
}

} // namespace ui

#endif
