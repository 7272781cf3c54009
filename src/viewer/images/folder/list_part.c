#include "viewer/images/folder/list_part.h"

#include "io/files/file.h"
#include "io/image.h"
#include "platform/files/path.h"

#include <stdlib.h>
#include <string.h>

static const char *named(const char *folder)
{
    return folder[0] ? folder : ".";
}

fsc_status folder_listing_read(const char *folder, folder_listing *listing, fsc_error *error)
{
    *listing = (folder_listing){.stamp = os_stamp_folder_for_listing(named(folder))};
    const fsc_status status = image_list_folder(named(folder), &listing->files, error);
    for (size_t i = 0; !folder[0] && i < listing->files.count; i++) {
        char *path = listing->files.paths[i];
        const char *name = os_path_name(path);
        memmove(path, name, strlen(name) + 1);
    }
    return status;
}

static fsc_status list_files(list_part *part, fsc_error *error)
{
    if (!folder_exists(part->path)) {
        return path_list_add(&part->listing.files, part->path, error);
    }
    part->folder = strdup(part->path);
    const fsc_status status = part->folder
                                  ? folder_listing_read(part->folder, &part->listing, error)
                                  : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    if (status == FSC_OK && part->listing.files.count == 0) {
        return fsc_fail(error, FSC_ERROR_IO, "%s: the folder has no images", part->path);
    }
    return status;
}

fsc_status list_part_create(const char *path, list_addition how, list_part *part, fsc_error *error)
{
    enum { LONGEST_NAME = 256 };
    if (!path[0] || strlen(path) >= IMAGE_PATH_SIZE - LONGEST_NAME) {
        return fsc_fail(error, FSC_ERROR_IO, "\"%.80s\": the path is %s", path,
                        path[0] ? "too long" : "empty");
    }
    *part = (list_part){.path = strdup(path), .how = how};
    const fsc_status status =
        part->path ? list_files(part, error) : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    if (status != FSC_OK) {
        list_part_destroy(part);
    }
    return status;
}

void list_part_destroy(list_part *part)
{
    free(part->path);
    free(part->folder);
    path_list_destroy(&part->listing.files);
}

void list_part_bring_folder(list_part *part)
{
    if (!part->folder && !file_is_stream(part->path)) {
        part->folder =
            os_path_format("%.*s", (int)(os_path_name(part->path) - part->path), part->path);
    }
}

bool list_part_same_folder(const list_part *first, const list_part *second)
{
    return first->folder && second->folder &&
           folder_is_same(named(first->folder), named(second->folder));
}

bool list_part_has_changed(const list_part *part)
{
    return part->folder &&
           !os_same_stamp(part->listing.stamp, os_stamp_folder(named(part->folder)));
}

static bool holds(const path_list *files, const char *path)
{
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->paths[i], path) == 0) {
            return true;
        }
    }
    return false;
}

/* Returns whether it was missing. */
static bool insert_in_order(path_list *files, const char *path)
{
    if (holds(files, path) || path_list_add(files, path, NULL) != FSC_OK) {
        return false;
    }
    size_t place = files->count - 1;
    char *added = files->paths[place];
    for (; place > 0 && os_path_compare_naturally(files->paths[place - 1], added) > 0; place--) {
        files->paths[place] = files->paths[place - 1];
    }
    files->paths[place] = added;
    return true;
}

bool list_part_take(list_part *part, folder_listing *listing, const char *shown)
{
    const path_list *before = &part->listing.files;
    path_list *now = &listing->files;
    /* The file that was named may be hidden, or have a name unlike an image's. */
    if (os_stamp_file(part->path).number != 0) {
        insert_in_order(now, part->path);
    }
    part->has_extra = holds(before, shown) && insert_in_order(now, shown);
    bool differs = before->count != now->count;
    for (size_t i = 0; !differs && i < now->count; i++) {
        differs = strcmp(before->paths[i], now->paths[i]) != 0;
    }
    part->listing.stamp = listing->stamp;
    path_list_destroy(differs ? &part->listing.files : now);
    if (differs) {
        part->listing.files = *now;
        part->refused = 0;
    }
    *listing = (folder_listing){0};
    return differs;
}
