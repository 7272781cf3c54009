/* Filters a picture in host memory, on a GPU if there is one. It reads and writes binary PPM.
 *
 *     cc host_memory.c $(pkg-config --cflags --libs filterscope) -o host_memory
 *     ./host_memory box=2,sobel < in.ppm > out.ppm
 */
#include <filterscope/filterscope.h>

#include <stdio.h>

static uint8_t *pixel_at(const fsc_frame *frame, int index)
{
    size_t y = (size_t)(index / frame->width);
    size_t x = (size_t)(index % frame->width);
    return (uint8_t *)frame->pixels + y * frame->stride + x * 4;
}

static fsc_status read_picture(fsc_frame *frame, fsc_error *error)
{
    int width = 0;
    int height = 0;
    int white = 0;
    if (scanf("P6 %9d %9d %9d%*c", &width, &height, &white) != 3 || white != 255) {
        return fsc_fail(error, FSC_ERROR_IO, "the input is not an 8-bit binary PPM");
    }
    /* A frame can as well describe memory of your own: fill in its fields. */
    fsc_status status = fsc_frame_create(NULL, width, height, FSC_MEMORY_HOST, frame, error);
    for (int index = 0; status == FSC_OK && index < width * height; index++) {
        pixel_at(frame, index)[3] = 255;
        if (fread(pixel_at(frame, index), 3, 1, stdin) != 1) {
            status = fsc_fail(error, FSC_ERROR_IO, "the input ends early");
        }
    }
    frame->opaque = true;
    return status;
}

static fsc_status write_picture(const fsc_frame *frame, fsc_error *error)
{
    bool written = printf("P6\n%d %d\n255\n", frame->width, frame->height) > 0;
    for (int index = 0; written && index < frame->width * frame->height; index++) {
        written = fwrite(pixel_at(frame, index), 3, 1, stdout) == 1;
    }
    if (!written || fflush(stdout) != 0) {
        return fsc_fail(error, FSC_ERROR_IO, "the output cannot be written");
    }
    return FSC_OK;
}

int main(int count, char **arguments)
{
    fsc_error error;
    fsc_chain *chain = NULL;
    fsc_context *context = NULL;
    fsc_frame frame = {0};

    bool done = fsc_chain_parse(count > 1 ? arguments[1] : "box,sobel", &chain, &error) == FSC_OK &&
                read_picture(&frame, &error) == FSC_OK &&
                fsc_context_create(NULL, &context, &error) == FSC_OK &&
                fsc_run(context, chain, &frame, &frame, NULL, &error) == FSC_OK &&
                write_picture(&frame, &error) == FSC_OK;
    if (!done) {
        (void)fprintf(stderr, "host_memory: %s\n", error.message);
    }

    fsc_frame_destroy(&frame);
    fsc_context_destroy(context);
    fsc_chain_destroy(chain);
    return done ? 0 : 1;
}
