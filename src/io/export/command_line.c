#include "io/export/command_line.h"

#include "io/common/buffer.h"
#include "io/common/chain_text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static fsc_status out_of_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a command line");
}

fsc_status command_line_add(path_list *words, fsc_error *error, const char *format, ...)
{
    char *word = NULL;
    va_list values;
    va_start(values, format);
    const int length = vasprintf(&word, format, values);
    va_end(values);
    if (length < 0) {
        return out_of_memory(error);
    }
    const fsc_status status = path_list_add(words, word, error);
    free(word);
    return status;
}

fsc_status command_line_add_path(path_list *words, const char *path, fsc_error *error)
{
    return command_line_add(words, error, "%s%s", *path == '-' ? "./" : "", path);
}

fsc_status command_line_add_needs(path_list *words, const fsc_chain *chain,
                                  const command_files *files, fsc_error *error)
{
    bool failed = false;
    for (int index = 0; chain_text_filter_file(chain, index) && !failed; index++) {
        failed = path_list_add(words, "--load", error) ||
                 command_line_add_path(words, chain_text_filter_file(chain, index), error);
    }
    for (int index = 0; fsc_chain_input_name(chain, index) && !failed; index++) {
        failed = path_list_add(words, "--with", error) ||
                 command_line_add(words, error, "%s=%s", fsc_chain_input_name(chain, index),
                                  files->further[index] ? files->further[index] : "FILE");
    }
    failed = failed || (files->as_stored && path_list_add(words, "--as-stored", error)) ||
             (files->white > 0 && command_line_add(words, error, "--white=%.9g", files->white));
    return failed ? FSC_ERROR_MEMORY : FSC_OK;
}

/* Within single quotes a shell gives no letter a meaning, so only a quote must step outside. */
static void append_quoted(buffer *line, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,=";
    const size_t quotes = !*word || *word == '=' || word[strspn(word, plain)] ? 1 : 0;
    buffer_append(line, "'", quotes);
    for (; *word; word++) {
        buffer_append(line, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    }
    buffer_append(line, "'", quotes);
}

static fsc_status add_spec(path_list *words, const fsc_chain *chain, fsc_error *error)
{
    char *spec = NULL;
    fsc_status status = chain_text_make(chain, &spec, error);
    if (status == FSC_OK) {
        status = path_list_add(words, spec, error);
    }
    free(spec);
    return status;
}

fsc_status command_line_for_apply(const fsc_chain *chain, const command_files *files, char **text,
                                  fsc_error *error)
{
    path_list words = {0};
    const bool failed =
        path_list_add(&words, "filterscope", error) || path_list_add(&words, "apply", error) ||
        command_line_add_path(&words, files->input ? files->input : "IN", error) ||
        path_list_add(&words, "-o", error) ||
        command_line_add_path(&words, files->output ? files->output : "OUT", error) ||
        path_list_add(&words, "-f", error) || add_spec(&words, chain, error) ||
        command_line_add_needs(&words, chain, files, error);
    buffer line = {0};
    for (size_t index = 0; index < words.count; index++) {
        append_quoted(&line, words.paths[index]);
        buffer_append(&line, index + 1 < words.count ? " " : "", 1);
    }
    path_list_destroy(&words);
    if (failed || line.failed) {
        buffer_destroy(&line);
        return out_of_memory(error);
    }
    *text = (char *)line.bytes;
    return FSC_OK;
}
