#include "rivals.h"

#include <cuda_runtime_api.h>
#include <math.h>
#include <stdlib.h>

#include "ways.h"

enum { MOST_TAPS = 255 };

static const way *ways_of(const rivals *npp, job kind)
{
    if (kind >= JOB_HSV) {
        return job_ways[kind];
    }
    return npp->format == FSC_FORMAT_RGBA8 ? rgba_ways[kind] : grey_ways[kind];
}

const char *rivals_name(const rivals *npp, job kind, int number)
{
    return ways_of(npp, kind)[number].name;
}

bool rivals_run(rivals *npp, job kind, int number, const void *source, void *destination)
{
    const way *chosen = &ways_of(npp, kind)[number];
    npp->skips_alpha = chosen->skips_alpha;
    return (npp->opaque || !chosen->skips_alpha) && chosen->run(npp, source, destination);
}

bool rivals_deliver(const rivals *npp, job kind, int number, const void *source, void *destination)
{
    const way_function deliver = ways_of(npp, kind)[number].deliver;
    return !deliver || deliver(npp, source, destination);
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

rivals *rivals_create(const fsc_frame *picture)
{
    rivals *npp = calloc(1, sizeof *npp);
    if (!npp) {
        return NULL;
    }
    npp->size = (NppiSize){picture->width, picture->height};
    npp->format = picture->format;
    npp->opaque = picture->opaque;
    npp->step = (int)picture->stride;
    npp->middle_step = (4 * picture->width + 511) / 512 * 512;
    size_t frame = middle_bytes(npp);
    uint8_t table[256];
    for (int level = 0; level < 256; level++) {
        table[level] = (uint8_t)(255 - lrint(255 * pow(level / 255.0, 1 / 2.2)));
    }
    if (!describe_device(&npp->context) || cudaMalloc(&npp->middle, frame) ||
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
    Npp32u medians[4] = {0};
    size_t for_distance = 0;
    if (kind == JOB_OBJECTS) {
        (void)nppiLabelMarkersUFGetBufferSize_32u_C1R(npp->size, &asked);
    } else if (kind == JOB_DISTANCE) {
        (void)nppiDistanceTransformPBAGetBufferSize(npp->size, &for_distance);
    } else if (kind == JOB_BOX) {
        (void)nppiFilterBoxBorderAdvancedGetDeviceBufferSize(npp->size, 4, &asked);
    } else if (kind == JOB_CANNY) {
        (void)nppiFilterCannyBorderGetBufferSize(npp->size, &asked);
    } else if (kind == JOB_MEDIAN && npp->format != FSC_FORMAT_RGBA8) {
        (void)ON_GREY(FilterMedianGetBufferSize, npp->size, npp->mask, &medians[0]);
        (void)ON_GREY(FilterMedianBorderGetBufferSize, npp->size, npp->mask, &medians[1], BORDER);
    } else if (kind == JOB_MEDIAN) {
        (void)nppiFilterMedianGetBufferSize_8u_C4R_Ctx(npp->size, npp->mask, &medians[0],
                                                       npp->context);
        (void)nppiFilterMedianBorderGetBufferSize_8u_C4R_Ctx(npp->size, npp->mask, &medians[1],
                                                             BORDER, npp->context);
        (void)nppiFilterMedianGetBufferSize_8u_AC4R_Ctx(npp->size, npp->mask, &medians[2],
                                                        npp->context);
        (void)nppiFilterMedianBorderGetBufferSize_8u_AC4R_Ctx(npp->size, npp->mask, &medians[3],
                                                              BORDER, npp->context);
    }
    return (size_t)asked + for_distance + medians[0] + medians[1] + medians[2] + medians[3] +
           middle_bytes(npp);
}

bool rivals_prepare(rivals *npp, job kind, int size, const fsc_result *result)
{
    static const int interpolations[] = {[RIVALS_LINEAR] = NPPI_INTER_LINEAR,
                                         [RIVALS_AREA] = NPPI_INTER_SUPER,
                                         [RIVALS_CUBIC] = NPPI_INTER_CUBIC};
    npp->setting = kind == JOB_RESIZE ? interpolations[size] : 0;
    npp->result = *result;
    const int sigmas = npp->format == FSC_FORMAT_RGBA8 ? 3 : 4;
    npp->radius = kind == JOB_GAUSSIAN || kind == JOB_EDGE_CHAIN ? sigmas * size : size;
    npp->mask = (NppiSize){2 * npp->radius + 1, 2 * npp->radius + 1};
    npp->anchor = (NppiPoint){npp->radius, npp->radius};
    float taps[MOST_TAPS] = {0};
    float total = 0;
    for (int index = 0; size > 0 && index < npp->mask.width; index++) {
        double distance = kind == JOB_BOX ? 0 : (double)(index - npp->radius) / size;
        taps[index] = (float)exp(-distance * distance / 2);
        total += taps[index];
    }
    for (int index = 0; size > 0 && index < npp->mask.width; index++) {
        taps[index] /= total;
    }
    (void)cudaFree(npp->scratch);
    npp->scratch = NULL;
    return !cudaMemcpy(npp->taps, taps, sizeof taps, cudaMemcpyHostToDevice) &&
           !cudaMalloc((void **)&npp->scratch, scratch_bytes(npp, kind));
}
