#include "cli/utf8.h"

#include <stddef.h>
#include <stdint.h>

int utf8_length(const char *text)
{
    /* For each range of first bytes, the range of the second; later ones are 80 to BF. */
    static const struct {
        uint8_t first_low, first_high, second_low, second_high, length;
    } forms[] = {
        {0x00, 0x7F, 0x00, 0xFF, 1}, {0xC2, 0xDF, 0x80, 0xBF, 2}, {0xE0, 0xE0, 0xA0, 0xBF, 3},
        {0xE1, 0xEC, 0x80, 0xBF, 3}, {0xED, 0xED, 0x80, 0x9F, 3}, {0xEE, 0xEF, 0x80, 0xBF, 3},
        {0xF0, 0xF0, 0x90, 0xBF, 4}, {0xF1, 0xF3, 0x80, 0xBF, 4}, {0xF4, 0xF4, 0x80, 0x8F, 4}};
    const uint8_t *bytes = (const uint8_t *)text;
    for (size_t form = 0; form < sizeof forms / sizeof *forms; form++) {
        if (bytes[0] < forms[form].first_low || bytes[0] > forms[form].first_high) {
            continue;
        }
        for (int at = 1; at < forms[form].length; at++) {
            if (bytes[at] < (at == 1 ? forms[form].second_low : 0x80) ||
                bytes[at] > (at == 1 ? forms[form].second_high : 0xBF)) {
                return 0;
            }
        }
        /* XML refuses U+FFFE and U+FFFF. */
        return bytes[0] == 0xEF && bytes[1] == 0xBF && bytes[2] >= 0xBE ? 0 : forms[form].length;
    }
    return 0;
}
