/* The part of reading a JPEG that is the same for libjpeg and stb_image: limits, metadata, and a
 * check that the file is complete, since both would fill the rest of a truncated one with grey. */
#include "io/common/bytes.h"
#include "io/decoders/colour/icc.h"
#include "io/decoders/decoding.h"
#include "io/decoders/exif.h"
#include "io/decoders/jpeg/jpeg_segment.h"
#include "io/decoders/orientation.h"

#define JPEG_SIGNATURE "\xff\xd8\xff"

enum {
    BLOCK_COEFFICIENTS = 64,
    FRAME_HEADER_BYTES = 6,
    JFIF_BYTES = 12,
    PROFILE_LABEL_BYTES = 14,
    MOST_SCANS = 1000 /* each is a pass over the whole picture; real files have about ten */
};

/* What the walk over the segments has found. */
typedef struct jpeg_summary {
    jpeg_segment profile_parts[256]; /* by their number, as they may come in any order */
    int frame_marker;                /* 0 until there is one */
    int components;
    int scans;
    int needed_scans;          /* those up to the one that completes the picture */
    int scanned_components;    /* summed over the scans */
    int finished_coefficients; /* of one block of each component: those with every bit coded */
    bool multi_picture;        /* it has an index of pictures that follow, such as previews */
    bool ended;                /* by an end marker */
    size_t end;
} jpeg_summary;

bool jpeg_file_recognises(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 0, JPEG_SIGNATURE);
}

static bool has_every_scan(const jpeg_summary *found)
{
    return found->components > 0 &&
           found->finished_coefficients >= found->components * BLOCK_COEFFICIENTS;
}

static fsc_status read_frame(decoding *job, const jpeg_segment *header, jpeg_summary *found)
{
    int marker = header->marker;
    if (header->size < FRAME_HEADER_BYTES || found->frame_marker) {
        return decoding_corrupt(job, "its frame header is wrong");
    }
    found->frame_marker = marker;
    found->components = header->data[5];
    if ((marker & 3) == 3 || marker & 4) {
        return decoding_unsupported(job, marker & 4 ? "hierarchical" : "lossless");
    }
    if (header->data[0] == 12) {
        return decoding_unsupported(job, "12-bit");
    }
    if (marker & 8 && !IO_WITH_JPEG) {
        return decoding_unsupported(job, "in a build without libjpeg-turbo, arithmetic");
    }
    return decoding_start_as(job, bytes_big16(header->data + 3), bytes_big16(header->data + 1),
                             found->components == 1 ? FSC_FORMAT_GREY8 : FSC_FORMAT_RGBA8);
}

static fsc_status count_scan(decoding *job, const jpeg_segment *header, jpeg_summary *found)
{
    if (++found->scans > MOST_SCANS) {
        return decoding_corrupt(job, "it has more than 1,000 scans");
    }
    found->needed_scans += !has_every_scan(found);
    if (header->size < 4) {
        return FSC_OK;
    }
    /* The header ends with the first and last coefficient, and the lowest bit that is coded. */
    const uint8_t *band = header->data + header->size - 3;
    bool progressive = (found->frame_marker & 3) == 2;
    int finished = !progressive ? BLOCK_COEFFICIENTS : band[2] & 15 ? 0 : band[1] - band[0] + 1;
    found->scanned_components += header->data[0];
    found->finished_coefficients += header->data[0] * finished;
    return FSC_OK;
}

static fsc_status read_segment(decoding *job, const jpeg_segment *segment, jpeg_summary *found)
{
    const uint8_t *data = segment->data;
    size_t size = segment->size;
    if (jpeg_segment_is_frame(segment)) {
        return read_frame(job, segment, found);
    }
    if (segment->marker == MARKER_START_OF_SCAN) {
        return count_scan(job, segment, found);
    }
    if (segment->marker == MARKER_APP1 && !job->orientation &&
        BYTES_MATCH(data, size, 0, "Exif\0")) {
        job->orientation = exif_orientation(data, size);
        resolution_offer(&job->result->resolution, exif_resolution(data, size));
    }
    if (segment->marker == MARKER_APP0 && size >= JFIF_BYTES &&
        BYTES_MATCH(data, size, 0, "JFIF\0")) {
        /* Its units are EXIF's, counted from 0. */
        resolution_offer(&job->result->resolution,
                         resolution_from(bytes_big16(data + 8), bytes_big16(data + 10),
                                         exif_unit_inches(data[7] + 1U)));
    }
    if (segment->marker == MARKER_APP2 && size > PROFILE_LABEL_BYTES &&
        BYTES_MATCH(data, size, 0, "ICC_PROFILE\0")) {
        found->profile_parts[data[12]] = *segment;
    }
    found->multi_picture |= segment->marker == MARKER_APP2 && BYTES_MATCH(data, size, 0, "MPF\0");
    return FSC_OK;
}

static fsc_status walk(decoding *job, jpeg_summary *found)
{
    jpeg_segment segment;
    fsc_status status = FSC_OK;
    while (status == FSC_OK && !found->ended &&
           jpeg_segment_next(job->bytes, job->size, &found->end, &segment)) {
        /* With no end marker, the walk goes on into a trailer or the next picture. */
        if (has_every_scan(found) &&
            (segment.marker == MARKER_START_OF_IMAGE || jpeg_segment_is_frame(&segment))) {
            found->end = segment.start;
            break;
        }
        found->ended = segment.marker == MARKER_END_OF_IMAGE;
        status = read_segment(job, &segment, found);
    }
    return status;
}

/* The pixels in the picture that starts at `*offset`, or 0 if none does. Steps over its header. */
static int64_t measure_picture(const decoding *job, size_t *offset)
{
    jpeg_segment segment;
    for (size_t expected = *offset;
         jpeg_segment_next(job->bytes, job->size, offset, &segment) && segment.start == expected;
         expected = *offset) {
        if (jpeg_segment_is_frame(&segment) && segment.size >= FRAME_HEADER_BYTES) {
            return (int64_t)bytes_big16(segment.data + 1) * bytes_big16(segment.data + 3);
        }
    }
    return 0;
}

/* Cameras append smaller JPEGs to a photograph, such as a preview or a gain map. Those are either
 * indexed or inside a trailer, and do not count as further pictures. */
static void find_further_pictures(decoding *job, const jpeg_summary *found)
{
    const fsc_frame *frame = &job->result->frame;
    job->end = found->multi_picture ? job->size : found->end;
    size_t offset = found->end;
    for (const uint8_t *start;
         !job->more_frames &&
         (start = BYTES_FIND(job->bytes + offset, job->size - offset, JPEG_SIGNATURE));) {
        offset = (size_t)(start - job->bytes);
        job->more_frames = measure_picture(job, &offset) >= (int64_t)frame->width * frame->height;
    }
}

/* Tries the file as it is, and then without its stray bytes. */
static fsc_status decode_pixels(decoding *job, const jpeg_summary *found)
{
    /* With no end marker, only libjpeg notices missing data, and only if it is Huffman-coded. */
    bool can_check = IO_WITH_JPEG && found->frame_marker <= MARKER_PROGRESSIVE_FRAME;
    fsc_status status = found->ended || can_check ? jpeg_file_decode_pixels(job) : FSC_ERROR_IO;
    const char *flaw = found->ended ? NULL : "its end marker is missing";
    buffer repaired = {0};
    if (status == FSC_ERROR_IO && jpeg_repair(job, found->needed_scans, &repaired)) {
        status = decoding_from_copy(job, &repaired, jpeg_file_decode_pixels);
        flaw = found->ended ? "it has stray bytes after its image data" : flaw;
    }
    buffer_destroy(&repaired);
    /* Nothing proves such a picture whole: other bytes may have been decoded as missing blocks. */
    if (status == FSC_OK && flaw) {
        notes_add(&job->result->notes, "%s, so its last blocks may be wrong", flaw);
    }
    return status == FSC_ERROR_IO && !found->ended ? decoding_truncated(job) : status;
}

/* Gives the file to the caller's own decoder, whose picture needs no more done to it. */
static fsc_status offer_plain_file(decoding *job, const jpeg_summary *found)
{
    const bool as_stored = job->options.as_stored;
    const bool same_colours =
        as_stored || (!job->profile.failed && (job->profile.size == 0 || icc_is_srgb(job)));
    if (!same_colours || !jpeg_is_plain(job)) {
        return FSC_ERROR_UNSUPPORTED;
    }
    const bool turned = !as_stored && job->orientation >= 2 && job->orientation <= 8;
    const plain_jpeg file = {job->bytes, found->end, turned ? job->orientation : 1};
    image *result = job->result;
    const fsc_status status =
        job->options.decode_jpeg(job->options.provider, &file, &result->frame, job->error);
    if (status == FSC_OK) {
        result->resolution = orientation_turn_resolution(result->resolution, file.orientation);
        job->orientation = 1;
        buffer_destroy(&job->profile);
    }
    return status;
}

fsc_status jpeg_file_decode(decoding *job)
{
    jpeg_summary found = {0};
    fsc_status status = walk(job, &found);
    if (status != FSC_OK) {
        return status;
    }
    if (!found.ended && !has_every_scan(&found)) {
        return decoding_truncated(job);
    }
    if (found.components == 0 || found.scanned_components < found.components) {
        return decoding_corrupt(job, "image data is missing");
    }
    for (const jpeg_segment *part = found.profile_parts; part < found.profile_parts + 256; part++) {
        if (part->size > 0) {
            buffer_append(&job->profile, part->data + PROFILE_LABEL_BYTES,
                          part->size - PROFILE_LABEL_BYTES);
        }
    }
    job->opaque = true;
    find_further_pictures(job, &found);
    status = job->options.decode_jpeg ? offer_plain_file(job, &found) : FSC_ERROR_UNSUPPORTED;
    return status == FSC_ERROR_UNSUPPORTED ? decode_pixels(job, &found) : status;
}
