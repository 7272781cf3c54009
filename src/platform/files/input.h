/* A file, a pipe or standard input being read. Functions return an errno value, or 0. */
#ifndef PLATFORM_FILES_INPUT_H
#define PLATFORM_FILES_INPUT_H

#include <filterscope/api.h>

typedef struct os_input os_input;

/* The path "-" is standard input. */
int os_input_open(const char *path, os_input **input);
/* Takes NULL. No thread may still be reading. */
void os_input_close(os_input *input);

/* In bytes, or 0 if it is not a regular file. */
uint64_t os_input_size(const os_input *input);
/* Waits for at least one byte, and reads at most `size`. `*count` is 0 at the input's end. */
int os_input_read(os_input *input, void *bytes, size_t size, size_t *count);
/* Reads from a place in a regular file. `*count` is less than `size` only at the file's end. */
int os_input_read_at(os_input *input, uint64_t offset, void *bytes, size_t size, size_t *count);

/* Prepares for a long stream, such as video: enlarges a pipe, and lets reading be interrupted. */
int os_input_prepare_stream(os_input *input);
/* After that, makes a waiting read and every later one fail with ECANCELED. Any thread may call
 * it. */
void os_input_interrupt(os_input *input);

#endif
