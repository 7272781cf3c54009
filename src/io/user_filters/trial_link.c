#include "io/user_filters/trial_link.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "platform/clock.h"

enum { LONGEST_TEXT = 1 << 26 };

static const double cancel_seconds = 0.01;
static const double longest_wait_seconds = 1000;

/* What has arrived is taken even after the deadline, since this process may have been stopped. */
static void transfer(trial_link *link, const uint8_t *from, uint8_t *to, size_t size)
{
    for (size_t done = 0, count = 0; done < size && !link->failure; done += count) {
        const double left = fmax(0, link->deadline - os_clock_seconds());
        const double wait = fmin(left, link->cancelled ? cancel_seconds : longest_wait_seconds);
        link->failure =
            from ? os_channel_send(link->channel, from + done, size - done, wait, &count)
                 : os_channel_receive(link->channel, to + done, size - done, wait, &count);
        if (link->cancelled && link->cancelled(link->cancel_data)) {
            link->failure = ECANCELED;
        } else if (!link->failure && count == 0 && left == 0) {
            link->failure = ETIMEDOUT;
        }
    }
}

void trial_link_send(trial_link *link, const void *bytes, size_t size)
{
    transfer(link, bytes, NULL, size);
}

void trial_link_receive(trial_link *link, void *bytes, size_t size)
{
    transfer(link, NULL, bytes, size);
}

void trial_link_send_text(trial_link *link, const char *text)
{
    const size_t length = strlen(text);
    trial_link_send(link, &length, sizeof length);
    trial_link_send(link, text, length);
}

char *trial_link_receive_text(trial_link *link)
{
    size_t length = 0;
    trial_link_receive(link, &length, sizeof length);
    char *text = link->failure || length > LONGEST_TEXT ? NULL : calloc(length + 1, 1);
    if (!text) {
        link->failure = link->failure ? link->failure : ENOMEM;
        return NULL;
    }
    trial_link_receive(link, text, length);
    if (link->failure) {
        free(text);
        return NULL;
    }
    return text;
}

static void transfer_pixels(trial_link *link, const fsc_frame *frame, bool sending)
{
    const fsc_layout layout = fsc_format_layout(frame->format);
    const size_t planes = layout == FSC_LAYOUT_PLANAR_RGBA  ? 4
                          : layout == FSC_LAYOUT_PLANAR_RGB ? 3
                                                            : 1;
    const size_t rows = planes * (size_t)frame->height;
    const size_t row_bytes = (size_t)frame->width * fsc_format_pixel_bytes(frame->format);
    const size_t rows_at_once = frame->stride == row_bytes ? rows : 1;
    for (size_t row = 0; row < rows; row += rows_at_once) {
        uint8_t *start = (uint8_t *)frame->pixels + row * frame->stride;
        transfer(link, sending ? start : NULL, start, rows_at_once * row_bytes);
    }
}

void trial_link_send_pixels(trial_link *link, const fsc_frame *frame)
{
    transfer_pixels(link, frame, true);
}

void trial_link_receive_pixels(trial_link *link, const fsc_frame *frame)
{
    transfer_pixels(link, frame, false);
}
