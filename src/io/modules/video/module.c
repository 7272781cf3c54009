#include "io/common/module.h"
#include "io/modules/video/read/capture.h"
#include "io/modules/video/read/input.h"
#include "io/modules/video/write/output.h"

static fsc_status prepare(const char *format, fsc_error *error)
{
    (void)format, (void)error;
    ffmpeg_keep_messages();
    return FSC_OK;
}

const module_functions filterscope_module = {.open = video_input_open,
                                             .close = video_input_close,
                                             .decode = video_input_decode,
                                             .encode = video_output_encode,
                                             .close_encoding = video_output_close,
                                             .prepare = prepare,
                                             .camera = &capture_functions};
