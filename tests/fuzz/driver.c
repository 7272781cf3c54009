/* A small coverage-guided fuzzer that needs only gcc.
 *
 *     TARGET [--runs N] [--seconds N] [--seed N] FILE...
 *
 * It tries each file, and its beginnings, and then mutates them, keeping the inputs that reach new
 * code. An input that crashes or hangs is saved as fuzz-failure; --runs 0 replays it. */
#include "target.h"

#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MOST_BYTES = 1 << 16, MOST_INPUTS = 1 << 14, EDGES = 1 << 16, HANG_SECONDS = 120 };

typedef struct input {
    uint8_t *bytes;
    size_t size;
} input;

static input kept[MOST_INPUTS];
static size_t kept_count;
static input running;
static bool seen[EDGES];
static size_t seen_count;
static uintptr_t last_place;
static uint64_t random_state;

/* The compiler calls the first in every block of code, and a sanitizer the second as it dies. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void __sanitizer_cov_trace_pc(void);
__attribute__((weak)) void __sanitizer_set_death_callback(void (*callback)(void));

__attribute__((no_sanitize("address", "undefined"))) void __sanitizer_cov_trace_pc(void)
{
    /* Relative to this function, so that a seed gives the same run wherever the code is loaded. */
    uintptr_t place = (uintptr_t)__builtin_return_address(0) - (uintptr_t)__sanitizer_cov_trace_pc;
    size_t edge = (place ^ last_place * 31) % EDGES;
    last_place = place;
    seen_count += !seen[edge];
    seen[edge] = true;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void save_failure(void)
{
    static const char message[] = "the input is saved as fuzz-failure\n";
    int file = running.bytes ? open("fuzz-failure", O_WRONLY | O_CREAT | O_TRUNC, 0666) : -1;
    if (file >= 0 && write(file, running.bytes, running.size) >= 0 &&
        write(STDERR_FILENO, message, sizeof message - 1) >= 0) {
        close(file);
    }
}

static void die(int number)
{
    save_failure();
    signal(number, SIG_DFL);
    raise(number);
}

static size_t below(size_t limit)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return limit ? (size_t)(random_state >> 33) % limit : 0;
}

/* The copy has no spare bytes, so that a sanitizer sees any read past its end. */
static void try_input(const uint8_t *bytes, size_t size, bool keep)
{
    running = (input){malloc(size ? size : 1), size};
    if (!running.bytes) {
        abort();
    }
    memcpy(running.bytes, bytes, size);
    size_t seen_before = seen_count;
    last_place = 0;
    alarm(HANG_SECONDS);
    LLVMFuzzerTestOneInput(running.bytes, size);
    if ((keep || seen_count > seen_before) && kept_count < MOST_INPUTS) {
        kept[kept_count++] = running;
    } else {
        free(running.bytes);
    }
    running.bytes = NULL;
}

static size_t smaller(size_t first, size_t second)
{
    return first < second ? first : second;
}

static void put_extreme(uint8_t *bytes, size_t room)
{
    static const uint32_t extremes[] = {0,   1,   2,      8,      16,         32,         127,
                                        128, 255, 0x7FFF, 0xFFFF, 0x7FFFFFFF, 0x80000000, ~0U};
    uint32_t value = extremes[below(sizeof extremes / sizeof *extremes)];
    size_t width = smaller((size_t)1 << below(3), room);
    bool big_endian = below(2);
    for (size_t index = 0; index < width; index++) {
        bytes[big_endian ? width - 1 - index : index] = (uint8_t)(value >> 8 * index);
    }
}

/* Returns the new size. Headers matter most, so half of the changes fall near the start. */
static size_t mutate(uint8_t *bytes, size_t size)
{
    size_t at = below(below(2) ? size : smaller(size, 160));
    const input *other = &kept[below(kept_count)];
    size_t from = below(other->size);
    size_t span = 1 + below((size_t)1 << below(8));
    switch (size ? below(7) : 0) {
    case 0:
        span = smaller(smaller(span, other->size - from), MOST_BYTES - size);
        memmove(bytes + at + span, bytes + at, size - at);
        memcpy(bytes + at, other->bytes + from, span);
        return size + span;
    case 1:
        span = smaller(span, size - at);
        memmove(bytes + at, bytes + at + span, size - at - span);
        return size - span;
    case 2:
        memcpy(bytes + at, other->bytes + from,
               smaller(smaller(span, other->size - from), size - at));
        return size;
    case 3:
        bytes[at] ^= 1 << below(8);
        return size;
    case 4:
        bytes[at] += below(9) - 4;
        return size;
    case 5:
        bytes[at] = (uint8_t)below(256);
        return size;
    default:
        put_extreme(bytes + at, size - at);
        return size;
    }
}

static void try_file(const char *path, uint8_t *bytes)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    size_t size = fread(bytes, 1, MOST_BYTES, file);
    fclose(file);
    try_input(bytes, size, true);
    for (size_t length = 0; length < size; length += 1 + length / 64) {
        try_input(bytes, length, false);
    }
}

static void watch_for_failures(void)
{
    signal(SIGABRT, die);
    signal(SIGALRM, die);
    if (__sanitizer_set_death_callback) {
        __sanitizer_set_death_callback(save_failure);
    } else {
        signal(SIGSEGV, die);
        signal(SIGFPE, die);
    }
}

int main(int count, char **words)
{
    static uint8_t bytes[MOST_BYTES];
    unsigned long runs = 10000;
    double seconds = 0; /* of processor time, so a busy machine does not shorten the test */
    watch_for_failures();
    for (int index = 1; index < count; index++) {
        bool has_value = index + 1 < count;
        if (has_value && strcmp(words[index], "--runs") == 0) {
            runs = strtoul(words[++index], NULL, 10);
        } else if (has_value && strcmp(words[index], "--seconds") == 0) {
            seconds = strtod(words[++index], NULL);
        } else if (has_value && strcmp(words[index], "--seed") == 0) {
            random_state = strtoull(words[++index], NULL, 10);
        } else {
            try_file(words[index], bytes);
        }
    }
    if (kept_count == 0) {
        fprintf(stderr, "usage: %s [--runs N] [--seconds N] [--seed N] FILE...\n", words[0]);
        return EXIT_FAILURE;
    }
    unsigned long run = 0;
    for (; seconds > 0 ? (double)clock() < seconds * CLOCKS_PER_SEC : run < runs; run++) {
        const input *parent = &kept[below(kept_count)];
        size_t size = parent->size;
        memcpy(bytes, parent->bytes, size);
        for (size_t changes = 1 + below((size_t)1 << below(4)); changes > 0; changes--) {
            size = mutate(bytes, size);
        }
        try_input(bytes, size, false);
    }
    printf("%lu runs, %zu edges, %zu inputs kept, no failure\n", run, seen_count, kept_count);
    return EXIT_SUCCESS;
}
