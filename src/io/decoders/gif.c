/* The first frame of a GIF. What it does not cover is transparent, as in browsers. */
#include "io/bytes.h"
#include "io/decoders/decoding.h"

enum { SCREEN_BYTES = 13, DESCRIPTOR_BYTES = 9, MOST_CODE_BITS = 12, CODES = 1 << MOST_CODE_BITS };
enum { EXTENSION = 0x21, PICTURE = 0x2C, TRAILER = 0x3B, CONTROL = 0xF9 };
enum { HAS_PALETTE = 0x80, INTERLACED = 0x40 };

typedef struct gif {
    decoding *job;
    size_t offset;
    uint8_t palette[256][4];
    int transparent; /* an entry, or -1 */
    int left;
    int top;
    int width;
    int height;
    bool interlaced;
    /* Where the next pixel goes. */
    int x;
    int y;
    int pass;
    int rows_done;
} gif;

/* Each code stands for an earlier code's string and one more index. */
typedef struct dictionary {
    uint16_t prefixes[CODES];
    uint8_t lasts[CODES];
    uint8_t firsts[CODES];
    int clear; /* the code that empties it; those below are single indices, and the next ends */
    int count;
} dictionary;

bool gif_recognises(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 0, "GIF87a") || BYTES_MATCH(bytes, size, 0, "GIF89a");
}

/* NULL if the file ends first. */
static const uint8_t *take(gif *file, size_t count)
{
    if (file->job->size - file->offset < count) {
        return NULL;
    }
    file->offset += count;
    return file->job->bytes + file->offset - count;
}

static bool read_palette(gif *file, int flags)
{
    size_t count = flags & HAS_PALETTE ? (size_t)2 << (flags & 7) : 0;
    const uint8_t *entries = take(file, 3 * count);
    for (size_t index = 0; entries && index < count; index++) {
        memcpy(file->palette[index], entries + 3 * index, 3);
    }
    return entries != NULL;
}

/* Joins a run of blocks into `joined`, or steps over it if that is NULL. */
static bool read_blocks(gif *file, buffer *joined)
{
    for (const uint8_t *size; (size = take(file, 1)) && take(file, *size);) {
        if (*size == 0) {
            return true;
        }
        if (joined) {
            buffer_append(joined, size + 1, *size);
        }
    }
    return false;
}

/* Steps over extensions. Returns the byte that follows them, or -1 at the file's end. */
static int find_picture(gif *file)
{
    for (const uint8_t *kind; (kind = take(file, 1));) {
        if (*kind == 0) {
            continue;
        }
        if (*kind != EXTENSION) {
            return *kind;
        }
        const uint8_t *label = take(file, 1);
        if (!label || !read_blocks(file, NULL)) {
            break;
        }
        if (label[0] == CONTROL && label[1] >= 4) {
            file->transparent = label[2] & 1 ? label[5] : -1;
        }
    }
    return -1;
}

static void draw(gif *file, uint8_t index)
{
    static const int starts[] = {0, 4, 2, 1};
    static const int steps[] = {8, 8, 4, 2};
    uint8_t *row = decoding_row(file->job, file->top + file->y);
    memcpy(row + 4 * (size_t)(file->left + file->x), file->palette[index], 4);
    if (++file->x < file->width) {
        return;
    }
    file->x = 0;
    file->rows_done++;
    file->y += file->interlaced ? steps[file->pass] : 1;
    while (file->interlaced && file->y >= file->height && file->pass < 3) {
        file->y = starts[++file->pass];
    }
}

static void draw_string(gif *file, const dictionary *strings, int code)
{
    uint8_t reversed[CODES];
    int length = 0;
    for (; code > strings->clear; code = strings->prefixes[code]) {
        reversed[length++] = strings->lasts[code];
    }
    reversed[length++] = (uint8_t)code;
    while (length > 0 && file->rows_done < file->height) {
        draw(file, reversed[--length]);
    }
}

static uint8_t first_index(const dictionary *strings, int code)
{
    return code < strings->clear ? (uint8_t)code : strings->firsts[code];
}

static void add_string(dictionary *strings, int previous, int code)
{
    int added = strings->count++;
    strings->prefixes[added] = (uint16_t)previous;
    strings->firsts[added] = first_index(strings, previous);
    strings->lasts[added] = first_index(strings, code);
}

/* LZW. False if a code is wrong or the codes end before the picture does. */
static bool expand(gif *file, const buffer *codes, int index_bits)
{
    dictionary strings = {.clear = 1 << index_bits, .count = (1 << index_bits) + 2};
    int code_bits = index_bits + 1;
    int previous = -1;
    uint32_t waiting = 0;
    int waiting_bits = 0;
    for (size_t offset = 0; file->rows_done < file->height;) {
        for (; waiting_bits < code_bits && offset < codes->size; waiting_bits += 8) {
            waiting |= (uint32_t)codes->bytes[offset++] << waiting_bits;
        }
        int code = (int)(waiting & ((1U << code_bits) - 1));
        waiting >>= code_bits;
        waiting_bits -= code_bits;
        if (waiting_bits < 0 || code == strings.clear + 1 ||
            code >= strings.count + (previous >= 0)) {
            return false;
        }
        if (code == strings.clear) {
            strings.count = strings.clear + 2;
            code_bits = index_bits + 1;
            previous = -1;
            continue;
        }
        if (previous >= 0 && strings.count < CODES) {
            add_string(&strings, previous, code);
        }
        code_bits += strings.count >= 1 << code_bits && code_bits < MOST_CODE_BITS;
        draw_string(file, &strings, code);
        previous = code;
    }
    return true;
}

static fsc_status read_pixels(gif *file)
{
    for (int index = 0; index < 256; index++) {
        file->palette[index][3] = index == file->transparent ? 0 : 255;
    }
    buffer codes = {0};
    const uint8_t *index_bits = take(file, 1);
    fsc_status status = FSC_OK;
    if (!index_bits || !read_blocks(file, &codes)) {
        status = decoding_cut_short(file->job);
    } else if (codes.failed) {
        status = decoding_out_of_memory(file->job);
    } else {
        const fsc_frame *canvas = &file->job->result->frame;
        if (file->width < canvas->width || file->height < canvas->height) {
            decoding_clear(file->job,
                           file->transparent < 0 ? NULL : file->palette[file->transparent]);
        }
        if (*index_bits < 1 || *index_bits > 8 || file->width == 0 || file->height == 0 ||
            !expand(file, &codes, *index_bits)) {
            status = decoding_damaged(file->job, "its image data is wrong");
        }
    }
    buffer_destroy(&codes);
    return status;
}

static int64_t larger(int64_t first, int64_t second)
{
    return first > second ? first : second;
}

fsc_status gif_decode(decoding *job)
{
    gif file = {.job = job, .transparent = -1};
    const uint8_t *screen = take(&file, SCREEN_BYTES);
    int kind = screen && read_palette(&file, screen[10]) ? find_picture(&file) : -1;
    if (kind >= 0 && kind != PICTURE) {
        return decoding_damaged(job, kind == TRAILER ? "it has no picture" : "a block is unknown");
    }
    const uint8_t *place = kind == PICTURE ? take(&file, DESCRIPTOR_BYTES) : NULL;
    if (!place || !read_palette(&file, place[8])) {
        return decoding_cut_short(job);
    }
    file.left = (int)bytes_little16(place);
    file.top = (int)bytes_little16(place + 2);
    file.width = (int)bytes_little16(place + 4);
    file.height = (int)bytes_little16(place + 6);
    file.interlaced = place[8] & INTERLACED;
    /* Some writers declare a screen that is smaller than the frame. */
    fsc_status status =
        decoding_start(job, larger(bytes_little16(screen + 6), file.left + file.width),
                       larger(bytes_little16(screen + 8), file.top + file.height));
    status = status == FSC_OK ? read_pixels(&file) : status;
    job->more_frames = status == FSC_OK && find_picture(&file) == PICTURE;
    job->end = file.offset;
    return status;
}
