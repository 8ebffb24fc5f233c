/* Node methods for drawing, hit testing and coordinate conversion. */
#include "bindings/scene/nodes.h"

#include "bindings/scene/animations.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/painter.h"
#include "bindings/vm/registry.h"
#include "bindings/vm/reload_support.h"
#include "runtime/scene/hit.h"
#include "runtime/scene/paint.h"

/* Its address is the registry key of the set of nodes that were detached or moved while being
 * drawn. */
static const char PINNED_NODES_KEY;

seg_scene_context seg_get_scene_context(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    return (seg_scene_context){
        .painter = &runtime->painter,
        .text_cache = &runtime->text_cache,
        .assets = &runtime->assets,
        .asset_scope = seg_flow_get_asset_scope(&runtime->flow),
        .view_size = {(float)runtime->viewport.width, (float)runtime->viewport.height},
        .tick = runtime->flow.tick,
        .alpha = 1,
        .step_seconds = runtime->clock.step_seconds};
}

void seg_pin_node(lua_State *L, int index) {
    seg_push_registry_table(L, &PINNED_NODES_KEY, nullptr);
    lua_pushvalue(L, index);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

void seg_push_draw_callback_nodes(lua_State *L) {
    static const char DRAW_CALLBACK_NODES_KEY;
    seg_push_registry_table(L, &DRAW_CALLBACK_NODES_KEY, "v");
}

/* Outside a frame, such as when drawing to a canvas, there is no interpolation. */
static double get_interpolation_alpha(const segue_runtime *runtime) {
    return runtime->is_composing && runtime->flow.running_screen
               ? runtime->flow.running_screen->alpha
               : 1;
}

static int call_on_draw(lua_State *L) {
    const seg_node *node = lua_touserdata(L, 1);
    seg_push_draw_callback_nodes(L);
    if (lua_rawgetp(L, 2, node) == LUA_TNIL) return 0;
    lua_replace(L, 2);
    lua_getiuservalue(L, 2, SEG_NODE_VALUES);
    lua_getfield(L, -1, "onDraw");
    seg_resolve_latest_function(L);
    lua_pushvalue(L, 2);
    lua_pushnumber(L, get_interpolation_alpha(seg_get_runtime(L)));
    lua_call(L, 2, 0);
    return 0;
}

typedef struct draw_call_context {
    lua_State *L;
    bool has_error; /* the error is on top of the stack */
} draw_call_context;

/* Catches a Lua error, which draw_node raises again after the traversal has returned. */
static bool run_draw_callback(void *user, seg_node *node) {
    draw_call_context *call_context = user;
    lua_pushcfunction(call_context->L, call_on_draw);
    lua_pushlightuserdata(call_context->L, node);
    call_context->has_error = lua_pcall(call_context->L, 1, 0, 0) != LUA_OK;
    return !call_context->has_error;
}

static int draw_node(lua_State *L) {
    seg_node *node = seg_check_node(L, 1);
    seg_check_drawing(L);
    segue_runtime *runtime = seg_get_runtime(L);
    draw_call_context call_context = {L};
    seg_draw_traversal traversal = {seg_get_scene_context(L), run_draw_callback, &call_context,
                                    &runtime->vm->scene.draw_depth};
    traversal.context.alpha = (float)get_interpolation_alpha(runtime);
    bool ok = seg_node_paint(&traversal, node);
    if (*traversal.depth == 0) {
        lua_pushnil(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &PINNED_NODES_KEY);
    }
    if (call_context.has_error) return lua_error(L);
    seg_raise_unless(L, ok);
    return 0;
}

static seg_affine compute_screen_transform(lua_State *L, const seg_node *node) {
    seg_scene_context context = seg_get_scene_context(L);
    seg_world_state world = seg_world_state_create(SEG_AFFINE_IDENTITY);
    seg_world_state_apply_path(&context, node, &world);
    return world.transform;
}

static seg_rect measure_box(lua_State *L, const seg_node *node) {
    seg_scene_context context = seg_get_scene_context(L);
    seg_rect box;
    seg_raise_unless(L, seg_node_measure_box(&context, node, node->state->current, &box));
    return box;
}

static int convert_to_screen(lua_State *L) {
    seg_affine m = compute_screen_transform(L, seg_check_node(L, 1));
    float x = seg_check_optional_float(L, 2, 0);
    return seg_push_point(L, seg_affine_apply(&m, x, seg_check_optional_float(L, 3, 0)));
}

static int convert_to_local(lua_State *L) {
    seg_affine m = compute_screen_transform(L, seg_check_node(L, 1));
    seg_point point = seg_check_point(L, 2);
    return seg_push_point(L, seg_affine_apply_inverse(&m, point.x, point.y));
}

static int get_bounds(lua_State *L) {
    const seg_node *node = seg_check_node(L, 1);
    seg_affine m = compute_screen_transform(L, node);
    return seg_push_rect(L, seg_compute_bounding_box(&m, measure_box(L, node)));
}

/* A nil point gives false, so that the results of input:tapped() can be passed directly. */
static int contains_point(lua_State *L) {
    const seg_node *node = seg_check_node(L, 1);
    seg_affine m = compute_screen_transform(L, node);
    bool is_inside = false;
    if (!lua_isnoneornil(L, 2)) {
        seg_point point = seg_check_point(L, 2);
        is_inside = seg_box_contains(&m, measure_box(L, node), point);
    }
    lua_pushboolean(L, is_inside);
    return 1;
}

/* Pushes the handle of `node`, which is in the subtree of `root`, the node at index 1. */
static void push_descendant(lua_State *L, const seg_node *root, const seg_node *node) {
    if (node == root) {
        lua_pushvalue(L, 1);
        return;
    }
    push_descendant(L, root, node->parent);
    seg_push_child(L, lua_gettop(L), node);
    lua_remove(L, -2);
}

static int find_hit_node(lua_State *L) {
    seg_node *node = seg_check_node(L, 1), *hit_node = nullptr;
    seg_scene_context context = seg_get_scene_context(L);
    if (!lua_isnoneornil(L, 2))
        seg_raise_unless(L, seg_node_hit_test(&context, node, seg_check_point(L, 2), &hit_node));
    if (hit_node)
        push_descendant(L, node, hit_node);
    else
        lua_pushnil(L);
    return 1;
}

const luaL_Reg SEG_VIEW_METHODS[] = {{"draw", draw_node},
                                     {"hit", find_hit_node},
                                     {"contains", contains_point},
                                     {"toScreen", convert_to_screen},
                                     {"toLocal", convert_to_local},
                                     {"getBounds", get_bounds},
                                     {nullptr, nullptr}};
