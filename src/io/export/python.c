#include "io/export/python.h"

#include "io/common/chain_text.h"
#include "io/export/python_values.h"

#include <stdlib.h>

static void print_filters(FILE *file, const fsc_chain *chain)
{
    int count = 0;
    for (; chain_text_filter_file(chain, count); count++) {
        (void)fputs(count ? ", " : ", filters=[", file);
        python_print_string(file, chain_text_filter_file(chain, count));
    }
    (void)fputs(count ? "]" : "", file);
}

/* An input's name has only letters, digits, _ and -, so it can stand in a docstring. */
static void print_function(FILE *file, const fsc_chain *chain, float white)
{
    (void)fputs("def apply_chain(image, **options):\n"
                "    \"\"\"Filters a NumPy array, or a CUDA tensor where it lies.",
                file);
    for (int index = 0; fsc_chain_input_name(chain, index); index++) {
        (void)fprintf(file, "%s%s",
                      index ? ", " : " Also give, by name: ", fsc_chain_input_name(chain, index));
    }
    (void)fputs("\"\"\"\n    return chain(image, ", file);
    if (white > 0) {
        (void)fputs("white=", file);
        python_print_number(file, white);
        (void)fputs(", ", file);
    }
    (void)fputs("**options)\n", file);
}

fsc_status export_python(FILE *file, const fsc_chain *chain, float white, fsc_error *error)
{
    char *spec = NULL;
    const fsc_status status = chain_text_make(chain, &spec, error);
    if (status != FSC_OK) {
        return status;
    }
    (void)fputs("import filterscope as fs\n\nchain = fs.Chain(", file);
    python_print_string(file, spec);
    print_filters(file, chain);
    (void)fputs(")\n\n\n", file);
    print_function(file, chain, white);
    free(spec);
    return FSC_OK;
}
