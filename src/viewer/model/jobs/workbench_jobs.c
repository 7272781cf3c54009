/* The functions of workbench.h that confirm a command, and follow one in another process. */
#include "viewer/model/workbench.h"

#include <stdarg.h>
#include <stdio.h>

bool workbench_confirm(workbench *bench, dialog_kind dialog, const char *format, ...)
{
    if (bench->dialog == dialog) {
        return true;
    }
    bench->dialog = dialog;
    bench->refusal[0] = '\0';
    va_list values;
    va_start(values, format);
    vsnprintf(bench->awaited, sizeof bench->awaited, format, values);
    va_end(values);
    return false;
}

bool workbench_awaits_confirmation(const workbench *bench)
{
    return bench->dialog >= DIALOG_NEW_CHAIN && bench->dialog <= DIALOG_APPLY;
}

/* A job's end is printed, and any news is a notice where no panel shows it. */
static void announce(workbench *bench, const char *job, const char *text, bool has_ended)
{
    bench->jobs_revision++;
    if (has_ended) {
        messages_print("%s: %s", job, text);
    }
    if (!bench->has_panel || (!bench->panel && has_ended)) {
        messages_notice(&bench->notices, NOTICE_HINT, "%s: %s", job, text);
    }
}

void workbench_update_jobs(workbench *bench)
{
    char text[FSC_MESSAGE_SIZE] = "";
    if (benchmark_job_update(&bench->benchmark)) {
        benchmark_job_describe(&bench->benchmark, text, sizeof text);
        announce(bench, "benchmark", text, true);
    }
    if (folder_job_update(&bench->folder_job)) {
        text[0] = '\0';
        folder_job_describe(&bench->folder_job, text, sizeof text);
        announce(bench, bench->folder_job.is_one_video ? "video" : "folder", text,
                 !bench->folder_job.command.is_running);
    }
}
