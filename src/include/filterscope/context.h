/* A context runs chains on a device, or on several. It owns the threads, the GPU's queue and the
 * scratch memory, which it allocates once for a size of frame.
 *
 * One thread at a time may use a context, and it may be any thread. Contexts are independent:
 * give each working thread its own. Every call leaves the current CUDA device as it found it.
 *
 * A forked child may destroy what it inherits. A CPU context still runs there, on one thread, and
 * one with a GPU fails with FSC_ERROR_NO_DEVICE. */
#ifndef FILTERSCOPE_CONTEXT_H
#define FILTERSCOPE_CONTEXT_H

#include <filterscope/chain.h>
#include <filterscope/frame.h>

FSC_BEGIN_DECLARATIONS

#define FSC_MAX_DEVICES 16
#define FSC_DEVICE_CPU (-1)
#define FSC_DEVICE_OPENCL (-2)

typedef struct fsc_context fsc_context;

typedef struct fsc_context_options {
    size_t size;
    /* "auto" (or NULL): the first usable CUDA device, or else the CPU. "all": every one, or else
     * the CPU. Or a list of "cpu", "cuda", "cuda:N", "opencl" and "opencl:N" with commas between,
     * each of which must work. Several devices share each frame in bands; results gather on the
     * first listed that is not "cpu". */
    const char *devices;
    int threads; /* for the CPU; 0 is one for each core that the process may use */
    /* OpenCL compiles a built-in filter at its first use, and keeps it here. The folder is made if
     * need be, and is not used if another user can write to it. NULL keeps code in memory alone. */
    const char *cache_folder;
} fsc_context_options;

/* `options` may be NULL. The first CUDA context of a process takes about 0.2 s to start. */
FSC_API fsc_status fsc_context_create(const fsc_context_options *options, fsc_context **context,
                                      fsc_error *error);
FSC_API void fsc_context_destroy(fsc_context *context);

/* Such as "NVIDIA H100 80GB HBM3" or "CPU (16 threads, AVX2)". Lives as long as the context. */
FSC_API const char *fsc_context_name(const fsc_context *context);
/* Why "auto" or "all" gave the CPU, or NULL. */
FSC_API const char *fsc_context_fallback_reason(const fsc_context *context);
FSC_API int fsc_context_device_count(const fsc_context *context);
/* A CUDA device number, FSC_DEVICE_CPU or FSC_DEVICE_OPENCL. Device 0 is where the context's frames
 * live. */
FSC_API int fsc_context_device(const fsc_context *context, int index);
/* The same device as a list names it, such as "opencl:1"; or NULL. Lives as long as the context. */
FSC_API const char *fsc_context_device_id(const fsc_context *context, int index);
/* Where a frame should be for this context to filter it with no transfer. */
FSC_API fsc_memory fsc_context_memory(const fsc_context *context);
/* Bytes that the context holds on device 0 for its own use. */
FSC_API size_t fsc_context_scratch_bytes(const fsc_context *context);
/* Waits for every asynchronous run so far. */
FSC_API fsc_status fsc_context_wait(fsc_context *context, fsc_error *error);

/* Allocates an RGBA8 frame, top row first, with no gap between rows and undefined pixels. Host
 * memory needs no context. Pinned memory is plain host memory on a context with no CUDA. */
FSC_API fsc_status fsc_frame_create(fsc_context *context, int width, int height, fsc_memory memory,
                                    fsc_frame *frame, fsc_error *error);
FSC_API fsc_status fsc_frame_create_as(fsc_context *context, int width, int height,
                                       fsc_format format, fsc_memory memory, fsc_frame *frame,
                                       fsc_error *error);
/* Frees what either of those allocated and zeroes the struct; a zeroed frame is left alone.
 * Any thread may call it, before or after the context's end. */
FSC_API void fsc_frame_destroy(fsc_frame *frame);

/* A further image, for the stages that name it in `from` or `with`. */
typedef struct fsc_input {
    const char *name;
    fsc_frame frame;
    fsc_units units;
} fsc_input;

typedef struct fsc_run_options {
    size_t size;
    int first_stage;
    int stage_count; /* 0 runs to the end */
    bool unfused;    /* give every stage its own passes over RGBA; the bytes are the same */
    /* Return once the work is queued on the GPU. The frames, but not the chain, must stay as they
     * are until the stream has finished or fsc_context_wait returns. The CPU always finishes. */
    bool asynchronous;
    /* A cudaStream_t to order the run in. NULL is the context's own, which is ordered with CUDA's
     * default stream. On OpenCL it orders only the copying of frames in CUDA memory. */
    void *stream;
    /* Asked often, and from any of the context's threads. On true the run soon returns
     * FSC_ERROR_CANCELLED, and the destination's pixels are undefined. */
    bool (*cancelled)(void *data);
    void *cancel_data;
    fsc_units source_units;
    /* The destination's nominal range, to which the result's is scaled. Zeroed, it is the result's
     * own if the two have one type of sample, and else the usual one. */
    fsc_range destination_range;
    /* At most FSC_MAX_INPUTS. A run from a later `first_stage` is given the output of the stage
     * before that as its source, and finds here any earlier one that it names, "source" included.
     */
    const fsc_input *inputs;
    int input_count;
} fsc_run_options;

/* Filters `source` into `destination`, and sets its `opaque` flag. The destination has the result's
 * size: the source's, unless the chain moves pixels, when fsc_describe_result gives it.
 * The two may differ in stride, origin and memory, and may be the same pixels or overlap.
 * Filtering is at the source's depth, and the result is then given the destination's format: scaled
 * as by `convert` for another type of sample, its luma for grey, and with any alpha dropped where
 * there is no place for it.
 * A NULL chain copies, which is how frames are uploaded and read back. `options` may be NULL. */
FSC_API fsc_status fsc_run(fsc_context *context, const fsc_chain *chain, const fsc_frame *source,
                           fsc_frame *destination, const fsc_run_options *options,
                           fsc_error *error);

/* What a run would give. `format` holds it exactly: grey if it is grey and opaque, or else RGBA. */
typedef struct fsc_result {
    size_t size; /* set by the caller */
    int width;
    int height;
    fsc_format format;
    fsc_units units; /* with its range always stated */
    bool opaque;
    /* Where its pixels come from, following each stage's first input. This matrix, row by row,
     * takes (x, y, 1) in the result to (wx, wy, w) in the source. Whole numbers are pixels'
     * centres. */
    double to_source[9];
    int moved_by; /* the last stage on that path that moves pixels, or -1 */
} fsc_result;

/* Looks at no pixels, and neither `source` nor further inputs need have any. It refuses all that a
 * run would, such as a result past the size limits. `chain` and `options` may be NULL. */
FSC_API fsc_status fsc_describe_result(const fsc_chain *chain, const fsc_frame *source,
                                       const fsc_run_options *options, fsc_result *result,
                                       fsc_error *error);

typedef struct fsc_pass_summary {
    uint64_t stages; /* bit N is set if the pass does stage N's work, or some of it */
    bool reads_grey; /* one sample a pixel, in place of four */
    bool writes_grey;
} fsc_pass_summary;

/* Says how a chain is fused into passes over opaque or transparent RGBA8 frames of 3840x2160.
 * Writes at most `capacity` summaries, and sets `count` to the number of passes. */
FSC_API fsc_status fsc_explain(fsc_context *context, const fsc_chain *chain, bool opaque,
                               fsc_pass_summary *passes, int capacity, int *count,
                               fsc_error *error);
/* The same for a run between frames like these, which need have no pixels. */
FSC_API fsc_status fsc_explain_run(fsc_context *context, const fsc_chain *chain,
                                   const fsc_frame *source, const fsc_frame *destination,
                                   const fsc_run_options *options, fsc_pass_summary *passes,
                                   int capacity, int *count, fsc_error *error);

FSC_END_DECLARATIONS
#endif
