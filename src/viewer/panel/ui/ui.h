/* The little of Dear ImGui that the panel uses: layers, hit-testing, shapes, text, text fields and
 * menus. Positions are in points from the window's top left corner, and colours are 0xRRGGBBAA.
 * There is one interface in a process, on the main thread. */
#ifndef VIEWER_PANEL_UI_UI_H
#define VIEWER_PANEL_UI_UI_H

#include <filterscope/api.h>

FSC_BEGIN_DECLARATIONS

#include "viewer/input/events.h"

typedef struct ui_box {
    float x;
    float y;
    float width;
    float height;
} ui_box;

typedef enum ui_font { UI_BODY, UI_STRONG, UI_SMALL, UI_FONT_COUNT } ui_font;

typedef enum ui_layer {
    UI_FIXED,
    UI_SCROLLING,
    UI_OVERLAY, /* the mouse goes through it */
    UI_DIALOG
} ui_layer;

typedef struct ui_touch {
    bool hovered;
    bool held;
    bool clicked;
    float x; /* the pointer's */
    float y;
    float wheel; /* how far it turned up, while hovered */
} ui_touch;

/* The font files may be NULL, for ImGui's own. */
void ui_start(const char *regular_font, const char *strong_font);
void ui_stop(void);

/* Give one event, then build a frame: ImGui sees only the state at each. */
void ui_feed(const window_event *event);
void ui_begin_frame(int width, int height, double scale, double seconds);
void ui_end_frame(void);
/* Draws the frame that was built last. */
void ui_render(void);
bool ui_wants_mouse(void);
bool ui_is_typing(void);
/* A field is being typed in, or a menu is open. */
bool ui_wants_keys(void);
/* Whether a field would make no use of a key with Ctrl, Alt or Super. */
bool ui_is_shortcut(key_chord chord);
/* "" if it holds no text. */
const char *ui_clipboard(void);
/* Something is held or being typed in. */
bool ui_in_use(void);

/* Returns how far the layer is scrolled, which the caller takes from its positions. */
float ui_begin(const char *name, ui_box box, ui_layer layer, uint32_t background);
void ui_end(float content_height);
/* Scrolls the layer so that it shows `box`. */
void ui_reveal(ui_box box);
/* Widgets' names need only differ between one push and its pop. */
void ui_push(int number);
void ui_pop(void);

/* Between these, all is drawn faint. It can still be used. */
void ui_begin_dim(bool dim);
void ui_end_dim(void);

void ui_fill(ui_box box, uint32_t colour, float rounding);
void ui_outline(ui_box box, uint32_t colour, float rounding);
/* `texture` is GL's name for one. */
void ui_image(ui_box box, unsigned texture);
/* Joins `count` points, given as x and y in turn. */
void ui_stroke(const float *points, int count, uint32_t colour, float thickness);
/* One line, centred in the box's height, and cut short if it is too wide. `align` goes from 0 at
 * the left to 1 at the right. Returns its width. */
float ui_text(ui_box box, ui_font font, uint32_t colour, float align, const char *text);
void ui_paragraph(ui_box box, ui_font font, uint32_t colour, const char *text);
/* The size of a paragraph that is at most `width` wide. */
ui_box ui_measure(ui_font font, const char *text, float width);

ui_touch ui_area(const char *name, ui_box box);
void ui_tooltip(const char *text);
/* True when the user has finished changing `text`. */
bool ui_field(const char *name, ui_box box, char *text, size_t size);
/* Gives the keyboard to the next field, with its text selected. */
void ui_focus_next_field(void);
/* Opens below `box` when that is clicked. While it returns true, give it items and end it. */
bool ui_menu_begin(const char *name, ui_box box, bool clicked);
/* Each item needs a ui_push of its own. */
bool ui_menu_item(const char *text, bool selected);
/* Adds quiet text at the right of the last item. */
void ui_menu_note(const char *text);
void ui_menu_end(void);

FSC_END_DECLARATIONS
#endif
