/* Shapes and text. */
#include "viewer/panel/ui/shared.h"

using namespace ui;

void ui_begin_dim(bool dim)
{
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, dim ? 0.4F : 1);
}

void ui_end_dim(void)
{
    ImGui::PopStyleVar();
}

void ui_fill(ui_box box, uint32_t colour, float rounding)
{
    ImGui::GetWindowDrawList()->AddRectFilled(start_of(box), end_of(box), packed(colour),
                                              rounding * state.scale);
}

void ui_outline(ui_box box, uint32_t colour, float rounding)
{
    /* Through the middles of the box's outermost pixels. */
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->PathRect({start_of(box).x + 0.5F, start_of(box).y + 0.5F},
                   {end_of(box).x - 0.5F, end_of(box).y - 0.5F}, rounding * state.scale);
    any_imgui::stroke_path(list, packed(colour), state.scale, ImDrawFlags_Closed);
}

void ui_image(ui_box box, unsigned texture)
{
    /* The type is a pointer in some versions, and a number in others. */
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    const auto name = (ImTextureID)uintptr_t(texture);
    ImGui::GetWindowDrawList()->AddImage(name, start_of(box), end_of(box));
}

void ui_stroke(const float *points, int count, uint32_t colour, float thickness)
{
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (const float *point = points; count-- > 0; point += 2) {
        list->PathLineTo({point[0] * state.scale, point[1] * state.scale});
    }
    any_imgui::stroke_path(list, packed(colour), thickness * state.scale, ImDrawFlags_None);
}

float ui_text(ui_box box, ui_font font, uint32_t colour, float align, const char *text)
{
    ImFont *face = state.fonts[font];
    auto fit = [face, font](const char *whole, float room, const char **rest) {
        return face->CalcTextSizeA(state.font_sizes[font], room, 0, whole, nullptr, rest).x;
    };
    const char *rest = nullptr;
    float room = size_of(box).x;
    std::string shown = text;
    fit(text, room + 1, &rest);
    if (*rest) {
        fit(text, room - fit("...", FLT_MAX, nullptr), &rest);
        shown = std::string(text, rest) + "...";
    }
    float width = fit(shown.c_str(), FLT_MAX, nullptr);
    ImVec2 place = {start_of(box).x + std::round((room - width) * align),
                    start_of(box).y + std::round((size_of(box).y - state.font_sizes[font]) / 2)};
    ImGui::GetWindowDrawList()->AddText(face, state.font_sizes[font], place, packed(colour),
                                        shown.c_str());
    list_control(text, place, {place.x + width, place.y + state.font_sizes[font]});
    return width / state.scale;
}

void ui_paragraph(ui_box box, ui_font font, uint32_t colour, const char *text)
{
    ImFont *face = state.fonts[font];
    ImGui::GetWindowDrawList()->AddText(face, state.font_sizes[font], start_of(box), packed(colour),
                                        text, nullptr, box.width * state.scale + 1);
    list_control(text, start_of(box), end_of(box));
}

ui_box ui_measure(ui_font font, const char *text, float width)
{
    ImFont *face = state.fonts[font];
    ImVec2 size = face->CalcTextSizeA(state.font_sizes[font], FLT_MAX, width * state.scale, text);
    return {0, 0, std::ceil(size.x / state.scale), std::ceil(size.y / state.scale)};
}
