#include "io/export/export.h"

#include "io/export/opencv.h"
#include "io/export/python.h"

#include <filterscope/config.h>

#include <stdlib.h>

const char *const export_form_names[] = {[EXPORT_PYTHON] = "python",
                                         [EXPORT_OPENCV] = "opencv",
                                         [EXPORT_JSON] = "json",
                                         [EXPORT_COMMAND] = "command",
                                         NULL};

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
    if (file && form == EXPORT_PYTHON) {
        status = export_python(file, chain, files->white, error);
    } else if (file) {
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

fsc_status export_print(export_form form, const char *name, const fsc_chain *chain,
                        const command_files *files, fsc_error *error)
{
    char *text = NULL;
    const fsc_status status = export_chain(form, name, chain, files, &text, error);
    if (status == FSC_OK) {
        printf("%s%s", text, form == EXPORT_COMMAND ? "\n" : "");
    }
    free(text);
    return status;
}
