// The median's kernels for larger radii. Each method is the quickest in its range.
#ifndef FSC_KERNELS_MEDIAN_LARGE_H
#define FSC_KERNELS_MEDIAN_LARGE_H

#include "backends/cuda/code.h"

constexpr int LARGEST_NETWORK_RADIUS = 4;
constexpr int SMALLEST_PLANE_RADIUS = 4; // for devices on which networks are slow
constexpr int LARGEST_PLANE_RADIUS = 11;

int launch_plane_median(const fsc_cuda_job *job, int radius);
int launch_histogram_median(const fsc_cuda_job *job, int radius);

#endif
