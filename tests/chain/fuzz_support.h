/* What the fuzz targets of chains and configs share. */
#ifndef TESTS_CHAIN_FUZZ_SUPPORT_H
#define TESTS_CHAIN_FUZZ_SUPPORT_H

#include <filterscope/config.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "target.h"

#define REQUIRE(truth) require(truth, #truth)

static inline void require(bool truth, const char *text)
{
    if (!truth) {
        fprintf(stderr, "not so: %s\n", text);
        abort();
    }
}

/* NULL if the bytes are refused, which must be as the user's fault and with the file's name. */
static inline fsc_config *parse_or_refuse(const void *bytes, size_t size)
{
    fsc_config *config = NULL;
    fsc_error error;
    const fsc_status status = fsc_config_parse(bytes, size, "input", &config, &error);
    REQUIRE(status == FSC_OK ||
            (status == FSC_ERROR_CONFIG && !config && strncmp(error.message, "input", 5) == 0));
    return config;
}

static inline bool holds(const fsc_config *config, const char *name, const fsc_chain *chain)
{
    int index;
    return fsc_config_find_chain(config, name, &index, NULL) == FSC_OK &&
           fsc_chain_equal(chain, fsc_config_chain(config, index));
}

#endif
