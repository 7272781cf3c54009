#include <filterscope/filterscope.h>

#include <stdio.h>

int main(void)
{
    printf("filterscope %s\n", fsc_version());
    return 0;
}
