/* The commands that make, rename and delete whole chains. Each opens its dialog, and acts when it
 * is run again while that is open. */
#ifndef VIEWER_INPUT_CHAINS_NAMING_H
#define VIEWER_INPUT_CHAINS_NAMING_H

#include "viewer/model/workbench.h"

/* `dialog` is DIALOG_NEW_CHAIN, DIALOG_DUPLICATE or DIALOG_RENAME. */
fsc_status naming_name_chain(workbench *bench, int dialog, fsc_error *error);
fsc_status naming_delete_chain(workbench *bench, int unused, fsc_error *error);
/* A built-in chain can be neither renamed nor deleted. */
bool naming_is_users_chain(const workbench *bench);

/* Says why the open dialog's name cannot be given. */
fsc_status naming_check(const workbench *bench, fsc_error *error);
/* A free name from the chain's filters, such as "gaussian-sobel"; empty if it has none. */
void naming_suggest(const workbench *bench, char name[CHAIN_NAME_SIZE]);
/* The chain's name, as far as a file can have it. */
void naming_file_stem(const workbench *bench, char stem[CHAIN_NAME_SIZE]);

#endif
