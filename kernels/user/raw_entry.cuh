// What NVRTC is given after a raw kernel. FSC_CALL_KERNEL calls it, with the macros below for its
// arguments.

// Becomes whichever type of pointer the kernel asks for.
struct fsc_any_pointer {
    void *fsc_address;

    template <typename fsc_pixel>
    __device__ operator fsc_pixel *() const
    {
        return static_cast<fsc_pixel *>(fsc_address);
    }
};

#define FSC_WIDTH fsc_job.fsc_width
#define FSC_HEIGHT fsc_job.fsc_height
#define FSC_SOURCE (fsc_any_pointer{fsc_job.fsc_source})
#define FSC_DESTINATION (fsc_any_pointer{fsc_job.fsc_destination})
#define FSC_INTEGER(index) fsc_job.fsc_values[index].fsc_whole
#define FSC_REAL(index) fsc_job.fsc_values[index].fsc_real

static __device__ __forceinline__ void fsc_call_kernel(const fsc_work &fsc_job)
{
    FSC_CALL_KERNEL;
}
