/* What a config holds, for the code that reads and writes one. */
#ifndef FSC_CHAIN_CONFIG_H
#define FSC_CHAIN_CONFIG_H

#include <filterscope/config.h>

#include "chain/names.h"

enum { FSC_CONFIG_VERSION = 1, FSC_SETTING_COUNT = 6 };

/* A dot in a name means a key within an object. */
extern const fsc_parameter fsc_settings[FSC_SETTING_COUNT];

typedef struct fsc_named_chain {
    char *name;
    char *source;
    fsc_chain *chain; /* NULL if it is unavailable; then its list is kept, to be read again */
    char *list;       /* as JSON: the one member of an object */
    int line;         /* where that started */
} fsc_named_chain;

struct fsc_config {
    fsc_named_chain *chains;
    int chain_count;
    fsc_name_index chain_index; /* each chain's position, by its name */
    fsc_binding **bindings;     /* each is one allocation, with its strings */
    int binding_count;
    fsc_name_index binding_index;       /* each binding's position, by its command */
    double settings[FSC_SETTING_COUNT]; /* NaN where left out */
};

/* The index in fsc_settings, or -1. */
int fsc_setting_find(const char *name);

/* These add a copy at the end, and do not look for one of the same name. After the last, call
 * fsc_config_index. */
fsc_status fsc_config_add_chain(fsc_config *config, const fsc_named_chain *named, fsc_error *error);
fsc_status fsc_config_add_binding(fsc_config *config, const fsc_binding *binding, fsc_error *error);
/* Makes the chains and bindings that were added findable by name. */
fsc_status fsc_config_index(fsc_config *config, fsc_error *error);

/* A chain's name is any UTF-8 text that is not empty. */
fsc_status fsc_config_check_name(const char *name, fsc_error *error);

#endif
