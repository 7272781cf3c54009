#include "io/modules/openexr_pages.h"

#include <ImfChannelList.h>
#include <algorithm>
#include <cctype>
#include <map>

/* A layer's whole channel names, by their last parts in capitals. */
using layer_channels = std::map<std::string, std::string>;

static std::map<std::string, layer_channels> group_by_layer(const Imf::ChannelList &channels)
{
    std::map<std::string, layer_channels> layers;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        const std::string name = channel.name();
        const size_t dot = name.rfind('.');
        std::string last = name.substr(dot + 1);
        for (char &letter : last) {
            letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
        }
        for (const char *word : {"RED", "GREEN", "BLUE", "ALPHA"}) {
            last = last == word ? last.substr(0, 1) : last;
        }
        layer_channels &layer = layers[dot == std::string::npos ? "" : name.substr(0, dot)];
        while (!layer.emplace(last, name).second) {
            last += '+';
        }
    }
    return layers;
}

/* Moves channels from the layer to the page, if it has them all. */
static bool take(layer_channels &layer, std::initializer_list<const char *> names,
                 openexr_page &page)
{
    if (!std::all_of(names.begin(), names.end(), [&](auto name) { return layer.count(name); })) {
        return false;
    }
    for (const char *name : names) {
        page.channels.push_back(layer.extract(name).mapped());
    }
    return true;
}

static int rank(const openexr_page &page)
{
    return !page.light ? 0 : page.layer.empty() ? 5 : static_cast<int>(page.channels.size());
}

std::vector<openexr_page> openexr_list_pages(const Imf::Header &header, int part)
{
    std::vector<openexr_page> pages;
    for (auto &[name, layer] : group_by_layer(header.channels())) {
        openexr_page page = {part, name, {}, false, true};
        page.chroma = take(layer, {"Y", "RY", "BY"}, page);
        /* Beside an X, a Y is a coordinate. */
        if (page.chroma || take(layer, {"R", "G", "B"}, page) ||
            (!layer.count("X") && take(layer, {"Y"}, page))) {
            take(layer, {"A"}, page);
            pages.push_back(page);
        }
        for (const auto &[last, channel] : layer) {
            pages.push_back(
                {part, name, {channel}, false, last == "R" || last == "G" || last == "B"});
        }
    }
    std::stable_sort(pages.begin(), pages.end(),
                     [](const auto &one, const auto &other) { return rank(one) > rank(other); });
    return pages;
}
