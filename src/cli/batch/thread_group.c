#include "cli/batch/thread_group.h"

#include <stdlib.h>

#include "platform/thread.h"

typedef struct member {
    os_thread thread;
    void (*work)(void *data, int number);
    void *data;
    int number;
} member;

static void run_member(void *data)
{
    const member *self = data;
    self->work(self->data, self->number);
}

void thread_group_run(int count, void (*work)(void *data, int number), void *data)
{
    member *members = calloc((size_t)count, sizeof *members);
    int started = 1;
    for (; members && started < count; started++) {
        members[started] = (member){.work = work, .data = data, .number = started};
        if (os_thread_start(&members[started].thread, run_member, &members[started], NULL) !=
            FSC_OK) {
            break;
        }
    }
    work(data, 0);
    for (int number = 1; number < started; number++) {
        os_thread_join(&members[number].thread);
    }
    free(members);
}
