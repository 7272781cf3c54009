#include "io/decoders/tiff/tiff_pages.h"

#include "io/decoders/tiff/tiff_layout.h"
#include "io/decoders/tiff/tiff_metadata.h"

#include <limits.h>
#include <stdlib.h>

/* A pyramid of reduced copies has about ten levels. */
enum { MOST_CHILDREN = 64 };

typedef struct directory {
    uint64_t offset;
    uint64_t pixels;
    uint32_t kind; /* 0 for a page, or FILETYPE_REDUCEDIMAGE or FILETYPE_MASK */
} directory;

typedef struct directory_list {
    buffer entries;
    bool unreadable; /* a directory is damaged */
} directory_list;

/* Returns its kind. */
static uint32_t add_current(TIFF *file, directory_list *list)
{
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t kind = 0;
    TIFFGetField(file, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(file, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(file, TIFFTAG_SUBFILETYPE, &kind);
    kind &= FILETYPE_REDUCEDIMAGE | FILETYPE_MASK;
    const directory entry = {TIFFCurrentDirOffset(file), (uint64_t)width * height, kind};
    buffer_append(&list->entries, &entry, sizeof entry);
    return kind;
}

/* A thumbnail may hold its full picture as a SubIFD. Those of a page are its reduced copies. */
static void list_directories(TIFF *file, directory_list *list)
{
    uint64_t children[MOST_CHILDREN];
    int child_count = 0;
    for (bool more = true; more;) {
        uint16_t count = 0;
        uint64_t *offsets = NULL;
        if (add_current(file, list) != 0) {
            TIFFGetField(file, TIFFTAG_SUBIFD, &count, &offsets);
        }
        for (int index = 0; index < count && child_count < MOST_CHILDREN; index++) {
            children[child_count++] = offsets[index];
        }
        more = !TIFFLastDirectory(file);
        if (more && !TIFFReadDirectory(file)) {
            list->unreadable = true;
            more = false;
        }
    }
    for (int index = 0; index < child_count; index++) {
        if (children[index] != 0 && TIFFSetSubDirectory(file, children[index])) {
            add_current(file, list);
        } else {
            list->unreadable = true;
        }
    }
}

/* Returns whether the first page is a real one, and not just a thumbnail. */
static bool choose_pages(const directory_list *list, tiff_pages *pages)
{
    const directory *start = (const directory *)list->entries.bytes;
    const directory *end = start + list->entries.size / sizeof *start;

    /* Some scanners mark real pages as reduced, so a thumbnail must also be the smaller. */
    const directory *first = start;
    for (const directory *other = first + 1; other < end && first->kind != 0; other++) {
        bool better = first->kind & FILETYPE_MASK || other->pixels > first->pixels;
        first = other->kind == 0 && better ? other : first;
    }
    buffer_append(&pages->offsets, &first->offset, sizeof first->offset);
    for (const directory *other = start; other < end; other++) {
        bool page = other->kind == 0 ||
                    (other->kind == FILETYPE_REDUCEDIMAGE && other->pixels >= first->pixels);
        if (page && other != first) {
            buffer_append(&pages->offsets, &other->offset, sizeof other->offset);
        }
    }
    pages->count = (int)(pages->offsets.size / sizeof first->offset);
    return first->kind == 0;
}

/* ImageJ puts the pixels of all pages one after another, and past 4 GiB writes only one directory.
 * Its description has their number. */
typedef struct imagej_stack {
    long declared;
    uint64_t start;
    uint64_t page_bytes;
} imagej_stack;

static imagej_stack find_imagej_stack(TIFF *file)
{
    const char *images = tiff_imagej_value(file, "images");
    uint32_t height = 0;
    TIFFGetField(file, TIFFTAG_IMAGELENGTH, &height);
    if (!images || TIFFIsTiled(file) ||
        tiff_short_field(file, TIFFTAG_COMPRESSION) != COMPRESSION_NONE) {
        return (imagej_stack){0};
    }
    bool planar = tiff_short_field(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    uint64_t planes = planar ? tiff_short_field(file, TIFFTAG_SAMPLESPERPIXEL) : 1;
    return (imagej_stack){strtol(images, NULL, 10), TIFFGetStrileOffset(file, 0),
                          TIFFScanlineSize64(file) * height * planes};
}

/* A file that was cut short gets one page more than it holds, so that reading them all fails. One
 * with no second page may only have kept the description of the stack that it came from. */
static bool count_imagej_pages(imagej_stack stack, uint64_t file_size, tiff_pages *pages)
{
    if (stack.declared < 2 || stack.page_bytes == 0 || stack.start > file_size) {
        return false;
    }
    uint64_t held = (file_size - stack.start) / stack.page_bytes;
    if (held < 2) {
        pages->missing = stack.declared;
        return false;
    }
    uint64_t count = held < (uint64_t)stack.declared ? held + 1 : (uint64_t)stack.declared;
    pages->count = count < INT_MAX ? (int)count : INT_MAX;
    pages->page_bytes = stack.page_bytes;
    return true;
}

bool tiff_pages_find(TIFF *file, tiff_pages *pages)
{
    const tiff_stream *stream = TIFFClientdata(file);
    const imagej_stack stack = find_imagej_stack(file);
    /* ImageJ writes the directory first. Another program's, after the pixels, are not pixels. */
    bool in_order = TIFFCurrentDirOffset(file) < stack.start;
    directory_list list = {0};
    TIFFGetFieldDefaulted(file, TIFFTAG_ORIENTATION, &pages->orientation);
    list_directories(file, &list);
    pages->offsets.failed = list.entries.failed;
    bool real = !list.entries.failed && choose_pages(&list, pages);
    bool alone = list.entries.size == sizeof(directory);
    if (!(alone && in_order && count_imagej_pages(stack, stream->source->size, pages))) {
        pages->count += list.unreadable;
    }
    pages->end = stream->furthest;
    buffer_destroy(&list.entries);
    return !pages->offsets.failed && (real || !list.unreadable);
}

TIFF *tiff_pages_open(const tiff_pages *pages, int page, tiff_stream *stream)
{
    const uint64_t *offsets = (const uint64_t *)pages->offsets.bytes;
    size_t known = pages->offsets.size / sizeof *offsets;
    size_t index = pages->page_bytes ? 0 : (size_t)page - 1;
    TIFF *file = tiff_stream_open(stream, "rmh");
    bool found = file && TIFFSetSubDirectory(file, offsets[index < known ? index : known - 1]);
    if (found && index >= known) {
        TIFFReadDirectory(file); /* for the cause of the damage */
        found = false;
    }
    if (!found) {
        tiff_stream_close(file);
        return NULL;
    }
    stream->shift = pages->page_bytes * (uint64_t)(page - 1);
    return file;
}
