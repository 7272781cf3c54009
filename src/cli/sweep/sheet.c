#include "cli/sweep/sheet.h"

#include <filterscope/context.h>

#include <math.h>

enum { GAP = 16, LABEL_GAP = 6, FRAME = 3, CHECKER = 8, SMALLEST_TEXT = 15, LARGEST_TEXT = 64 };

static const colour paper = {{38, 41, 46}};
static const colour blank = {{58, 62, 69}};
static const colour label_ink = {{232, 234, 237}};
static const colour remark_ink = {{160, 168, 180}};
static const colour best_ink = {{110, 220, 140}};
static const char widest_remark[] = "F1 0.0000, rank 0000";

static uint8_t *pixel_at(const fsc_frame *frame, int x, int y)
{
    return (uint8_t *)frame->pixels + (size_t)y * frame->stride + (size_t)x * 4;
}

static void fill(fsc_frame *canvas, int left, int top, int width, int height, colour paint)
{
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++) {
            for (int channel = 0; channel < 4; channel++) {
                pixel_at(canvas, x, y)[channel] = channel < 3 ? paint.channels[channel] : 255;
            }
        }
    }
}

static int widest_label(const sweep_sheet *sheet)
{
    int widest = 0;
    for (int setting = 0; setting < sheet->grid->count; setting++) {
        for (int axis = 0; axis < sheet->grid->axis_count; axis++) {
            const int width =
                font_width(&sheet->face, sweep_grid_label(sheet->grid, setting, axis).text);
            widest = width > widest ? width : widest;
        }
    }
    return widest;
}

/* The last parameter that really varies runs across. One that varies alone wraps into rows. */
static int count_columns(const sweep_grid *grid)
{
    enum { LONGEST_SINGLE_ROW = 4 };
    int across = 1;
    for (int axis = 0; axis < grid->axis_count; axis++) {
        across = grid->axes[axis].count > 1 ? grid->axes[axis].count : across;
    }
    return across == grid->count && across > LONGEST_SINGLE_ROW ? (int)ceil(sqrt(across)) : across;
}

fsc_status sweep_sheet_create(const sweep_grid *grid, int width, int height, int longest_side,
                              bool with_remarks, sweep_sheet *sheet, fsc_error *error)
{
    const double fit = longest_side / fmax(width, height);
    const double scale = fit < 1 ? fit : floor(fit);
    *sheet = (sweep_sheet){.grid = grid,
                           .columns = count_columns(grid),
                           .picture_width = (int)fmax(1, round(width * scale)),
                           .picture_height = (int)fmax(1, round(height * scale))};
    font_open(&sheet->face, (int)fmin(fmax(longest_side / 32.0, SMALLEST_TEXT), LARGEST_TEXT));
    const int text_width =
        (int)fmax(widest_label(sheet), with_remarks ? font_width(&sheet->face, widest_remark) : 0);
    sheet->cell_width = (int)fmax(sheet->picture_width, text_width) + GAP;
    sheet->cell_height = sheet->picture_height + LABEL_GAP +
                         (grid->axis_count + with_remarks) * sheet->face.line_height + GAP;
    const int64_t rows = (grid->count + sheet->columns - 1) / sheet->columns;
    const int64_t sheet_width = GAP + (int64_t)sheet->columns * sheet->cell_width;
    const int64_t sheet_height = GAP + rows * sheet->cell_height;
    if (fsc_frame_check_size(sheet_width, sheet_height, error) != FSC_OK) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "the sheet is too large; give fewer values or a smaller --cell: %s",
                        error->message);
    }
    const fsc_status status = fsc_frame_create(NULL, (int)sheet_width, (int)sheet_height,
                                               FSC_MEMORY_HOST, &sheet->canvas, error);
    if (status == FSC_OK) {
        fill(&sheet->canvas, 0, 0, sheet->canvas.width, sheet->canvas.height, paper);
        sheet->canvas.opaque = true;
    }
    return status;
}

void sweep_sheet_destroy(sweep_sheet *sheet)
{
    fsc_frame_destroy(&sheet->canvas);
    font_close(&sheet->face);
}

typedef struct span {
    int start;
    int end;
} span;

/* Divides `length` pixels into `parts` equal spans, and gives one. It is never empty. */
static span span_of(int part, int parts, int length)
{
    const int start = (int)((int64_t)part * length / parts);
    const int end = (int)((int64_t)(part + 1) * length / parts);
    return (span){start, end > start ? end : start + 1};
}

/* The mean colour of a rectangle, with transparent pixels blended over the grey `ground`. */
static void average(const fsc_frame *picture, span columns, span rows, int ground, uint8_t *result)
{
    uint64_t sums[3] = {0};
    for (int y = rows.start; y < rows.end; y++) {
        for (int x = columns.start; x < columns.end; x++) {
            const uint8_t *pixel = pixel_at(picture, x, y);
            for (int channel = 0; channel < 3; channel++) {
                sums[channel] += (uint64_t)(pixel[channel] * pixel[3] + ground * (255 - pixel[3]));
            }
        }
    }
    const uint64_t weight =
        255 * (uint64_t)(columns.end - columns.start) * (uint64_t)(rows.end - rows.start);
    for (int channel = 0; channel < 3; channel++) {
        result[channel] = (uint8_t)((sums[channel] + weight / 2) / weight);
    }
}

static int cell_left(const sweep_sheet *sheet, int setting)
{
    return GAP + setting % sheet->columns * sheet->cell_width;
}

static int cell_top(const sweep_sheet *sheet, int setting)
{
    return GAP + setting / sheet->columns * sheet->cell_height;
}

static void write_line(sweep_sheet *sheet, int setting, int line, colour ink, const char *text)
{
    const int top = cell_top(sheet, setting) + sheet->picture_height + LABEL_GAP;
    font_draw(&sheet->face, &sheet->canvas, cell_left(sheet, setting),
              top + line * sheet->face.line_height, ink, text);
}

static void cross_out(sweep_sheet *sheet, int left, int top)
{
    const int width = sheet->picture_width;
    const int height = sheet->picture_height;
    const int steps = width > height ? width : height;
    fill(&sheet->canvas, left, top, width, height, blank);
    for (int step = 0; step < steps; step++) {
        const int x = span_of(step, steps, width).start;
        const int y = top + span_of(step, steps, height).start;
        fill(&sheet->canvas, left + x, y, 1, 1, remark_ink);
        fill(&sheet->canvas, left + width - 1 - x, y, 1, 1, remark_ink);
    }
}

static void draw_picture(sweep_sheet *sheet, int left, int top, const fsc_frame *picture)
{
    /* The cell's sides were rounded, so a picture of its shape may be half a pixel off. */
    const double scale = fmin((sheet->picture_width + 0.5) / picture->width,
                              (sheet->picture_height + 0.5) / picture->height);
    const int width = (int)fmin(sheet->picture_width, ceil(picture->width * scale));
    const int height = (int)fmin(sheet->picture_height, ceil(picture->height * scale));
    for (int y = 0; y < height; y++) {
        const span rows = span_of(y, height, picture->height);
        for (int x = 0; x < width; x++) {
            average(picture, span_of(x, width, picture->width), rows,
                    (x / CHECKER + y / CHECKER) % 2 ? 153 : 204,
                    pixel_at(&sheet->canvas, left + x, top + y));
        }
    }
}

void sweep_sheet_draw(sweep_sheet *sheet, int setting, const fsc_frame *picture)
{
    const int left = cell_left(sheet, setting);
    const int top = cell_top(sheet, setting);
    if (!picture) {
        cross_out(sheet, left, top);
    } else {
        draw_picture(sheet, left, top, picture);
    }
    for (int axis = 0; axis < sheet->grid->axis_count; axis++) {
        write_line(sheet, setting, axis, picture ? label_ink : remark_ink,
                   sweep_grid_label(sheet->grid, setting, axis).text);
    }
}

void sweep_sheet_remark(sweep_sheet *sheet, int setting, const char *remark, bool best)
{
    write_line(sheet, setting, sheet->grid->axis_count, best ? best_ink : remark_ink, remark);
    if (best) {
        const int left = cell_left(sheet, setting) - FRAME;
        const int top = cell_top(sheet, setting) - FRAME;
        const int width = sheet->picture_width + 2 * FRAME;
        const int height = sheet->picture_height + 2 * FRAME;
        fill(&sheet->canvas, left, top, width, FRAME, best_ink);
        fill(&sheet->canvas, left, top + height - FRAME, width, FRAME, best_ink);
        fill(&sheet->canvas, left, top, FRAME, height, best_ink);
        fill(&sheet->canvas, left + width - FRAME, top, FRAME, height, best_ink);
    }
}
