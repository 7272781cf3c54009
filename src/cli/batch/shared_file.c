#include "cli/batch/shared_file.h"

#include <stdlib.h>
#include <string.h>

#include "platform/thread.h"

struct shared_file {
    os_mutex lock;
    os_condition turn_passed;
    image_file *file;
    bool is_pipe;
    int turns;
    int passed;
    int ended;
    notes last_notes;
};

static void close_unless_pipe(shared_file *self)
{
    if (!self->is_pipe) {
        image_file_close(self->file);
        self->file = NULL;
    }
}

shared_file *shared_file_create(image_file *file, bool is_pipe)
{
    shared_file *self = malloc(sizeof *self);
    if (!self) {
        image_file_close(file);
        return NULL;
    }
    *self = (shared_file){.file = file, .is_pipe = is_pipe};
    close_unless_pipe(self);
    return self;
}

void shared_file_destroy(shared_file *self)
{
    if (self) {
        image_file_close(self->file);
        free(self);
    }
}

int shared_file_add_turn(shared_file *self)
{
    return self->turns++;
}

static void lock_in_turn(shared_file *self, int turn)
{
    os_mutex_lock(&self->lock);
    while (self->passed < turn) {
        os_condition_wait(&self->turn_passed, &self->lock);
    }
}

static void pass_and_unlock(shared_file *self, int turn)
{
    if (self->ended == self->turns) {
        close_unless_pipe(self);
    }
    self->passed += self->passed == turn;
    os_condition_broadcast(&self->turn_passed);
    os_mutex_unlock(&self->lock);
}

fsc_status shared_file_read(shared_file *self, int turn, const char *path, bool as_stored, int page,
                            image *result, fsc_error *error)
{
    const image_options options = {.as_stored = as_stored};
    lock_in_turn(self, turn);
    fsc_status status = self->file ? FSC_OK : image_file_open(path, &options, &self->file, error);
    if (status == FSC_OK && (status = image_file_read(self->file, page, result, error)) == FSC_OK) {
        const bool repeated = strcmp(result->notes.text, self->last_notes.text) == 0;
        self->last_notes = result->notes;
        result->notes = repeated ? (notes){0} : result->notes;
    }
    pass_and_unlock(self, turn);
    return status;
}

void shared_file_end_turn(shared_file *self, int turn)
{
    lock_in_turn(self, turn);
    self->ended++;
    pass_and_unlock(self, turn);
}
