/* All that differs between the versions of Dear ImGui that the panel supports, 1.86 to 1.92. C++,
 * for this folder alone. */
#ifndef VIEWER_PANEL_UI_IMGUI_VERSIONS_H
#define VIEWER_PANEL_UI_IMGUI_VERSIONS_H

#include <imgui.h>

/* Debian keeps the back ends' headers in a folder of their own. */
#if __has_include(<imgui_impl_opengl3.h>)
#include <imgui_impl_opengl3.h>
#else
#include <backends/imgui_impl_opengl3.h>
#endif

namespace any_imgui
{

/* Input is a queue of events in newer versions, and fields of ImGuiIO in older ones. Either way the
 * next frame sees only the state that was set last. */
#if IMGUI_VERSION_NUM >= 18900
inline void start_input(ImGuiIO &io)
{
    io.ConfigInputTrickleEventQueue = false;
}

inline void set_key(ImGuiIO &io, ImGuiKey key, bool down)
{
    io.AddKeyEvent(key, down);
}

inline void set_modifiers(ImGuiIO &io, bool control, bool shift)
{
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
}

inline bool key_pressed(ImGuiKey key)
{
    return ImGui::IsKeyPressed(key);
}
#else
inline void start_input(ImGuiIO &)
{
}

inline void set_key(ImGuiIO &io, ImGuiKey key, bool down)
{
    io.KeyMap[key] = key - ImGuiKey_Tab; /* any index below 512 will do */
    io.KeysDown[io.KeyMap[key]] = down;
}

inline void set_modifiers(ImGuiIO &io, bool control, bool shift)
{
    io.KeyCtrl = control;
    io.KeyShift = shift;
}

inline bool key_pressed(ImGuiKey key)
{
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
}
#endif

template <const char *(*get)(), void (*set)(const char *)>
void set_clipboard()
{
#if IMGUI_VERSION_NUM >= 19110
    ImGuiPlatformIO &io = ImGui::GetPlatformIO();
    io.Platform_GetClipboardTextFn = [](ImGuiContext *) { return get(); };
    io.Platform_SetClipboardTextFn = [](ImGuiContext *, const char *text) { set(text); };
#else
    ImGuiIO &io = ImGui::GetIO();
    io.GetClipboardTextFn = [](void *) { return get(); };
    io.SetClipboardTextFn = [](void *, const char *text) { set(text); };
#endif
}

/* From 1.92 a font is loaded once and drawn at any size. Before, it has the size it was loaded at.
 */
constexpr bool fonts_have_one_size = IMGUI_VERSION_NUM < 19200;

inline void push_font(ImFont *font, [[maybe_unused]] float size)
{
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(font, size);
#else
    ImGui::PushFont(font);
#endif
}

/* 1.92.8 swapped the thickness and the flags. */
inline void stroke_path(ImDrawList *list, ImU32 colour, float thickness, ImDrawFlags flags)
{
#if IMGUI_VERSION_NUM >= 19280
    list->PathStroke(colour, thickness, flags);
#else
    list->PathStroke(colour, flags, thickness);
#endif
}

} // namespace any_imgui

#endif
