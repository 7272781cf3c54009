#ifndef FILTERSCOPE_GL_H
#define FILTERSCOPE_GL_H
#endif
