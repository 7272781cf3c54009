/* Measuring. Each piece has sums of its own, so no two threads share any: an object's first piece
 * has its slot in the table, and each later one a spare slot, which is merged into that afterwards.
 * A piece's note is the number of its slot. */
#include "backends/cpu/rows.h"
#include "backends/cpu/vector.h"
#include "filters/objects/labelling.h"
#include "kernels/measure/sums.h"

typedef struct measuring {
    fsc_labelling labels;
    fsc_job values; /* with them as its source */
    table_slot *slots;
    uint32_t count;
} measuring;

FSC_INLINE object_sums *sums_of(const measuring *work, uint32_t piece)
{
    table_slot *slots = work->labels.root[piece] == piece ? work->slots : work->labels.spare;
    return &slots[work->labels.notes[piece]].sums;
}

/* As shared_merge, for sums that no other thread is using. */
FSC_INLINE void merge(object_sums *sums, object_sums part)
{
    sums->area += part.area;
    sums->missing += part.missing;
    /* The four extremes of position as one vector, since the next run often waits for them. */
    typedef uint32_t four __attribute__((vector_size(16), aligned(4), may_alias));
    const four theirs = {part.extremes[FIRST_PIXEL], part.extremes[LEFT], part.extremes[RIGHT],
                         part.extremes[BOTTOM]};
    four *ours = (four *)sums->extremes;
    *ours ^= (*ours ^ theirs) & (four)(theirs > *ours);
    add_range(sums, ~part.extremes[LOWEST], part.extremes[HIGHEST]);
    sums->x.whole += part.x.whole;
    sums->y.whole += part.y.whole;
    sums->total.whole += part.total.whole;
}

/* One row of the values, as a single channel. */
typedef struct value_row {
    const void *samples;
    fsc_sample sample;
    float no_data; /* NaN if there is none */
} value_row;

static value_row load_values(const measuring *work, const fsc_task *task, int y)
{
    const fsc_plane *plane = &work->values.source;
    value_row row = {plane->pixels + y * plane->stride, plane->sample,
                     plane->units.has_no_data ? plane->units.no_data : NAN};
    if (plane->channels > 1) {
        fsc_row_load(&work->values, &(fsc_row){.planes = task->scratch, .colours = 1}, 0, y,
                     plane->width);
        row.samples = task->scratch;
    }
    return row;
}

FSC_INLINE uint32_t key_at(value_row row, int x)
{
    if (row.sample == FSC_SAMPLE_F32) {
        return key_of(((const float *)row.samples)[x], false);
    }
    return row.sample == FSC_SAMPLE_U8 ? ((const uint8_t *)row.samples)[x]
                                       : ((const uint16_t *)row.samples)[x];
}

/* For any values. The total of floats is left for later. */
static void add_each_value(object_sums *sums, value_row row, int start, int end)
{
    const bool whole = row.sample != FSC_SAMPLE_F32;
    for (int x = start; x < end; x++) {
        const uint32_t key = key_at(row, x);
        const float value = value_of_key(key, whole);
        if (isfinite(value) && value != row.no_data) {
            add_range(sums, key, key);
            sums->total.whole += whole ? key : 0;
        } else {
            sums->missing++;
        }
    }
}

typedef struct key_summary {
    uint32_t least;
    uint32_t greatest;
    uint32_t total; /* means nothing for floats */
} key_summary;

FSC_INLINE void add_key(key_summary *keys, uint32_t key)
{
    keys->least = key < keys->least ? key : keys->least;
    keys->greatest = key > keys->greatest ? key : keys->greatest;
    keys->total += key;
}

/* The loop has no tests, so the compiler turns it into vectors. A run of one pixel skips it. */
FSC_INLINE void add_keys(key_summary *keys, value_row row, int start, int end)
{
    add_key(keys, key_at(row, start));
    for (int x = start + 1; x < end; x++) {
        add_key(keys, key_at(row, x));
    }
}

FSC_INLINE bool is_all_data(value_row row, key_summary keys)
{
    const bool whole = row.sample != FSC_SAMPLE_F32;
    const float low = value_of_key(keys.least, whole);
    const float high = value_of_key(keys.greatest, whole);
    return (whole || (isfinite(low) && isfinite(high))) &&
           (isnan(row.no_data) || row.no_data < low || row.no_data > high);
}

/* The sums stay in registers for as long as the runs are of one piece. Their values are taken to be
 * data, and are looked at again only if their range leaves that in doubt. */
FSC_INLINE void gather_row(measuring work, uint32_t first_piece, int y, value_row row,
                           fsc_sample sample)
{
    const uint32_t *pieces = work.labels.piece;
    const uint16_t *ends = work.labels.ends;
    row.sample = sample; /* as a constant */
    for (size_t run = work.labels.first_run[y], last = work.labels.first_run[y + 1]; run < last;) {
        const size_t first = run;
        key_summary keys = {UINT32_MAX, 0, 0};
        uint32_t area = 0;
        uint32_t twice_x = 0;
        do {
            const uint32_t start = ends[2 * run];
            const uint32_t end = ends[2 * run + 1];
            area += end - start;
            twice_x += (end - start) * (start + end - 1);
            add_keys(&keys, row, (int)start, (int)end);
        } while (++run < last && pieces[run] == pieces[first]);
        object_sums part = no_sums();
        add_row(&part, ends[2 * first], ends[2 * run - 1] - 1U, (uint32_t)y, area, twice_x / 2);
        object_sums *sums = sums_of(&work, first_piece + pieces[first]);
        if (is_all_data(row, keys)) {
            add_range(&part, keys.least, keys.greatest);
            part.total.whole = sample == FSC_SAMPLE_F32 ? 0 : keys.total;
        } else {
            for (size_t again = first; again < run; again++) {
                add_each_value(sums, row, ends[2 * again], ends[2 * again + 1]);
            }
        }
        merge(sums, part);
    }
}

static void gather_band(const fsc_task *task)
{
    const measuring *work = task->data;
    const fsc_labelling *labels = &work->labels;
    const uint32_t first_piece = labels->first_piece[task->index];
    for (uint32_t piece = first_piece; piece < labels->first_piece[task->index + 1]; piece++) {
        *sums_of(work, piece) = no_sums();
    }
    for (int y = fsc_band_top(labels, task->index); y < fsc_band_top(labels, task->index + 1);
         y++) {
        if (labels->first_run[y] == labels->first_run[y + 1]) {
            continue;
        }
        const value_row row = load_values(work, task, y);
        if (row.sample == FSC_SAMPLE_U8) {
            gather_row(*work, first_piece, y, row, FSC_SAMPLE_U8);
        } else if (row.sample == FSC_SAMPLE_U16) {
            gather_row(*work, first_piece, y, row, FSC_SAMPLE_U16);
        } else {
            gather_row(*work, first_piece, y, row, FSC_SAMPLE_F32);
        }
    }
}

static void total_band(const fsc_task *task)
{
    const measuring *work = task->data;
    const fsc_labelling *labels = &work->labels;
    for (int y = fsc_band_top(labels, task->index); y < fsc_band_top(labels, task->index + 1);
         y++) {
        const value_row row = load_values(work, task, y);
        for (size_t run = labels->first_run[y]; run < labels->first_run[y + 1]; run++) {
            const uint32_t piece = labels->first_piece[task->index] + labels->piece[run];
            const double scale = fixed_point_scale(sums_of(work, labels->root[piece]));
            uint64_t total = 0;
            for (int x = labels->ends[2 * run]; x < labels->ends[2 * run + 1]; x++) {
                const float value = ((const float *)row.samples)[x];
                total += fixed_point(isfinite(value) && value != row.no_data ? value : 0, scale);
            }
            sums_of(work, piece)->total.whole += total;
        }
    }
}

/* Runs `gather` on each band, and moves what the later pieces got to their objects' slots. */
static fsc_status gather_objects(const measuring *work, void (*gather)(const fsc_task *task),
                                 fsc_cpu *cpu, fsc_error *error)
{
    const fsc_labelling *labels = &work->labels;
    const fsc_status status =
        fsc_cpu_run(cpu, labels->bands, (size_t)labels->job->source.width, gather, work, error);
    for (uint32_t piece = 0; status == FSC_OK && piece < labels->first_piece[labels->bands];
         piece++) {
        if (labels->root[piece] != piece) {
            merge(sums_of(work, labels->root[piece]), *sums_of(work, piece));
            *sums_of(work, piece) = no_sums();
        }
    }
    return status;
}

static void write_entries(const fsc_task *task)
{
    const measuring *work = task->data;
    const int end = fsc_part_start((int)work->count, task->index + 1, task->count);
    for (int object = fsc_part_start((int)work->count, task->index, task->count); object < end;
         object++) {
        const object_sums sums = work->slots[object].sums;
        work->slots[object].entry = entry_of(&sums, work->values.source.sample != FSC_SAMPLE_F32);
    }
}

/* Returns the number of objects. */
static uint32_t number_slots(const fsc_labelling *labels)
{
    uint32_t objects = 0;
    for (uint32_t piece = 0; piece < labels->first_piece[labels->bands]; piece++) {
        labels->notes[piece] = labels->root[piece] == piece ? objects++ : piece - objects;
    }
    return objects;
}

static void write_mask(const fsc_labelling *labels, const fsc_object_table *table, uint8_t *bytes)
{
    const size_t row_bytes = (size_t)table->mask_columns * sizeof(uint32_t);
    for (size_t y = 0; row_bytes > 0 && y < (size_t)table->height; y++) {
        memcpy(bytes + y * row_bytes, labels->bits + y * (size_t)labels->columns, row_bytes);
    }
}

FSC_TUNED_CPU(measure_deep)
{
    const fsc_object_table *table = job->settings;
    uint8_t *bytes = job->destination.pixels;
    measuring work = {.labels = {.job = job, .spare_size = sizeof(table_slot)},
                      .values = {.source = job->second, .before = job->before_second},
                      .slots = (table_slot *)(bytes + table->objects_offset)};
    fsc_status status = fsc_label_runs(&work.labels, cpu, error);
    if (status != FSC_OK) {
        return status;
    }
    work.count = number_slots(&work.labels);
    memcpy(bytes, &work.count, sizeof work.count);
    if (work.count > table->capacity) {
        return FSC_OK;
    }
    write_mask(&work.labels, table, bytes + FSC_TABLE_MASK_OFFSET);
    status = gather_objects(&work, gather_band, cpu, error);
    if (status == FSC_OK && job->second.sample == FSC_SAMPLE_F32) {
        status = gather_objects(&work, total_band, cpu, error);
    }
    return status == FSC_OK ? fsc_cpu_run(cpu, work.labels.bands, 0, write_entries, &work, error)
                            : status;
}
