#include "io/codecs.h"

#include "io/decoders/table.h"
#include "io/encoders/table.h"

#include <string.h>

static const encoder *writer_of(const decoder *reader)
{
    for (int index = 0; encoder_at(index); index++) {
        const encoder *writer = encoder_at(index);
        if (writer->module ? writer->module == reader->module
                           : writer->encode && strcmp(writer->format, reader->format) == 0) {
            return writer;
        }
    }
    return NULL;
}

static void describe_module(int index, codec_summary *summary)
{
    const decoder *reader = decoder_at(index);
    const char *library = reader->module->library;
    *summary = (codec_summary){.format = reader->format};
    if (decoder_load(index, &summary->fault) == FSC_OK) {
        summary->reader = library;
        summary->writer = writer_of(reader) ? library : NULL;
    } else {
        summary->missing = library;
    }
}

bool codecs_describe(int index, codec_summary *summary)
{
    const decoder *reader = decoder_at(index);
    if (reader && reader->module) {
        describe_module(index, summary);
        return true;
    }
    if (reader) {
        const encoder *writer = writer_of(reader);
        *summary = (codec_summary){reader->format, reader->library, writer ? writer->library : NULL,
                                   .missing = writer && !reader->missing ? writer->missing
                                                                         : reader->missing};
        return true;
    }
    *summary = (codec_summary){.format = "ICC profiles",
                               .reader = IO_WITH_LCMS ? "lcms2" : NULL,
                               .missing = IO_WITH_LCMS ? NULL : "lcms2"};
    return decoder_at(index - 1) != NULL;
}
