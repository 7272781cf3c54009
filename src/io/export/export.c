#include "io/export/export.h"

#include "io/export/opencv.h"

#include <filterscope/config.h>

#include <stdlib.h>

static fsc_status print_json(FILE *file, const char *name, const fsc_chain *chain, fsc_error *error)
{
    fsc_text text = {0};
    const fsc_status status = fsc_config_format(name, chain, &text, error);
    if (status == FSC_OK) {
        (void)fputs(text.bytes, file);
    }
    fsc_text_destroy(&text);
    return status;
}

fsc_status export_chain(export_form form, const char *name, const fsc_chain *chain,
                        const command_files *files, char **text, fsc_error *error)
{
    *text = NULL;
    if (form == EXPORT_COMMAND) {
        return command_line_for_apply(chain, files, text, error);
    }
    size_t size = 0;
    FILE *file = open_memstream(text, &size);
    fsc_status status = FSC_OK;
    if (file) {
        status = (form == EXPORT_JSON ? print_json : export_opencv)(file, name, chain, error);
    }
    if (!file || fclose(file) != 0 || !*text) {
        status = fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the chain's text");
    }
    if (status != FSC_OK) {
        free(*text);
        *text = NULL;
    }
    return status;
}
