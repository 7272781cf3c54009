/* The interface's start and end, its input and frames, and its layers. */
#include "viewer/panel/theme.h"
#include "viewer/panel/ui/shared.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <iterator>

using namespace ui;

namespace
{

const char *const glsl_version = "#version 330 core";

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
