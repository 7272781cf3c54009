#include "io/codecs.h"

#include "io/decoders/table.h"
#include "io/encoders/table.h"

#include <string.h>

static const encoder *writer_of(const char *format)
{
    for (int index = 0; encoder_at(index); index++) {
        const encoder *writer = encoder_at(index);
        if (writer->encode && strcmp(writer->format, format) == 0) {
            return writer;
        }
    }
    return NULL;
}

bool codecs_describe(int index, codec_summary *summary)
{
    const decoder *reader = decoder_at(index);
    if (reader) {
        const encoder *writer = writer_of(reader->format);
        *summary = (codec_summary){reader->format, reader->library, writer ? writer->library : NULL,
                                   writer && !reader->missing ? writer->missing : reader->missing};
        return true;
    }
    *summary = (codec_summary){.format = "ICC profiles",
                               .reader = IO_WITH_LCMS ? "lcms2" : NULL,
                               .missing = IO_WITH_LCMS ? NULL : "lcms2"};
    return decoder_at(index - 1) != NULL;
}
