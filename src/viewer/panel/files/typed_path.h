/* The path in the file chooser, as it is typed or clicked together, and what its folder holds. */
#ifndef VIEWER_PANEL_FILES_TYPED_PATH_H
#define VIEWER_PANEL_FILES_TYPED_PATH_H

#include "viewer/model/files/file_question.h"

typedef struct typed_path {
    char text[PATH_SIZE];
    name_filter *wanted;
    /* The name is one to save under: it stays from folder to folder, and narrows no list. */
    bool is_new_name;
    char *folder;      /* that was listed */
    path_list entries; /* "..", its folders, and then its files */
    size_t folder_count;
    size_t *matches; /* the entries that start with the name */
    int match_count;
    fsc_error failure; /* why the folder cannot be read, or an empty message */
} typed_path;

/* What follows the last slash. */
char *typed_path_name(typed_path *self);
/* Call it after changing the text. */
void typed_path_update(typed_path *self);
void typed_path_append(typed_path *self, const char *text);
void typed_path_append_character(typed_path *self, uint32_t character);
void typed_path_delete_character(typed_path *self);
void typed_path_go_to(typed_path *self, const char *folder);

const char *typed_path_match_name(const typed_path *self, int match);
bool typed_path_match_is_folder(const typed_path *self, int match);
/* Goes into a folder, or makes a file's name the path's. */
void typed_path_take_match(typed_path *self, int match);
void typed_path_clear(typed_path *self);

#endif
