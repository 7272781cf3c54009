#include "cli/batch/budget.h"

void batch_budget_start(batch_budget *budget, uint64_t allowed)
{
    *budget = (batch_budget){.allowed = allowed};
}

static bool fits(const batch_budget *budget, uint64_t bytes)
{
    return budget->taken == 0 || budget->taken + bytes <= budget->allowed;
}

void batch_budget_take(batch_budget *budget, uint64_t bytes)
{
    os_mutex_lock(&budget->lock);
    uint64_t ticket = budget->next_ticket++;
    while (ticket != budget->serving || !fits(budget, bytes)) {
        os_condition_wait(&budget->changed, &budget->lock);
    }
    budget->taken += bytes;
    budget->serving++;
    os_condition_broadcast(&budget->changed);
    os_mutex_unlock(&budget->lock);
}

bool batch_budget_try(batch_budget *budget, uint64_t bytes)
{
    os_mutex_lock(&budget->lock);
    bool granted = budget->next_ticket == budget->serving && fits(budget, bytes);
    budget->taken += granted ? bytes : 0;
    os_mutex_unlock(&budget->lock);
    return granted;
}

void batch_budget_give_back(batch_budget *budget, uint64_t bytes)
{
    os_mutex_lock(&budget->lock);
    budget->taken -= bytes;
    os_condition_broadcast(&budget->changed);
    os_mutex_unlock(&budget->lock);
}

bool batch_budget_is_short(batch_budget *budget)
{
    os_mutex_lock(&budget->lock);
    bool waiting = budget->next_ticket != budget->serving;
    os_mutex_unlock(&budget->lock);
    return waiting;
}
