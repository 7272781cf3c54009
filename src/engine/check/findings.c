#include "engine/check/findings.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct wording {
    const char *name;
    const char *one; /* these follow the count */
    const char *many;
    const char *advice;
} wording;

/* In the order of the faults' bits. */
static const wording wordings[FSC_FAULT_KINDS] = {
    {"reads-outside", "pixel depends on a read outside the image",
     "pixels depend on reads outside the image",
     "A pixel on the border lacks some neighbours: keep each x within 0 to width - 1 and each y "
     "within 0 to height - 1 before reading."},
    {"writes-outside", "pixel is written outside the image", "pixels are written outside the image",
     "The last blocks of threads overhang the image: return if x >= width or y >= height, and "
     "check any offset in the index."},
    {"writes-source", "pixel of the source is overwritten", "pixels of the source are overwritten",
     "Other threads may still need those values: write only to the destination, and make the "
     "source a pointer to const."},
    {"unwritten", "pixel is never written, or only in part",
     "pixels are never written, or only in part",
     "In your own program they would hold whatever the memory did: store every channel of every "
     "pixel, on the border too."},
    {"unstable", "pixel changes from run to run", "pixels change from run to run",
     "Threads run in any order: give each its own pixel to write, read none that another writes, "
     "and fill all of a shared array and call __syncthreads() before reading it."},
    {"reads-past-reach", "pixel reads further than the filter's reach",
     "pixels read further than the filter's reach",
     "An image that is filtered in bands would get seams: raise the number on the reach line, or "
     "remove that line."},
};

static const char *const portable_unstable_advice =
    "Pixels are made in any order: give every variable a value before using it, and keep nothing "
    "in a static or global one.";

const char *fsc_fault_name(fsc_fault fault)
{
    for (int kind = 0; kind < FSC_FAULT_KINDS; kind++) {
        if ((unsigned)fault == 1U << kind) {
            return wordings[kind].name;
        }
    }
    return NULL;
}

fsc_findings *fsc_findings_create(int width, int height)
{
    fsc_findings *findings = calloc(1, sizeof *findings + (size_t)width * (size_t)height);
    if (findings) {
        findings->width = width;
        findings->height = height;
    }
    return findings;
}

void fsc_findings_destroy(fsc_findings *findings)
{
    free(findings);
}

bool fsc_findings_mark_differences(fsc_findings *findings, const uint8_t *first,
                                   const uint8_t *second, size_t pixel_bytes, fsc_fault fault,
                                   unsigned unless)
{
    const size_t width = (size_t)findings->width;
    bool differ = false;
    for (size_t row = 0; row < width * (size_t)findings->height; row += width) {
        if (memcmp(first + row * pixel_bytes, second + row * pixel_bytes, width * pixel_bytes) ==
            0) {
            continue;
        }
        differ = true;
        for (size_t index = row; index < row + width; index++) {
            if (!(findings->map[index] & unless) &&
                memcmp(first + index * pixel_bytes, second + index * pixel_bytes, pixel_bytes) !=
                    0) {
                findings->map[index] |= (uint8_t)fault;
            }
        }
    }
    return differ;
}

static void count_in_map(const fsc_findings *findings, fsc_finding counted[FSC_FAULT_KINDS])
{
    const uint8_t *faults = findings->map;
    for (int y = 0; y < findings->height; y++) {
        for (int x = 0; x < findings->width; x++, faults++) {
            for (int kind = 0; *faults >> kind; kind++) {
                if ((*faults >> kind & 1) && counted[kind].count++ == 0) {
                    counted[kind].x = x;
                    counted[kind].y = y;
                }
            }
        }
    }
}

static void summarise(const fsc_findings *findings, const fsc_finding *finding,
                      const wording *words, char *summary)
{
    char detail[48] = "";
    if (finding->fault == FSC_FAULT_READS_PAST_REACH) {
        (void)snprintf(detail, sizeof detail, " of %d, as far as %d", findings->reach,
                       findings->distance);
    }
    const bool one = finding->count == 1;
    (void)snprintf(summary, FSC_SUMMARY_SIZE, "%" PRId64 " %s%s, %sat x = %d, y = %d.",
                   finding->count, one ? words->one : words->many, detail, one ? "" : "the first ",
                   finding->x, finding->y);
}

void fsc_findings_finish(fsc_findings *findings, bool raw)
{
    fsc_finding counted[FSC_FAULT_KINDS] = {0};
    count_in_map(findings, counted);
    for (int kind = 0; kind < FSC_FAULT_KINDS; kind++) {
        const fsc_fault fault = (fsc_fault)(1 << kind);
        fsc_finding finding = fault == FSC_FAULT_WRITES_OUTSIDE ? findings->outside : counted[kind];
        if (finding.count > 0) {
            finding.fault = fault;
            finding.summary = findings->summaries[kind];
            finding.advice = fault == FSC_FAULT_UNSTABLE && !raw ? portable_unstable_advice
                                                                 : wordings[kind].advice;
            summarise(findings, &finding, &wordings[kind], findings->summaries[kind]);
            findings->list[findings->count++] = finding;
        }
    }
}

int fsc_findings_count(const fsc_findings *findings)
{
    return findings ? findings->count : 0;
}

const fsc_finding *fsc_findings_at(const fsc_findings *findings, int index)
{
    return index >= 0 && index < fsc_findings_count(findings) ? &findings->list[index] : NULL;
}

const uint8_t *fsc_findings_map(const fsc_findings *findings)
{
    return findings ? findings->map : NULL;
}
