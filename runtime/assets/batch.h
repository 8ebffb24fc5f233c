/* Preloads assets: the worker thread decodes them, and they are uploaded over several frames. */
#ifndef SEG_ASSETS_BATCH_H
#define SEG_ASSETS_BATCH_H

#include "runtime/assets/assets.h"

/* A zeroed struct is an empty batch. */
typedef struct seg_asset_batch {
    SEG_ARRAY(seg_asset *) requested_assets; /* the batch has a handle to each asset */
    size_t decoded_count, uploaded_count;    /* lengths of prefixes of `requested_assets` */
    seg_asset_scope scope;
} seg_asset_batch;

/* Never fails: an asset that cannot be loaded is skipped, and fails when a screen requests it. */
void seg_asset_batch_add(seg_assets *assets, seg_asset_batch *batch,
                         const seg_asset_source *source);

/* Retains the assets that the worker has decoded. Unless `waits_for_uploads`, a decoded asset also
 * counts as uploaded. */
void seg_asset_batch_poll(seg_assets *assets, seg_asset_batch *batch, bool waits_for_uploads);

/* Writes to `resources` up to `capacity` resources of the decoded assets that are not yet uploaded
 * to the GPU. Returns the count. */
size_t seg_asset_batch_list_uploads(const seg_asset_batch *batch, seg_gpu_resource **resources,
                                    size_t capacity);

void seg_asset_batch_release(seg_assets *assets, seg_asset_batch *batch);

static inline bool seg_asset_batch_is_complete(const seg_asset_batch *batch) {
    return batch->uploaded_count == batch->requested_assets.count;
}

#endif
