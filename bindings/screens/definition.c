#include "bindings/screens/definition.h"

#include "bindings/screens/screen.h"
#include "bindings/screens/transitions.h"
#include "bindings/screens/widgets.h"
#include "bindings/values/fields.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/registry.h"

constexpr float DEFAULT_DIM = 0.5F;

void seg_read_route(lua_State *L, const char *event, int entry_index, void *routes) {
    seg_route *route = seg_catalog_add_route(&seg_get_runtime(L)->flow.catalog, routes, event);
    if (!route) seg_raise_last_error(L);
    for (seg_stack_operation operation = SEG_OP_PUSH; operation <= SEG_OP_QUIT; operation++) {
        if (!seg_get_boolean_field(L, entry_index, SEG_OPERATION_NAMES[operation])) continue;
        route->operation = operation;
        seg_read_names_field(L, entry_index, SEG_OPERATION_NAMES[operation], &route->target_names);
    }
    route->transition = seg_read_transition_field(L, entry_index);
    lua_getfield(L, entry_index, "params");
    route->params = seg_ref_value(L, -1);
}

seg_screen_spec *seg_define_screen(lua_State *L, const char *name, int entry_index) {
    segue_runtime *runtime = seg_get_runtime(L);
    entry_index = seg_expand_stock_entry(L, name, entry_index);
    seg_screen_spec *spec = seg_catalog_define_screen(&runtime->flow.catalog, name);
    if (!spec) seg_raise_last_error(L);
    spec->callbacks = &SEG_LUA_SCREEN_CLASS;
    spec->user = runtime;
    lua_getfield(L, entry_index, "script");
    spec->script = seg_ref_value(L, -1);
    spec->kind = (seg_screen_kind)seg_get_option_field(L, entry_index, "kind", SEG_KIND_SCREEN,
                                                       SEG_SCREEN_KIND_NAMES);
    spec->update_policy = (seg_update_policy)seg_get_option_field(
        L, entry_index, "update", SEG_UPDATE_DEFAULT, SEG_UPDATE_POLICY_NAMES);
    spec->is_persistent = seg_get_boolean_field(L, entry_index, "persistent");
    spec->accepts_input = seg_get_boolean_field(L, entry_index, "input");
    spec->passes_input = seg_get_boolean_field(L, entry_index, "passInput");
    spec->dim_opacity = (float)seg_get_number_field(L, entry_index, "dim", DEFAULT_DIM);
    spec->transition = seg_read_transition_field(L, entry_index);
    spec->has_background = lua_getfield(L, entry_index, "background") != LUA_TNIL;
    if (lua_istable(L, -1)) seg_check_color(L, lua_gettop(L), spec->background_color);
    lua_pop(L, 2);
    if (seg_push_field(L, entry_index, "music")) {
        spec->music =
            seg_copy_string(&runtime->env, lua_toboolean(L, -1) ? seg_check_name(L, -1) : "");
        seg_raise_unless(L, spec->music);
        lua_pop(L, 1);
    }
    seg_read_names_field(L, entry_index, "overlays", &spec->overlay_names);
    seg_read_names_field(L, entry_index, "assets", &spec->asset_names);
    seg_for_each_entry(L, entry_index, "on", seg_read_route, &spec->routes);
    return spec;
}
