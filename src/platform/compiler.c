#include "platform/compiler.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/files/info.h"
#include "platform/files/path.h"
#include "platform/files/private.h"
#include "platform/library.h"
#include "platform/program.h"

enum { MOST_WORDS = 96, LONGEST_LOG = 1 << 18, LARGEST_LIBRARY = 1 << 28 };

static const char spaces[] = " \t\n";

static const char *chosen_compiler(void)
{
    const char *chosen = getenv("CC");
    return chosen && chosen[strspn(chosen, spaces)] ? chosen : NULL;
}

static const char *compiler_command(void)
{
    const char *chosen = chosen_compiler();
    return chosen ? chosen : "cc";
}

static fsc_status refuse_missing(fsc_error *error)
{
    if (chosen_compiler()) {
        return fsc_fail(
            error, FSC_ERROR_UNSUPPORTED,
            "it needs a C compiler to run on the CPU, and CC names \"%s\", which is not "
            "there; install that, or gcc and unset CC",
            chosen_compiler());
    }
    return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                    "it needs a C compiler to run on the CPU, and there is no cc; install gcc or "
                    "clang (on Debian and Ubuntu, \"sudo apt install build-essential\"), or name "
                    "one in CC");
}

/* Every word that names a program counts, as in "ccache gcc". */
fsc_status os_compiler_identify(char *identity, size_t size, fsc_error *error)
{
    size_t used = 0;
    const char *word = compiler_command();
    for (word += strspn(word, spaces); *word && used < size; word += strspn(word, spaces)) {
        const int length = (int)strcspn(word, spaces);
        char *path = os_program_find(word, length);
        if (!path && used == 0) {
            return refuse_missing(error);
        }
        const os_file_info file = os_file_describe(path ? path : "");
        used += (size_t)snprintf(identity + used, size - used, "%.*s %llu %lld ", length, word,
                                 (unsigned long long)file.size, (long long)file.changed);
        free(path);
        word += length;
    }
    return FSC_OK;
}

/* This process's environment behind LC_ALL=C, which as the first of its name is the one found. */
static char **environment_in_english(void)
{
    static char english[] = "LC_ALL=C";
    size_t count = 0;
    while (environ && environ[count]) {
        count++;
    }
    char **variables = calloc(count + 2, sizeof *variables);
    for (size_t index = 0; variables && index <= count; index++) {
        variables[index] = index == 0 ? english : environ[index - 1];
    }
    return variables;
}

/* Starts a program with no input, its output in the file `log`, and no signal blocked. */
static int start(const char *program, char *const *words, const char *log, pid_t *child)
{
    posix_spawn_file_actions_t streams;
    posix_spawnattr_t attributes;
    sigset_t signals;
    char **variables = environment_in_english();
    posix_spawn_file_actions_init(&streams);
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGCHLD);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    const bool ready =
        variables &&
        posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0) == 0 &&
        posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, log, O_WRONLY | O_CREAT,
                                         S_IRUSR | S_IWUSR) == 0 &&
        posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO) == 0;
    const int cause =
        ready ? posix_spawn(child, program, &streams, &attributes, words, variables) : ENOMEM;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    free(variables);
    return cause;
}

typedef struct build_files {
    char *source;
    char *library;
    char *log;
} build_files;

/* Splits `command` into words, in place, and runs it on the files. */
static fsc_status run_compiler(char *command, const build_files *files, fsc_error *error)
{
    static char output_option[] = "-o";
    static char maths_option[] = "-lm";
    char *words[MOST_WORDS + 5] = {NULL};
    int count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(command, spaces, &rest); word;
         word = strtok_r(NULL, spaces, &rest)) {
        if (count == MOST_WORDS) {
            return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "CC has too many words");
        }
        words[count++] = word;
    }
    char *program = count > 0 ? os_program_find(words[0], (int)strlen(words[0])) : NULL;
    if (!program) {
        return refuse_missing(error);
    }
    char *const last[] = {files->source, output_option, files->library, maths_option};
    memcpy(words + count, last, sizeof last);
    pid_t child = 0;
    const int cause = start(program, words, files->log, &child);
    free(program);
    if (cause != 0) {
        return fsc_fail(error, FSC_ERROR_IO, "cannot start the C compiler %s: %s", words[0],
                        strerror(cause));
    }
    /* In a host that ignores SIGCHLD the wait ends with no status, and the files must tell. */
    int ending = 0;
    while (waitpid(child, &ending, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(ending)) {
        return fsc_fail(error, FSC_ERROR_IO, "the C compiler %s was ended by signal %d", words[0],
                        WTERMSIG(ending));
    }
    return WEXITSTATUS(ending) == 0 ? FSC_OK : FSC_ERROR_COMPILE;
}

fsc_status os_compile_library(const char *source, const char *options, fsc_text *library,
                              fsc_text *log, fsc_error *error)
{
    char *folder = NULL;
    int cause = os_temporary_folder_make(&folder);
    build_files files = {0};
    char *command = os_path_format("%s -shared -fPIC -pipe %s", compiler_command(), options);
    if (cause == 0) {
        files = (build_files){os_path_join(folder, "source.c"), os_path_join(folder, "library.so"),
                              os_path_join(folder, "log")};
        cause = command && files.source && files.library && files.log
                    ? os_file_create(files.source, source, strlen(source))
                    : ENOMEM;
    }
    fsc_status status = FSC_ERROR_IO;
    if (cause == 0) {
        status = run_compiler(command, &files, error);
        (void)os_file_read_start(files.log, LONGEST_LOG, &log->bytes, &log->size);
    } else {
        fsc_fail(error, status, "cannot write a temporary file to compile: %s", strerror(cause));
    }
    if (status == FSC_OK &&
        os_file_read_start(files.library, LARGEST_LIBRARY, &library->bytes, &library->size) != 0) {
        status = FSC_ERROR_COMPILE;
    }
    free(files.source);
    free(files.library);
    free(files.log);
    free(command);
    os_temporary_folder_remove(folder);
    return status;
}

struct os_compiled {
    os_library *library;
    /* The loader knows a library by its path, so the descriptor in that stays open and unique. */
    int descriptor;
};

/* This works where /tmp may hold no programs, but needs /proc. */
static void load_from_memory(const fsc_text *library, os_compiled *compiled)
{
    compiled->descriptor = memfd_create("filter", MFD_CLOEXEC);
    if (compiled->descriptor >= 0 &&
        write(compiled->descriptor, library->bytes, library->size) == (ssize_t)library->size) {
        char path[64];
        (void)snprintf(path, sizeof path, "/proc/self/fd/%d", compiled->descriptor);
        /* A library that could not be unloaded would still answer to its old path. */
        void *earlier = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
        if (earlier) {
            dlclose(earlier);
        } else {
            compiled->library = os_library_open(path);
        }
    }
}

static void load_from_file(const fsc_text *library, os_compiled *compiled)
{
    char *folder = NULL;
    char *path = os_temporary_folder_make(&folder) == 0 ? os_path_join(folder, "filter.so") : NULL;
    if (path && os_file_create(path, library->bytes, library->size) == 0) {
        compiled->library = os_library_open(path);
    }
    free(path);
    os_temporary_folder_remove(folder);
}

fsc_status os_compiled_load(const fsc_text *library, const char *name, void *function,
                            os_compiled **compiled, fsc_error *error)
{
    *compiled = calloc(1, sizeof **compiled);
    if (!*compiled) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for compiled code");
    }
    load_from_memory(library, *compiled);
    if (!(*compiled)->library) {
        load_from_file(library, *compiled);
    }
    void *found = NULL;
    os_library_find((*compiled)->library, name, &found);
    if (!found) {
        fsc_fail(error, FSC_ERROR_IO, "cannot load compiled code: %s", os_library_failure());
        os_compiled_unload(*compiled);
        *compiled = NULL;
        return FSC_ERROR_IO;
    }
    memcpy(function, &found, sizeof found);
    return FSC_OK;
}

void os_compiled_unload(os_compiled *compiled)
{
    if (compiled->library) {
        dlclose(compiled->library);
    }
    if (compiled->descriptor >= 0) {
        close(compiled->descriptor);
    }
    free(compiled);
}
