/* The process in which trials run. trial.h starts it. */
#ifndef IO_USER_FILTERS_TRIAL_CHILD_H
#define IO_USER_FILTERS_TRIAL_CHILD_H

/* Call it first in main, with main's arguments. In a trial's child it never returns, and anywhere
 * else it does nothing. */
void trial_child_serve(int count, char *const *words);

#endif
