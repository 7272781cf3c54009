/* A new file has no name while it is written, so a kill leaves nothing behind. File systems that
 * lack unnamed files (NFS) get a hidden name. Its writer holds a lock on it, which lets the next
 * writer of the same file tell what a killed run left, and remove it. */
#include "platform/files/output.h"

#include "platform/files/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_TEMPORARIES = 1000, PIPE_BYTES = 1 << 20 };

struct os_output {
    const char *path;
    char *target;    /* the path with its links followed */
    char *temporary; /* NULL while the file has no name */
    int descriptor;
    bool direct;
    bool replaces;
};

/* Most functions here return an errno, or 0. */

static fsc_status report(const char *path, int cause, fsc_error *error)
{
    if (cause == 0) {
        return FSC_OK;
    }
    return fsc_fail(error, cause == EPIPE ? FSC_ERROR_CANCELLED : FSC_ERROR_IO,
                    "cannot write %s: %s", os_path_is_standard(path) ? "standard output" : path,
                    strerror(cause));
}

/* The open descriptor that a path stands for, or -1. */
static int named_descriptor(const char *path)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t index = 0; index < sizeof folders / sizeof *folders; index++) {
        size_t length = strlen(folders[index]);
        if (strncmp(path, folders[index], length) == 0) {
            char *end = NULL;
            long number = strtol(path + length, &end, 10);
            return end > path + length && !*end && number <= INT_MAX ? (int)number : -1;
        }
    }
    return os_path_is_standard(path) ? STDOUT_FILENO : -1;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static int follow_links(os_output *file)
{
    file->target = strdup(file->path);
    for (int count = 0; file->target && count < MOST_LINKS; count++) {
        char text[PATH_MAX];
        ssize_t length = readlink(file->target, text, sizeof text - 1);
        if (length < 0 || named_descriptor(file->target) >= 0) {
            return 0;
        }
        text[length] = '\0';
        char *folder = os_path_folder(file->target);
        free(file->target);
        file->target = folder ? os_path_join(text[0] == '/' ? "" : folder, text) : NULL;
        free(folder);
    }
    return file->target ? ELOOP : ENOMEM;
}

static bool still_named(int descriptor, const char *path)
{
    struct stat opened;
    struct stat named;
    return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

static void remove_if_abandoned(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return;
    }
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && still_named(descriptor, path)) {
        unlink(path);
    }
    close(descriptor);
}

static int create_named(os_output *file, const char *path)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return errno;
    }
    /* Another writer may have taken it for abandoned before the lock was set. */
    bool lost = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (lost || !still_named(descriptor, path)) {
        close(descriptor);
        return EEXIST;
    }
    file->descriptor = descriptor;
    return 0;
}

static int link_unnamed(os_output *file, const char *path)
{
    char source[40];
    snprintf(source, sizeof source, "/proc/self/fd/%d", file->descriptor);
    return linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0 ? 0 : errno;
}

/* Calls `make` with hidden names beside the target until one is free. */
static int take_temporary_name(os_output *file, int (*make)(os_output *, const char *))
{
    const char *name = os_path_name(file->target);
    uint32_t hash = 0; /* used in place of the name, which may be too long to add to */
    for (const char *letter = name; *letter; letter++) {
        hash = hash * 31 + (unsigned char)*letter;
    }
    int cause = EEXIST;
    for (int number = 0; cause == EEXIST && number < MOST_TEMPORARIES; number++) {
        char *path = os_path_format("%.*s.filterscope-%08x-%d.partial", (int)(name - file->target),
                                    file->target, hash, number);
        if (!path) {
            return ENOMEM;
        }
        remove_if_abandoned(path);
        cause = make(file, path);
        if (cause == 0) {
            file->temporary = path;
        } else {
            free(path);
        }
    }
    return cause;
}

static int open_temporary(os_output *file)
{
    char *folder = os_path_folder(file->target);
    if (folder && access("/proc/self/fd", X_OK) == 0) {
        file->descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    }
    free(folder);
    if (file->descriptor < 0) {
        return take_temporary_name(file, create_named);
    }
    flock(file->descriptor, LOCK_EX | LOCK_NB);
    return 0;
}

/* Best effort: only root gives files away, and some file systems have no permissions. */
static void copy_permissions(int descriptor, const struct stat *old)
{
    bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    mode_t others_as_group = (old->st_mode & 0707) | (old->st_mode & 07) << 3;
    fchmod(descriptor, same_group ? old->st_mode & 0777 : others_as_group);
}

static int open_target(os_output *file)
{
    struct stat old;
    int given = named_descriptor(file->target);
    file->replaces = given < 0 && stat(file->target, &old) == 0;
    if (given < 0 && !file->replaces && errno != ENOENT) {
        return errno;
    }
    file->direct = given >= 0 || (file->replaces && !S_ISREG(old.st_mode));
    if (file->direct) {
        file->descriptor = given >= 0 ? fcntl(given, F_DUPFD_CLOEXEC, 0)
                                      : open(file->target, O_WRONLY | O_NOCTTY | O_CLOEXEC);
        if (file->descriptor < 0) {
            return errno;
        }
        fcntl(file->descriptor, F_SETPIPE_SZ, PIPE_BYTES);
        return 0;
    }
    if (file->replaces && access(file->target, W_OK) != 0) {
        return errno;
    }
    int cause = open_temporary(file);
    if (cause == 0 && file->replaces) {
        copy_permissions(file->descriptor, &old);
    }
    return cause;
}

fsc_status os_output_open(const char *path, os_output **file, fsc_error *error)
{
    os_output *made = malloc(sizeof *made);
    *file = NULL;
    if (!made) {
        return report(path, ENOMEM, error);
    }
    *made = (os_output){.path = path, .descriptor = -1};
    int cause = follow_links(made);
    cause = cause ? cause : open_target(made);
    if (cause != 0) {
        os_output_close(made);
        return report(path, cause, error);
    }
    *file = made;
    return FSC_OK;
}

fsc_status os_output_write(os_output *file, const void *bytes, size_t size, fsc_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file->descriptor, (const uint8_t *)bytes + done, size - done);
        if (count > 0) {
            done += (size_t)count;
        } else if (count < 0 && errno == EAGAIN) {
            poll(&(struct pollfd){.fd = file->descriptor, .events = POLLOUT}, 1, -1);
        } else if (count == 0 || errno != EINTR) {
            return report(file->path, count == 0 ? ENOSPC : errno, error);
        }
    }
    return FSC_OK;
}

bool os_output_can_seek(const os_output *file)
{
    return !file->direct;
}

fsc_status os_output_write_at(os_output *file, uint64_t offset, const void *bytes, size_t size,
                              fsc_error *error)
{
    return lseek(file->descriptor, (off_t)offset, SEEK_SET) < 0
               ? report(file->path, errno, error)
               : os_output_write(file, bytes, size, error);
}

size_t os_output_read_at(os_output *file, uint64_t offset, void *bytes, size_t size)
{
    ssize_t count = pread(file->descriptor, bytes, size, (off_t)offset);
    return count > 0 ? (size_t)count : 0;
}

/* An old file is given up only for data that is on the disk. For a new one it is enough to close
 * a copy of the descriptor, which is when network file systems report a full disk. */
static int check_written(const os_output *file)
{
    if (file->replaces) {
        return fdatasync(file->descriptor) == 0 || errno == EINVAL ? 0 : errno;
    }
    int copy = fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0);
    return copy >= 0 && close(copy) == 0 ? 0 : errno;
}

static int rename_temporary(os_output *file, unsigned flags)
{
    if (renameat2(AT_FDCWD, file->temporary, AT_FDCWD, file->target, flags) != 0) {
        return errno;
    }
    free(file->temporary);
    file->temporary = NULL;
    return 0;
}

static int publish_new(os_output *file)
{
    if (!file->temporary) {
        return link_unnamed(file, file->target);
    }
    int cause = rename_temporary(file, RENAME_NOREPLACE);
    if (cause != EINVAL && cause != ENOSYS) {
        return cause;
    }
    if (link(file->temporary, file->target) == 0) {
        return 0;
    }
    return access(file->target, F_OK) == 0 ? EEXIST : rename_temporary(file, 0);
}

static int publish_over(os_output *file)
{
    if (!file->temporary) {
        if (link_unnamed(file, file->target) == 0) {
            return 0;
        }
        int cause = take_temporary_name(file, link_unnamed);
        if (cause != 0) {
            return cause;
        }
    }
    return rename_temporary(file, 0);
}

fsc_status os_output_commit(os_output *file, bool *taken, fsc_error *error)
{
    int cause = 0;
    if (!file->direct) {
        cause = check_written(file);
    }
    if (!file->direct && cause == 0) {
        cause = taken ? publish_new(file) : publish_over(file);
    }
    if (taken) {
        *taken = cause == EEXIST;
    }
    return report(file->path, taken && *taken ? 0 : cause, error);
}

void os_output_close(os_output *file)
{
    if (!file) {
        return;
    }
    if (file->temporary) {
        unlink(file->temporary);
    }
    if (file->descriptor >= 0) {
        close(file->descriptor);
    }
    free(file->temporary);
    free(file->target);
    free(file);
}
