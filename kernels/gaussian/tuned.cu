// The Gaussian, on the separable kernel.
#include "kernels/gaussian/launch.h"

namespace
{

int launch_gaussian(const fsc_cuda_job *job)
{
    return launch_taps(job, Finish::Blur);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_gaussian_cuda = {launch_gaussian};
