/* All of libfilterscope. It needs no CUDA, GL or GLFW header. */
#ifndef FILTERSCOPE_H
#define FILTERSCOPE_H

#include <filterscope/batch.h>
#include <filterscope/chain.h>
#include <filterscope/check.h>
#include <filterscope/config.h>
#include <filterscope/context.h>
#include <filterscope/device.h>
#include <filterscope/error.h>
#include <filterscope/filter.h>
#include <filterscope/filter_set.h>
#include <filterscope/frame.h>
#include <filterscope/gl.h>
#include <filterscope/handover.h>
#include <filterscope/measure.h>
#include <filterscope/objects.h>
#include <filterscope/samples.h>

#endif
