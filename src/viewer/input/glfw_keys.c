#include "viewer/input/glfw_keys.h"

#include "platform/text.h"

#include <GLFW/glfw3.h>

enum { FIRST_NON_LATIN = 0x370 };

static const struct {
    int token;
    named_key key;
} named_keys[] = {
    {GLFW_KEY_SPACE, KEY_SPACE},     {GLFW_KEY_TAB, KEY_TAB},
    {GLFW_KEY_ENTER, KEY_ENTER},     {GLFW_KEY_KP_ENTER, KEY_ENTER},
    {GLFW_KEY_ESCAPE, KEY_ESCAPE},   {GLFW_KEY_BACKSPACE, KEY_BACKSPACE},
    {GLFW_KEY_DELETE, KEY_DELETE},   {GLFW_KEY_INSERT, KEY_INSERT},
    {GLFW_KEY_HOME, KEY_HOME},       {GLFW_KEY_END, KEY_END},
    {GLFW_KEY_PAGE_UP, KEY_PAGE_UP}, {GLFW_KEY_PAGE_DOWN, KEY_PAGE_DOWN},
    {GLFW_KEY_LEFT, KEY_LEFT},       {GLFW_KEY_RIGHT, KEY_RIGHT},
    {GLFW_KEY_UP, KEY_UP},           {GLFW_KEY_DOWN, KEY_DOWN},
};

static uint32_t find_named(int token)
{
    if (token >= GLFW_KEY_F1 && token <= GLFW_KEY_F12) {
        return KEY_F1 + (uint32_t)(token - GLFW_KEY_F1);
    }
    for (size_t i = 0; i < sizeof named_keys / sizeof *named_keys; i++) {
        if (named_keys[i].token == token) {
            return named_keys[i].key;
        }
    }
    return 0;
}

static unsigned modifiers_of(key_press press)
{
    return (press.modifiers & GLFW_MOD_CONTROL ? MODIFIER_CONTROL : 0) |
           (press.modifiers & GLFW_MOD_ALT ? MODIFIER_ALT : 0) |
           (press.modifiers & GLFW_MOD_SUPER ? MODIFIER_SUPER : 0) |
           (press.modifiers & GLFW_MOD_SHIFT ? MODIFIER_SHIFT : 0);
}

/* What the key types with no modifier, or 0. */
static uint32_t plain_character(key_press press)
{
    const char *name = press.scancode > 0 ? glfwGetKeyName(GLFW_KEY_UNKNOWN, press.scancode) : NULL;
    uint32_t character = 0;
    return name && os_utf8_read(name, &character) ? character : 0;
}

static window_event key_event(key_press press, uint32_t key, uint32_t character)
{
    window_event event = {.kind = EVENT_KEY,
                          .chord = key_chord_make(key, modifiers_of(press)),
                          .character = character,
                          .code = press.scancode,
                          .repeat = press.action == GLFW_REPEAT};
    bool digit_place = press.token >= GLFW_KEY_0 && press.token <= GLFW_KEY_9;
    bool other_script =
        key >= FIRST_NON_LATIN && press.token > 0 && press.token <= GLFW_KEY_GRAVE_ACCENT;
    if ((digit_place || other_script) && event.chord.key == plain_character(press)) {
        event.fallback = key_chord_make((uint32_t)press.token, modifiers_of(press));
    }
    return event;
}

bool glfw_keys_press_event(key_press press, window_event *event)
{
    if (press.action == GLFW_RELEASE) {
        *event = (window_event){.kind = EVENT_KEY_UP, .code = press.scancode};
        return true;
    }
    uint32_t key = find_named(press.token);
    if (!key && (modifiers_of(press) & ~(unsigned)MODIFIER_SHIFT)) {
        key = plain_character(press);
    }
    *event = key_event(press, key, key == KEY_SPACE ? ' ' : 0);
    return key != 0;
}

bool glfw_keys_character_event(key_press last, uint32_t character, window_event *event)
{
    *event = key_event(last, character, character);
    return character != ' ' && !(modifiers_of(last) & ~(unsigned)MODIFIER_SHIFT);
}
