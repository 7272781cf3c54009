/* Times saving a 3840x2160 PNG against stb_image_write, in processor time, on one thread each.
 *
 *     png_saving OUTPUT.png [PHOTO]
 *
 * The photo, or the built-in sample, is cropped or tiled to that size. */
#include "io/files/file.h"
#include "io/sample.h"
#include "io/save.h"

#include <math.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 3840, HEIGHT = 2160, ROUNDS = 5 };

static uint8_t rgb[HEIGHT][WIDTH][3];
static _Alignas(4) uint8_t rgba[HEIGHT][WIDTH][4];

static void fill_from(const fsc_frame *photo)
{
    for (int y = 0; y < HEIGHT; y++) {
        const uint8_t *row = (uint8_t *)photo->pixels + (size_t)(y % photo->height) * photo->stride;
        for (int x = 0; x < WIDTH; x++) {
            memcpy(rgb[y][x], row + (size_t)(x % photo->width) * 4, 3);
            memcpy(rgba[y][x], rgb[y][x], 3);
            rgba[y][x][3] = 255;
        }
    }
}

static bool save_with_stb(const char *path)
{
    return stbi_write_png(path, WIDTH, HEIGHT, 3, rgb, WIDTH * 3);
}

static bool save_with_ours(const char *path)
{
    const fsc_frame frame = {
        .pixels = rgba, .stride = sizeof *rgba, .width = WIDTH, .height = HEIGHT, .opaque = true};
    return save_image(path, &frame, &(save_options){.one_thread = true}, NULL, NULL) == FSC_OK;
}

/* Returns the best time in milliseconds, or NaN if the file does not hold the picture. */
static double measure(const char *name, bool (*save)(const char *), const char *path)
{
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        clock_t start = clock();
        if (!save(path)) {
            return NAN;
        }
        best = fmin(best, (double)(clock() - start) * 1000 / CLOCKS_PER_SEC);
    }
    image saved;
    bool right = image_load(path, NULL, &saved, NULL) == FSC_OK &&
                 memcmp(saved.frame.pixels, rgba, sizeof rgba) == 0;
    image_destroy(&saved);
    printf("%-16s %6.0f ms %6.2f MB\n", name, best,
           (double)file_identify(path, FILE_OUTPUT).size / 1e6);
    return right ? best : NAN;
}

int main(int count, char **words)
{
    if (count < 2) {
        fprintf(stderr, "usage: png_saving OUTPUT.png [PHOTO]\n");
        return EXIT_FAILURE;
    }
    image photo;
    fsc_error error;
    if ((count > 2 ? image_load(words[2], NULL, &photo, &error) : sample_load(&photo, &error)) !=
        FSC_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    fill_from(&photo.frame);
    image_destroy(&photo);
    double theirs = measure("stb_image_write", save_with_stb, words[1]);
    double ours = measure("filterscope", save_with_ours, words[1]);
    if (isnan(theirs / ours)) {
        fprintf(stderr, "%s was not saved right\n", words[1]);
        return EXIT_FAILURE;
    }
    printf("%.1f times as fast\n", theirs / ours);
    return EXIT_SUCCESS;
}
