#include "viewer/panel/panel.h"

bool panel_built(void)
{
    return false;
}

fsc_status panel_create(workbench *bench, const viewer_status *status, side_panel **result,
                        fsc_error *error)
{
    (void)bench, (void)status, (void)error;
    *result = NULL;
    return FSC_OK;
}

void panel_destroy(side_panel *self)
{
    (void)self;
}

view_area panel_image_area(const workbench *bench, window_surface surface)
{
    (void)bench;
    return (view_area){0, 0, surface.width, surface.height};
}

bool panel_handle(side_panel *self, const window_event *event, window_surface surface)
{
    (void)self, (void)event, (void)surface;
    return false;
}

void panel_finish_typing(side_panel *self)
{
    (void)self;
}

void panel_draw(side_panel *self, window_surface surface)
{
    (void)self, (void)surface;
}
