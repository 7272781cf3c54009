/* Copies a JSON file's text with changes, in the file's own layout and with all its comments.
 * A cursor moves through the old text; what it passes is copied to the result or dropped, and new
 * text is added in between. */
#ifndef FSC_CHAIN_REWRITER_H
#define FSC_CHAIN_REWRITER_H

#include "chain/builder.h"
#include "chain/json/read.h"

typedef struct fsc_rewriter {
    const fsc_json *json;
    fsc_builder result;
    size_t cursor; /* in the old text; it may be moved freely */
    const char *line_end;
    bool in_comment; /* the result ends within a // comment */
} fsc_rewriter;

/* The white space in front of a member: a line end and an indent, or else a space or nothing. */
typedef struct fsc_gap {
    char text[96];
} fsc_gap;

fsc_rewriter fsc_rewriter_start(const fsc_json *json);
/* Copies the rest, and gives the result in the file's own encoding. */
fsc_status fsc_rewriter_finish(fsc_rewriter *rewriter, fsc_text *edited, fsc_error *error);

/* The result, ready for new text: if it ends in a // comment, this starts a new line first. */
fsc_builder *fsc_rewriter_text(fsc_rewriter *rewriter);
void fsc_rewriter_add_gap(fsc_rewriter *rewriter, fsc_gap gap);
/* These move the cursor to `end`. The second keeps only the comments, each after `gap`. */
void fsc_rewriter_copy(fsc_rewriter *rewriter, size_t end);
void fsc_rewriter_drop(fsc_rewriter *rewriter, size_t end, fsc_gap gap);

/* With the cursor at the end of `member`, writes a comma if asked to, in place of any that it had,
 * and copies the comments beside it. */
void fsc_rewriter_end_member(fsc_rewriter *rewriter, const fsc_json_node *member, bool comma);

bool fsc_rewriter_has_comment(const fsc_rewriter *rewriter, size_t start, size_t end);
/* The offset of the line's end, if only comments and blanks lie between `start` and it; otherwise
 * `start`. */
size_t fsc_rewriter_skip_trailing_comments(const fsc_rewriter *rewriter, size_t start);
/* The offset after a member, its comma, and any comments that finish its line. */
size_t fsc_rewriter_skip_member(const fsc_rewriter *rewriter, const fsc_json_node *member);

fsc_gap fsc_rewriter_gap_before(const fsc_rewriter *rewriter, size_t position);
/* A new line, as far indented as the one that holds `position`. */
fsc_gap fsc_rewriter_line_at(const fsc_rewriter *rewriter, size_t position);
/* The gap, indented one level more if it starts a line. */
fsc_gap fsc_rewriter_indent(const fsc_rewriter *rewriter, fsc_gap gap);
bool fsc_gap_starts_line(fsc_gap gap);

#endif
