/* A key with its modifiers, and how a config writes it: "ctrl+s", "shift+tab", "[", "f11". */
#ifndef VIEWER_MODEL_KEY_CHORD_H
#define VIEWER_MODEL_KEY_CHORD_H

#include <filterscope/error.h>

/* A key that types a character is known by that character, in lower case. The other keys are
 * numbered from the end of Unicode. */
typedef enum named_key {
    KEY_SPACE = 0x110000,
    KEY_TAB,
    KEY_ENTER,
    KEY_ESCAPE,
    KEY_BACKSPACE,
    KEY_DELETE,
    KEY_INSERT,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_F1,
    KEY_F12 = KEY_F1 + 11
} named_key;

enum { MODIFIER_CONTROL = 1, MODIFIER_ALT = 2, MODIFIER_SUPER = 4, MODIFIER_SHIFT = 8 };

typedef struct key_chord {
    uint32_t key;
    unsigned modifiers;
} key_chord;

/* Shift counts for letters and named keys. For any other character it is part of typing it, which
 * differs from one layout to the next. */
key_chord key_chord_make(uint32_t key, unsigned modifiers);
bool key_chord_equal(key_chord first, key_chord second);

fsc_status key_chord_parse(const char *text, key_chord *chord, fsc_error *error);
/* Adds the chord to `text` as a manual writes it: "Ctrl+S". */
void key_chord_append(char *text, size_t size, key_chord chord);

#endif
