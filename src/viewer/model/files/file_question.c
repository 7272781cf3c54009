#include "viewer/model/files/file_question.h"

void file_question_set_state(file_question *question, question_state state)
{
    os_program_close(&question->program);
    question->state = state;
    question->revision++;
}

void file_question_cancel(file_question *question)
{
    file_question_set_state(question, QUESTION_NONE);
}
