#include "io/common/jpeg_errors.h"

static void escape(j_common_ptr codec)
{
    jpeg_errors *errors = (jpeg_errors *)codec->err;
    errors->manager.format_message(codec, errors->message);
    longjmp(errors->escape, 1);
}

static void ignore_message(j_common_ptr codec)
{
    (void)codec;
}

struct jpeg_error_mgr *jpeg_errors_start(jpeg_errors *errors)
{
    jpeg_std_error(&errors->manager);
    errors->manager.error_exit = escape;
    errors->manager.output_message = ignore_message;
    return &errors->manager;
}
