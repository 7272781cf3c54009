#include "viewer/model/key_chord.h"

#include "platform/text.h"
#include "platform/wording/spelling.h"
#include "viewer/common/text.h"

#include <filterscope/config.h>

#include <string.h>

/* In the order of named_key, and of the modifiers' bits. */
static const char *const key_names[] = {
    "Space",    "Tab",  "Enter", "Esc", "Backspace", "Delete", "Insert", "Home", "End", "PageUp",
    "PageDown", "Left", "Right", "Up",  "Down",      "F1",     "F2",     "F3",   "F4",  "F5",
    "F6",       "F7",   "F8",    "F9",  "F10",       "F11",    "F12",    NULL};
static const char *const modifier_names[] = {"Ctrl", "Alt", "Super", "Shift", NULL};

static bool is_capital(uint32_t key)
{
    return (key >= 'A' && key <= 'Z') || (key >= 0xc0 && key <= 0xde && key != 0xd7) ||
           (key >= 0x410 && key <= 0x42f);
}

/* Latin-1's and Russian's small letters are this far after their capitals, as ASCII's are. */
enum { CASE_DISTANCE = 'a' - 'A' };

key_chord key_chord_make(uint32_t key, unsigned modifiers)
{
    if (is_capital(key)) {
        key += CASE_DISTANCE;
    }
    if (key < KEY_SPACE && !is_capital(key - CASE_DISTANCE)) {
        modifiers &= ~(unsigned)MODIFIER_SHIFT;
    }
    return (key_chord){key, modifiers};
}

bool key_chord_equal(key_chord first, key_chord second)
{
    return first.key == second.key && first.modifiers == second.modifiers;
}

/* The index of the name that the first `length` bytes of `text` spell, in any case; or -1. */
static int find_name(const char *const *names, const char *text, size_t length)
{
    char word[16] = "";
    if (length < sizeof word) {
        memcpy(word, text, length);
    }
    for (int i = 0; names[i]; i++) {
        if (os_same_name(names[i], word)) {
            return i;
        }
    }
    return -1;
}

static fsc_status parse_key(const char *text, uint32_t *key, fsc_error *error)
{
    int named = os_same_name(text, "escape") ? KEY_ESCAPE - KEY_SPACE
                                             : find_name(key_names, text, strlen(text));
    if (named >= 0) {
        *key = KEY_SPACE + (uint32_t)named;
        return FSC_OK;
    }
    int length = os_utf8_read(text, key);
    if (length > 0 && *key > ' ' && text[length] == '\0') {
        return FSC_OK;
    }
    return fsc_fail(error, FSC_ERROR_CONFIG,
                    "there is no key \"%s\": expected one character, or a name such as \"%s\"",
                    text, fsc_nearest_name(text, key_names));
}

fsc_status key_chord_parse(const char *text, key_chord *chord, fsc_error *error)
{
    unsigned modifiers = 0;
    const char *rest = text;
    for (const char *plus; *rest && (plus = strchr(rest + 1, '+')); rest = plus + 1) {
        int modifier = find_name(modifier_names, rest, (size_t)(plus - rest));
        if (modifier < 0) {
            return fsc_fail(error, FSC_ERROR_CONFIG,
                            "\"%s\" has an unknown modifier: expected ctrl, alt, super or shift",
                            text);
        }
        modifiers |= 1U << modifier;
    }
    uint32_t key = 0;
    fsc_status status = parse_key(rest, &key, error);
    if (status != FSC_OK) {
        return status;
    }
    *chord = key_chord_make(key, modifiers);
    if (chord->modifiers != modifiers) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "in \"%s\", write the character that Shift types, with no \"shift+\"",
                        text);
    }
    return FSC_OK;
}

static void append_character(char *text, size_t size, uint32_t character)
{
    int extra = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    unsigned lead = extra ? 0xff80U >> extra & 0xff : 0;
    text_append(text, size, "%c", (int)(lead | character >> 6 * extra));
    while (extra-- > 0) {
        text_append(text, size, "%c", (int)(0x80 | (character >> 6 * extra & 0x3f)));
    }
}

void key_chord_append(char *text, size_t size, key_chord chord)
{
    for (int i = 0; modifier_names[i]; i++) {
        if (chord.modifiers >> i & 1) {
            text_append(text, size, "%s+", modifier_names[i]);
        }
    }
    if (chord.key >= KEY_SPACE) {
        text_append(text, size, "%s", key_names[chord.key - KEY_SPACE]);
    } else if (is_capital(chord.key - CASE_DISTANCE)) {
        append_character(text, size, chord.key - CASE_DISTANCE);
    } else {
        append_character(text, size, chord.key);
    }
}
