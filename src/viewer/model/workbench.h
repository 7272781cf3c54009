/* Everything that the user works on and can change. It knows of no window, GL or device: commands
 * and the panel change it, and the loop makes the screen match it. */
#ifndef VIEWER_MODEL_WORKBENCH_H
#define VIEWER_MODEL_WORKBENCH_H

#include "platform/files/watch.h"
#include "viewer/display/display.h"
#include "viewer/display/view.h"
#include "viewer/images/browser.h"
#include "viewer/model/chain_list.h"
#include "viewer/model/files/file_question.h"
#include "viewer/model/files/recent_files.h"
#include "viewer/model/jobs/benchmark_job.h"
#include "viewer/model/jobs/folder_job.h"
#include "viewer/model/keymap.h"
#include "viewer/model/live/live_filters.h"
#include "viewer/model/live/recovery.h"
#include "viewer/model/live/stage_checker.h"
#include "viewer/model/object_finder.h"
#include "viewer/model/saver.h"
#include "viewer/model/tools.h"
#include "viewer/model/video/playback.h"

enum { WHOLE_CHAIN = -1, CHAIN_NAME_SIZE = 200 };

typedef enum comparison {
    COMPARE_NOTHING,
    COMPARE_WIPE,
    COMPARE_DIFFERENCE,
    COMPARE_OBJECTS
} comparison;
typedef enum dialog_kind {
    DIALOG_NONE,
    DIALOG_HELP,
    DIALOG_FILTERS,
    DIALOG_MENU,
    DIALOG_SAVE,
    DIALOG_QUIT,
    /* A command opens each of these, with workbench_confirm. */
    DIALOG_NEW_CHAIN,
    DIALOG_DUPLICATE,
    DIALOG_RENAME,
    DIALOG_DELETE,
    DIALOG_APPLY
} dialog_kind;
/* What a drag on the image does, other than pan. */
typedef enum pointer_tool { TOOL_NONE, TOOL_STAGE, TOOL_LINE } pointer_tool;

typedef struct watched_config {
    char *path; /* may be NULL */
    os_watch watch;
} watched_config;

typedef struct workbench {
    notice_set notices;
    key_map keymap;
    chain_list chains;
    bool chain_is_chosen; /* by the user, and not merely the first */
    bool prints_chain;    /* the chain on show goes to standard output at the end */
    watched_config user_config;
    watched_config given_config;
    double interface_scale; /* from the config; 0 follows the desktop */

    image_browser *browser; /* NULL for raw frames */
    video_stream *video;    /* raw frames or a camera; NULL for files */
    char *camera_path;      /* the last that was opened, or NULL */
    playback playback;
    picture *source; /* NULL until the first frame of a stream */
    input_list inputs;
    object_finder objects;
    image_saver *saver;
    save_choice save_choice; /* the last that "Save as" was given */
    path_list recent;
    const char *devices; /* where screenshots are filtered, and objects found */

    benchmark_job benchmark;
    folder_job folder_job;
    folder_choices folder_choices;
    unsigned jobs_revision; /* grows with their news */

    live_filters filters;
    unsigned installations_seen; /* of those */
    stage_checker checker;
    recovery_copy recovery;
    double time_limit; /* in seconds, for one run of a user's code */
    worker_wake wake;

    int stage; /* the selected stage and parameter */
    int parameter;
    int viewed_stage;        /* the last stage that runs, or WHOLE_CHAIN */
    uint64_t enabled_before; /* bit N: stage N was on before all were switched off */

    image_view view;
    image_display display;
    view_point pointer; /* negative when it is outside the window */
    comparison compare;
    double wipe;   /* the share of the area's width that shows the original */
    int gain;      /* of the difference */
    int reference; /* the frame that the result is compared with: the source or an input */
    /* The frames that are on the screen, or FRAME_NONE; the loop keeps them up to date. */
    int drawn_frames[SIDE_COUNT];
    pointer_tool tool;
    bool dragging_tool;
    bool has_line;
    view_point line[2]; /* in the source, so that it follows a change of geometry */
    dialog_kind dialog;
    char awaited[256];                /* what confirming that would do, for the title */
    char refusal[FSC_MESSAGE_SIZE];   /* why that failed, or empty */
    char typed_name[CHAIN_NAME_SIZE]; /* for a chain */
    file_question question;           /* lies over the dialog while it is asked */

    bool has_panel; /* this build can draw the panel, dialogs and messages */
    bool panel;
    bool only_cards;       /* the histogram and the pixel give them their room */
    int panel_widening;    /* in points, beyond its least width */
    bool panel_was_sized;  /* by the user, so the next start has its width */
    bool is_on_panel_edge; /* the pointer, which may drag it */
    bool strip;            /* of thumbnails, if there are other images */
    bool original;
    bool adjust_original; /* the histogram and the range's keys are the original's */
    bool grid;
    bool paint_faults;
    bool continuous;
    bool fullscreen;
    /* Requests, which the loop clears. */
    bool capture_window;
    char *text_to_copy;
    bool quit;
} workbench;

/* Takes the chains, keys and settings into a zeroed workbench. Keys are bound to `commands`. */
fsc_status workbench_open(workbench *bench, const chain_source *source, const key_command *commands,
                          fsc_error *error);
/* Waits for the screenshots. Fails if any was lost, or if a chain's last save failed. */
fsc_status workbench_check_saves(workbench *bench, fsc_error *error);
/* Prints each edited chain as a -f option. Closing does this too. */
void workbench_print_unsaved(const workbench *bench);
/* The chain that quitting now would put on standard output, or NULL. */
const chain_entry *workbench_printed_entry(const workbench *bench);
void workbench_close(workbench *bench);

chain_entry *workbench_entry(const workbench *bench);
/* The chain in use. Edit it in place, and call workbench_end_edit when the edit is complete. */
fsc_chain *workbench_chain(const workbench *bench);
/* Makes the edits since the last call one step to undo, and keeps the selection valid. */
void workbench_end_edit(workbench *bench);
/* How many stages make what is on show. */
int workbench_viewed_count(const workbench *bench);
/* The source and the inputs, borrowed. */
picture_set workbench_pictures(const workbench *bench);
/* As frames_read_by and frames_append_name. */
int workbench_input_frame(const workbench *bench, int stage, fsc_port port);
void workbench_append_frame_name(const workbench *bench, int frame, char *text, size_t size);
/* The result, up to the stage on show, as workbench_runnable_chain makes it. It fails until there
 * is a source. */
fsc_status workbench_result_task(const workbench *bench, frame_task *task, fsc_error *error);

/* The selected stage's tool, if it is in use. */
const stage_tool *workbench_stage_tool(const workbench *bench);
/* What that works on. False until the stage's input is on the screen. */
bool workbench_tool_target(const workbench *bench, tool_target *target);
/* The frame that a side is to show, and how the two are compared. A stage's tool changes both: a
 * shape is dragged on the stage's input, and pixels are picked there under the outlines of its
 * output. */
int workbench_shown_frame(const workbench *bench, display_side side);
comparison workbench_comparison(const workbench *bench);
/* Whether objects are counted and listed. */
bool workbench_shows_objects(const workbench *bench);
/* The line's ends in the image on show. False if there is none. */
bool workbench_line(const workbench *bench, view_point ends[2]);
int workbench_wipe_x(const workbench *bench);
/* The side whose histogram is on show, and whose display range is changed. */
display_side workbench_adjusted_side(const workbench *bench);
int workbench_page_count(const workbench *bench);

/* For playback.h's functions. */
frame_supply workbench_frames(workbench *bench);
/* Opens files and folders, `instead` of the list of images or at its end, or else one camera. */
fsc_status workbench_open_images(workbench *bench, const char *const *paths, int count,
                                 bool instead, fsc_error *error);
fsc_status workbench_open_camera(workbench *bench, const char *path, fsc_error *error);
void workbench_close_camera(workbench *bench);
bool workbench_shows_camera(const workbench *bench);
/* The part of workbench_update that takes the next picture. */
void workbench_update_source(workbench *bench, bool ready);

/* For a command that asks first. Opens its dialog, or returns true if that is open already: running
 * the command again says yes. The format says what that would do, as in "delete it". */
bool workbench_confirm(workbench *bench, dialog_kind dialog, const char *format, ...)
    FSC_PRINTF(3, 4);
bool workbench_awaits_confirmation(const workbench *bench);
/* The part of workbench_update that follows the benchmark and the run on a folder. */
void workbench_update_jobs(workbench *bench);

void workbench_choose_chain(workbench *bench, int index);
void workbench_select(workbench *bench, int stage);
/* Adds a stage at the end of the chain. */
fsc_status workbench_add_stage(workbench *bench, const char *filter, fsc_error *error);
/* Selects the object in a row of the table, and brings it into sight. */
void workbench_choose_object(workbench *bench, int row);
/* Opens dropped images and folders. A JSON file among them takes the place of -c's, and a filter's
 * file is opened as one. While a file or a folder is asked for, the first is the answer. */
void workbench_drop(workbench *bench, const char *const *paths, int count);

/* Puts a copy of the text on the clipboard. */
fsc_status workbench_copy_text(workbench *bench, const char *text, fsc_error *error);

/* Asks for a file, a folder or a name to save under, and returns at once. The request's `answer` is
 * called later, unless the user cancels; by then any file that has the name may be replaced. */
fsc_status workbench_ask_file(workbench *bench, const file_request *request, fsc_error *error);
/* Gives the path that was chosen. */
void workbench_answer_file(workbench *bench, const char *path);
/* Agrees to replace the file at the question's `path`. */
void workbench_confirm_file(workbench *bench);
/* The part of workbench_update that takes the answer of the desktop's dialog. */
void workbench_update_question(workbench *bench);

/* Open a file, or keep the image on show, as an input. It gets a name that the chain reads and no
 * input has, or else one from its file's. If the chain does not read it, it is compared with. */
fsc_status workbench_open_input(workbench *bench, const char *path, fsc_error *error);
fsc_status workbench_keep_input(workbench *bench, fsc_error *error);
void workbench_close_input(workbench *bench, int index);
/* The part of workbench_update that takes an input which has been read. */
void workbench_update_inputs(workbench *bench);

/* Loads a user's filter, watches its file, and adds it to the chain unless that has it. If the user
 * has neither chosen nor edited a chain, it gets a new one. */
fsc_status workbench_open_filter(workbench *bench, const char *path, fsc_error *error);
/* For the parsing functions; may be NULL. */
fsc_filter_set *workbench_filter_set(const workbench *bench);
/* Brings those of the filters folder into the list of filters, where the user's own come first. */
void workbench_list_filters(workbench *bench);
int workbench_filter_count(const workbench *bench);
const fsc_filter *workbench_filter_at(const workbench *bench, int index);
/* As chains_assign, from the chain in use, with any stage whose code is untried switched off. */
fsc_status workbench_runnable_chain(const workbench *bench, fsc_chain **chain, fsc_error *error);
/* The selected stage if it runs a user's code, or else the last that does, or -1. */
int workbench_checked_stage(const workbench *bench);
/* What the check found there, or NULL until that is known. */
const check_report *workbench_check_report(const workbench *bench);
/* The part of workbench_update that follows the files. It comes before any run. */
void workbench_update_filters(workbench *bench);
/* `is_shown` says that the window has the result of the chain as it is now. */
void workbench_update_check(workbench *bench, bool is_shown);

/* Takes what the threads have finished. A frame of video is taken only if `ready` for one. */
void workbench_update(workbench *bench, bool ready);
/* A fault in them becomes a problem. */
void workbench_reload_configs(workbench *bench);
/* Reloads what has changed on disk, and says if the chains were. Call every OS_WATCH_SECONDS. */
bool workbench_watch(workbench *bench);

#endif
