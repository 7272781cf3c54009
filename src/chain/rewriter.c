#include "chain/rewriter.h"

#include <string.h>

static bool is_line_end(char letter)
{
    return letter == '\n' || letter == '\r';
}

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

fsc_rewriter fsc_rewriter_start(const fsc_json *json)
{
    const char *end = strpbrk(json->text.bytes, "\r\n");
    const char *line_end = !end || *end == '\n' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
    return (fsc_rewriter){.json = json, .line_end = line_end};
}

fsc_status fsc_rewriter_finish(fsc_rewriter *rewriter, fsc_text *edited, fsc_error *error)
{
    const fsc_json *json = rewriter->json;
    fsc_rewriter_copy(rewriter, json->text.size);
    fsc_status status = fsc_builder_finish(&rewriter->result, edited, error);
    if (status == FSC_OK) {
        status = fsc_encoding_encode(edited, json->encoding, error);
    }
    if (status == FSC_OK && edited->size > FSC_MAX_CONFIG_BYTES) {
        fsc_text_destroy(edited);
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "%s: with this chain it would pass 1 MiB, the limit of a config",
                        json->source);
    }
    return status;
}

fsc_builder *fsc_rewriter_text(fsc_rewriter *rewriter)
{
    if (rewriter->in_comment) {
        fsc_builder_add(&rewriter->result, rewriter->line_end);
        rewriter->in_comment = false;
    }
    return &rewriter->result;
}

static void add(fsc_rewriter *rewriter, const char *bytes, size_t count)
{
    if (count > 0) {
        rewriter->in_comment = rewriter->in_comment && !is_line_end(*bytes);
        fsc_builder_add_bytes(fsc_rewriter_text(rewriter), bytes, count);
    }
}

void fsc_rewriter_add_gap(fsc_rewriter *rewriter, fsc_gap gap)
{
    add(rewriter, gap.text, strlen(gap.text));
}

/* The offset of the first comment from `start`, which is not within one, or else `end`. A slash
 * that the scan blanked starts a comment; any other is in a string. */
static size_t next_comment(const fsc_rewriter *rewriter, size_t start, size_t end)
{
    const fsc_json *json = rewriter->json;
    while (start < end && !(json->text.bytes[start] == '/' && json->strict[start] == ' ')) {
        start++;
    }
    return start;
}

bool fsc_rewriter_has_comment(const fsc_rewriter *rewriter, size_t start, size_t end)
{
    return next_comment(rewriter, start, end) < end;
}

static void add_comment(fsc_rewriter *rewriter, size_t start)
{
    const char *text = rewriter->json->text.bytes + start;
    const size_t length = fsc_json_comment_length(text);
    add(rewriter, text, length);
    rewriter->in_comment = text[1] == '/';
    rewriter->cursor = start + length;
}

void fsc_rewriter_copy(fsc_rewriter *rewriter, size_t end)
{
    while (rewriter->cursor < end) {
        const size_t comment = next_comment(rewriter, rewriter->cursor, end);
        add(rewriter, rewriter->json->text.bytes + rewriter->cursor, comment - rewriter->cursor);
        rewriter->cursor = comment;
        if (comment < end) {
            add_comment(rewriter, comment);
        }
    }
}

void fsc_rewriter_drop(fsc_rewriter *rewriter, size_t end, fsc_gap gap)
{
    for (size_t comment; (comment = next_comment(rewriter, rewriter->cursor, end)) < end;) {
        fsc_rewriter_add_gap(rewriter, gap);
        add_comment(rewriter, comment);
    }
    rewriter->cursor = end;
}

size_t fsc_rewriter_skip_trailing_comments(const fsc_rewriter *rewriter, size_t start)
{
    const char *text = rewriter->json->text.bytes;
    size_t at = start + strspn(text + start, " \t");
    for (size_t length; (length = fsc_json_comment_length(text + at)) > 0;) {
        at += length;
        at += strspn(text + at, " \t");
    }
    return is_line_end(text[at]) ? at : start;
}

size_t fsc_rewriter_skip_member(const fsc_rewriter *rewriter, const fsc_json_node *member)
{
    return fsc_rewriter_skip_trailing_comments(rewriter,
                                               member->comma ? member->comma + 1 : member->end);
}

void fsc_rewriter_end_member(fsc_rewriter *rewriter, const fsc_json_node *member, bool comma)
{
    if (member->comma) {
        fsc_rewriter_copy(rewriter, member->comma);
        rewriter->cursor++;
    }
    add(rewriter, ",", comma);
    fsc_rewriter_copy(rewriter, fsc_rewriter_skip_member(rewriter, member));
}

static fsc_gap join(const char *first, const char *second, size_t second_length)
{
    fsc_gap gap;
    fsc_builder builder = fsc_builder_fixed(gap.text, sizeof gap.text);
    fsc_builder_add(&builder, first);
    fsc_builder_add_bytes(&builder, second, second_length);
    return gap;
}

fsc_gap fsc_rewriter_line_at(const fsc_rewriter *rewriter, size_t position)
{
    const char *text = rewriter->json->text.bytes;
    while (position > 0 && !is_line_end(text[position - 1])) {
        position--;
    }
    return join(rewriter->line_end, text + position, strspn(text + position, " \t"));
}

fsc_gap fsc_rewriter_gap_before(const fsc_rewriter *rewriter, size_t position)
{
    const char *text = rewriter->json->text.bytes;
    size_t start = position;
    while (start > 0 && is_blank(text[start - 1])) {
        start--;
    }
    return start > 0 && is_line_end(text[start - 1]) ? fsc_rewriter_line_at(rewriter, position)
                                                     : join("", " ", start < position);
}

bool fsc_gap_starts_line(fsc_gap gap)
{
    return is_line_end(gap.text[0]);
}

fsc_gap fsc_rewriter_indent(const fsc_rewriter *rewriter, fsc_gap gap)
{
    if (!fsc_gap_starts_line(gap)) {
        return gap;
    }
    /* A level is the indent of the file's first key. */
    const fsc_json_node *first = rewriter->json->nodes->child;
    const fsc_gap outermost = fsc_rewriter_gap_before(rewriter, first ? first->member_start : 0);
    const char *level = outermost.text + strspn(outermost.text, "\r\n");
    if (!fsc_gap_starts_line(outermost) || *level == '\0') {
        level = "  ";
    }
    return join(gap.text, level, strlen(level));
}
