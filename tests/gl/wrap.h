/* Defines what the linker's --wrap=name puts in the place of `name`, which becomes __real_name. */
#ifndef TESTS_GL_WRAP_H
#define TESTS_GL_WRAP_H

#define WRAP(type, name, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

#endif
