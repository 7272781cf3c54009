/* Keeps workers with very large images within the memory that the process may use. Any thread may
 * use a budget. */
#ifndef CLI_BATCH_BUDGET_H
#define CLI_BATCH_BUDGET_H

#include <filterscope/api.h>

#include "platform/thread.h"

/* A counting semaphore of bytes, which serves its waiters in order. */
typedef struct batch_budget {
    os_mutex lock;
    os_condition changed;
    uint64_t allowed;
    uint64_t taken;
    uint64_t next_ticket;
    uint64_t serving;
} batch_budget;

void batch_budget_start(batch_budget *budget, uint64_t allowed);
/* Waits until the bytes fit, or no others are taken. The caller must hold none of this budget. */
void batch_budget_take(batch_budget *budget, uint64_t bytes);
/* The same, but it returns false and takes nothing where it would have to wait. */
bool batch_budget_try(batch_budget *budget, uint64_t bytes);
void batch_budget_give_back(batch_budget *budget, uint64_t bytes);
/* Whether a worker is waiting, so that the others should not keep memory between images. */
bool batch_budget_is_short(batch_budget *budget);

#endif
