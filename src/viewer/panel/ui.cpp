#include "viewer/panel/ui.h"

#include "viewer/panel/control_list.h"
#include "viewer/panel/imgui_versions.h"
#include "viewer/panel/theme.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iterator>
#include <string>

namespace
{

const char *const glsl_version = "#version 330 core";

struct {
    const char *font_files[UI_FONT_COUNT];
    ImFont *fonts[UI_FONT_COUNT];
    float font_sizes[UI_FONT_COUNT]; /* in pixels */
    float scale;
    double seconds;
    std::string typed;
} state;

const struct {
    uint32_t key;
    ImGuiKey meaning;
} editing_keys[] = {
    {KEY_LEFT, ImGuiKey_LeftArrow},
    {KEY_RIGHT, ImGuiKey_RightArrow},
    {KEY_HOME, ImGuiKey_Home},
    {KEY_END, ImGuiKey_End},
    {KEY_DELETE, ImGuiKey_Delete},
    {KEY_BACKSPACE, ImGuiKey_Backspace},
    {KEY_ENTER, ImGuiKey_Enter},
    {KEY_ESCAPE, ImGuiKey_Escape},
    {KEY_TAB, ImGuiKey_Tab},
    {'a', ImGuiKey_A},
    {'c', ImGuiKey_C},
    {'v', ImGuiKey_V},
    {'x', ImGuiKey_X},
    {'z', ImGuiKey_Z},
};

ImVec2 pixels(float x, float y)
{
    return {std::round(x * state.scale), std::round(y * state.scale)};
}

ImVec2 start_of(ui_box box)
{
    return pixels(box.x, box.y);
}

ImVec2 end_of(ui_box box)
{
    return pixels(box.x + box.width, box.y + box.height);
}

ImVec2 size_of(ui_box box)
{
    return {std::max(end_of(box).x - start_of(box).x, 1.0F),
            std::max(end_of(box).y - start_of(box).y, 1.0F)};
}

ImU32 packed(uint32_t colour)
{
    return ImGui::GetColorU32(
        IM_COL32(colour >> 24, colour >> 16 & 0xff, colour >> 8 & 0xff, colour & 0xff));
}

/* Lists the part of it that is in sight. */
void list_control(const char *name, ImVec2 start, ImVec2 end)
{
    const ImVec2 least = ImGui::GetWindowDrawList()->GetClipRectMin();
    const ImVec2 most = ImGui::GetWindowDrawList()->GetClipRectMax();
    control_list_add(name, std::max(start.x, least.x), std::max(start.y, least.y),
                     std::min(end.x, most.x), std::min(end.y, most.y));
}

void load_fonts()
{
    /* Latin, Greek, Cyrillic and punctuation. */
    static const ImWchar ranges[] = {0x20, 0x17f, 0x370, 0x45f, 0x2010, 0x2027, 0};
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    atlas->Clear();
    for (int i = 0; i < UI_FONT_COUNT; i++) {
        ImFontConfig config;
        config.OversampleH = 2;
        config.RasterizerMultiply = 1.15F;
        if (state.font_files[i]) {
            state.fonts[i] = atlas->AddFontFromFileTTF(state.font_files[i], state.font_sizes[i],
                                                       &config, ranges);
        } else {
            config.OversampleH = 1;
            config.PixelSnapH = true;
            config.SizePixels = state.font_sizes[i];
            state.fonts[i] = atlas->AddFontDefault(&config);
        }
    }
    /* Uploads them. In 1.86, new device objects alone would keep the old buffers' sizes. */
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplOpenGL3_Init(glsl_version);
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

void scale_fonts()
{
    static const float heights[UI_FONT_COUNT] = {16, 16, 14};
    const float built_in_height = 13;
    for (int i = 0; i < UI_FONT_COUNT; i++) {
        state.font_sizes[i] =
            std::round((state.font_files[i] ? heights[i] : built_in_height) * state.scale);
    }
    if (any_imgui::fonts_have_one_size || ImGui::GetIO().Fonts->Fonts.empty()) {
        load_fonts();
    }
}

void push_font(ui_font font)
{
    any_imgui::push_font(state.fonts[font], state.font_sizes[font]);
}

void set_style()
{
    static const struct {
        ImGuiCol part;
        uint32_t colour;
    } colours[] = {
        {ImGuiCol_Text, COLOUR_TEXT},           {ImGuiCol_PopupBg, COLOUR_CARD},
        {ImGuiCol_Border, COLOUR_HOVER},        {ImGuiCol_FrameBg, COLOUR_WELL},
        {ImGuiCol_Header, COLOUR_ACCENT_FILL},  {ImGuiCol_HeaderHovered, COLOUR_HOVER},
        {ImGuiCol_HeaderActive, COLOUR_HOVER},  {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_ScrollbarGrab, COLOUR_HOVER}, {ImGuiCol_TextSelectedBg, COLOUR_ACCENT_FILL},
    };
    ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
    for (const auto &entry : colours) {
        style.Colors[entry.part] = ImGui::ColorConvertU32ToFloat4(packed(entry.colour));
    }
    style.WindowPadding = {10, 8};
    style.ItemSpacing = {8, 8};
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.PopupRounding = ROUNDING - 1;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(state.scale);
}

/* Holds these keys down, and releases every other. */
void hold_keys(key_chord chord)
{
    ImGuiIO &io = ImGui::GetIO();
    any_imgui::set_modifiers(io, chord.modifiers & MODIFIER_CONTROL,
                             chord.modifiers & MODIFIER_SHIFT);
    for (const auto &entry : editing_keys) {
        any_imgui::set_key(io, entry.meaning, entry.key == chord.key);
    }
}

const char *read_clipboard()
{
    return glfwGetClipboardString(nullptr);
}

void write_clipboard(const char *text)
{
    glfwSetClipboardString(nullptr, text);
}

} // namespace

void ui_start(const char *regular_font, const char *strong_font)
{
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; /* an idle window draws nothing */
    any_imgui::set_clipboard<read_clipboard, write_clipboard>();
    any_imgui::start_input(io);
    hold_keys({});
    ImGui_ImplOpenGL3_Init(glsl_version);
    state.font_files[UI_BODY] = state.font_files[UI_SMALL] = regular_font;
    state.font_files[UI_STRONG] = strong_font;
    state.scale = 0;
}

void ui_stop(void)
{
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
    control_list_destroy();
}

void ui_feed(const window_event *event)
{
    ImGuiIO &io = ImGui::GetIO();
    bool button = event->kind == EVENT_BUTTON || event->kind == EVENT_BUTTON_UP;
    if (event->kind == EVENT_KEY) {
        hold_keys(event->chord);
        if (event->character) {
            io.AddInputCharacter(event->character);
        }
    } else if (event->kind == EVENT_MOTION) {
        io.MousePos = {float(event->position.x), float(event->position.y)};
    } else if (event->kind == EVENT_WHEEL) {
        io.MouseWheel = float(event->position.y);
    } else if (button && event->code <= BUTTON_MIDDLE) {
        io.MouseDown[event->code] = event->kind == EVENT_BUTTON;
    }
}

void ui_begin_frame(int width, int height, double scale, double seconds)
{
    if (float(scale) != state.scale) {
        state.scale = float(scale);
        scale_fonts();
        set_style();
    }
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {float(width), float(height)};
    io.DeltaTime = float(std::clamp(seconds - state.seconds, 1e-6, 10.0));
    state.seconds = seconds;
    ImGui::NewFrame();
    control_list_begin(io.MousePos.x, io.MousePos.y);
    push_font(UI_BODY);
}

void ui_end_frame(void)
{
    ImGui::PopFont();
    ImGui::Render();
    hold_keys({});
}

void ui_render(void)
{
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    control_list_write();
}

bool ui_wants_mouse(void)
{
    return ImGui::GetIO().WantCaptureMouse;
}

bool ui_is_typing(void)
{
    return ImGui::GetIO().WantTextInput;
}

bool ui_wants_keys(void)
{
    return ui_is_typing() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

bool ui_is_shortcut(key_chord chord)
{
    return (chord.modifiers & ~unsigned(MODIFIER_SHIFT)) &&
           std::none_of(std::begin(editing_keys), std::end(editing_keys),
                        [chord](const auto &entry) { return entry.key == chord.key; });
}

const char *ui_clipboard(void)
{
    const char *text = read_clipboard();
    return text ? text : "";
}

bool ui_in_use(void)
{
    return ImGui::IsAnyItemActive();
}

float ui_begin(const char *name, ui_box box, ui_layer layer, uint32_t background)
{
    ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                             ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav;
    if (layer == UI_FIXED || layer == UI_SCROLLING) {
        flags |= ImGuiWindowFlags_NoBringToFrontOnFocus;
    }
    if (layer == UI_FIXED || layer == UI_OVERLAY) {
        flags |= ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    }
    if (layer == UI_OVERLAY) {
        flags |= ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing;
    }
    ImGui::SetNextWindowPos(start_of(box));
    ImGui::SetNextWindowSize(size_of(box));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(background));
    ImGui::Begin(name, nullptr, flags);
    control_list_enter(name);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    return ImGui::GetScrollY() / state.scale;
}

void ui_end(float content_height)
{
    ImGui::SetCursorPos({0, content_height * state.scale});
    ImGui::Dummy({0, 0});
    ImGui::End();
    control_list_leave();
}

void ui_reveal(ui_box box)
{
    float top = start_of(box).y - ImGui::GetWindowPos().y;
    float overhang = top + size_of(box).y - ImGui::GetWindowHeight();
    ImGui::SetScrollY(ImGui::GetScrollY() + std::min(top, std::max(overhang, 0.0F)));
}

void ui_push(int number)
{
    ImGui::PushID(number);
    control_list_enter(std::to_string(number).c_str());
}

void ui_pop(void)
{
    control_list_leave();
    ImGui::PopID();
}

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
