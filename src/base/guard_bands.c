#include "base/guard_bands.h"

#include "base/arithmetic.h"

/* The last blocks of threads overhang an image by up to 15 rows, and a stencil reads further. */
enum { BAND_ROWS = 64, SMALLEST_BAND = 256 << 10 };

static fsc_guarded place(size_t start, fsc_pixel_type type, int width, int height)
{
    const fsc_value value = {.width = width,
                             .height = height,
                             .frames = 1,
                             .layout = type.channels == 1 ? FSC_LAYOUT_GREY : FSC_LAYOUT_RGBA,
                             .sample = type.sample,
                             .units = fsc_usual_units(type.sample)};
    const size_t row = fsc_value_row_bytes(&value);
    const size_t wanted = fsc_round_up(BAND_ROWS * row, FSC_GUARD_ALIGNMENT);
    const size_t band = wanted > SMALLEST_BAND ? wanted : SMALLEST_BAND;
    const size_t image_end = start + band + row * (size_t)height;
    return (fsc_guarded){.value = value,
                         .start = start,
                         .image = start + band,
                         .image_end = image_end,
                         .end = fsc_round_up(image_end + band, FSC_GUARD_ALIGNMENT)};
}

fsc_guard_bands fsc_guard_bands_for(const fsc_raw_kernel *kernel, int width, int height)
{
    const fsc_guarded source = place(0, kernel->source, width, height);
    const fsc_guarded destination = place(source.end, kernel->destination, width, height);
    return (fsc_guard_bands){source, destination, destination.end};
}

fsc_plane fsc_guarded_plane(const fsc_guarded *guarded, uint8_t *block, fsc_memory memory)
{
    return fsc_value_plane(&guarded->value, block + guarded->image,
                           (ptrdiff_t)fsc_value_row_bytes(&guarded->value), memory);
}
