#include "viewer/common/messages.h"

#include "platform/clock.h"
#include "platform/wording/message.h"
#include "viewer/common/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double NOTICE_SECONDS[] = {
    [NOTICE_HINT] = 3, [NOTICE_WARNING] = 10, [NOTICE_LASTING] = INFINITY};

/* The line may be of any length, as an unsaved chain must be printed whole. */
FSC_PRINTF(2, 0) static void print_line(const char *prefix, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    char *line = length >= 0 ? malloc((size_t)length + 1) : NULL;
    if (line) {
        vsnprintf(line, (size_t)length + 1, format, again);
        text_make_printable(line);
        fprintf(stderr, "%s: %s\n", prefix, line);
    }
    free(line);
    va_end(again);
}

void messages_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("filterscope", format, arguments);
    va_end(arguments);
}

void messages_trace(const char *format, ...)
{
    if (!getenv("FILTERSCOPE_TRACE")) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    print_line("trace", format, arguments);
    va_end(arguments);
}

void messages_notice(notice_set *notices, notice_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    os_format_message(notices->notice, sizeof notices->notice, format, arguments);
    va_end(arguments);
    notices->kind = kind;
    notices->notice_ends = os_clock_seconds() + NOTICE_SECONDS[kind];
    notices->revision++;
    if (kind != NOTICE_HINT) {
        messages_print("%s", notices->notice);
    }
}

void messages_problem(notice_set *notices, problem_topic topic, const char *text)
{
    char line[FSC_MESSAGE_SIZE];
    snprintf(line, sizeof line, "%s", text ? text : "");
    text_make_printable(line);
    if (strcmp(line, notices->problems[topic]) == 0) {
        return;
    }
    memcpy(notices->problems[topic], line, sizeof line);
    notices->revision++;
    if (text) {
        messages_print("%s", line);
    }
}

void messages_code_problem(notice_set *notices, const char *text, const char *listing)
{
    const unsigned before = notices->revision;
    messages_problem(notices, PROBLEM_CODE, text);
    if (notices->revision == before && strcmp(listing, notices->listing) == 0) {
        return;
    }
    snprintf(notices->listing, sizeof notices->listing, "%s", listing);
    notices->revision++;
    if (listing[0]) { /* with no prefix, so that an editor can go to each FILE:LINE */
        fprintf(stderr, "%s\n", listing);
    }
}

void messages_expire(notice_set *notices, double now)
{
    if (notices->notice[0] && now >= notices->notice_ends) {
        notices->notice[0] = '\0';
        notices->revision++;
    }
}

void messages_dismiss_hint(notice_set *notices)
{
    if (notices->kind == NOTICE_HINT) {
        messages_expire(notices, INFINITY);
    }
}

bool messages_dismiss_all(notice_set *notices)
{
    unsigned before = notices->revision;
    messages_expire(notices, INFINITY);
    for (int topic = 0; topic < PROBLEM_COUNT; topic++) {
        messages_problem(notices, topic, NULL);
    }
    return notices->revision != before;
}
