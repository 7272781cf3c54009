#include "gl/calls.h"

static fsc_gl_function load_one(fsc_gl_loader loader, const char *name, bool *complete)
{
    fsc_gl_function function = loader(name);
    *complete = *complete && function;
    return function;
}

bool fsc_gl_calls_load(fsc_gl_calls *calls, fsc_gl_loader loader)
{
    bool complete = true;
#define LOAD(type, name) calls->name = (type)load_one(loader, "gl" #name, &complete);
    FSC_GL_EACH_CALL(LOAD)
#undef LOAD
    return complete;
}
