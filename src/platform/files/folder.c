#include "platform/files/folder.h"

#include "platform/files/info.h"
#include "platform/files/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int make_one(const char *path)
{
    if (mkdir(path, 0777) == 0) {
        return 0;
    }
    int cause = errno == EEXIST ? ENOTDIR : errno;
    return os_file_describe(path).kind == OS_FILE_FOLDER ? 0 : cause;
}

int os_folder_make(const char *path)
{
    if (os_file_describe(path).kind == OS_FILE_FOLDER) {
        return 0;
    }
    char *part = strdup(path);
    int cause = part ? 0 : ENOMEM;
    for (size_t index = 0; cause == 0 && path[index]; index++) {
        if (index > 0 && path[index] == '/') {
            part[index] = '\0';
            cause = make_one(part);
            part[index] = '/';
        }
    }
    free(part);
    return cause ? cause : make_one(path);
}

char *os_folder_locate(const char *path)
{
    const bool is_whole = os_file_describe(path).kind == OS_FILE_FOLDER;
    char *given = is_whole ? strdup(path) : os_path_folder(path);
    char *folder = given ? realpath(given, NULL) : NULL;
    free(given);
    if (!folder || is_whole) {
        return folder ? folder : strdup(path);
    }
    char *whole = os_path_join(folder, os_path_name(path));
    free(folder);
    return whole;
}

static bool is_file(DIR *folder, const struct dirent *entry)
{
    struct stat facts;
    return entry->d_type == DT_REG || fstatat(dirfd(folder), entry->d_name, &facts, 0) != 0 ||
           S_ISREG(facts.st_mode);
}

static bool is_folder(DIR *folder, const struct dirent *entry, bool or_link)
{
    struct stat facts;
    if (entry->d_type != DT_UNKNOWN && entry->d_type != DT_LNK) {
        return entry->d_type == DT_DIR;
    }
    return fstatat(dirfd(folder), entry->d_name, &facts, or_link ? 0 : AT_SYMLINK_NOFOLLOW) == 0 &&
           S_ISDIR(facts.st_mode);
}

int os_folder_list(const char *path, os_entry_kind kind, os_entry_visitor *visit, void *data)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return errno;
    }
    int cause = 0;
    while (cause == 0) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            cause = errno;
            break;
        }
        if (entry->d_name[0] != '.' &&
            (kind == OS_ENTRY_FILE ? is_file(folder, entry)
                                   : is_folder(folder, entry, kind == OS_ENTRY_FOLDER_OR_LINK))) {
            cause = visit(entry->d_name, data);
        }
    }
    closedir(folder);
    return cause;
}
