/* Keeps many workers with very large images within the machine's memory, by making some wait. */
#ifndef CLI_BATCH_BUDGET_H
#define CLI_BATCH_BUDGET_H

#include <filterscope/api.h>

#include <pthread.h>

typedef struct batch_budget {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    uint64_t allowed; /* pixels */
    uint64_t taken;
    uint64_t next_ticket;
    uint64_t serving;
} batch_budget;

void batch_budget_start(batch_budget *budget);
/* Waits in line until the pixels fit, or no others are taken. The caller must hold none. */
void batch_budget_take(batch_budget *budget, uint64_t pixels);
void batch_budget_give_back(batch_budget *budget, uint64_t pixels);
/* Whether a worker is waiting, so that the others should not keep memory between images. */
bool batch_budget_is_short(batch_budget *budget);

#endif
