#include "io/decoders/tiff/tiff_pages.h"

/* The search goes no further. A pyramid of reduced copies has about ten levels. */
enum { MOST_DIRECTORIES = 64 };

typedef struct directory {
    uint64_t offset;
    uint64_t pixels;
    uint32_t kind; /* 0 for a page, or FILETYPE_REDUCEDIMAGE or FILETYPE_MASK */
} directory;

typedef struct directory_list {
    directory entries[MOST_DIRECTORIES];
    int count;
    int pages;
    bool unreadable; /* a directory is damaged */
} directory_list;

static void add_current(TIFF *file, directory_list *list)
{
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t kind = 0;
    TIFFGetField(file, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(file, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(file, TIFFTAG_SUBFILETYPE, &kind);
    kind &= FILETYPE_REDUCEDIMAGE | FILETYPE_MASK;
    list->entries[list->count++] =
        (directory){TIFFCurrentDirOffset(file), (uint64_t)width * height, kind};
    list->pages += kind == 0;
}

static bool wants_more(const directory_list *list)
{
    return list->pages < 2 && list->count < MOST_DIRECTORIES;
}

/* A thumbnail may hold its full picture as a SubIFD. Those of a page are its reduced copies. */
static void list_directories(TIFF *file, directory_list *list)
{
    uint64_t children[MOST_DIRECTORIES];
    int child_count = 0;
    for (bool more = true; more;) {
        add_current(file, list);
        uint16_t count = 0;
        uint64_t *offsets = NULL;
        if (list->entries[list->count - 1].kind != 0) {
            TIFFGetField(file, TIFFTAG_SUBIFD, &count, &offsets);
        }
        for (int index = 0; index < count && child_count < MOST_DIRECTORIES; index++) {
            children[child_count++] = offsets[index];
        }
        more = wants_more(list) && !TIFFLastDirectory(file);
        if (more && !TIFFReadDirectory(file)) {
            list->unreadable = true;
            more = false;
        }
    }
    for (int index = 0; index < child_count && wants_more(list); index++) {
        if (children[index] != 0 && TIFFSetSubDirectory(file, children[index])) {
            add_current(file, list);
        } else {
            list->unreadable = true;
        }
    }
}

bool tiff_pages_find(TIFF *file, tiff_pages *pages)
{
    directory_list list = {0};
    TIFFGetFieldDefaulted(file, TIFFTAG_ORIENTATION, &pages->orientation);
    list_directories(file, &list);
    const directory *end = list.entries + list.count;

    /* Some scanners mark real pages as reduced, so a thumbnail must also be the smaller. */
    const directory *chosen = list.entries;
    for (const directory *other = chosen + 1; other < end && chosen->kind != 0; other++) {
        bool better = chosen->kind & FILETYPE_MASK || other->pixels > chosen->pixels;
        chosen = other->kind == 0 && better ? other : chosen;
    }
    pages->first = chosen->offset;
    pages->several = list.unreadable;
    for (const directory *other = list.entries; other < end; other++) {
        bool page = other->kind == 0 ||
                    (other->kind == FILETYPE_REDUCEDIMAGE && other->pixels >= chosen->pixels);
        pages->several |= page && other != chosen;
    }
    return chosen->kind == 0 || !list.unreadable;
}
