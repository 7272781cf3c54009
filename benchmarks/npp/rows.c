#include "rows.h"

static const row rgba_rows[] = {
    {"sobel", JOB_SOBEL, 0, {1.1}},
    {"box=1", JOB_BOX, 1, {1.2}},
    {"box=2", JOB_BOX, 2, {1.3}},
    {"box=8", JOB_BOX, 8, {1.7}},
    {"box=32", JOB_BOX, 32, {1.8}},
    {"box=100", JOB_BOX, 100, {2.2}},
    {"gaussian=1", JOB_GAUSSIAN, 1, {1.4}},
    {"gaussian=2", JOB_GAUSSIAN, 2, {1.9}},
    {"gaussian=8", JOB_GAUSSIAN, 8, {4.5}},
    {"gaussian=20", JOB_GAUSSIAN, 20, {3}},
    {"gaussian=40", JOB_GAUSSIAN, 40, {5.5}},
    {"median=1", JOB_MEDIAN, 1, {1.4}},
    {"median=2", JOB_MEDIAN, 2, {6}},
    {"median=3", JOB_MEDIAN, 3, {14}},
    {"median=4", JOB_MEDIAN, 4, {9}},
    {"median=7", JOB_MEDIAN, 7, {80}},
    {"dilate=1", JOB_DILATE, 1, {1.1}},
    {"dilate=7", JOB_DILATE, 7, {2}},
    {"bilateral=2", JOB_BILATERAL, 2, {5}},
    {"bilateral=4", JOB_BILATERAL, 4, {15}},
    {"bilateral=8", JOB_BILATERAL, 8, {25}},
    {"canny", JOB_CANNY, 0, {2.3}},
    {"levels=2.2,invert", JOB_TABLE, 0, {1.05}},
    {"grayscale,levels=2.2,threshold", JOB_THRESHOLD, 0, {1.05}},
    {"gaussian=1,sobel,threshold", JOB_EDGE_CHAIN, 1, {1.8}},
    {0},
};

static const row transparent_rows[] = {
    {"box=1", JOB_BOX, 1, {1.4}},
    {"box=8", JOB_BOX, 8, {1.9}},
    {"box=32", JOB_BOX, 32, {3.2}},
    {"gaussian=2", JOB_GAUSSIAN, 2, {1.9}},
    {"gaussian=1,sobel,threshold", JOB_EDGE_CHAIN, 1, {2.6}},
    {0},
};

/* The second is the built-in chain `mask`. */
static const row unrivalled_rows[] = {
    {"box=1,sobel", JOB_NONE, 0, {1.15}},
    {"gaussian=2,threshold=otsu=true,open=2:ellipse,close=2:ellipse", JOB_NONE, 0, {3}},
    {"threshold=otsu=true", JOB_NONE, 0, {1.9}},
    {"dilate=15:ellipse", JOB_NONE, 0, {4.5}},
    {"canny=5:400", JOB_NONE, 0, {4}},
    {0},
};

static const row grey_rows[] = {
    {"sobel", JOB_SOBEL, 0, {0, 19, 29}},
    {"box=1", JOB_BOX, 1, {0, 19, 29}},
    {"box=8", JOB_BOX, 8, {0, 35, 50}},
    {"box=32", JOB_BOX, 32, {0, 55, 80}},
    {"gaussian=2", JOB_GAUSSIAN, 2, {0, 35, 40}},
    {"gaussian=8", JOB_GAUSSIAN, 8, {0, 80, 85}},
    {"median=1", JOB_MEDIAN, 1, {0, 22, 35}},
    {"median=2", JOB_MEDIAN, 2, {0, 50, 90}},
    {"median=3", JOB_MEDIAN, 3, {0, 120, 220}},
    {"dilate=7", JOB_DILATE, 7, {0, 28, 45}},
    {0},
};

static const row geometry_rows[] = {
    {"hsv_range=90:130:40", JOB_HSV, 0, {30}},
    {"invert,combine=difference", JOB_DIFFERENCE, 0, {30}},
    {"resize=1280:720", JOB_RESIZE, RIVALS_LINEAR, {12}},
    {"resize=1280:720:method=area", JOB_RESIZE, RIVALS_AREA, {17}},
    {"resize=scale=0.7:method=area", JOB_RESIZE, RIVALS_AREA, {0}},
    {"resize=scale=0.7:method=cubic", JOB_RESIZE, RIVALS_CUBIC, {0}},
    {"flip", JOB_FLIP, 0, {0}},
    {"rotate=90", JOB_ROTATE, 0, {0}},
    {"rotate=10:expand=false", JOB_ROTATE, 0, {0}},
    {"warp=400:100:3500:0:3839:2159:0:2000:3840:2160", JOB_WARP, 0, {0}},
    {0},
};

static const row mask_rows[] = {
    {"none", JOB_OBJECTS, 0, {200}},
    {"distance", JOB_DISTANCE, 0, {400}},
    {0},
};

const table tables[TABLES] = {
    {"rgba8", FSC_FORMAT_RGBA8, rgba_rows, NULL, NULL},
    {"transparent", FSC_FORMAT_RGBA8, transparent_rows, "transparent", NULL},
    {"chains", FSC_FORMAT_RGBA8, unrivalled_rows, NULL, NULL},
    {"grey16", FSC_FORMAT_GREY16, grey_rows, NULL, NULL},
    {"grey32f", FSC_FORMAT_GREY32F, grey_rows, NULL, NULL},
    {"geometry", FSC_FORMAT_RGBA8, geometry_rows, NULL, NULL},
    {"masks", FSC_FORMAT_GREY8, mask_rows, NULL, "threshold=otsu=true"},
};
