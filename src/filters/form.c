/* Compiles a fast form for the host, which needs only its schedule. This file is compiled once for
 * each form, and the build sets FSC_FORM to its symbol and FSC_FORM_FILE to its file. */
#include "backends/opencl/code.h"
#include "kernels/common/operands.h"

#include FSC_FORM_FILE

_Static_assert(FSC_SAMPLE_U8 == 0 && FSC_SAMPLE_F32 == 2, "form.h gives these as numbers");

#define TEXT_OF(symbol) JOIN(symbol, _text)
#define JOIN(first, second) first##second

static fsc_form_schedule schedule(const fsc_job *job)
{
    const operands in = operands_on_host(job, NULL);
    const form_facts facts = {job->tuning == FSC_TUNED_BYTES, fsc_form_channels(job)};
    return plan_form(&in, job->settings, facts);
}

extern const unsigned char TEXT_OF(FSC_FORM)[];
const fsc_form FSC_FORM = {TEXT_OF(FSC_FORM), schedule};
