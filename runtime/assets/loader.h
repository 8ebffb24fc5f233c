/* Decodes assets on a worker thread. The worker accesses only jobs, each of which has a private
 * copy of its inputs, and exits when the queue is empty. */
#ifndef SEG_ASSETS_LOADER_H
#define SEG_ASSETS_LOADER_H

#include "runtime/platform/thread.h"

struct seg_asset;
struct seg_assets;

typedef struct seg_decode_job seg_decode_job;

typedef struct seg_loader {
    bool is_enabled;
    seg_mutex mutex;
    seg_condition job_finished;
    seg_thread thread;
    bool is_joinable, is_running;
    seg_decode_job *queue;
} seg_loader;

void seg_loader_init(seg_loader *loader);

/* Every job must have been finished or canceled. */
void seg_loader_release(seg_loader *loader);

/* Queues a job for `asset`, which is not loaded. If queuing fails, `asset` is loaded on request. */
void seg_loader_enqueue_job(struct seg_assets *assets, struct seg_asset *asset);

typedef enum seg_decode_job_state {
    SEG_JOB_NONE,
    SEG_JOB_QUEUED,
    SEG_JOB_RUNNING,
    SEG_JOB_DECODED,
    SEG_JOB_FAILED
} seg_decode_job_state;

seg_decode_job_state seg_loader_get_job_state(seg_loader *loader, const struct seg_asset *asset);

/* Removes the job of `asset`, waiting if it is running. Returns whether `decoded_asset` was filled
 * in. A failed job sets no error: loading `asset` again reports the error. */
[[nodiscard]] bool seg_loader_finish_job(struct seg_assets *assets, struct seg_asset *asset,
                                         struct seg_asset *decoded_asset);

/* Removes the job of `asset` without waiting. */
void seg_loader_cancel_job(struct seg_assets *assets, struct seg_asset *asset);

#endif
