#include "viewer/panel/files/strip.h"

#include "platform/files/path.h"
#include "viewer/common/text.h"

#include "fsc_glad.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { STRIP_WIDTH = 96, CELL_HEIGHT = 62, BORDER = 4, LEFT_MARGIN = 4, MARK_SIDE = 22 };

int panel_strip_width(const workbench *bench)
{
    return bench->strip && bench->browser && browser_count(bench->browser) > 1 ? STRIP_WIDTH : 0;
}

static void build_cell(const thumbnail_strip *self, const thumbnail_cache *cache, const char *path,
                       ui_box box)
{
    const int place = thumbnail_cache_find(cache, path);
    const thumbnail *small = place < 0 ? NULL : &cache->places[place];
    if (small && small->frame.pixels && small->serial == self->serials[place]) {
        const float width = (float)small->frame.width, height = (float)small->frame.height;
        const float scale = fminf(box.width / width, box.height / height);
        ui_image(box_centred(box, width * scale, height * scale), self->textures[place]);
        return;
    }
    char extension[8];
    snprintf(extension, sizeof extension, "%s", os_path_extension(path));
    text_make_printable(extension);
    ui_fill(box, COLOUR_CARD, ROUNDING - 2);
    ui_text(box, UI_SMALL, COLOUR_FAINT, 0.5F, small ? extension : "");
}

/* The image on show if it is new, or if files that came or went have moved it while in sight. */
static int row_to_reveal(thumbnail_strip *self, const image_browser *browser)
{
    const char *path = browser_path(browser) ? browser_path(browser) : "";
    const int position = browser_position(browser);
    const bool was_in_sight = self->position >= self->list.first && self->position < self->list.end;
    const bool reveals =
        strcmp(path, self->revealed) != 0 || (position != self->position && was_in_sight);
    snprintf(self->revealed, sizeof self->revealed, "%s", path);
    self->position = position;
    return reveals ? position : -1;
}

void panel_strip_build(panel_frame *frame, thumbnail_strip *self, ui_box box)
{
    image_browser *browser = frame->bench->browser;
    if (!browser) {
        return;
    }
    thumbnail_cache *cache = browser_thumbnails(browser);
    cache->first = cache->end = 0;
    if (box.width == 0 || box.height < CELL_HEIGHT) {
        self->revealed[0] = '\0';
        return;
    }
    ui_begin("thumbnails", box, UI_FIXED, COLOUR_PANEL);
    box_cut_left(&box, LEFT_MARGIN);
    widget_list *list = &self->list;
    const int position = browser_position(browser);
    widget_scroll_list(list, &box, browser_count(browser), CELL_HEIGHT,
                       row_to_reveal(self, browser));
    cache->first = list->first;
    cache->end = list->end;
    for (int row = list->first; row < list->end; row++) {
        const char *path = image_list_path(browser_list(browser), row);
        const ui_box cell = box_cut_top(&box, CELL_HEIGHT);
        if (row == position || row == list->hovered) {
            ui_fill(cell, row == position ? COLOUR_ACCENT_FILL : COLOUR_HOVER, ROUNDING);
        }
        build_cell(self, cache, path, box_inset(cell, BORDER, BORDER));
        if (image_has_video_extension(path)) {
            const ui_box mark = box_centred(cell, MARK_SIDE, MARK_SIDE);
            ui_fill(mark, COLOUR_SHADE, MARK_SIDE);
            widget_draw_icon(mark, ICON_PLAY, COLOUR_TEXT);
        }
        if (row == list->hovered) {
            char name[512];
            snprintf(name, sizeof name, "%s", os_path_name(path));
            text_make_printable(name);
            ui_tooltip(name);
        }
    }
    ui_end(0);
    if (list->clicked) {
        browser_go_to(browser, list->hovered);
    }
}

static void upload(unsigned *texture, const fsc_frame *frame)
{
    if (!*texture) {
        glGenTextures(1, texture);
    }
    GLint bound = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, frame->width, frame->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, frame->pixels);
    glBindTexture(GL_TEXTURE_2D, (GLuint)bound);
}

void panel_strip_upload(const workbench *bench, thumbnail_strip *self)
{
    for (int place = 0; bench->browser && place < MOST_THUMBNAILS; place++) {
        const thumbnail *small = &browser_thumbnails(bench->browser)->places[place];
        if (small->frame.pixels && small->serial != self->serials[place]) {
            upload(&self->textures[place], &small->frame);
            self->serials[place] = small->serial;
        }
    }
}

void panel_strip_destroy(thumbnail_strip *self)
{
    glDeleteTextures(MOST_THUMBNAILS, self->textures);
}
