#include "platform/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { PAGE = 4096, HUGE_PAGE = 2 << 20 };

void *os_allocate_aligned(size_t size)
{
    const bool large = size >= 2 * (size_t)HUGE_PAGE;
    void *bytes = NULL;
    if (posix_memalign(&bytes, large ? PAGE : OS_CACHE_LINE, size) != 0) {
        return NULL;
    }
#ifdef MADV_HUGEPAGE
    if (large) {
        /* With small pages, first touching a frame costs more than most filters do. */
        (void)madvise(bytes, size, MADV_HUGEPAGE);
    }
#endif
    return bytes;
}

void os_free_aligned(void *bytes)
{
    free(bytes);
}

void *os_reserve_addresses(size_t size)
{
    void *start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

void os_release_addresses(void *start, size_t size)
{
    (void)munmap(start, size);
}
