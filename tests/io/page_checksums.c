/* page_checksums FILE [PAGE...]: reads those pages in that order from one open file, or all of
 * them, and prints a line for each: its number, its time and a checksum of its pixels. */
#include "io/image.h"

#include <stdio.h>
#include <stdlib.h>

static uint32_t checksum(const fsc_frame *frame)
{
    uint32_t hash = 0;
    for (size_t index = 0; index < frame->stride * (size_t)frame->height; index++) {
        hash = hash * 31 + ((const uint8_t *)frame->pixels)[index];
    }
    return hash;
}

int main(int count, char **arguments)
{
    fsc_error error = {0};
    image_file *file = NULL;
    if (count < 2 || image_file_open(arguments[1], NULL, &file, &error) != FSC_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    const int pages = count > 2 ? count - 2 : image_file_page_count(file);
    for (int index = 0; index < pages; index++) {
        const int page = count > 2 ? atoi(arguments[index + 2]) : index + 1;
        image picture;
        if (image_file_read(file, page, &picture, &error) == FSC_OK) {
            printf("%d %.4f %08x\n", page, picture.video.seconds, checksum(&picture.frame));
            image_destroy(&picture);
        } else {
            printf("%s\n", error.message);
        }
    }
    image_file_close(file);
    return EXIT_SUCCESS;
}
