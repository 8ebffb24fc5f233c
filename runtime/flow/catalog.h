/* The screen definitions of a game, and the routes between them. */
#ifndef SEG_FLOW_CATALOG_H
#define SEG_FLOW_CATALOG_H

#include "runtime/base/map.h"
#include "runtime/base/memory.h"
#include "runtime/flow/screen_transform.h"

#include <segue/host.h>

struct seg_screen;

/* A registry reference to a script value, such as params or a result. Opaque to the core. 0 means
 * no value. */
typedef int seg_script_ref;

typedef enum seg_screen_kind {
    SEG_KIND_SCREEN,
    SEG_KIND_POPUP,
    SEG_KIND_OVERLAY,
    SEG_KIND_BACKDROP
} seg_screen_kind;

typedef enum seg_update_policy {
    SEG_UPDATE_DEFAULT,
    SEG_UPDATE_FOCUSED,
    SEG_UPDATE_VISIBLE,
    SEG_UPDATE_ALWAYS
} seg_update_policy;

/* Indexed by the enumerators, and NULL-terminated. */
extern const char *const SEG_SCREEN_KIND_NAMES[], *const SEG_UPDATE_POLICY_NAMES[];

typedef enum seg_stack_operation {
    SEG_OP_PUSH,
    SEG_OP_REPLACE,
    SEG_OP_RESET,
    SEG_OP_POP_TO,
    SEG_OP_POP,
    SEG_OP_QUIT,
    SEG_OP_EXIT,
    SEG_OP_REMOVE,
    SEG_OP_COUNT
} seg_stack_operation;

extern const char *const SEG_OPERATION_NAMES[SEG_OP_COUNT + 1];

static inline bool seg_is_opening_operation(seg_stack_operation operation) {
    return operation <= SEG_OP_RESET;
}

typedef struct seg_route {
    seg_map_entry entry; /* keyed by event name */
    seg_stack_operation operation;
    seg_string_list target_names;
    seg_transition transition;
    seg_script_ref params;
    bool was_triggered;
} seg_route;

/* A zero-initialized spec describes a full screen with no behavior. */
typedef struct seg_screen_spec {
    const struct seg_screen_class *callbacks;
    void *user;
    seg_script_ref script;
    seg_screen_kind kind;
    seg_update_policy update_policy;
    bool has_background, is_persistent, accepts_input, passes_input;
    float background_color[4], dim_opacity;
    seg_transition transition;
    seg_string_list overlay_names, asset_names;
    seg_map routes;
    char *music;           /* "" for silence; NULL inherits the music of the screens below */
    char *source_location; /* "file:line" if a script registered the screen, else NULL */
} seg_screen_spec;

/* The address is stable for the lifetime of the catalog, even when `spec` is replaced. */
typedef struct seg_screen_definition {
    seg_map_entry entry; /* keyed by screen name */
    seg_screen_spec spec;
    bool was_opened;
    bool is_removed; /* still referenced by open screens, but excluded from lookups */
} seg_screen_definition;

/* Callbacks from the flow into the bindings that populated the catalog. */
typedef struct seg_flow_callbacks {
    void (*release_ref)(void *user, seg_script_ref ref);
    /* Prefixes the last error with the source location of `section.name`. */
    void (*add_error_location)(void *user, const char *section, const char *name);
    /* Both may be NULL. `on_message` receives a host message before the screens do. */
    void (*on_stack_change)(void *user, segue_notice_type type, const struct seg_screen *screen,
                            seg_script_ref value);
    bool (*on_message)(void *user, const char *name, seg_script_ref value);
    /* Calls the function of a script transition, and writes its result to `transform`. */
    bool (*run_transition_script)(void *user, const seg_transition_state *state, double position,
                                  seg_script_transform *transform);
    /* Whether the params tables `a` and `b` have equal fields. May be NULL. */
    bool (*are_params_equal)(void *user, seg_script_ref a, seg_script_ref b);
} seg_flow_callbacks;

typedef struct seg_catalog {
    seg_env *env;
    const seg_flow_callbacks *callbacks; /* may be NULL */
    void *callbacks_user;
    seg_map definitions;
    seg_map global_routes; /* apply to every screen */
    seg_string_list start_screens, fallback_screens;
    seg_string_list loading_screens; /* empty, or the name of the loading screen */
    seg_map
        interned_paths; /* transition file paths; never removed, as open screens point to them */
    seg_transition default_transition;
} seg_catalog;

void seg_catalog_release(seg_catalog *catalog);
void seg_catalog_release_ref(const seg_catalog *catalog, seg_script_ref ref);

/* Both prefix the last error with a source location, and return false. */
bool seg_catalog_add_error_location(const seg_catalog *catalog, const char *section,
                                    const char *name);
bool seg_catalog_add_screen_location(const seg_catalog *catalog,
                                     const seg_screen_definition *definition);

/* Returns an empty spec that owns everything stored in it. Releases any previous spec of `name`. */
[[nodiscard]] seg_screen_spec *seg_catalog_define_screen(seg_catalog *catalog, const char *name);

/* Used by hot reload. A screen that a script registered is not removed. */
void seg_catalog_remove_screen(seg_catalog *catalog, const char *name);
void seg_catalog_clear_settings(seg_catalog *catalog);

/* Adds and returns an empty route. `routes` must not contain `event` yet. */
[[nodiscard]] seg_route *seg_catalog_add_route(seg_catalog *catalog, seg_map *routes,
                                               const char *event);

/* Returns a copy of `path` that is valid for the lifetime of the catalog. */
[[nodiscard]] const char *seg_catalog_intern_path(seg_catalog *catalog, const char *path);

/* On failure, both return NULL and suggest the closest name in the error message. */
[[nodiscard]] seg_screen_definition *seg_catalog_find_screen(const seg_catalog *catalog,
                                                             const char *name);
[[nodiscard]] seg_route *seg_catalog_find_route(const seg_catalog *catalog,
                                                const seg_screen_definition *definition,
                                                const char *event);

#endif
