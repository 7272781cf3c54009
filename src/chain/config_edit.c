/* Saves one chain into a config's text, and changes as little of that text as it can. */
#include <string.h>

#include "chain/chain.h"
#include "chain/config.h"
#include "chain/config_read.h"
#include "chain/config_write.h"
#include "chain/rewriter.h"
#include "chain/values.h"

static const fsc_gap space = {" "};

/* What a save adds stays on one line, and keeps its letters as the user's file would have them. */
static const fsc_json_style inline_style = {.broken_levels = 0, .ascii = false};

static void write_key(fsc_rewriter *rewriter, const char *key)
{
    fsc_builder *text = fsc_rewriter_text(rewriter);
    fsc_json_print(text, cJSON_CreateString(key), inline_style);
    fsc_builder_add(text, ": ");
}

static void write_value(fsc_rewriter *rewriter, const fsc_stage *stage, int key)
{
    fsc_builder *text = fsc_rewriter_text(rewriter);
    fsc_json_print(text, fsc_value_to_json(text, stage, key), inline_style);
}

static void write_stage(fsc_rewriter *rewriter, const fsc_stage *stage)
{
    fsc_builder *text = fsc_rewriter_text(rewriter);
    fsc_json_print(text, fsc_stage_to_json(text, stage, false), inline_style);
}

static const fsc_json_node *last_member(const fsc_json_node *node)
{
    const fsc_json_node *last = node->child;
    while (last && last->next) {
        last = last->next;
    }
    return last;
}

/* The white space that separates the members of a list or object, which is not empty. */
static fsc_gap gap_between(const fsc_rewriter *rewriter, const fsc_json_node *node)
{
    const fsc_gap gap = fsc_rewriter_gap_before(rewriter, last_member(node)->member_start);
    return fsc_gap_starts_line(gap) ? gap : space;
}

/* A matrix that keeps its size keeps its layout too: only the numbers that differ are replaced. */
static void rewrite_value(fsc_rewriter *rewriter, const fsc_json_node *node, const fsc_stage *old,
                          const fsc_stage *stage, int key)
{
    if (fsc_stage_key(stage, key)->type != FSC_PARAMETER_MATRIX ||
        old->matrix.rows != stage->matrix.rows || old->matrix.columns != stage->matrix.columns) {
        fsc_rewriter_copy(rewriter, node->start);
        write_value(rewriter, stage, key);
        fsc_rewriter_drop(rewriter, node->end, space);
        return;
    }
    int index = 0;
    for (const fsc_json_node *row = node->child; row; row = row->next) {
        for (const fsc_json_node *cell = row->child; cell; cell = cell->next, index++) {
            if (old->matrix.values[index] != stage->matrix.values[index]) {
                fsc_rewriter_copy(rewriter, cell->start);
                fsc_builder_add_number(fsc_rewriter_text(rewriter), stage->matrix.values[index]);
                rewriter->cursor = cell->end;
            }
        }
    }
}

/* Adds the keys whose bits are set in `missing` after the stage's last key. */
static void add_keys(fsc_rewriter *rewriter, const fsc_json_node *node, const fsc_stage *stage,
                     unsigned missing)
{
    const fsc_json_node *last = last_member(node);
    fsc_rewriter_copy(rewriter, last->end);
    fsc_rewriter_end_member(rewriter, last, true);
    for (int key = 0; missing >> key; key++) {
        if (missing >> key & 1) {
            fsc_rewriter_add_gap(rewriter, gap_between(rewriter, node));
            write_key(rewriter, fsc_stage_key(stage, key)->name);
            write_value(rewriter, stage, key);
            fsc_builder_add(&rewriter->result, missing >> key > 1 || last->comma ? "," : "");
        }
    }
}

static void rewrite_stage(fsc_rewriter *rewriter, const fsc_json_node *node, const fsc_stage *old,
                          const fsc_stage *stage)
{
    unsigned changed = 0;
    for (int key = 0; key < fsc_stage_key_count(stage); key++) {
        changed |= (unsigned)!fsc_stage_same_value(old, stage, key) << key;
    }
    for (const fsc_json_node *member = node->child; member; member = member->next) {
        int key;
        if (fsc_stage_find_key(stage, member->value->string, &key, NULL) == FSC_OK &&
            changed >> key & 1) {
            rewrite_value(rewriter, member, old, stage, key);
            changed &= ~(1U << key);
        }
    }
    if (changed) {
        add_keys(rewriter, node, stage, changed);
    }
    fsc_rewriter_copy(rewriter, node->end);
}

/* A chain's list in the old text. A stage's text starts where the one before it ends, so the
 * comments above it and beside it move with it. */
typedef struct old_list {
    const fsc_chain *chain; /* NULL if it is unavailable, and then no stage is matched */
    const fsc_json_node *nodes[FSC_MAX_STAGES];
    size_t starts[FSC_MAX_STAGES + 1];
    bool used[FSC_MAX_STAGES];   /* it is matched with a new stage, or is already dropped */
    int origins[FSC_MAX_STAGES]; /* for each new stage, the old one that it came from, or -1 */
} old_list;

/* Finds the old stage that each new one came from. It matches equal stages at the same position
 * first, then equal stages that moved, and last stages of the same filter with other values. */
static void match_stages(old_list *old, const fsc_chain *chain)
{
    enum { IN_PLACE, MOVED, CHANGED, ROUNDS };
    for (int stage = 0; stage < chain->length; stage++) {
        old->origins[stage] = -1;
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (int stage = 0; stage < chain->length; stage++) {
            for (int from = 0; from < fsc_chain_length(old->chain) && old->origins[stage] < 0;
                 from++) {
                const fsc_stage *before = &old->chain->stages[from];
                const fsc_stage *after = &chain->stages[stage];
                const bool alike = round == CHANGED ? before->descriptor == after->descriptor
                                                    : fsc_stage_equal(before, after);
                if (alike && !old->used[from] && (round != IN_PLACE || from == stage)) {
                    old->used[from] = true;
                    old->origins[stage] = from;
                }
            }
        }
    }
}

/* Leaves out the removed stages before `end`, but keeps the user's comments on them. */
static void drop_stages_before(fsc_rewriter *rewriter, old_list *old, int end, fsc_gap gap)
{
    for (int stage = 0; stage < end; stage++) {
        if (!old->used[stage]) {
            old->used[stage] = true;
            rewriter->cursor = old->starts[stage];
            fsc_rewriter_drop(rewriter, old->starts[stage + 1], gap);
        }
    }
}

static void rewrite_list(fsc_rewriter *rewriter, const fsc_json_node *list, const fsc_chain *before,
                         const fsc_chain *chain)
{
    old_list old = {.chain = before,
                    .starts = {fsc_rewriter_skip_trailing_comments(rewriter, list->start + 1)}};
    int count = 0;
    for (const fsc_json_node *node = list->child; node; node = node->next) {
        old.nodes[count++] = node;
        old.starts[count] = fsc_rewriter_skip_member(rewriter, node);
    }
    match_stages(&old, chain);
    const fsc_gap first =
        count ? fsc_rewriter_gap_before(rewriter, list->child->member_start) : (fsc_gap){""};
    const fsc_gap between = count ? gap_between(rewriter, list) : space;
    const bool trailing_comma = count && old.nodes[count - 1]->comma;
    fsc_rewriter_copy(rewriter, old.starts[0]);
    for (int stage = 0; stage < chain->length; stage++) {
        const int from = old.origins[stage];
        const bool comma = stage + 1 < chain->length || trailing_comma;
        if (from < 0) {
            fsc_rewriter_add_gap(rewriter, stage ? between : first);
            write_stage(rewriter, &chain->stages[stage]);
            fsc_builder_add(&rewriter->result, comma ? "," : "");
            continue;
        }
        const fsc_json_node *node = old.nodes[from];
        drop_stages_before(rewriter, &old, from, between);
        rewriter->cursor = old.starts[from];
        if ((from == 0) != (stage == 0) &&
            !fsc_rewriter_has_comment(rewriter, rewriter->cursor, node->start)) {
            fsc_rewriter_add_gap(rewriter, stage ? between : first);
            rewriter->cursor = node->start;
        }
        rewrite_stage(rewriter, node, &before->stages[from], &chain->stages[stage]);
        fsc_rewriter_end_member(rewriter, node, comma);
    }
    drop_stages_before(rewriter, &old, count, between);
    rewriter->cursor = old.starts[count];
}

/* Copies up to where a new last member of `object` goes, and returns the gap put in front of it. */
static fsc_gap open_member(fsc_rewriter *rewriter, const fsc_json_node *object)
{
    const fsc_json_node *last = last_member(object);
    fsc_gap gap;
    if (last) {
        fsc_rewriter_copy(rewriter, last->end);
        fsc_rewriter_end_member(rewriter, last, true);
        gap = gap_between(rewriter, object);
    } else {
        fsc_rewriter_copy(rewriter,
                          fsc_rewriter_skip_trailing_comments(rewriter, object->start + 1));
        gap = fsc_rewriter_indent(rewriter, fsc_rewriter_line_at(rewriter, object->start));
    }
    fsc_rewriter_add_gap(rewriter, gap);
    return gap;
}

/* Follows the new member with a trailing comma, or a line end, if the object's style has one. */
static void close_member(fsc_rewriter *rewriter, const fsc_json_node *object)
{
    const fsc_json_node *last = last_member(object);
    if (last) {
        fsc_builder_add(&rewriter->result, last->comma ? "," : "");
    } else if (rewriter->cursor == object->end - 1) {
        fsc_rewriter_add_gap(rewriter, fsc_rewriter_line_at(rewriter, object->start));
    }
}

static void write_chain(fsc_rewriter *rewriter, fsc_gap gap, const char *name,
                        const fsc_chain *chain)
{
    fsc_builder *text = fsc_rewriter_text(rewriter);
    write_key(rewriter, name);
    fsc_builder_add(text, "[");
    for (int stage = 0; stage < chain->length; stage++) {
        fsc_builder_add(text, stage > 0 ? "," : "");
        fsc_rewriter_add_gap(rewriter, fsc_rewriter_indent(rewriter, gap));
        write_stage(rewriter, &chain->stages[stage]);
    }
    fsc_builder_add(text, chain->length > 0 ? gap.text : "");
    fsc_builder_add(text, "]");
}

static void rewrite(fsc_rewriter *rewriter, const fsc_config *config, const char *name,
                    const fsc_chain *chain)
{
    const fsc_json_node *root = rewriter->json->nodes;
    const fsc_json_node *chains = fsc_json_member(root, "chains");
    if (!chains) {
        const fsc_gap outer = open_member(rewriter, root);
        const fsc_gap inner = fsc_rewriter_indent(rewriter, outer);
        fsc_builder_add(fsc_rewriter_text(rewriter), "\"chains\": {");
        fsc_rewriter_add_gap(rewriter, inner);
        write_chain(rewriter, inner, name, chain);
        fsc_rewriter_add_gap(rewriter, outer);
        fsc_builder_add(&rewriter->result, "}");
        close_member(rewriter, root);
        return;
    }
    int index = 0;
    for (const fsc_json_node *list = chains->child; list; list = list->next, index++) {
        if (strcmp(list->value->string, name) == 0) {
            rewrite_list(rewriter, list, fsc_config_chain(config, index), chain);
            return;
        }
    }
    write_chain(rewriter, open_member(rewriter, chains), name, chain);
    close_member(rewriter, chains);
}

static fsc_status edit(fsc_filter_set *set, const fsc_json *json, const char *name,
                       const fsc_chain *chain, fsc_text *edited, fsc_error *error)
{
    fsc_config *config = NULL;
    fsc_status status = fsc_config_from_json(set, json, &config, error);
    if (status != FSC_OK) {
        return status;
    }
    fsc_rewriter rewriter = fsc_rewriter_start(json);
    rewrite(&rewriter, config, name, chain);
    fsc_config_destroy(config);
    return fsc_rewriter_finish(&rewriter, edited, error);
}

fsc_status fsc_config_edit_with(fsc_filter_set *set, const void *bytes, size_t size,
                                const char *source, const char *name, const fsc_chain *chain,
                                fsc_text *edited, fsc_error *error)
{
    static const char fresh[] = "{\n  \"version\": 1\n}\n";
    if (!chain || !edited || (!bytes && size > 0)) {
        return fsc_fail_null(error, "fsc_config_edit", "the bytes, the chain or the result");
    }
    *edited = (fsc_text){0};
    fsc_status status = fsc_config_check_name(name, error);
    if (status != FSC_OK) {
        return status;
    }
    fsc_json json;
    fsc_error cause;
    status = fsc_json_read(size ? bytes : fresh, size ? size : strlen(fresh),
                           source ? source : "config", &json, &cause);
    if (status == FSC_OK) {
        status = edit(set, &json, name, chain, edited, &cause);
    }
    fsc_json_destroy(&json);
    return status == FSC_OK ? FSC_OK : fsc_fail(error, status, "%s", cause.message);
}

fsc_status fsc_config_edit(const void *bytes, size_t size, const char *source, const char *name,
                           const fsc_chain *chain, fsc_text *edited, fsc_error *error)
{
    return fsc_config_edit_with(NULL, bytes, size, source, name, chain, edited, error);
}
