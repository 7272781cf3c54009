#include "viewer/model/messages.h"

#include "platform/wording/message.h"
#include "viewer/model/system.h"
#include "viewer/model/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HINT_SECONDS = 3, WARNING_SECONDS = 10 };

void messages_print(const char *format, ...)
{
    char *line = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&line, format, arguments);
    va_end(arguments);
    if (length >= 0) {
        text_make_printable(line);
        fprintf(stderr, "filterscope: %s\n", line);
        free(line);
    }
}

void messages_notice(message_board *board, notice_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    os_format_message(board->notice, sizeof board->notice, format, arguments);
    va_end(arguments);
    board->kind = kind;
    board->notice_ends = system_seconds() + (kind == NOTICE_HINT ? HINT_SECONDS : WARNING_SECONDS);
    board->revision++;
    if (kind == NOTICE_WARNING) {
        messages_print("%s", board->notice);
    }
}

void messages_problem(message_board *board, problem_topic topic, const char *text)
{
    char line[FSC_MESSAGE_SIZE];
    snprintf(line, sizeof line, "%s", text ? text : "");
    text_make_printable(line);
    if (strcmp(line, board->problems[topic]) == 0) {
        return;
    }
    memcpy(board->problems[topic], line, sizeof line);
    board->revision++;
    if (text) {
        messages_print("%s", line);
    }
}

void messages_expire(message_board *board, double now)
{
    if (board->notice[0] && now >= board->notice_ends) {
        board->notice[0] = '\0';
        board->revision++;
    }
}

void messages_dismiss_hint(message_board *board)
{
    if (board->kind == NOTICE_HINT) {
        messages_expire(board, INFINITY);
    }
}

bool messages_dismiss_all(message_board *board)
{
    unsigned before = board->revision;
    messages_expire(board, INFINITY);
    for (int topic = 0; topic < PROBLEM_COUNT; topic++) {
        messages_problem(board, topic, NULL);
    }
    return board->revision != before;
}
