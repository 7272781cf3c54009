/* Which of a raw kernel's arguments are the sizes and the images. Tutorials write them in every
 * order, so this goes by their types and names. */
#ifndef FSC_CHAIN_USER_ROLES_H
#define FSC_CHAIN_USER_ROLES_H

#include "chain/user/arguments.h"
#include "filters/user/filter.h"

/* Gives the index in `list` of the argument in each role before FSC_RAW_PARAMETER. False if there
 * are not two pointers and two whole numbers. */
bool fsc_find_roles(const fsc_user_filter *filter, const fsc_argument_list *list,
                    int places[FSC_RAW_PARAMETER]);

/* What to do about a further argument that seems to describe the image's layout, or NULL. */
const char *fsc_layout_advice(const fsc_argument *argument);

#endif
