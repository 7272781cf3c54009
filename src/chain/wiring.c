#include "chain/wiring.h"

#include <stdio.h>
#include <string.h>

#include "chain/values.h"
#include "filters/branches.h"

static const char *const port_keys[FSC_PORTS] = {"from", "with"};
static const fsc_label source_label = {FSC_SOURCE_NAME};

static const char *filter_name(const fsc_chain *chain, int stage)
{
    return chain->stages[stage].descriptor->filter.name;
}

static fsc_label *port_of(fsc_stage *stage, fsc_port port)
{
    return port == FSC_PORT_FROM ? &stage->from : &stage->with;
}

static bool names_stage(const fsc_chain *chain, int reader, fsc_port port, int stage)
{
    return fsc_label_is(fsc_stage_port(&chain->stages[reader], port), chain->stages[stage].as.text);
}

/* The further inputs so far, without repeats. */
typedef struct input_list {
    const char *names[FSC_MAX_INPUTS + FSC_PORTS];
    int count;
} input_list;

static void add_input(input_list *inputs, const fsc_chain *chain, int stage, fsc_port port)
{
    const fsc_label *name = fsc_stage_port(&chain->stages[stage], port);
    bool is_new = fsc_stage_feeder(chain->stages, stage, port) == FSC_FEEDER_INPUT;
    for (int index = 0; is_new && index < inputs->count; index++) {
        is_new = !fsc_label_is(name, inputs->names[index]);
    }
    if (is_new) {
        inputs->names[inputs->count++] = name->text;
    }
}

static fsc_status check_stage(const fsc_chain *chain, int stage, input_list *inputs,
                              fsc_error *error)
{
    const fsc_label *name = &chain->stages[stage].as;
    const int earlier = fsc_find_named_stage(chain->stages, stage, name->text);
    if (earlier >= 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "as=%s repeats the name of stage %d (%s)",
                        name->text, earlier + 1, filter_name(chain, earlier));
    }
    if (fsc_label_is(name, FSC_SOURCE_NAME)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "as=%s repeats the name of the untouched image",
                        name->text);
    }
    for (fsc_port port = FSC_PORT_FROM; port <= FSC_PORT_WITH; port++) {
        const char *read = fsc_stage_port(&chain->stages[stage], port)->text;
        const int named = *read ? fsc_find_named_stage(chain->stages, chain->length, read) : -1;
        if (named >= stage) {
            return fsc_fail(error, FSC_ERROR_CONFIG,
                            "%s=%s names stage %d (%s), but only an earlier stage can be read",
                            port_keys[port], read, named + 1, filter_name(chain, named));
        }
        add_input(inputs, chain, stage, port);
    }
    if (inputs->count > FSC_MAX_INPUTS) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "a chain may name at most %d images besides the source", FSC_MAX_INPUTS);
    }
    return FSC_OK;
}

fsc_status fsc_wiring_check(const fsc_chain *chain, int *culprit, fsc_error *error)
{
    input_list inputs = {.count = 0};
    for (int stage = 0; stage < chain->length; stage++) {
        fsc_error cause;
        const fsc_status status = check_stage(chain, stage, &inputs, &cause);
        if (status != FSC_OK) {
            if (culprit) {
                *culprit = stage;
            }
            return fsc_fail(error, status, "stage %d (%s): %s", stage + 1,
                            filter_name(chain, stage), cause.message);
        }
    }
    return FSC_OK;
}

/* Bit N of each is set if stage N names a given stage at that port. */
typedef struct reader_set {
    uint64_t stages[FSC_PORTS];
} reader_set;

static reader_set readers_of(const fsc_chain *chain, int stage)
{
    reader_set readers = {{0}};
    for (int reader = stage + 1; reader < chain->length; reader++) {
        for (fsc_port port = FSC_PORT_FROM; port <= FSC_PORT_WITH; port++) {
            readers.stages[port] |= (uint64_t)names_stage(chain, reader, port, stage) << reader;
        }
    }
    return readers;
}

/* The first of them, or FSC_MAX_STAGES. */
static int first_reader(reader_set readers)
{
    const uint64_t all = readers.stages[FSC_PORT_FROM] | readers.stages[FSC_PORT_WITH];
    return all ? __builtin_ctzll(all) : FSC_MAX_STAGES;
}

static void redirect(fsc_chain *chain, reader_set readers, fsc_label name)
{
    for (int reader = 0; reader < chain->length; reader++) {
        for (fsc_port port = FSC_PORT_FROM; port <= FSC_PORT_WITH; port++) {
            if (readers.stages[port] >> reader & 1) {
                *port_of(&chain->stages[reader], port) = name;
            }
        }
    }
}

fsc_status fsc_wiring_replace(fsc_chain *chain, int stage, const fsc_stage *edited,
                              fsc_error *error)
{
    const fsc_stage old = chain->stages[stage];
    const bool renamed = strcmp(old.as.text, edited->as.text) != 0;
    const reader_set readers = renamed ? readers_of(chain, stage) : (reader_set){{0}};
    const int reader = first_reader(readers);
    if (edited->as.text[0] == '\0' && reader < chain->length) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s: stage %d (%s) reads it by the name %s",
                        filter_name(chain, stage), reader + 1, filter_name(chain, reader),
                        old.as.text);
    }
    /* Each reader may spell the old name in its own letter case, which a failure must keep. */
    fsc_label read[FSC_MAX_STAGES][FSC_PORTS];
    for (int index = reader; index < chain->length; index++) {
        read[index][FSC_PORT_FROM] = chain->stages[index].from;
        read[index][FSC_PORT_WITH] = chain->stages[index].with;
    }
    chain->stages[stage] = *edited;
    redirect(chain, readers, edited->as);
    const fsc_status status = fsc_wiring_check(chain, NULL, error);
    if (status != FSC_OK) {
        chain->stages[stage] = old;
        for (int index = reader; index < chain->length; index++) {
            chain->stages[index].from = read[index][FSC_PORT_FROM];
            chain->stages[index].with = read[index][FSC_PORT_WITH];
        }
    }
    return status;
}

void fsc_wiring_bypass(fsc_chain *chain, int stage)
{
    fsc_stage *leaving = &chain->stages[stage];
    const reader_set readers = readers_of(chain, stage);
    if (stage + 1 < chain->length && leaving[1].from.text[0] == '\0') {
        leaving[1].from = leaving->from;
    }
    if (first_reader(readers) == FSC_MAX_STAGES) {
        return;
    }
    if (leaving->from.text[0] != '\0' || stage == 0) {
        redirect(chain, readers, leaving->from.text[0] != '\0' ? leaving->from : source_label);
    } else if (leaving[-1].as.text[0] != '\0') {
        redirect(chain, readers, leaving[-1].as);
    } else {
        leaving[-1].as = leaving->as;
    }
}

fsc_status fsc_wiring_check_move(const fsc_chain *chain, int stage, int position, fsc_error *error)
{
    const int step = position > stage ? 1 : -1;
    for (int passed = stage + step; passed != position + step; passed += step) {
        const int reader = step > 0 ? passed : stage;
        const int feeder = step > 0 ? stage : passed;
        if (names_stage(chain, reader, FSC_PORT_FROM, feeder) ||
            names_stage(chain, reader, FSC_PORT_WITH, feeder)) {
            return fsc_fail(error, FSC_ERROR_CONFIG,
                            "stage %d (%s) reads stage %d (%s), so it must stay after it",
                            reader + 1, filter_name(chain, reader), feeder + 1,
                            filter_name(chain, feeder));
        }
    }
    return FSC_OK;
}

const char *fsc_chain_get_name(const fsc_chain *chain, int stage, const char *key)
{
    int index = 0;
    if (!fsc_chain_filter(chain, stage) || !key ||
        fsc_stage_find_key(&chain->stages[stage], key, &index, NULL) != FSC_OK) {
        return NULL;
    }
    const fsc_label *label = fsc_stage_label(&chain->stages[stage], index);
    return label ? label->text : NULL;
}

int fsc_chain_feeder(const fsc_chain *chain, int stage, fsc_port port)
{
    return fsc_chain_filter(chain, stage) && (unsigned)port < FSC_PORTS
               ? fsc_stage_feeder(chain->stages, stage, port)
               : FSC_FEEDER_NONE;
}

const char *fsc_chain_input_name(const fsc_chain *chain, int index)
{
    input_list inputs = {.count = 0};
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        for (fsc_port port = FSC_PORT_FROM; port <= FSC_PORT_WITH; port++) {
            if (fsc_stage_reads(&chain->stages[stage], port)) {
                add_input(&inputs, chain, stage, port);
            }
        }
    }
    return index >= 0 && index < inputs.count ? inputs.names[index] : NULL;
}

static bool is_in_use(const fsc_chain *chain, const char *name)
{
    bool used = fsc_label_is(&source_label, name);
    for (const fsc_stage *stage = chain->stages; stage < chain->stages + chain->length; stage++) {
        used |= fsc_label_is(&stage->as, name) || fsc_label_is(&stage->from, name) ||
                fsc_label_is(&stage->with, name);
    }
    return used;
}

/* The stage's name. One that has none takes its filter's, with a number if that is in use. A loaded
 * filter's may have letters that a stage's name cannot. */
static fsc_label name_for_reading(fsc_chain *chain, int stage)
{
    enum { ROOM_FOR_NUMBER = 3 };
    fsc_label stem = {"stage"};
    (void)fsc_label_read(filter_name(chain, stage), &stem);
    fsc_label *name = &chain->stages[stage].as;
    for (int number = 1; name->text[0] == '\0'; number++) {
        fsc_label tried = {{0}};
        const int length = snprintf(tried.text, sizeof tried.text, "%.*s",
                                    FSC_MAX_NAME_LENGTH - ROOM_FOR_NUMBER, stem.text);
        if (number > 1) {
            (void)snprintf(tried.text + length, sizeof tried.text - (size_t)length, "%d", number);
        }
        *name = is_in_use(chain, tried.text) ? *name : tried;
    }
    return *name;
}

fsc_status fsc_chain_connect(fsc_chain *chain, int stage, fsc_port port, int feeder,
                             fsc_error *error)
{
    if (fsc_chain_feeder(chain, stage, port) == FSC_FEEDER_NONE) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the chain has no port %d at index %d",
                        (int)port, stage);
    }
    if (feeder < FSC_FEEDER_SOURCE || feeder >= stage) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "the stage at index %d can read the source or an earlier one, not index %d",
                        stage, feeder);
    }
    const int usual = port == FSC_PORT_FROM ? stage - 1 : FSC_FEEDER_SOURCE;
    fsc_label *name = port_of(&chain->stages[stage], port);
    *name = (fsc_label){{0}};
    if (feeder != usual) {
        *name = feeder == FSC_FEEDER_SOURCE ? source_label : name_for_reading(chain, feeder);
    }
    return FSC_OK;
}
