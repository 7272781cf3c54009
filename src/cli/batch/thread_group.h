#ifndef CLI_BATCH_THREAD_GROUP_H
#define CLI_BATCH_THREAD_GROUP_H

/* Calls `work` on `count` threads, of which the caller's is number 0, and waits for them. If
 * threads are short, fewer run: the work must not depend on how many do. */
void crew_run(int count, void (*work)(void *data, int number), void *data);

#endif
