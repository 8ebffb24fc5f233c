/* Defers a stack request while the assets of its target screens load. Also manages preloads. */
#ifndef SEG_FLOW_LOADING_H
#define SEG_FLOW_LOADING_H

#include "runtime/assets/batch.h"

struct seg_screen_definition;
struct seg_flow;
struct seg_stack_request;

typedef struct seg_preload {
    const struct seg_screen_definition *definition;
    uint64_t requester_id; /* id of the requesting screen, or 0 for the game */
    seg_asset_batch batch;
} seg_preload;

typedef struct seg_loading_state {
    /* Whether to defer the request at `request_index` in this tick's queue. `is_ready` is true if
     * its assets are loaded. This is the only part of loading that a replay must reproduce. If
     * NULL, no request is deferred. */
    bool (*should_defer)(void *user, size_t request_index, bool is_ready);
    void *user;

    seg_asset_batch batch;
    uint64_t start_tick; /* the tick in which the first queued request was first deferred, or 0 */
    uint64_t screen_id;  /* the open loading screen, or 0 */
    uint64_t last_upload_tick; /* the tick of the last frame */
    SEG_ARRAY(seg_preload) preloads;
} seg_loading_state;

/* Whether to defer the request at `request_index`, which must be the next one to apply. If not,
 * call seg_loading_release_batch after applying the request. */
bool seg_loading_should_defer(struct seg_flow *flow, size_t request_index);
void seg_loading_release_batch(struct seg_flow *flow);

/* Whether the request at `request_index` shares the batch of the preceding request. If so,
 * seg_loading_release_batch must not be called between the two. */
bool seg_loading_is_batch_shared(const struct seg_flow *flow, size_t request_index);

/* Retains the assets listed by the targets of `request` until seg_loading_release_batch. An error
 * names the file. */
[[nodiscard]] bool seg_loading_retain_assets(struct seg_flow *flow,
                                             const struct seg_stack_request *request);

/* Starts loading the assets of `definition`. They are retained until that screen opens or the
 * screen `requester_id` closes. */
[[nodiscard]] bool seg_loading_preload_screen(struct seg_flow *flow,
                                              const struct seg_screen_definition *definition,
                                              uint64_t requester_id);

/* Call once per tick, after applying the requests. */
void seg_loading_update_preloads(struct seg_flow *flow);

/* Writes up to `capacity` resources for this frame to upload. Returns their count. */
size_t seg_loading_list_uploads(struct seg_flow *flow, seg_gpu_resource **resources,
                                size_t capacity);

/* The progress, from 0 to 1, of the deferred request, or of the preloads if there is none. */
double seg_loading_get_progress(const seg_loading_state *loading);

void seg_loading_release(struct seg_flow *flow);

#endif
