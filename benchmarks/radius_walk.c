/* Times every radius and sigma of each filter on a GPU, opaque and transparent, at 1080p and 4K.
 *
 *     radius_walk PHOTO [FILTER...] > walk.tsv
 *     radius_walk.py walk.tsv chart.svg
 *
 * It finds the filters by their descriptors, and walks each shape of window. At 1080p every result
 * is checked against the CPU. */
#include <stdio.h>
#include <string.h>

#include "common/stand.h"

static const double milliseconds_a_point = 2.5;
static const char *const sizes[] = {"1920x1080", "3840x2160"};
static const char *const pictures[] = {"photo", "transparent"};

typedef struct walk {
    const fsc_filter *filter;
    const fsc_parameter *reach;
    const char *shape; /* or NULL */
    const char *picture;
    bool checked;
} walk;

static const fsc_parameter *parameter_named(const fsc_filter *filter, const char *name)
{
    return fsc_filter_parameter(filter, fsc_filter_find_parameter(filter, name));
}

static void walk_values(stand *bench, const walk *way)
{
    const entrant copier = stand_chain(NULL);
    const double copy = stand_measure(bench, &copier);
    /* A Gaussian reaches three sigmas, so these steps meet every width of window. */
    const double step = way->reach->type == FSC_PARAMETER_INTEGER ? 1 : 1 / 3.0;
    for (int steps = 1; steps * step <= way->reach->maximum; steps++) {
        char spec[128];
        (void)snprintf(spec, sizeof spec, "%s=%s=%.4g%s%s", way->filter->name, way->reach->name,
                       steps * step, way->shape ? ":shape=" : "", way->shape ? way->shape : "");
        fsc_chain *chain = NULL;
        if (fsc_chain_parse(spec, &chain, &stand_error) != FSC_OK) {
            require(way->shape && steps > 1); /* some shapes end sooner */
            return;
        }
        const entrant us = stand_chain(chain);
        const double time = stand_measure(bench, &us);
        if (way->checked) {
            stand_check(bench, chain, spec, 0);
        }
        printf("%dx%d\t%s\t%s\t%s\t%s\t%.4g\t%d\t%.1f\t%.1f\n", bench->picture.width,
               bench->picture.height, way->picture, way->filter->name, way->shape ? way->shape : "",
               way->reach->name, steps * step, fsc_chain_halo(chain, 0), 1e3 * copy, 1e3 * time);
        fsc_chain_destroy(chain);
    }
}

static void walk_filter(stand *bench, walk way)
{
    way.reach = parameter_named(way.filter, "radius");
    way.reach = way.reach ? way.reach : parameter_named(way.filter, "sigma");
    const fsc_parameter *shapes = parameter_named(way.filter, "shape");
    if (way.reach && !shapes) {
        walk_values(bench, &way);
    }
    for (int index = 0; way.reach && shapes && shapes->choices[index]; index++) {
        way.shape = shapes->choices[index];
        walk_values(bench, &way);
    }
}

static bool is_among(const char *name, char *const *names)
{
    while (*names && strcmp(name, *names) != 0) {
        names++;
    }
    return *names != NULL;
}

int main(int count, char **arguments)
{
    require(count > 1 ||
            !fsc_fail(&stand_error, FSC_ERROR_ARGUMENT, "usage: radius_walk PHOTO [FILTER...]"));
    static stand bench;
    stand_open(&bench, "cuda", arguments[1], milliseconds_a_point);
    printf("# %s\n", fsc_context_name(bench.device));
    puts("size\tpicture\tfilter\tshape\tparameter\tvalue\thalo\tcopy_us\tus");
    for (int turn = 0; turn < 4; turn++) {
        walk way = {.picture = pictures[turn % 2], .checked = turn < 2};
        stand_set_up(&bench, sizes[turn / 2], way.picture, FSC_FORMAT_RGBA8, NULL);
        for (int index = 0; index < fsc_filter_count(); index++) {
            way.filter = fsc_filter_at(index);
            if (count == 2 || is_among(way.filter->name, arguments + 2)) {
                walk_filter(&bench, way);
            }
        }
        stand_take_down(&bench);
    }
    stand_close(&bench);
    return 0;
}
