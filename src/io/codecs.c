#include "io/codecs.h"

#include "io/decoders/table.h"
#include "io/encoders/table.h"

#include <string.h>

static const char *writer_of(const char *format)
{
    for (int index = 0; encoder_at(index); index++) {
        const encoder *writer = encoder_at(index);
        if (writer->encode && strcmp(writer->format, format) == 0) {
            return writer->library;
        }
    }
    return NULL;
}

bool codecs_describe(int index, codec_summary *summary)
{
    const decoder *reader = decoder_at(index);
    if (reader) {
        *summary = (codec_summary){reader->format, reader->library, writer_of(reader->format),
                                   reader->missing};
        return true;
    }
    *summary = (codec_summary){.format = "ICC profiles",
                               .reader = IO_WITH_LCMS ? "lcms2" : NULL,
                               .missing = IO_WITH_LCMS ? NULL : "lcms2"};
    return decoder_at(index - 1) != NULL;
}
