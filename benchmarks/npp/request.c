#include "request.h"

#include <string.h>

static unsigned table_bit(const char *name)
{
    for (int index = 0; index < TABLES; index++) {
        if (strcmp(name, tables[index].name) == 0) {
            return 1U << index;
        }
    }
    return 0;
}

fsc_status request_read(char **arguments, request *asked, fsc_error *error)
{
    *asked = (request){.data = "photo",
                       .sizes = {"1920x1080", "3840x2160", "7680x4320", "4001x2999"},
                       .with_npp = true};
    int sizes = 0;
    int rows = 0;
    for (char **word = arguments + 1; *word; word++) {
        if (strcmp(*word, "--image") == 0 && word[1]) {
            asked->image = *++word;
        } else if (strcmp(*word, "--data") == 0 && word[1]) {
            asked->data = *++word;
        } else if (strcmp(*word, "--size") == 0 && word[1] && sizes < MOST_SIZES) {
            asked->sizes[sizes++] = *++word;
            asked->sizes[sizes] = NULL;
        } else if (strcmp(*word, "--format") == 0 && word[1] && table_bit(word[1])) {
            asked->tables |= table_bit(*++word);
        } else if (strcmp(*word, "--no-npp") == 0) {
            asked->with_npp = false;
        } else if (**word != '-' && rows < MOST_ROWS) {
            asked->rows[rows++] = (row){.spec = *word};
        } else {
            return fsc_fail(error, FSC_ERROR_ARGUMENT, "cannot take %s", *word);
        }
    }
    return FSC_OK;
}
