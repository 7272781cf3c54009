/* What the commands cannot show of files: both ways of writing, names, order and interruption. */
#include "io/files/file.h"
#include "io/files/folder.h"
#include "io/image.h"
#include "io/sample.h"
#include "io/save.h"
#include "io/video/raw_reader.h"
#include "platform/files/output.h"
#include "platform/files/path.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <malloc.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

static bool unnamed_files_work = true;

/* Hiding /proc makes output.c act as it does on a file system with no unnamed files. */
int access(const char *name, int type)
{
    if (!unnamed_files_work && strncmp(name, "/proc", strlen("/proc")) == 0) {
        return -1;
    }
    return faccessat(AT_FDCWD, name, type, 0);
}

static int enter_scratch_folder(void **state)
{
    char *folder = os_path_join(getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp", "filterscope-XXXXXX");
    *state = folder;
    return folder && mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

static int remove_scratch_folder(void **state)
{
    int result = chdir("/") | nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    unnamed_files_work = true;
    return result;
}

static int count_files(void)
{
    DIR *folder = opendir(".");
    int count = -2;
    while (folder && readdir(folder)) {
        count++;
    }
    return folder && closedir(folder) == 0 ? count : -1;
}

static void assert_holds(const char *path, const char *text)
{
    buffer contents;
    assert_int_equal(file_read(path, 100, &contents, NULL), FSC_OK);
    assert_string_equal(contents.bytes, text);
    buffer_destroy(&contents);
}

static os_output *start_writing(const char *path, const char *text)
{
    os_output *file = NULL;
    assert_int_equal(os_output_open(path, &file, NULL), FSC_OK);
    assert_int_equal(os_output_write(file, text, strlen(text), NULL), FSC_OK);
    return file;
}

static void check_two_writers_and_a_discard(void **state)
{
    (void)state;
    os_output *first = start_writing("a", "first");
    os_output *second = start_writing("a", "second");
    os_output *late = start_writing("a", "late");
    assert_int_not_equal(access("a", F_OK), 0);
    assert_int_equal(os_output_commit(second, NULL, NULL), FSC_OK);
    assert_holds("a", "second");
    assert_int_equal(os_output_commit(first, NULL, NULL), FSC_OK);
    bool taken = false;
    assert_int_equal(os_output_commit(late, &taken, NULL), FSC_OK);
    assert_true(taken);
    os_output_close(first);
    os_output_close(second);
    os_output_close(late);
    os_output_close(start_writing("a", "discarded"));
    assert_holds("a", "first");
    assert_int_equal(count_files(), 1);
}

static void check_the_same_with_named_temporaries(void **state)
{
    unnamed_files_work = false;
    check_two_writers_and_a_discard(state);
}

static void check_a_killed_writer_is_cleaned_up_after(void **state)
{
    (void)state;
    unnamed_files_work = false;
    assert_int_equal(file_write("a", "old", 3, NULL), FSC_OK);
    pid_t child = fork();
    if (child == 0) {
        start_writing("a", "half");
        raise(SIGKILL);
    }
    assert_int_equal(waitpid(child, NULL, 0), child);
    assert_holds("a", "old");
    assert_int_equal(count_files(), 2);
    assert_int_equal(file_write("a", "new", 3, NULL), FSC_OK);
    assert_holds("a", "new");
    assert_int_equal(count_files(), 1);
}

static void check_a_path_is_tried_without_writing(void **state)
{
    (void)state;
    char too_long[300] = {0};
    memset(too_long, 'n', sizeof too_long - 1);
    assert_int_equal(file_write("old", "old", 3, NULL), FSC_OK);
    assert_int_equal(mkfifo("pipe", 0600), 0);
    const char *good[] = {"old", "new", "pipe", "-"};
    const char *bad[] = {"absent/new", "old/new", ".", too_long};
    for (size_t index = 0; index < 4; index++) {
        assert_int_equal(file_check_writable(good[index], NULL), FSC_OK);
        assert_int_equal(file_check_writable(bad[index], NULL), FSC_ERROR_IO);
    }
    assert_holds("old", "old");
    assert_int_equal(count_files(), 2);
}

static void check_the_limit_on_reading(void **state)
{
    (void)state;
    buffer contents;
    assert_int_equal(file_write("a", "four", 4, NULL), FSC_OK);
    assert_int_equal(file_read("a", 3, &contents, NULL), FSC_ERROR_LIMIT);
    assert_int_equal(file_read("/dev/zero", 1 << 20, &contents, NULL), FSC_ERROR_LIMIT);
    assert_int_equal(file_read(".", 1 << 20, &contents, NULL), FSC_ERROR_IO);
    assert_int_equal(file_read("a", 4, &contents, NULL), FSC_OK);
    assert_int_equal(contents.size, 4);
    buffer_destroy(&contents);
}

static void check_a_folder_is_listed_in_natural_order(void **state)
{
    (void)state;
    const char *ordered[] = {"./02.png", "./2.png",   "./10.png", "./100000000000000000000.png",
                             "./a9.JPG", "./A10.tif", "./b.heic"};
    const char *others[] = {".hidden.png", "notes.txt", "png"};
    for (size_t index = 0; index < 10; index++) {
        const char *path = index < 7 ? ordered[index] : others[index - 7];
        assert_int_equal(file_write(path, "", 0, NULL), FSC_OK);
    }
    assert_int_equal(folder_make("folder.png/inner", NULL), FSC_OK);
    path_list list = {0};
    assert_int_equal(image_list_folder(".", &list, NULL), FSC_OK);
    assert_int_equal(list.count, 7);
    for (size_t index = 0; index < list.count; index++) {
        assert_string_equal(list.paths[index], ordered[index]);
    }
    path_list_destroy(&list);
}

static void check_screenshots_take_free_numbers_and_are_upright(void **state)
{
    (void)state;
    /* One column, bottom row first, with a gap after each row. */
    _Alignas(4) uint8_t pixels[16] = {1, 2, 3, 255, 0, 0, 0, 0, 4, 5, 6, 255};
    const fsc_frame frame = {
        .pixels = pixels, .stride = 8, .width = 1, .height = 2, .origin = FSC_ORIGIN_BOTTOM};
    assert_int_equal(folder_make("shots", NULL), FSC_OK);
    assert_int_equal(file_write("shots/%s-001.png", "mine", 4, NULL), FSC_OK);
    char *path = NULL;
    assert_int_equal(save_numbered("shots", "%s", &frame, NULL, &path, NULL), FSC_OK);
    assert_string_equal(path, "shots/%s-002.png");
    assert_holds("shots/%s-001.png", "mine");
    image picture;
    assert_int_equal(image_load(path, NULL, &picture, NULL), FSC_OK);
    assert_memory_equal(picture.frame.pixels, "\4\5\6\377\1\2\3\377", 8);
    image_destroy(&picture);
    free(path);
}

static void *interrupt(void *reader)
{
    raw_reader_interrupt(reader);
    return NULL;
}

static void check_a_waiting_read_can_be_interrupted(void **state)
{
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int writer = open("pipe", O_RDWR);
    assert_int_equal(write(writer, "rgb\377rgbar", 9), 9);
    raw_reader *reader = NULL;
    assert_int_equal(raw_reader_open("pipe", &reader, NULL), FSC_OK);
    uint32_t pixel = 0;
    fsc_frame frame = {.pixels = &pixel, .stride = 4, .width = 1, .height = 1};
    bool ended = true;
    for (int number = 0; number < 2; number++) {
        assert_int_equal(raw_reader_read(reader, &frame, &ended, NULL), FSC_OK);
        assert_true(!ended && frame.opaque == (number == 0));
    }
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, interrupt, reader), 0);
    assert_int_equal(raw_reader_read(reader, &frame, &ended, NULL), FSC_ERROR_CANCELLED);
    pthread_join(thread, NULL);
    raw_reader_close(reader);
    close(writer);
}

static void check_the_sample(void **state)
{
    (void)state;
    image sample;
    assert_int_equal(sample_load(&sample, NULL), FSC_OK);
    assert_true(sample.frame.width == 1920 && sample.frame.height == 1080 && sample.frame.opaque);
    image_destroy(&sample);
}

/* A compressor's choices can follow its own address, for about one address in a few thousand. Each
 * save here finds more of the address space taken, and so allocates somewhere new. */
static void check_a_png_is_the_same_wherever_its_memory_is(void **state)
{
    (void)state;
    enum { SIDE = 16, SAVES = 8192, STEP = 1 << 16 };
    static uint8_t pixels[SIDE * SIDE * 4], files[2][2 * sizeof pixels];
    /* Each row adds the same to the one above, so filtered rows repeat from their first byte. */
    for (uint32_t index = 0; index < sizeof pixels; index++) {
        const uint32_t column = index % (SIDE * 4) + 1;
        pixels[index] = (uint8_t)((column * column * 2654435761U >> 24) * (index / (SIDE * 4) + 1));
    }
    const fsc_frame frame = {.pixels = pixels, .stride = SIDE * 4, .width = SIDE, .height = SIDE};
    int ends[2];
    char path[32];
    assert_int_equal(pipe(ends), 0);
    (void)snprintf(path, sizeof path, "/dev/fd/%d", ends[1]);
    assert_int_equal(symlink(path, "piped.png"), 0);
    (void)mallopt(M_MMAP_THRESHOLD, STEP);
    for (size_t save = 0; save < SAVES; save++) {
        const size_t size = (save + 1) * STEP;
        void *taken = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        assert_int_equal(save_image("piped.png", &frame, NULL, NULL, NULL), FSC_OK);
        assert_true(read(ends[0], files[save > 0], sizeof files[0]) > 0);
        assert_memory_equal(files[save > 0], files[0], sizeof files[0]);
        assert_int_equal(munmap(taken, size), 0);
    }
    assert_int_equal(close(ends[0]) | close(ends[1]), 0);
}

#define IN_SCRATCH(test)                                                                           \
    cmocka_unit_test_setup_teardown(test, enter_scratch_folder, remove_scratch_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(check_a_png_is_the_same_wherever_its_memory_is), /* while the heap is new */
        IN_SCRATCH(check_two_writers_and_a_discard),
        IN_SCRATCH(check_the_same_with_named_temporaries),
        IN_SCRATCH(check_a_killed_writer_is_cleaned_up_after),
        IN_SCRATCH(check_a_path_is_tried_without_writing),
        IN_SCRATCH(check_the_limit_on_reading),
        IN_SCRATCH(check_a_folder_is_listed_in_natural_order),
        IN_SCRATCH(check_screenshots_take_free_numbers_and_are_upright),
        IN_SCRATCH(check_a_waiting_read_can_be_interrupted),
        cmocka_unit_test(check_the_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
