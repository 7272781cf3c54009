/* What the window has to tell its user: one passing notice, and problems that stay until they are
 * mended or dismissed. */
#ifndef VIEWER_COMMON_MESSAGES_H
#define VIEWER_COMMON_MESSAGES_H

#include <filterscope/error.h>

typedef enum notice_kind {
    NOTICE_HINT,    /* in the window only */
    NOTICE_WARNING, /* on standard error too, as problems are, and shown for longer */
    NOTICE_LASTING, /* a warning that stays until it is dismissed, or the next notice comes */
} notice_kind;

typedef enum problem_topic {
    PROBLEM_CONFIG,
    PROBLEM_CHAIN, /* the one on show cannot be read from its config */
    PROBLEM_CODE,  /* in a file of the user's own filters */
    PROBLEM_IMAGE,
    PROBLEM_FILTER,
    PROBLEM_SAVE,
    PROBLEM_COUNT
} problem_topic;

enum { CODE_LISTING_SIZE = 1536 };

typedef struct notice_set {
    char notice[FSC_MESSAGE_SIZE];
    notice_kind kind;
    double notice_ends;
    char problems[PROBLEM_COUNT][FSC_MESSAGE_SIZE];
    char listing[CODE_LISTING_SIZE]; /* PROBLEM_CODE in several lines, or empty */
    unsigned revision;               /* grows with every change */
} notice_set;

void messages_notice(notice_set *notices, notice_kind kind, const char *format, ...)
    FSC_PRINTF(3, 4);
/* Prints to standard error alone. */
void messages_print(const char *format, ...) FSC_PRINTF(1, 2);
/* With FILTERSCOPE_TRACE set, prints a line about work done. Any thread may call it. */
void messages_trace(const char *format, ...) FSC_PRINTF(1, 2);
/* A NULL text says that the problem is gone. */
void messages_problem(notice_set *notices, problem_topic topic, const char *text);
/* The same for PROBLEM_CODE. The lines of `listing` are printable already. */
void messages_code_problem(notice_set *notices, const char *text, const char *listing);

/* Removes the notice if its time is up. */
void messages_expire(notice_set *notices, double now);
void messages_dismiss_hint(notice_set *notices);
/* Returns whether there was anything to dismiss. */
bool messages_dismiss_all(notice_set *notices);

#endif
