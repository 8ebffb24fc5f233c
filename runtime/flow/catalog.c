#include "runtime/flow/catalog.h"

#include "runtime/base/hint.h"

const char *const SEG_SCREEN_KIND_NAMES[] = {"screen", "popup", "overlay", "backdrop", nullptr};
const char *const SEG_UPDATE_POLICY_NAMES[] = {"", "focused", "visible", "always", nullptr};
const char *const SEG_OPERATION_NAMES[] = {"push", "replace", "reset",  "popTo", "pop",
                                           "quit", "exit",    "remove", nullptr};

void seg_catalog_release_ref(const seg_catalog *catalog, seg_script_ref ref) {
    if (ref && catalog->callbacks) catalog->callbacks->release_ref(catalog->callbacks_user, ref);
}

bool seg_catalog_add_error_location(const seg_catalog *catalog, const char *section,
                                    const char *name) {
    if (catalog->callbacks)
        catalog->callbacks->add_error_location(catalog->callbacks_user, section, name);
    return false;
}

bool seg_catalog_add_screen_location(const seg_catalog *catalog,
                                     const seg_screen_definition *definition) {
    if (definition->spec.source_location)
        return seg_add_error_location(catalog->env, definition->spec.source_location);
    return seg_catalog_add_error_location(catalog, "screens", seg_map_get_key(definition));
}

static void release_routes(seg_catalog *catalog, seg_map *routes) {
    SEG_MAP_EACH (seg_route, route, routes) {
        seg_string_list_release(catalog->env, &route->target_names);
        seg_catalog_release_ref(catalog, route->params);
    }
    seg_map_clear(catalog->env, routes);
}

static void release_spec(seg_catalog *catalog, seg_screen_spec *spec) {
    seg_catalog_release_ref(catalog, spec->script);
    seg_string_list_release(catalog->env, &spec->overlay_names);
    seg_string_list_release(catalog->env, &spec->asset_names);
    release_routes(catalog, &spec->routes);
    seg_free(catalog->env, spec->music);
    seg_free(catalog->env, spec->source_location);
    *spec = (seg_screen_spec){};
}

void seg_catalog_release(seg_catalog *catalog) {
    SEG_MAP_EACH (seg_screen_definition, definition, &catalog->definitions)
        release_spec(catalog, &definition->spec);
    seg_map_clear(catalog->env, &catalog->definitions);
    seg_catalog_clear_settings(catalog);
    seg_map_clear(catalog->env, &catalog->interned_paths);
}

const char *seg_catalog_intern_path(seg_catalog *catalog, const char *path) {
    const seg_map_entry *entry = seg_map_find_name(&catalog->interned_paths, path);
    if (!entry)
        entry = seg_map_add_name(catalog->env, &catalog->interned_paths, path, sizeof *entry);
    return entry ? seg_map_get_key(entry) : nullptr;
}

void seg_catalog_remove_screen(seg_catalog *catalog, const char *name) {
    seg_screen_definition *definition = seg_map_find_name(&catalog->definitions, name);
    if (definition && !definition->spec.source_location) definition->is_removed = true;
}

void seg_catalog_clear_settings(seg_catalog *catalog) {
    release_routes(catalog, &catalog->global_routes);
    seg_string_list_release(catalog->env, &catalog->start_screens);
    seg_string_list_release(catalog->env, &catalog->fallback_screens);
    seg_string_list_release(catalog->env, &catalog->loading_screens);
}

seg_screen_spec *seg_catalog_define_screen(seg_catalog *catalog, const char *name) {
    seg_screen_definition *definition = seg_map_find_name(&catalog->definitions, name);
    if (definition)
        release_spec(catalog, &definition->spec);
    else
        definition =
            seg_map_add_name(catalog->env, &catalog->definitions, name, sizeof *definition);
    if (!definition) return nullptr;
    definition->is_removed = false;
    return &definition->spec;
}

seg_route *seg_catalog_add_route(seg_catalog *catalog, seg_map *routes, const char *event) {
    return seg_map_add_name(catalog->env, routes, event, sizeof(seg_route));
}

seg_screen_definition *seg_catalog_find_screen(const seg_catalog *catalog, const char *name) {
    seg_screen_definition *definition = seg_map_find_name(&catalog->definitions, name);
    if (definition && !definition->is_removed) return definition;
    seg_spelling_hint hint = seg_spelling_hint_create(name);
    SEG_MAP_EACH (seg_screen_definition, candidate, &catalog->definitions)
        if (!candidate->is_removed)
            seg_spelling_hint_add_candidate(&hint, seg_map_get_key(candidate));
    seg_fail(catalog->env, "unknown screen '%s'%s", name,
             hint.text[0] ? hint.text : "; add it to `screens` in game.lua");
    return nullptr;
}

seg_route *seg_catalog_find_route(const seg_catalog *catalog,
                                  const seg_screen_definition *definition, const char *event) {
    seg_route *route = seg_map_find_name(&definition->spec.routes, event);
    if (!route) route = seg_map_find_name(&catalog->global_routes, event);
    if (route) return route;
    seg_spelling_hint hint = seg_spelling_hint_create(event);
    seg_spelling_hint_add_map_keys(&hint, &definition->spec.routes);
    seg_spelling_hint_add_map_keys(&hint, &catalog->global_routes);
    seg_fail(catalog->env, "screen '%s' has no route for event '%s'%s", seg_map_get_key(definition),
             event, hint.text[0] ? hint.text : "; add a route to its `on` table in game.lua");
    return nullptr;
}
