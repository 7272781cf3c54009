#include "rivals.h"

#include <cuda_runtime_api.h>
#include <math.h>
#include <nppi.h>
#include <stdlib.h>

enum { MOST_TAPS = 255, MOST_WAYS = 3 };
#define BORDER NPP_BORDER_REPLICATE

struct rivals {
    NppStreamContext context;
    NppiSize size;
    int step;        /* of RGBA frames, which are packed as filterscope's are */
    int middle_step; /* of NPP's own intermediate frames, which are aligned as it likes */
    uint8_t *middle;
    uint8_t *grey[2];
    int16_t *magnitude;
    uint8_t *scratch;
    float *taps;
    uint8_t *ones;
    uint8_t *table;
    int radius;
    NppiSize mask;
    NppiPoint anchor;
};

static const NppiPoint origin = {0, 0};

typedef bool (*way_function)(const rivals *npp, const uint8_t *in, uint8_t *out);

/* The arguments with which nearly every bordered function starts. */
#define FROM_TO(in, in_step, out, out_step) in, in_step, npp->size, origin, out, out_step, npp->size
#define FRAMES FROM_TO(in, npp->step, out, npp->step)
#define TO_MIDDLE FROM_TO(in, npp->step, npp->middle, npp->middle_step)
#define FROM_MIDDLE FROM_TO(npp->middle, npp->middle_step, out, npp->step)

static bool to_grey(const rivals *npp, const uint8_t *in, int step)
{
    return !nppiRGBToGray_8u_AC4C1R_Ctx(in, step, npp->grey[0], npp->middle_step, npp->size,
                                        npp->context);
}

static bool from_grey(const rivals *npp, int which, uint8_t *out)
{
    return !nppiDup_8u_C1C4R_Ctx(npp->grey[which], npp->middle_step, out, npp->step, npp->size,
                                 npp->context);
}

static bool grey_sobel(const rivals *npp)
{
    int step = npp->middle_step;
    return !nppiGradientVectorSobelBorder_8u16s_C1R_Ctx(
               npp->grey[0], step, npp->size, origin, NULL, 0, NULL, 0, npp->magnitude, step, NULL,
               0, npp->size, NPP_MASK_SIZE_3_X_3, nppiNormL2, BORDER, npp->context) &&
           !nppiConvert_16s8u_C1R_Ctx(npp->magnitude, step, npp->grey[0], step, npp->size,
                                      npp->context);
}

static bool grey_threshold(const rivals *npp)
{
    return !nppiCompareC_8u_C1R_Ctx(npp->grey[0], npp->middle_step, 127, npp->grey[1],
                                    npp->middle_step, npp->size, NPP_CMP_GREATER, npp->context);
}

static bool sobel(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return to_grey(npp, in, npp->step) && grey_sobel(npp) && from_grey(npp, 0, out);
}

static bool box(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return !nppiFilterBoxBorder_8u_C4R_Ctx(FRAMES, npp->mask, npp->anchor, BORDER, npp->context);
}

static bool box_advanced(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return !nppiFilterBoxBorderAdvanced_8u_C4R_Ctx(FRAMES, npp->mask, npp->anchor, BORDER,
                                                   npp->scratch, npp->context);
}

/* A row and then a column. For a box this rounds twice, so it does a little less than we do. */
#define IN_TWO_PASSES(function)                                                                    \
    (!function(TO_MIDDLE, (NppiSize){npp->mask.width, 1}, (NppiPoint){npp->radius, 0}, BORDER,     \
               npp->context) &&                                                                    \
     !function(FROM_MIDDLE, (NppiSize){1, npp->mask.height}, (NppiPoint){0, npp->radius}, BORDER,  \
               npp->context))

static bool box_twice(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return IN_TWO_PASSES(nppiFilterBoxBorder_8u_C4R_Ctx);
}

static bool gauss_advanced(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return !nppiFilterGaussAdvancedBorder_8u_C4R_Ctx(FRAMES, npp->mask.width, npp->taps, BORDER,
                                                     npp->context);
}

static bool gauss_fixed(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    NppiMaskSize mask = npp->radius == 3 ? NPP_MASK_SIZE_7_X_7 : NPP_MASK_SIZE_13_X_13;
    return (npp->radius == 3 || npp->radius == 6) &&
           !nppiFilterGaussBorder_8u_C4R_Ctx(FRAMES, mask, BORDER, npp->context);
}

static bool gauss_twice(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return !nppiFilterRowBorder32f_8u_C4R_Ctx(TO_MIDDLE, npp->taps, npp->mask.width, npp->radius,
                                              BORDER, npp->context) &&
           !nppiFilterColumnBorder32f_8u_C4R_Ctx(FROM_MIDDLE, npp->taps, npp->mask.width,
                                                 npp->radius, BORDER, npp->context);
}

/* At radius 7 this one faults here in NPP 13.0. Run alone, it takes 40 times as long as the next.
 */
static bool median(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return npp->radius < 7 &&
           !nppiFilterMedianBorder_8u_C4R_Ctx(FRAMES, npp->mask, npp->anchor, npp->scratch, BORDER,
                                              npp->context);
}

/* Leaves out the border, so it does a little less than we do. */
static bool median_inside(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    size_t inset = (size_t)npp->radius * (size_t)(npp->step + 4);
    NppiSize inside = {npp->size.width - 2 * npp->radius, npp->size.height - 2 * npp->radius};
    return !nppiFilterMedian_8u_C4R_Ctx(in + inset, npp->step, out, npp->step, inside, npp->mask,
                                        npp->anchor, npp->scratch, npp->context);
}

static bool dilate(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return npp->radius == 1 ? !nppiDilate3x3Border_8u_C4R_Ctx(FRAMES, BORDER, npp->context)
                            : !nppiDilateBorder_8u_C4R_Ctx(FRAMES, npp->ones, npp->mask,
                                                           npp->anchor, BORDER, npp->context);
}

static bool maximum(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return !nppiFilterMaxBorder_8u_C4R_Ctx(FRAMES, npp->mask, npp->anchor, BORDER, npp->context);
}

static bool maximum_twice(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return IN_TWO_PASSES(nppiFilterMaxBorder_8u_C4R_Ctx);
}

/* NPP has no RGBA bilateral, so it reads the same bytes as a narrower RGB frame. */
static bool bilateral(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return !nppiFilterBilateralGaussBorder_8u_C3R_Ctx(FRAMES, npp->radius, 1, 30 * 30, 3 * 3,
                                                      BORDER, npp->context);
}

static bool canny(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return to_grey(npp, in, npp->step) &&
           !nppiFilterCannyBorder_8u_C1R_Ctx(
               FROM_TO(npp->grey[0], npp->middle_step, npp->grey[1], npp->middle_step),
               NPP_FILTER_SOBEL, NPP_MASK_SIZE_3_X_3, 50, 150, nppiNormL1, BORDER, npp->scratch,
               npp->context) &&
           from_grey(npp, 1, out);
}

static bool palette(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    const Npp8u *tables[4] = {npp->table, npp->table, npp->table, npp->table};
    return !nppiLUTPalette_8u_C4R_Ctx(in, npp->step, out, npp->step, npp->size, tables, 8,
                                      npp->context);
}

static bool threshold(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return to_grey(npp, in, npp->step) && grey_threshold(npp) && from_grey(npp, 1, out);
}

static bool edge_chain(const rivals *npp, const uint8_t *in, uint8_t *out, way_function blur)
{
    return blur(npp, in, out) && to_grey(npp, out, npp->step) && grey_sobel(npp) &&
           grey_threshold(npp) && from_grey(npp, 1, out);
}

static bool edges_advanced(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return edge_chain(npp, in, out, gauss_advanced);
}

static bool edges_twice(const rivals *npp, const uint8_t *in, uint8_t *out)
{
    return edge_chain(npp, in, out, gauss_twice);
}

static const struct {
    const char *name;
    way_function run;
} ways[][MOST_WAYS + 1] = {
    [JOB_SOBEL] = {{"GradientVectorSobel, 4 calls", sobel}},
    [JOB_BOX] = {{"FilterBox", box},
                 {"FilterBoxAdvanced", box_advanced},
                 {"FilterBox, 2 calls", box_twice}},
    [JOB_GAUSSIAN] = {{"FilterGaussAdvanced", gauss_advanced},
                      {"FilterGauss", gauss_fixed},
                      {"FilterRow32f and FilterColumn32f", gauss_twice}},
    [JOB_MEDIAN] = {{"FilterMedianBorder", median}, {"FilterMedian", median_inside}},
    [JOB_DILATE] = {{"Dilate", dilate},
                    {"FilterMax", maximum},
                    {"FilterMax, 2 calls", maximum_twice}},
    [JOB_BILATERAL] = {{"FilterBilateralGauss on RGB", bilateral}},
    [JOB_CANNY] = {{"FilterCanny, 3 calls", canny}},
    [JOB_TABLE] = {{"LUTPalette", palette}},
    [JOB_THRESHOLD] = {{"CompareC, 3 calls", threshold}},
    [JOB_EDGE_CHAIN] = {{"FilterGaussAdvanced and 5 calls", edges_advanced},
                        {"FilterRow32f and 6 calls", edges_twice}},
};

const char *rivals_name(job kind, int way)
{
    return ways[kind][way].name;
}

bool rivals_run(const rivals *npp, job kind, int way, const uint8_t *source, uint8_t *destination)
{
    return ways[kind][way].run(npp, source, destination);
}

static size_t middle_bytes(const rivals *npp)
{
    return (size_t)npp->middle_step * (size_t)npp->size.height;
}

static bool describe_device(NppStreamContext *context)
{
    struct cudaDeviceProp properties;
    if (cudaGetDeviceProperties(&properties, 0) != cudaSuccess) {
        return false;
    }
    *context =
        (NppStreamContext){.nMultiProcessorCount = properties.multiProcessorCount,
                           .nMaxThreadsPerMultiProcessor = properties.maxThreadsPerMultiProcessor,
                           .nMaxThreadsPerBlock = properties.maxThreadsPerBlock,
                           .nSharedMemPerBlock = properties.sharedMemPerBlock,
                           .nCudaDevAttrComputeCapabilityMajor = properties.major,
                           .nCudaDevAttrComputeCapabilityMinor = properties.minor};
    return true;
}

rivals *rivals_create(int width, int height)
{
    rivals *npp = calloc(1, sizeof *npp);
    if (!npp) {
        return NULL;
    }
    npp->size = (NppiSize){width, height};
    npp->step = 4 * width;
    npp->middle_step = (npp->step + 511) / 512 * 512;
    size_t frame = middle_bytes(npp);
    uint8_t table[256];
    for (int level = 0; level < 256; level++) {
        table[level] = (uint8_t)(255 - lrint(255 * pow(level / 255.0, 1 / 2.2)));
    }
    if (!describe_device(&npp->context) || cudaMalloc((void **)&npp->middle, frame) ||
        cudaMalloc((void **)&npp->grey[0], frame) || cudaMalloc((void **)&npp->grey[1], frame) ||
        cudaMalloc((void **)&npp->magnitude, frame) ||
        cudaMalloc((void **)&npp->taps, MOST_TAPS * sizeof(float)) ||
        cudaMalloc((void **)&npp->ones, (size_t)MOST_TAPS * MOST_TAPS) ||
        cudaMemset(npp->ones, 1, (size_t)MOST_TAPS * MOST_TAPS) ||
        cudaMalloc((void **)&npp->table, sizeof table) ||
        cudaMemcpy(npp->table, table, sizeof table, cudaMemcpyHostToDevice)) {
        rivals_destroy(npp);
        return NULL;
    }
    return npp;
}

void rivals_destroy(rivals *npp)
{
    void *buffers[] = {npp->middle,  npp->grey[0], npp->grey[1], npp->magnitude,
                       npp->scratch, npp->taps,    npp->ones,    npp->table};
    for (size_t index = 0; index < sizeof buffers / sizeof *buffers; index++) {
        (void)cudaFree(buffers[index]);
    }
    free(npp);
}

/* The most that any of the job's ways asks for. */
static size_t scratch_bytes(const rivals *npp, job kind)
{
    int asked = 0;
    Npp32u medians[2] = {0, 0};
    if (kind == JOB_BOX) {
        (void)nppiFilterBoxBorderAdvancedGetDeviceBufferSize(npp->size, 4, &asked);
    } else if (kind == JOB_CANNY) {
        (void)nppiFilterCannyBorderGetBufferSize(npp->size, &asked);
    } else if (kind == JOB_MEDIAN) {
        (void)nppiFilterMedianGetBufferSize_8u_C4R_Ctx(npp->size, npp->mask, &medians[0],
                                                       npp->context);
        (void)nppiFilterMedianBorderGetBufferSize_8u_C4R_Ctx(npp->size, npp->mask, &medians[1],
                                                             BORDER, npp->context);
    }
    return (size_t)asked + medians[0] + medians[1] + middle_bytes(npp);
}

bool rivals_prepare(rivals *npp, job kind, int size)
{
    npp->radius = kind == JOB_GAUSSIAN || kind == JOB_EDGE_CHAIN ? 3 * size : size;
    npp->mask = (NppiSize){2 * npp->radius + 1, 2 * npp->radius + 1};
    npp->anchor = (NppiPoint){npp->radius, npp->radius};
    float taps[MOST_TAPS] = {0};
    for (int index = 0; size > 0 && index < npp->mask.width; index++) {
        double distance = (double)(index - npp->radius) / size;
        taps[index] = (float)(exp(-distance * distance / 2) / (size * sqrt(2 * M_PI)));
    }
    (void)cudaFree(npp->scratch);
    npp->scratch = NULL;
    return !cudaMemcpy(npp->taps, taps, sizeof taps, cudaMemcpyHostToDevice) &&
           !cudaMalloc((void **)&npp->scratch, scratch_bytes(npp, kind));
}
