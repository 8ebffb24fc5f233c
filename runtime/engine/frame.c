/* Composes and renders a frame, from the screens' `draw` callbacks to the host's framebuffer. */
#include "runtime/engine/runtime.h"

#include "runtime/base/hash.h"
#include "runtime/draw/pending_commands.h"
#include "runtime/engine/overlay.h"
#include "runtime/flow/compose.h"

/* The per-frame GPU upload budget for assets that are loading in the background. */
constexpr int UPLOAD_BYTES_PER_FRAME = 4 << 20;
constexpr int UPLOADS_PER_FRAME = 64;

static void set_composing(segue_runtime *runtime, bool is_composing) {
    runtime->is_composing = is_composing;
    if (runtime->hooks) runtime->hooks->swap_draw_state(runtime);
}

bool seg_runtime_compose_interpolated_frame(segue_runtime *runtime, const seg_viewport *viewport,
                                            double tick_fraction, double alpha) {
    if (!seg_runtime_require_idle(runtime)) return false;
    seg_painter *painter = &runtime->painter;
    seg_painter_begin_frame(painter, viewport->density);
    runtime->text_cache.frame++;
    runtime->frame_count++;
    seg_frame_context frame = {viewport, runtime->clock.step_seconds, tick_fraction, alpha};

    bool was_busy = seg_runtime_enter(runtime);
    set_composing(runtime, true);
    if (!seg_flow_compose(&runtime->flow, painter, &frame)) {
        seg_recorder_add_entry(
            runtime,
            (seg_recording_entry){SEG_ENTRY_DRAW, .numbers = {seg_to_thousandths((float)alpha),
                                                              runtime->frame_count}});
        /* Discard the partial frame, and compose the halted state instead. The error has been
         * reported, so a second failure is ignored. */
        seg_draw_list_prune_pending(&painter->list);
        (void)seg_flow_compose(&runtime->flow, painter, &frame);
    }
    seg_draw_overlay(runtime, viewport);
    set_composing(runtime, false);
    seg_runtime_leave(runtime, was_busy);
    seg_assets_unpin_all(&runtime->assets);
    return true;
}

bool seg_runtime_compose_frame(segue_runtime *runtime, const seg_viewport *viewport) {
    double tick_fraction = runtime->is_stepping ? 0 : runtime->clock.tick_fraction;
    return seg_runtime_compose_interpolated_frame(runtime, viewport, tick_fraction,
                                                  runtime->is_stepping ? 1 : tick_fraction);
}

static bool ensure_renderer(segue_runtime *runtime) {
    if (!runtime->renderer)
        runtime->renderer = seg_renderer_new(&runtime->painter.atlas, runtime->config.gl_loader,
                                             runtime->config.gl_loader_user);
    return runtime->renderer != nullptr;
}

/* A replay keeps the recorded size, and is letterboxed into a framebuffer of a different size. */
static seg_viewport get_render_viewport(const segue_runtime *runtime, int width, int height) {
    const seg_viewport *viewport = &runtime->viewport;
    if (viewport->pixel_width == width && viewport->pixel_height == height) return *viewport;
    return seg_viewport_compute(&(seg_view_settings){viewport->width, viewport->height,
                                                     SEG_SCALE_FIT,
                                                     runtime->view_settings.rotation},
                                width, height);
}

/* Hashes everything besides the draw list that affects the rendered image. Decoding any image
 * allocates a new atlas owner id, which changes the key. */
static uint64_t compute_render_key(const segue_runtime *runtime, int width, int height) {
    const seg_atlas *atlas = &runtime->painter.atlas;
    uint64_t size_hash = seg_hash_uint64((uint64_t)width << 32 | (uint64_t)height,
                                         (uint64_t)runtime->view_settings.rotation << 16);
    return seg_hash_uint64(seg_hash_uint64(size_hash, atlas->generation), atlas->last_owner_id);
}

static void report_shader_reload_failure(segue_runtime *runtime, const seg_program *program) {
    for (int stage = SEG_STAGE_COUNT; stage-- > 0;) {
        if (!program->sources[stage].is_file) continue;
        seg_reloader_report_failure(runtime, program->sources[stage].file);
        return;
    }
}

/* A shader that has compiled before keeps its last working version until its file is fixed. Any
 * other compile error halts the game. */
static bool build_shaders(segue_runtime *runtime, const seg_viewport *viewport) {
    seg_draw_list *list = &runtime->painter.list;
    for (seg_program *failed_program;
         (failed_program = seg_renderer_build_programs(runtime->renderer, list));) {
        if (failed_program->resource.gpu_names[0]) {
            report_shader_reload_failure(runtime, failed_program);
            continue;
        }
        if (!runtime->error_state.is_halted) seg_error_state_halt(&runtime->error_state);
        seg_draw_list_discard_pending(list);
        return seg_runtime_compose_frame(runtime, viewport);
    }
    return true;
}

/* A failure discards the pending commands, which would otherwise fail again in every frame. */
static bool submit_draw_list(segue_runtime *runtime, const seg_viewport *viewport,
                             const seg_render_destination *destination) {
    bool ok = build_shaders(runtime, viewport) &&
              seg_renderer_draw(runtime->renderer, &runtime->painter.list, viewport, destination);
    if (!ok) seg_draw_list_discard_pending(&runtime->painter.list);
    return ok;
}

static bool upload_loading_assets(segue_runtime *runtime) {
    seg_gpu_resource *resources[UPLOADS_PER_FRAME];
    size_t resource_count =
        seg_loading_list_uploads(&runtime->flow, resources, SEG_ELEMENT_COUNT(resources));
    return resource_count == 0 || seg_renderer_upload(runtime->renderer, resources, resource_count,
                                                      UPLOAD_BYTES_PER_FRAME);
}

bool seg_runtime_render(segue_runtime *runtime, unsigned texture, int width, int height) {
    seg_draw_list *list = &runtime->painter.list;
    bool is_composed = runtime->composed_mutation_count &&
                       runtime->composed_mutation_count == runtime->mutation_count &&
                       runtime->viewport.pixel_width == width &&
                       runtime->viewport.pixel_height == height;
    bool ok = seg_runtime_resize(runtime, width, height);
    if (ok && !runtime->config.headless) {
        seg_viewport viewport = get_render_viewport(runtime, width, height);
        ok = ensure_renderer(runtime) &&
             (is_composed || seg_runtime_compose_frame(runtime, &viewport)) &&
             submit_draw_list(runtime, &viewport, &(seg_render_destination){.texture = texture}) &&
             upload_loading_assets(runtime);
        runtime->presented_render_key = ok ? compute_render_key(runtime, width, height) : 0;
        /* A second list is retained only if the host calls segue_frame_changed. */
        if (ok && runtime->compares_frames) seg_draw_list_swap(list, &runtime->presented_list);
        if (ok) seg_draw_list_reset(list);
        if (runtime->hooks) runtime->hooks->end_frame(runtime);
    }
    return ok && seg_error_state_check_running(&runtime->error_state);
}

bool seg_runtime_detect_frame_change(segue_runtime *runtime, int width, int height,
                                     bool *has_changed) {
    *has_changed = true;
    if (!seg_runtime_resize(runtime, width, height)) return false;
    if (!runtime->compares_frames) runtime->presented_render_key = 0;
    runtime->compares_frames = true;
    seg_viewport viewport = get_render_viewport(runtime, width, height);
    const seg_draw_list *list = &runtime->painter.list;
    seg_gpu_resource *upload;
    *has_changed = !runtime->config.headless && seg_runtime_compose_frame(runtime, &viewport) &&
                   (seg_loading_list_uploads(&runtime->flow, &upload, 1) || list->has_canvases ||
                    runtime->presented_render_key != compute_render_key(runtime, width, height) ||
                    !seg_draw_list_is_equal(list, &runtime->presented_list));
    runtime->composed_mutation_count = runtime->mutation_count;
    if (!*has_changed && runtime->hooks) runtime->hooks->end_frame(runtime);
    return seg_error_state_check_running(&runtime->error_state);
}

void seg_runtime_abandon_context(segue_runtime *runtime) {
    seg_assets_retire_surfaces(&runtime->assets);
    seg_draw_list_discard_pending(&runtime->painter.list);
    seg_renderer_free(runtime->renderer, true);
    seg_runtime_reset_painter(runtime);
    seg_painter_trim(&runtime->painter);
    runtime->renderer = nullptr;
}

bool seg_runtime_capture_frame(segue_runtime *runtime, const seg_viewport *viewport,
                               seg_pixel_box area, uint8_t *pixels) {
    bool ok = ensure_renderer(runtime) && seg_runtime_compose_frame(runtime, viewport) &&
              submit_draw_list(runtime, viewport,
                               &(seg_render_destination){.pixels = pixels, .area = area});
    if (ok) seg_draw_list_reset(&runtime->painter.list);
    return ok;
}

seg_viewport seg_runtime_get_logical_viewport(const segue_runtime *runtime) {
    seg_view_settings settings = {.width = runtime->viewport.width,
                                  .height = runtime->viewport.height};
    return seg_viewport_compute(&settings, settings.width, settings.height);
}
