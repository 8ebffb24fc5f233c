/* The public functions that query screens, and the input and drawing functions for screens written
 * in C. */
#include <segue/host.h>

#include "runtime/api/status.h"
#include "runtime/assets/names.h"
#include "runtime/draw/shapes.h"
#include "runtime/engine/runtime.h"
#include "runtime/input/query.h"

int segue_screen_count(const segue_runtime *runtime) {
    return runtime ? (int)seg_flow_count_open_screens(&runtime->flow) : 0;
}

static const seg_screen *get_open_screen(const segue_runtime *runtime, int index) {
    return runtime && index >= 0 ? seg_flow_get_open_screen(&runtime->flow, (size_t)index)
                                 : nullptr;
}

const char *segue_screen_name(const segue_runtime *runtime, int index) {
    const seg_screen *screen = get_open_screen(runtime, index);
    return screen ? seg_screen_get_name(screen) : nullptr;
}

segue_screen_id segue_screen_at(const segue_runtime *runtime, int index) {
    const seg_screen *screen = get_open_screen(runtime, index);
    return screen ? screen->id : 0;
}

segue_screen_id segue_focused_screen(const segue_runtime *runtime) {
    const seg_screen *screen = runtime ? seg_flow_find_focused_screen(&runtime->flow) : nullptr;
    return screen ? screen->id : 0;
}

segue_status segue_get_screen(segue_runtime *runtime, segue_screen_id screen,
                              segue_screen_info *info) {
    if (!runtime) return SEGUE_ERROR_CALL;
    const seg_screen *instance = seg_runtime_find_loaded_screen(runtime, screen);
    if (!instance) return seg_api_get_status(runtime, __func__, false);
    if (!info)
        return seg_runtime_report_misuse(runtime, "segue_get_screen: `info` must not be NULL");
    *info = (segue_screen_info){seg_screen_get_name(instance),
                                (segue_screen_state)instance->state,
                                instance->position,
                                instance->is_focused,
                                instance->is_covered,
                                instance->is_exiting};
    return SEGUE_OK;
}

/* Returns NULL unless a callback of `screen` is running and the screen received input in this
 * tick. */
static const seg_screen *get_input_screen(const segue_screen *screen) {
    const seg_screen *running_screen =
        screen && screen->runtime ? screen->runtime->flow.running_screen : nullptr;
    return running_screen && running_screen->id == screen->id &&
                   running_screen->input_tick == screen->runtime->input.tick
               ? running_screen
               : nullptr;
}

static bool query_button(const segue_screen *screen, const char *function_name,
                         seg_button_query query, const char *name) {
    const seg_screen *instance = get_input_screen(screen);
    if (!instance) return false;
    segue_runtime *runtime = screen->runtime;
    if (!name) seg_fail(&runtime->env, "%s: `name` must not be NULL", function_name);
    const seg_button_set *buttons =
        name ? seg_action_map_resolve(&runtime->input.actions, name) : nullptr;
    if (buttons)
        return seg_input_query_buttons(&runtime->input, &instance->input_consumer, query, buttons,
                                       SEG_ANY_PAD);
    seg_catalog_add_screen_location(&runtime->flow.catalog, instance->definition);
    return !runtime->error_state.is_halted && seg_error_state_halt(&runtime->error_state);
}

bool segue_pressed(const segue_screen *screen, const char *name) {
    return query_button(screen, __func__, SEG_QUERY_PRESSED, name);
}
bool segue_held(const segue_screen *screen, const char *name) {
    return query_button(screen, __func__, SEG_QUERY_HELD, name);
}
bool segue_released(const segue_screen *screen, const char *name) {
    return query_button(screen, __func__, SEG_QUERY_RELEASED, name);
}

bool segue_tapped(const segue_screen *screen, float *x, float *y) {
    const seg_screen *instance = get_input_screen(screen);
    const seg_pointer *tap =
        instance ? seg_input_find_gesture(&screen->runtime->input, &instance->input_consumer,
                                          SEG_GESTURE_TAP, SEG_GESTURE_TAP)
                 : nullptr;
    if (!tap) return false;
    seg_point position = seg_runtime_map_point_to_screen(screen->runtime, instance, tap->position);
    if (x) *x = position.x;
    if (y) *y = position.y;
    return true;
}

/* Returns the runtime of `screen`, or NULL outside a `draw` callback. */
static segue_runtime *require_draw_callback(const segue_screen *screen, const char *function_name) {
    if (!screen || !screen->runtime) return nullptr;
    if (screen->runtime->painter.can_draw) return screen->runtime;
    seg_runtime_report_misuse(screen->runtime, "%s: must be called from a screen's `draw` callback",
                              function_name);
    return nullptr;
}

static seg_affine get_translated_transform(const segue_runtime *runtime, float x, float y) {
    return seg_affine_compose(&runtime->painter.transform, &(seg_affine){1, 0, 0, 1, x, y});
}

static seg_asset *request_asset(segue_runtime *runtime, seg_asset_kind kind, const char *name,
                                float size) {
    return seg_assets_request(&runtime->assets, seg_flow_get_asset_scope(&runtime->flow),
                              &(seg_asset_source){kind, name ? name : "", size});
}

segue_status segue_set_color(const segue_screen *screen, float red, float green, float blue,
                             float alpha) {
    segue_runtime *runtime = require_draw_callback(screen, __func__);
    if (!runtime) return SEGUE_ERROR_CALL;
    seg_painter_set_color(&runtime->painter, (float[4]){red, green, blue, alpha});
    return SEGUE_OK;
}

segue_status segue_fill_rectangle(const segue_screen *screen, float x, float y, float width,
                                  float height) {
    segue_runtime *runtime = require_draw_callback(screen, __func__);
    if (!runtime) return SEGUE_ERROR_CALL;
    return seg_runtime_get_status(runtime, seg_paint_rectangle(&runtime->painter, SEG_SHAPE_FILL,
                                                               (seg_rect){x, y, width, height}));
}

segue_status segue_draw_texture(const segue_screen *screen, const char *name_or_path, float x,
                                float y) {
    segue_runtime *runtime = require_draw_callback(screen, __func__);
    if (!runtime) return SEGUE_ERROR_CALL;
    if (!name_or_path)
        return seg_runtime_get_status(
            runtime,
            seg_fail(&runtime->env, "segue_draw_texture: `name_or_path` must not be NULL"));
    seg_asset *asset = request_asset(runtime, SEG_ASSET_TEXTURE, name_or_path, 0);
    const seg_surface_region *region =
        asset ? seg_texture_resolve_region(&asset->texture) : nullptr;
    seg_affine transform = get_translated_transform(runtime, x, y);
    return seg_runtime_get_status(
        runtime, region && seg_paint_region(&runtime->painter, region, asset->texture.filter,
                                            asset->texture.size, &transform));
}

segue_status segue_draw_text(const segue_screen *screen, const char *text, const char *font,
                             float size, float x, float y) {
    segue_runtime *runtime = require_draw_callback(screen, __func__);
    if (!runtime) return SEGUE_ERROR_CALL;
    if (!text)
        return seg_runtime_report_misuse(runtime, "segue_draw_text: `text` must not be NULL");
    const seg_asset *asset = request_asset(runtime, SEG_ASSET_FONT, font, size);
    seg_affine transform = get_translated_transform(runtime, x, y);
    return seg_runtime_get_status(
        runtime, asset && seg_paint_text(&runtime->painter, &runtime->text_cache, &asset->font,
                                         &(seg_text){text, strlen(text), INFINITY}, &transform));
}
