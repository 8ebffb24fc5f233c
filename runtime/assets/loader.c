#include "runtime/assets/loader.h"

#include "runtime/assets/kinds.h"

#include <utlist.h>

typedef struct dependency {
    seg_map_entry entry;
    uint64_t file_version;
} dependency;

struct seg_decode_job {
    seg_decode_job *prev, *next;
    seg_decode_job_state state;
    bool is_abandoned; /* canceled while running, so the worker frees the job */
    seg_env env;
    seg_files files;
    seg_map dependencies; /* files read; only the runtime's thread may notify the watcher */
    float density;
    seg_asset decoded_asset;
    char path[];
};

void seg_loader_init(seg_loader *loader) {
    seg_mutex_init(&loader->mutex);
    seg_condition_init(&loader->job_finished);
}

static void join_worker(seg_loader *loader) {
    if (loader->is_joinable) seg_thread_join(&loader->thread);
    loader->is_joinable = false;
}

void seg_loader_release(seg_loader *loader) {
    join_worker(loader);
    seg_condition_destroy(&loader->job_finished);
}

static void free_job(seg_decode_job *job) {
    if (job->state == SEG_JOB_DECODED) seg_asset_free_data(&job->files, &job->decoded_asset);
    seg_map_clear(&job->env, &job->dependencies);
    seg_free(&job->env, job);
}

static void *run_worker(void *user) {
    seg_loader *loader = user;
    seg_mutex_lock(&loader->mutex);
    for (seg_decode_job *job; (job = loader->queue);) {
        DL_DELETE(loader->queue, job);
        job->state = SEG_JOB_RUNNING;
        seg_mutex_unlock(&loader->mutex);
        bool ok = seg_asset_decode(&job->files, job->density, &job->decoded_asset);
        seg_mutex_lock(&loader->mutex);
        job->state = ok ? SEG_JOB_DECODED : SEG_JOB_FAILED;
        if (job->is_abandoned) free_job(job);
        seg_condition_broadcast(&loader->job_finished);
    }
    loader->is_running = false;
    seg_mutex_unlock(&loader->mutex);
    return nullptr;
}

static void record_dependency(void *user, const char *path, uint64_t file_version) {
    seg_decode_job *job = user;
    if (seg_map_find_name(&job->dependencies, path)) return;
    dependency *file = seg_map_add_name(&job->env, &job->dependencies, path, sizeof *file);
    if (file) file->file_version = file_version;
}

void seg_loader_enqueue_job(seg_assets *assets, seg_asset *asset) {
    seg_loader *loader = &assets->loader;
    if (!loader->is_enabled || asset->is_loaded || asset->job ||
        !seg_kind_can_decode_async(asset->kind) || assets->files->memory_files.head)
        return;
    size_t path_size = strlen(asset->path) + 1;
    seg_decode_job *job = seg_alloc(assets->env, sizeof *job + path_size);
    if (!job) return;
    job->state = SEG_JOB_QUEUED;
    job->env.allocate = assets->env->allocate;
    job->env.allocate_user = assets->env->allocate_user;
    job->files = *assets->files;
    job->files.env = &job->env;
    job->files.observer = record_dependency;
    job->files.observer_user = job;
    job->density = assets->density;
    job->decoded_asset = seg_asset_create_empty(asset);
    job->decoded_asset.path = memcpy(job->path, asset->path, path_size);
    asset->job = job;

    seg_mutex_lock(&loader->mutex);
    DL_APPEND(loader->queue, job);
    if (!loader->is_running) {
        join_worker(loader);
        loader->is_running = loader->is_joinable =
            seg_thread_start(&loader->thread, run_worker, loader);
    }
    bool is_running = loader->is_running;
    seg_mutex_unlock(&loader->mutex);
    if (!is_running) seg_loader_cancel_job(assets, asset);
}

seg_decode_job_state seg_loader_get_job_state(seg_loader *loader, const seg_asset *asset) {
    if (!asset->job) return SEG_JOB_NONE;
    seg_mutex_lock(&loader->mutex);
    seg_decode_job_state state = asset->job->state;
    seg_mutex_unlock(&loader->mutex);
    return state;
}

/* Returns NULL if `asset` has no job, or if the job is still running and the worker will free
 * it. */
static seg_decode_job *detach_job(seg_loader *loader, seg_asset *asset, bool should_wait) {
    seg_decode_job *job = asset->job;
    if (!job) return nullptr;
    asset->job = nullptr;
    seg_mutex_lock(&loader->mutex);
    if (job->state == SEG_JOB_QUEUED) DL_DELETE(loader->queue, job);
    while (should_wait && job->state == SEG_JOB_RUNNING)
        seg_condition_wait(&loader->job_finished, &loader->mutex);
    bool is_abandoned = job->is_abandoned = job->state == SEG_JOB_RUNNING;
    seg_mutex_unlock(&loader->mutex);
    return is_abandoned ? nullptr : job;
}

bool seg_loader_finish_job(seg_assets *assets, seg_asset *asset, seg_asset *decoded_asset) {
    seg_decode_job *job = detach_job(&assets->loader, asset, true);
    if (!job) return false;
    const seg_files *files = assets->files;
    bool is_usable = job->state == SEG_JOB_DECODED;
    SEG_MAP_EACH (dependency, file, &job->dependencies) {
        is_usable =
            is_usable && seg_files_get_version(files, seg_map_get_key(file)) == file->file_version;
        if (is_usable && files->observer)
            files->observer(files->observer_user, seg_map_get_key(file), file->file_version);
    }
    if (is_usable) {
        *decoded_asset = job->decoded_asset;
        job->state = SEG_JOB_NONE;
    }
    free_job(job);
    return is_usable;
}

void seg_loader_cancel_job(seg_assets *assets, seg_asset *asset) {
    seg_decode_job *job = detach_job(&assets->loader, asset, false);
    if (job) free_job(job);
}
