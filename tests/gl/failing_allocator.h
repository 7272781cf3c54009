/* Stands between the library and the allocator, through the linker's --wrap. Starting a thread
 * counts as an allocation. Any thread may allocate. */
#ifndef TESTS_GL_FAILING_ALLOCATOR_H
#define TESTS_GL_FAILING_ALLOCATOR_H

#include <stdbool.h>

/* Lets `successes` allocations through and fails the next; with `for_good`, all later ones too. */
void allocator_arm(long successes, bool for_good);
/* Returns whether any allocation was failed. */
bool allocator_disarm(void);
/* Blocks allocated since the last arming, and not freed. */
int allocator_live_blocks(void);

#endif
