/* Memory for pixels and other large arrays. */
#ifndef PLATFORM_MEMORY_H
#define PLATFORM_MEMORY_H

#include <stddef.h>

enum { OS_CACHE_LINE = 64 };

/* Gives uninitialised bytes that start on a cache line, or NULL. A block of several megabytes
 * starts on a page, and uses huge pages where the system has them. */
void *os_allocate_aligned(size_t size);
/* `bytes` may be NULL. */
void os_free_aligned(void *bytes);

/* Gives `size` addresses that nothing else has, with no memory behind them, or NULL. */
void *os_reserve_addresses(size_t size);
void os_release_addresses(void *start, size_t size);

#endif
