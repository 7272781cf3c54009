/* The functions of workbench.h that concern the user's own filters. */
#include "viewer/model/chains.h"
#include "viewer/model/workbench.h"

fsc_filter_set *workbench_filter_set(const workbench *bench)
{
    return filter_files_set(bench->chains.filter_files);
}

void workbench_list_filters(workbench *bench)
{
    if (bench->chains.filter_files) {
        filter_files_read_folder(bench->chains.filter_files);
    }
}

int workbench_filter_count(const workbench *bench)
{
    const fsc_filter_set *set = workbench_filter_set(bench);
    return fsc_filter_count() + (set ? fsc_filter_set_count(set) : 0);
}

const fsc_filter *workbench_filter_at(const workbench *bench, int index)
{
    const int loaded = workbench_filter_count(bench) - fsc_filter_count();
    return index < loaded ? fsc_filter_set_at(workbench_filter_set(bench), index)
                          : fsc_filter_at(index - loaded);
}

fsc_status workbench_runnable_chain(const workbench *bench, fsc_chain **chain, fsc_error *error)
{
    const fsc_status status = chains_assign(chain, workbench_chain(bench), error);
    if (status == FSC_OK) {
        live_filters_hold_back(&bench->filters, *chain);
    }
    return status;
}

static trial_settings settings_of(const workbench *bench)
{
    return (trial_settings){bench->devices, bench->time_limit, bench->wake};
}

/* It counts as an edit, unless the chain is still just what the command line gave. */
static fsc_status add_stage_for(workbench *bench, const live_file *file, fsc_error *error)
{
    chain_entry *entry = workbench_entry(bench);
    if (chains_last_stage_of(entry->history.chain, file->name) >= 0) {
        return FSC_OK;
    }
    const bool as_given = entry->never_saved && !chain_entry_edited(entry);
    fsc_status status = workbench_add_stage(bench, file->name, error);
    if (status == FSC_OK && as_given) {
        status = chains_assign(&entry->saved, entry->history.chain, error);
    }
    workbench_end_edit(bench);
    return status;
}

/* Saved chains come first, since one that lacked the filter may be the chain on show. */
static void use_new_versions(workbench *bench)
{
    if (bench->installations_seen != bench->filters.installations) {
        bench->installations_seen = bench->filters.installations;
        workbench_select(bench, bench->stage);
        if (chain_list_has_unavailable(&bench->chains)) {
            workbench_reload_configs(bench);
        }
    }
    for (live_file *file = bench->filters.files; file; file = file->next) {
        fsc_error error;
        if (!file->wants_stage || !fsc_filter_set_find(workbench_filter_set(bench), file->name)) {
            continue;
        }
        file->wants_stage = false;
        if (add_stage_for(bench, file, &error) != FSC_OK) {
            messages_notice(&bench->notices, NOTICE_WARNING, "%s", error.message);
        }
    }
}

fsc_status workbench_open_filter(workbench *bench, const char *path, fsc_error *error)
{
    fsc_status status = FSC_OK;
    const chain_entry *entry = workbench_entry(bench);
    if (!bench->chain_is_chosen && !chain_entry_edited(entry) && !entry->is_placeholder) {
        status = chain_list_add_empty(&bench->chains, bench->user_config.path, error);
        if (status == FSC_OK) {
            workbench_choose_chain(bench, bench->chains.count - 1);
        }
    }
    if (status == FSC_OK) {
        status = live_filters_open(&bench->filters, path, error);
    }
    use_new_versions(bench);
    return status;
}

void workbench_update_filters(workbench *bench)
{
    const picture_set pictures = workbench_pictures(bench);
    live_filters_update(&bench->filters, &pictures, settings_of(bench));
    use_new_versions(bench);
    if (live_filters_any_passed(&bench->filters)) {
        recovery_update(&bench->recovery, &bench->chains, &bench->notices);
    }
}

static bool runs_loaded_filter(const workbench *bench, int stage)
{
    const fsc_filter *filter = fsc_chain_filter(workbench_chain(bench), stage);
    return chains_is_loaded(filter) && live_filters_may_run(&bench->filters, filter) &&
           fsc_chain_enabled(workbench_chain(bench), stage) &&
           stage < workbench_viewed_count(bench);
}

int workbench_checked_stage(const workbench *bench)
{
    int stage =
        runs_loaded_filter(bench, bench->stage) ? bench->stage : workbench_viewed_count(bench) - 1;
    while (stage >= 0 && !runs_loaded_filter(bench, stage)) {
        stage--;
    }
    return stage;
}

void workbench_update_check(workbench *bench, bool is_shown)
{
    const int stage = bench->source ? workbench_checked_stage(bench) : -1;
    const picture_set pictures = workbench_pictures(bench);
    frame_task task = {0};
    if (stage >= 0 &&
        task_assign(&task, &pictures, workbench_chain(bench), stage + 1, NULL) == FSC_OK) {
        live_filters_hold_back(&bench->filters, task.chain);
    }
    const bool pending = live_filters_are_pending(&bench->filters, workbench_chain(bench));
    checker_update(&bench->checker, task.chain ? &task : NULL, is_shown && !pending,
                   settings_of(bench));
    task_clear(&task);
}

const check_report *workbench_check_report(const workbench *bench)
{
    return bench->checker.current ? checker_report(&bench->checker, workbench_chain(bench),
                                                   workbench_checked_stage(bench))
                                  : NULL;
}
