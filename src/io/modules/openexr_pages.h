/* The pictures among an OpenEXR file's channels, which have names such as "R" or "diffuse.G". What
 * comes before the last dot is a layer. */
#ifndef IO_MODULES_OPENEXR_PAGES_H
#define IO_MODULES_OPENEXR_PAGES_H

#include <ImfHeader.h>
#include <string>
#include <vector>

struct openexr_page {
    int part;
    std::string layer;
    std::vector<std::string> channels; /* grey, grey and alpha, RGB or RGBA */
    bool chroma;                       /* the colours are stored as Y, RY and BY */
    bool light;                        /* it is not data, such as depth */
};

/* Each layer's colour or luminance is a page, with its alpha, and so is every other channel. The
 * likeliest to be the main picture comes first. */
std::vector<openexr_page> openexr_list_pages(const Imf::Header &header, int part);

#endif
