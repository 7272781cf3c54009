#include "cli/batch/pages.h"

#include <limits.h>

#include "cli/common/arguments.h"
#include "io/files/file.h"
#include "platform/wording/spelling.h"

fsc_status batch_pages_read(const char *text, batch_pages *pages, fsc_error *error)
{
    long long ends[2] = {1, 1};
    if (text && os_same_name(text, "all")) {
        *pages = (batch_pages){.first = 1, .given = true};
        return FSC_OK;
    }
    if (text && arguments_match(text, "", ends)) {
        ends[1] = ends[0];
    } else if (text && !arguments_match(text, "-", ends)) {
        ends[0] = 0;
    }
    if (ends[0] < 1 || ends[0] > ends[1] || ends[1] >= INT_MAX) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--pages must be all, a page's number from 1, or a range such as 2-5, not "
                        "\"%s\"",
                        text);
    }
    *pages = (batch_pages){.first = (int)ends[0], .last = (int)ends[1], .given = text != NULL};
    return FSC_OK;
}

batch_pages batch_pages_of(const batch_pages *pages, bool whole_by_default)
{
    return whole_by_default && !pages->given ? (batch_pages){.first = 1} : *pages;
}

fsc_status batch_pages_find_last(const batch_pages *pages, const char *input, int count, int *last,
                                 fsc_error *error)
{
    *last = pages->last ? pages->last : count;
    if (*last > count) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s: --pages asks for page %d, but it has only %d",
                        file_input_name(input), *last, count);
    }
    return FSC_OK;
}
