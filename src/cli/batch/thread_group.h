/* Runs one function on several threads at once. */
#ifndef CLI_BATCH_THREAD_GROUP_H
#define CLI_BATCH_THREAD_GROUP_H

/* Calls `work` on `count` threads, of which the caller's is number 0, and waits for them. If the
 * system cannot start them all, fewer run: the work must not depend on how many do. */
void thread_group_run(int count, void (*work)(void *data, int number), void *data);

#endif
