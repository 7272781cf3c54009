#include "cli/crew.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct member {
    pthread_t thread;
    void (*work)(void *data, int number);
    void *data;
    int number;
} member;

static void *serve(void *data)
{
    const member *self = data;
    self->work(self->data, self->number);
    return NULL;
}

void crew_run(int count, void (*work)(void *data, int number), void *data)
{
    member *members = calloc((size_t)count, sizeof *members);
    int started = 1;
    for (; members && started < count; started++) {
        members[started] = (member){.work = work, .data = data, .number = started};
        if (pthread_create(&members[started].thread, NULL, serve, &members[started]) != 0) {
            break;
        }
    }
    work(data, 0);
    for (int number = 1; number < started; number++) {
        pthread_join(members[number].thread, NULL);
    }
    free(members);
}
