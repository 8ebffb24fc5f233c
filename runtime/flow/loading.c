#include "runtime/flow/loading.h"

#include "runtime/assets/names.h"
#include "runtime/flow/flow.h"

/* A load stops waiting for GPU uploads once the host has not rendered for this many ticks. */
constexpr int UPLOAD_TIMEOUT_TICKS = 30;

typedef bool (*asset_visitor)(seg_flow *flow, const seg_screen_definition *definition,
                              const char *name, seg_asset_batch *batch);

static bool visit_listed_assets(seg_flow *flow, const seg_screen_definition *definition,
                                asset_visitor visit, seg_asset_batch *batch) {
    for (size_t i = 0; definition && i < definition->spec.asset_names.count; i++)
        if (!visit(flow, definition, definition->spec.asset_names.items[i], batch)) return false;
    return true;
}

static bool visit_screen_and_overlay_assets(seg_flow *flow, const seg_screen_definition *definition,
                                            asset_visitor visit, seg_asset_batch *batch) {
    const seg_string_list *overlays = &definition->spec.overlay_names;
    for (size_t i = 0; i < overlays->count; i++)
        if (!visit_listed_assets(flow,
                                 seg_map_find_name(&flow->catalog.definitions, overlays->items[i]),
                                 visit, batch))
            return false;
    return visit_listed_assets(flow, definition, visit, batch);
}

static bool visit_request_assets(seg_flow *flow, const seg_stack_request *request,
                                 asset_visitor visit) {
    for (size_t i = 0; seg_is_opening_operation(request->operation) && i < request->targets.count;
         i++)
        if (!visit_screen_and_overlay_assets(flow, request->targets.items[i], visit,
                                             &flow->loading.batch))
            return false;
    return true;
}

static bool add_to_batch(seg_flow *flow, const seg_screen_definition *, const char *name,
                         seg_asset_batch *batch) {
    const seg_asset_source *source = seg_assets_find_source(flow->assets, name);
    if (source) seg_asset_batch_add(flow->assets, batch, source);
    return true;
}

static bool retain_asset(seg_flow *flow, const seg_screen_definition *definition, const char *name,
                         seg_asset_batch *batch) {
    return seg_flow_retain_listed_asset(flow, definition, name, &batch->scope);
}

static void poll_batch(seg_flow *flow, seg_asset_batch *batch) {
    seg_asset_batch_poll(flow->assets, batch,
                         flow->assets->loader.is_enabled &&
                             flow->tick < flow->loading.last_upload_tick + UPLOAD_TIMEOUT_TICKS);
}

bool seg_loading_is_batch_shared(const seg_flow *flow, size_t request_index) {
    return request_index < flow->requests.count &&
           flow->requests.items[request_index].is_resume_continuation;
}

bool seg_loading_should_defer(seg_flow *flow, size_t request_index) {
    seg_loading_state *loading = &flow->loading;
    if (seg_loading_is_batch_shared(flow, request_index)) return false;
    for (size_t i = request_index;
         !loading->start_tick && (i == request_index || seg_loading_is_batch_shared(flow, i)); i++)
        visit_request_assets(flow, &flow->requests.items[i], add_to_batch);
    if (loading->batch.requested_assets.count == 0 || !loading->should_defer) return false;
    poll_batch(flow, &loading->batch);
    bool should_defer = loading->should_defer(loading->user, request_index,
                                              seg_asset_batch_is_complete(&loading->batch));
    if (!should_defer || !loading->start_tick) loading->start_tick = should_defer ? flow->tick : 0;
    return should_defer;
}

bool seg_loading_retain_assets(seg_flow *flow, const seg_stack_request *request) {
    return visit_request_assets(flow, request, retain_asset);
}

void seg_loading_release_batch(seg_flow *flow) {
    seg_asset_batch_release(flow->assets, &flow->loading.batch);
    flow->loading.start_tick = 0;
}

bool seg_loading_preload_screen(seg_flow *flow, const seg_screen_definition *definition,
                                uint64_t requester_id) {
    seg_loading_state *loading = &flow->loading;
    for (size_t i = 0; i < loading->preloads.count; i++)
        if (loading->preloads.items[i].definition == definition &&
            loading->preloads.items[i].requester_id == requester_id)
            return true;
    if (!SEG_ARRAY_APPEND(flow->env, loading->preloads, ((seg_preload){definition, requester_id})))
        return false;
    return visit_screen_and_overlay_assets(
        flow, definition, add_to_batch,
        &loading->preloads.items[loading->preloads.count - 1].batch);
}

static bool is_preload_needed(const seg_flow *flow, const seg_preload *preload) {
    for (size_t i = 0; i < flow->screens.count; i++) {
        const seg_screen *screen = flow->screens.items[i];
        if (screen->definition == preload->definition && screen->is_loaded && !screen->update_tick)
            return false;
    }
    return !preload->requester_id || seg_flow_find_screen(flow, preload->requester_id);
}

void seg_loading_update_preloads(seg_flow *flow) {
    seg_loading_state *loading = &flow->loading;
    size_t remaining_count = 0;
    for (size_t i = 0; i < loading->preloads.count; i++) {
        seg_preload *preload = &loading->preloads.items[i];
        if (is_preload_needed(flow, preload)) {
            poll_batch(flow, &preload->batch);
            loading->preloads.items[remaining_count++] = *preload;
        } else {
            seg_asset_batch_release(flow->assets, &preload->batch);
        }
    }
    loading->preloads.count = remaining_count;
}

size_t seg_loading_list_uploads(seg_flow *flow, seg_gpu_resource **resources, size_t capacity) {
    seg_loading_state *loading = &flow->loading;
    loading->last_upload_tick = flow->tick;
    size_t count = seg_asset_batch_list_uploads(&loading->batch, resources, capacity);
    for (size_t i = 0; count == 0 && i < loading->preloads.count; i++)
        count =
            seg_asset_batch_list_uploads(&loading->preloads.items[i].batch, resources, capacity);
    return count;
}

double seg_loading_get_progress(const seg_loading_state *loading) {
    size_t completed_steps = 0, total_steps = 0;
    for (size_t i = 0; i < (loading->start_tick ? 1 : loading->preloads.count); i++) {
        const seg_asset_batch *batch =
            loading->start_tick ? &loading->batch : &loading->preloads.items[i].batch;
        completed_steps += batch->decoded_count + batch->uploaded_count;
        total_steps += 2 * batch->requested_assets.count;
    }
    return total_steps ? (double)completed_steps / (double)total_steps : 1;
}

void seg_loading_release(seg_flow *flow) {
    seg_loading_state *loading = &flow->loading;
    seg_loading_release_batch(flow);
    for (size_t i = 0; i < loading->preloads.count; i++)
        seg_asset_batch_release(flow->assets, &loading->preloads.items[i].batch);
    SEG_ARRAY_RELEASE(flow->env, loading->preloads);
}
