#include "cli/batch_budget.h"

#include "platform/machine.h"

/* The file, the frame, its turned copy, the chain's scratch and the encoded result. */
enum { BYTES_A_PIXEL = 24 };

void batch_budget_start(batch_budget *budget)
{
    *budget = (batch_budget){.lock = PTHREAD_MUTEX_INITIALIZER,
                             .changed = PTHREAD_COND_INITIALIZER,
                             .allowed = os_usable_memory() / 4 * 3 / BYTES_A_PIXEL};
}

void batch_budget_take(batch_budget *budget, uint64_t pixels)
{
    pthread_mutex_lock(&budget->lock);
    uint64_t ticket = budget->next_ticket++;
    while (ticket != budget->serving ||
           (budget->taken > 0 && budget->taken + pixels > budget->allowed)) {
        pthread_cond_wait(&budget->changed, &budget->lock);
    }
    budget->taken += pixels;
    budget->serving++;
    pthread_cond_broadcast(&budget->changed);
    pthread_mutex_unlock(&budget->lock);
}

void batch_budget_give_back(batch_budget *budget, uint64_t pixels)
{
    pthread_mutex_lock(&budget->lock);
    budget->taken -= pixels;
    pthread_cond_broadcast(&budget->changed);
    pthread_mutex_unlock(&budget->lock);
}

bool batch_budget_is_short(batch_budget *budget)
{
    pthread_mutex_lock(&budget->lock);
    bool waiting = budget->next_ticket != budget->serving;
    pthread_mutex_unlock(&budget->lock);
    return waiting;
}
