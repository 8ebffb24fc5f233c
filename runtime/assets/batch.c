#include "runtime/assets/batch.h"

void seg_asset_batch_add(seg_assets *assets, seg_asset_batch *batch,
                         const seg_asset_source *source) {
    seg_asset *asset = SEG_ARRAY_RESERVE(assets->env, batch->requested_assets, 1)
                           ? seg_assets_get_or_add(assets, source)
                           : nullptr;
    if (!asset) return;
    seg_asset_add_handle(asset);
    batch->requested_assets.items[batch->requested_assets.count++] = asset;
    /* If retaining fails, seg_asset_batch_poll tries again. */
    if (asset->is_loaded)
        (void)seg_assets_retain(assets, &batch->scope, asset);
    else
        seg_loader_enqueue_job(assets, asset);
}

static bool is_uploaded(const seg_gpu_resource *resource) {
    const seg_surface *surface = (const seg_surface *)resource;
    return resource->gpu_names[0] &&
           (resource->kind != SEG_RESOURCE_SURFACE || surface->dirty_top == surface->dirty_bottom);
}

static size_t list_asset_uploads(seg_asset *asset, seg_gpu_resource **resources, size_t capacity) {
    if (!asset->is_loaded) return 0;
    seg_gpu_resource *single_resource = nullptr, **candidates = &single_resource;
    size_t candidate_count = 0, listed_count = 0;
    if (asset->kind == SEG_ASSET_VOLUME) single_resource = &asset->volume.surface->resource;
    if (asset->kind == SEG_ASSET_TEXTURE && !seg_texture_can_share_page(&asset->texture))
        single_resource = (seg_gpu_resource *)seg_texture_ensure_surface(&asset->texture);
    if (single_resource) candidate_count = 1;
    if (asset->kind == SEG_ASSET_MODEL) {
        candidates = asset->model.resources.items;
        candidate_count = asset->model.resources.count;
    }
    for (size_t i = 0; i < candidate_count && listed_count < capacity; i++)
        if (!is_uploaded(candidates[i])) resources[listed_count++] = candidates[i];
    return listed_count;
}

void seg_asset_batch_poll(seg_assets *assets, seg_asset_batch *batch, bool waits_for_uploads) {
    for (; batch->decoded_count < batch->requested_assets.count; batch->decoded_count++) {
        seg_asset *asset = batch->requested_assets.items[batch->decoded_count];
        seg_decode_job_state state = seg_loader_get_job_state(&assets->loader, asset);
        if (state == SEG_JOB_QUEUED || state == SEG_JOB_RUNNING) break;
        /* An asset that fails here reports its error when a screen requests it. */
        if (state == SEG_JOB_FAILED)
            seg_loader_cancel_job(assets, asset);
        else
            (void)seg_assets_retain(assets, &batch->scope, asset);
    }
    seg_gpu_resource *pending_resource;
    while (batch->uploaded_count < batch->decoded_count &&
           !(waits_for_uploads &&
             list_asset_uploads(batch->requested_assets.items[batch->uploaded_count],
                                &pending_resource, 1)))
        batch->uploaded_count++;
}

size_t seg_asset_batch_list_uploads(const seg_asset_batch *batch, seg_gpu_resource **resources,
                                    size_t capacity) {
    size_t listed_count = 0;
    for (size_t i = batch->uploaded_count; i < batch->decoded_count && listed_count < capacity; i++)
        listed_count += list_asset_uploads(batch->requested_assets.items[i],
                                           resources + listed_count, capacity - listed_count);
    return listed_count;
}

void seg_asset_batch_release(seg_assets *assets, seg_asset_batch *batch) {
    seg_assets_release_scope(assets, &batch->scope);
    for (size_t i = 0; i < batch->requested_assets.count; i++)
        seg_assets_release_handle(assets, batch->requested_assets.items[i]);
    SEG_ARRAY_RELEASE(assets->env, batch->requested_assets);
    *batch = (seg_asset_batch){};
}
