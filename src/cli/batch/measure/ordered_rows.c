#include "cli/batch/measure/ordered_rows.h"

enum { MOST_EARLY_BYTES = 16 << 20 };

static early_rows *early_rows_of(ordered_rows *rows, size_t job)
{
    return &rows->early[job % ORDERED_ROWS_MOST_JOBS];
}

static bool can_take(const ordered_rows *rows, rows_part part)
{
    return part.job == rows->turn || rows->failure.status != FSC_OK ||
           (part.job < rows->turn + ORDERED_ROWS_MOST_JOBS &&
            rows->early_bytes + part.text->size <= MOST_EARLY_BYTES);
}

/* Writes all that has come of the job whose turn it is, and so on while that ends a job. */
static void write_due(ordered_rows *rows)
{
    for (bool complete = true; complete && rows->failure.status == FSC_OK; rows->turn += complete) {
        early_rows *due = early_rows_of(rows, rows->turn);
        object_table_write(rows->table, &due->text, &rows->failure);
        rows->early_bytes -= due->text.size;
        complete = due->complete;
        due->complete = false;
        buffer_destroy(&due->text);
    }
    os_condition_broadcast(&rows->changed);
}

static void take(ordered_rows *rows, rows_part part)
{
    if (rows->failure.status != FSC_OK) {
        return;
    }
    early_rows *kept = early_rows_of(rows, part.job);
    kept->complete = part.last;
    if (part.job == rows->turn) {
        object_table_write(rows->table, part.text, &rows->failure);
        write_due(rows);
    } else {
        buffer_append(&kept->text, part.text->bytes, part.text->size);
        kept->text.failed |= part.text->failed;
        rows->early_bytes += part.text->size;
    }
}

bool ordered_rows_try(ordered_rows *rows, rows_part part)
{
    os_mutex_lock(&rows->lock);
    const bool taken = can_take(rows, part);
    if (taken) {
        take(rows, part);
    }
    os_mutex_unlock(&rows->lock);
    return taken;
}

void ordered_rows_add(ordered_rows *rows, rows_part part)
{
    os_mutex_lock(&rows->lock);
    while (!can_take(rows, part)) {
        os_condition_wait(&rows->changed, &rows->lock);
    }
    take(rows, part);
    os_mutex_unlock(&rows->lock);
}

fsc_status ordered_rows_check(ordered_rows *rows, fsc_error *error)
{
    os_mutex_lock(&rows->lock);
    const fsc_status status = rows->failure.status;
    if (status != FSC_OK) {
        fsc_fail(error, status, "%s", rows->failure.message);
    }
    os_mutex_unlock(&rows->lock);
    return status;
}

void ordered_rows_destroy(ordered_rows *rows)
{
    for (size_t job = 0; job < ORDERED_ROWS_MOST_JOBS; job++) {
        buffer_destroy(&rows->early[job].text);
    }
}
