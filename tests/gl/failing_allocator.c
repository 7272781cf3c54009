#include "failing_allocator.h"

#include "wrap.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BLOCKS = 1 << 16 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool armed;
static bool lasting;
static bool fired;
static long countdown;
static void *blocks[MAX_BLOCKS];
static int block_count;

static bool refuse(void)
{
    pthread_mutex_lock(&lock);
    bool refused = armed && (countdown-- == 0 || (fired && lasting));
    fired = fired || refused;
    pthread_mutex_unlock(&lock);
    if (refused) {
        errno = ENOMEM;
    }
    return refused;
}

static void *remember(void *block)
{
    pthread_mutex_lock(&lock);
    if (block_count == MAX_BLOCKS) {
        abort();
    }
    if (armed && block) {
        blocks[block_count++] = block;
    }
    pthread_mutex_unlock(&lock);
    return block;
}

static void forget(const void *block)
{
    pthread_mutex_lock(&lock);
    for (int index = block_count - 1; index >= 0; index--) {
        if (blocks[index] == block) {
            blocks[index] = blocks[--block_count];
            break;
        }
    }
    pthread_mutex_unlock(&lock);
}

WRAP(void *, malloc, (size_t size))
{
    return refuse() ? NULL : remember(__real_malloc(size));
}

WRAP(void *, calloc, (size_t count, size_t size))
{
    return refuse() ? NULL : remember(__real_calloc(count, size));
}

WRAP(void *, aligned_alloc, (size_t alignment, size_t size))
{
    return refuse() ? NULL : remember(__real_aligned_alloc(alignment, size));
}

WRAP(int, posix_memalign, (void **block, size_t alignment, size_t size))
{
    int result = refuse() ? ENOMEM : __real_posix_memalign(block, alignment, size);
    remember(result == 0 ? *block : NULL);
    return result;
}

WRAP(void *, realloc, (void *block, size_t size))
{
    if (refuse()) {
        return NULL;
    }
    forget(block);
    return remember(__real_realloc(block, size));
}

WRAP(char *, strdup, (const char *text))
{
    return refuse() ? NULL : remember(__real_strdup(text));
}

WRAP(char *, strndup, (const char *text, size_t length))
{
    return refuse() ? NULL : remember(__real_strndup(text, length));
}

WRAP(void, free, (void *block))
{
    forget(block);
    __real_free(block);
}

WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t *attributes, void *(*start)(void *), void *data))
{
    return refuse() ? EAGAIN : __real_pthread_create(thread, attributes, start, data);
}

void allocator_arm(long successes, bool for_good)
{
    /* cJSON is a shared library, whose calls the linker does not redirect. */
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = __wrap_malloc, .free_fn = __wrap_free});
    pthread_mutex_lock(&lock);
    armed = true;
    lasting = for_good;
    fired = false;
    countdown = successes;
    block_count = 0;
    pthread_mutex_unlock(&lock);
}

bool allocator_disarm(void)
{
    pthread_mutex_lock(&lock);
    armed = false;
    bool any = fired;
    pthread_mutex_unlock(&lock);
    return any;
}

int allocator_live_blocks(void)
{
    pthread_mutex_lock(&lock);
    int count = block_count;
    pthread_mutex_unlock(&lock);
    return count;
}
