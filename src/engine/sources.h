/* The images that a run starts from: the source, and then the further inputs in its options. */
#ifndef FSC_ENGINE_SOURCES_H
#define FSC_ENGINE_SOURCES_H

#include <filterscope/context.h>

#include "engine/planner.h"

/* Checks the options, and replaces a count of 0 stages by the number that are left. */
fsc_status fsc_run_options_read(const fsc_chain *chain, const fsc_run_options *given,
                                fsc_run_options *options, fsc_error *error);
/* The rest of the engine trusts inputs that have passed this. A run needs their pixels, but a
 * description of one does not. */
fsc_status fsc_inputs_check(const fsc_run_options *options, bool need_pixels, fsc_error *error);

/* The request for some stages of a chain. `chain` may be NULL if `options` counts no stages. */
fsc_request fsc_request_for(const fsc_chain *chain, const fsc_run_options *options,
                            const fsc_value *source);
/* Gives a plane for each of that request's sources. */
void fsc_source_planes(const fsc_run_options *options, const fsc_plane *source,
                       fsc_plane planes[FSC_MAX_SOURCES]);
/* The request for planes like those, which may since have become batches or bands. */
fsc_request fsc_request_on(const fsc_chain *chain, const fsc_run_options *options,
                           const fsc_plane *planes);

#endif
