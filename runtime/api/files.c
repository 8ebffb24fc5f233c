/* The public functions that list and read a game's files. */
#include "runtime/files/files.h"
#include "runtime/base/path.h"

struct segue_files {
    seg_env env;
    seg_files files;
    seg_file_listing listing;
    seg_bytes last_read_contents;
};

static segue_status log_failure(seg_env *env) {
    seg_log_text(env, SEGUE_LOG_ERROR, env->error);
    return env->status;
}

segue_status segue_open_files(const segue_config *config, segue_files **files) {
    if (files) *files = nullptr;
    if (!config || !config->game || !files) return SEGUE_ERROR_CALL;
    seg_env bootstrap_env;
    seg_env_init(&bootstrap_env, config);
    segue_files *handle = seg_alloc(&bootstrap_env, sizeof *handle);
    if (!handle) return log_failure(&bootstrap_env);
    handle->env = bootstrap_env;
    handle->files.env = &handle->env;
    if (seg_files_open(&handle->files, config->game) &&
        seg_files_list(&handle->files, &handle->listing) &&
        SEG_ARRAY_APPEND(&handle->env, handle->listing, (segue_file){})) {
        *files = handle;
        return SEGUE_OK;
    }
    segue_status status = log_failure(&handle->env);
    segue_close_files(handle);
    return status;
}

void segue_close_files(segue_files *files) {
    if (!files) return;
    seg_free(&files->env, files->last_read_contents.data);
    seg_file_listing_release(&files->env, &files->listing);
    seg_files_close(&files->files);
    seg_free(&files->env, files);
}

const segue_file *segue_list_files(const segue_files *files) {
    return files ? files->listing.items : nullptr;
}

bool segue_has_file(segue_files *files, const char *path) {
    seg_path normalized_path;
    return files && path && seg_path_normalize(&files->env, path, &normalized_path) &&
           seg_files_contains(&files->files, normalized_path.text);
}

segue_status segue_read_file(segue_files *files, const char *path, segue_file *file) {
    if (!files || !path || !file) return SEGUE_ERROR_CALL;
    seg_free(&files->env, files->last_read_contents.data);
    files->last_read_contents = (seg_bytes){};
    seg_path normalized_path;
    if (!seg_path_normalize(&files->env, path, &normalized_path) ||
        !seg_files_read(&files->files, normalized_path.text, &files->last_read_contents))
        return log_failure(&files->env);
    *file = (segue_file){path, (const unsigned char *)files->last_read_contents.data,
                         files->last_read_contents.size};
    return SEGUE_OK;
}
