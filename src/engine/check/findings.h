/* Gathers a check's faults, pixel by pixel, and then puts them in words. */
#ifndef FSC_ENGINE_CHECK_FINDINGS_H
#define FSC_ENGINE_CHECK_FINDINGS_H

#include <filterscope/check.h>

enum { FSC_FAULT_KINDS = 6, FSC_SUMMARY_SIZE = 200 };

struct fsc_findings {
    int width;
    int height;
    /* Places outside the image have no byte in the map, so these are counted apart. */
    fsc_finding outside;
    int reach;    /* what a portable filter states, */
    int distance; /* and the farthest that it reads */
    int count;
    fsc_finding list[FSC_FAULT_KINDS];
    char summaries[FSC_FAULT_KINDS][FSC_SUMMARY_SIZE];
    uint8_t map[];
};

/* With an empty map. NULL if memory runs out. */
fsc_findings *fsc_findings_create(int width, int height);

/* Marks the pixels in which two images differ, but for those that have one of the faults `unless`.
 * Their rows have no padding. Says whether they differ at all. */
bool fsc_findings_mark_differences(fsc_findings *findings, const uint8_t *first,
                                   const uint8_t *second, size_t pixel_bytes, fsc_fault fault,
                                   unsigned unless);

/* Makes the list from the map. */
void fsc_findings_finish(fsc_findings *findings, bool raw);

#endif
