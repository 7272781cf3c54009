/* The device memory that chains need at 3840x2160, in frames, counting the source and the
 * destination: after one run and after 10,000, as the library counts it and as the driver does. */
#include <filterscope/filterscope.h>

#include <stdio.h>

enum { WIDTH = 3840, HEIGHT = 2160, RUNS = 10000 };

static fsc_error error;

static double free_frames(void)
{
    fsc_device_info info = {.size = sizeof info};
    (void)fsc_device_describe(0, &info, NULL);
    return (double)info.free_bytes / (4.0 * WIDTH * HEIGHT);
}

static bool measure(const char *spec, bool in_place)
{
    const fsc_context_options on_gpu = {.size = sizeof on_gpu, .devices = "cuda"};
    const fsc_run_options queued = {.size = sizeof queued, .asynchronous = true};
    const int frame_count = in_place ? 1 : 2;
    fsc_context *context = NULL;
    fsc_chain *chain = NULL;
    fsc_frame frames[2] = {{0}};
    bool well = fsc_context_create(&on_gpu, &context, &error) == FSC_OK &&
                fsc_chain_parse(spec, &chain, &error) == FSC_OK;
    const double at_start = free_frames();
    for (int index = 0; well && index < frame_count; index++) {
        well = fsc_frame_create(context, WIDTH, HEIGHT, FSC_MEMORY_CUDA, &frames[index], &error) ==
               FSC_OK;
        frames[index].opaque = true;
    }
    printf("%s\t%s", spec, in_place ? "in place" : "apart");
    for (int run = 1; well && run <= RUNS; run++) {
        well = fsc_run(context, chain, frames, &frames[frame_count - 1], &queued, &error) == FSC_OK;
        if (well && (run == 1 || run == RUNS)) {
            well = fsc_context_wait(context, &error) == FSC_OK;
            double scratch = (double)fsc_context_scratch_bytes(context) / (4.0 * WIDTH * HEIGHT);
            printf("\t%.2f\t%.2f", frame_count + scratch, at_start - free_frames());
        }
    }
    printf("\n");
    fsc_frame_destroy(&frames[0]);
    fsc_frame_destroy(&frames[1]);
    fsc_chain_destroy(chain);
    fsc_context_destroy(context);
    return well;
}

int main(void)
{
    const char *const specs[] = {"sobel", "median,box=40,unsharp,clahe,dilate,invert",
                                 "gaussian,canny,dilate"};
    printf("chain\tframes\tlibrary\tdriver\tlibrary_later\tdriver_later\n");
    for (size_t index = 0; index < 2 * sizeof specs / sizeof *specs; index++) {
        if (!measure(specs[index / 2], index % 2)) {
            (void)fprintf(stderr, "device_memory: %s\n", error.message);
            return 1;
        }
    }
    return 0;
}
