#include <filterscope/api.h>

const char *fsc_version(void)
{
    return FSC_VERSION;
}
