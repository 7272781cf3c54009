#include "io/tables/object_table.h"

#include "io/tables/fields.h"
#include "platform/files/output.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES_AT_ONCE = 1 << 18 };

static const char object_header[] =
    "file,page,object,area,x,y,width,height,centroid_x,centroid_y,mean,min,max\n";
static const char summary_header[] = "file,page,objects,area,fraction\n";

struct object_table {
    os_output *file;
    object_table_style style;
    bool has_rows;
};

typedef struct row {
    buffer *text;
    bool json;
} row;

static void add_text(row to, const char *text)
{
    buffer_append(to.text, text, strlen(text));
}

static void start_field(row to, const char *key)
{
    if (to.json) {
        add_text(to, ", \"");
        add_text(to, key);
        add_text(to, "\": ");
    } else {
        add_text(to, ",");
    }
}

static void add_integer(row to, const char *key, int64_t value)
{
    start_field(to, key);
    field_add_integer(to.text, value);
}

static void add_real(row to, const char *key, double value, bool is_float)
{
    start_field(to, key);
    if (!isfinite(value)) {
        add_text(to, to.json ? "null" : "NaN");
    } else if (is_float) {
        field_add_float(to.text, (float)value);
    } else {
        field_add_double(to.text, value);
    }
}

/* A row of JSON starts with a comma, since it is not known here which is the table's first. */
static void start_row(row to, const object_list *list)
{
    if (to.json) {
        add_text(to, ",\n{\"file\": ");
        field_add_json_string(to.text, list->file);
    } else {
        field_add_csv_path(to.text, list->file);
    }
    add_integer(to, "page", list->page);
}

static void end_row(row to)
{
    add_text(to, to.json ? "}" : "\n");
}

static void add_object(row to, const fsc_objects *objects, int index)
{
    const fsc_object *object = fsc_objects_at(objects, index);
    add_integer(to, "object", index + 1);
    add_integer(to, "area", object->area);
    add_integer(to, "x", object->x);
    add_integer(to, "y", object->y);
    add_integer(to, "width", object->width);
    add_integer(to, "height", object->height);
    add_real(to, "centroid_x", object->centroid_x, false);
    add_real(to, "centroid_y", object->centroid_y, false);
    add_real(to, "mean", object->mean, false);
    add_real(to, "min", (double)object->min, true);
    add_real(to, "max", (double)object->max, true);
}

static void add_outline(row to, const fsc_objects *objects, int index)
{
    int length = 0;
    const fsc_position *outline = fsc_objects_outline(objects, index, &length);
    start_field(to, "outline");
    add_text(to, "[");
    for (int point = 0; point < length; point++) {
        add_text(to, point > 0 ? ",[" : "[");
        field_add_integer(to.text, outline[point].x);
        add_text(to, ",");
        field_add_integer(to.text, outline[point].y);
        add_text(to, "]");
    }
    add_text(to, "]");
}

static void add_summary(row to, const object_list *list)
{
    const int count = fsc_objects_count(list->objects);
    int64_t area = 0;
    for (int index = 0; index < count; index++) {
        area += fsc_objects_at(list->objects, index)->area;
    }
    start_row(to, list);
    add_integer(to, "objects", count);
    add_integer(to, "area", area);
    add_real(to, "fraction", (double)area / (double)list->pixels, false);
    end_row(to);
}

bool object_table_format(object_table_style style, const object_list *list, int *next, buffer *rows)
{
    const row to = {rows, style.json};
    if (style.summary) {
        add_summary(to, list);
        return false;
    }
    buffer start = {0}; /* every row has the same */
    start_row((row){&start, style.json}, list);
    rows->failed |= start.failed;
    const int count = fsc_objects_count(list->objects);
    const size_t end = rows->size + BYTES_AT_ONCE;
    for (; *next < count && rows->size < end && !rows->failed; ++*next) {
        const int index = list->order ? list->order[*next] : *next;
        buffer_append(rows, start.bytes, start.size);
        add_object(to, list->objects, index);
        if (style.outlines) {
            add_outline(to, list->objects, index);
        }
        end_row(to);
    }
    buffer_destroy(&start);
    return *next < count && !rows->failed;
}

fsc_status object_table_open(const char *path, object_table_style style, object_table **table,
                             fsc_error *error)
{
    os_output *file = NULL;
    *table = NULL;
    const fsc_status status = os_output_open(path, &file, error);
    if (status != FSC_OK) {
        return status;
    }
    *table = malloc(sizeof **table);
    if (!*table) {
        os_output_close(file);
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a table");
    }
    **table = (object_table){.file = file, .style = style};
    return FSC_OK;
}

/* It waits for the first row, so that a run which fails at once prints no table. */
static fsc_status write_header(object_table *table, fsc_error *error)
{
    const char *header = table->style.json      ? "["
                         : table->style.summary ? summary_header
                                                : object_header;
    return table->has_rows ? FSC_OK : os_output_write(table->file, header, strlen(header), error);
}

fsc_status object_table_write(object_table *table, const buffer *rows, fsc_error *error)
{
    if (rows->failed) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a table's rows");
    }
    if (rows->size == 0) {
        return FSC_OK;
    }
    const size_t first_comma = table->style.json && !table->has_rows;
    const fsc_status status = write_header(table, error);
    table->has_rows = true;
    return status == FSC_OK ? os_output_write(table->file, rows->bytes + first_comma,
                                              rows->size - first_comma, error)
                            : status;
}

fsc_status object_table_finish(object_table *table, fsc_error *error)
{
    static const char json_end[] = "\n]\n";
    fsc_status status = write_header(table, error);
    if (status == FSC_OK && table->style.json) {
        status = os_output_write(table->file, json_end, strlen(json_end), error);
    }
    return status == FSC_OK ? os_output_commit(table->file, NULL, error) : status;
}

void object_table_close(object_table *table)
{
    if (table) {
        os_output_close(table->file);
        free(table);
    }
}

fsc_status object_table_save(const char *path, const object_list *list, fsc_error *error)
{
    const object_table_style csv = {0};
    object_table *table = NULL;
    buffer rows = {0};
    fsc_status status = object_table_open(path, csv, &table, error);
    int next = 0;
    for (bool more = true; more && status == FSC_OK; rows.size = 0) {
        more = object_table_format(csv, list, &next, &rows);
        status = object_table_write(table, &rows, error);
    }
    if (status == FSC_OK) {
        status = object_table_finish(table, error);
    }
    buffer_destroy(&rows);
    object_table_close(table);
    return status;
}
