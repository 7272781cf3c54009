#include "platform/files/info.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

/* `result` is that of the call that filled `facts`. */
static os_file_info describe(int result, const struct stat *facts)
{
    if (result != 0) {
        bool missing = errno == ENOENT || errno == ENOTDIR;
        return (os_file_info){.kind = missing ? OS_FILE_MISSING : OS_FILE_UNKNOWN};
    }
    os_file_kind kind = S_ISREG(facts->st_mode)   ? OS_FILE_REGULAR
                        : S_ISDIR(facts->st_mode) ? OS_FILE_FOLDER
                                                  : OS_FILE_STREAM;
    int64_t changed = (int64_t)facts->st_ctim.tv_sec * 1000000000 + facts->st_ctim.tv_nsec;
    return (os_file_info){kind, facts->st_dev, facts->st_ino, (uint64_t)facts->st_size, changed};
}

os_file_info os_file_describe(const char *path)
{
    struct stat facts;
    return describe(stat(path, &facts), &facts);
}

os_file_info os_stream_describe(FILE *stream)
{
    struct stat facts;
    return describe(fstat(fileno(stream), &facts), &facts);
}

bool os_file_is_readable(const char *path)
{
    return access(path, R_OK) == 0;
}

bool os_file_is_camera(const char *path)
{
    const unsigned video_major = 81;
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISCHR(facts.st_mode) && major(facts.st_rdev) == video_major;
}

bool os_name_is_taken(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0;
}

bool os_names_open_stream(const char *path)
{
    return strcmp(path, "/dev/stdout") == 0 || strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0;
}
