/* A screen instance. The flow invokes its behavior only through its seg_screen_class. */
#ifndef SEG_FLOW_SCREEN_H
#define SEG_FLOW_SCREEN_H

#include "runtime/animation/timeline.h"
#include "runtime/assets/assets.h"
#include "runtime/flow/catalog.h"
#include "runtime/input/press_owner.h"

typedef struct seg_screen seg_screen;

typedef enum seg_screen_state {
    SEG_STATE_TRANSITION_ON,
    SEG_STATE_ACTIVE,
    SEG_STATE_TRANSITION_OFF,
    SEG_STATE_HIDDEN
} seg_screen_state;

typedef enum seg_screen_callback {
    SEG_CALL_LOAD,   /* value: the params */
    SEG_CALL_UNLOAD, /* only after a load that succeeded */
    SEG_CALL_FOCUS,
    SEG_CALL_BLUR,
    SEG_CALL_RESULT, /* value: the result; name: the exiting screen */
    SEG_CALL_RELOADED,
    SEG_CALL_SUSPEND,
    SEG_CALL_RESUME,
    SEG_CALL_MESSAGE, /* name, value */
    SEG_CALL_HANDLE_INPUT,
    SEG_CALL_UPDATE, /* numbers: the time step */
    SEG_CALL_DRAW,   /* numbers: alpha */
    SEG_CALL_RESIZE, /* numbers: the logical width and height */
    SEG_CALL_LOW_MEMORY,
    SEG_CALLBACK_COUNT
} seg_screen_callback;

extern const char *const SEG_STATE_NAMES[];
extern const char *const SEG_CALLBACK_NAMES[SEG_CALLBACK_COUNT];

typedef struct seg_screen_call {
    seg_screen_callback callback;
    double number_arguments[2];
    seg_script_ref value; /* borrowed */
    const char *name;
} seg_screen_call;

typedef struct seg_screen_class {
    /* Sets the error and returns false to halt the game. */
    bool (*invoke_callback)(void *user, seg_screen *screen, const seg_screen_call *call);
    /* Called when the screen unloads, to release `instance`. May be NULL. */
    void (*release_instance)(void *user, seg_screen *screen);
} seg_screen_class;

/* Reference-counted params, shared by the screens of one request and retained for a restart. */
typedef struct seg_shared_params {
    seg_script_ref value;
    size_t reference_count;
} seg_shared_params;

struct seg_screen {
    uint64_t id; /* starts at 1; never reused */
    seg_screen_definition *definition;
    const seg_screen_class *callbacks;
    void *user;
    void *instance; /* owned by the class */
    seg_screen_kind kind;
    bool is_persistent;
    uint64_t opener_id; /* the screen that receives this screen's result, or 0 */
    uint64_t owner_id;  /* for an overlay, the screen whose `overlays` opened it, or 0 */
    uint64_t await_id;  /* the id on which a task awaits this screen's result, or 0 */
    seg_shared_params *params;
    seg_asset_scope asset_scope;
    seg_timeline timeline;
    double alpha; /* the value last passed to `draw` */

    seg_screen_state state;
    double position; /* of the transition: 1 is fully off, 0 is fully on */
    bool is_loaded, is_focused, is_covered, is_exiting, is_over_backdrop, is_input_enabled;
    bool has_pending_result, has_pending_reload; /* each is cleared on delivery */
    bool is_entering;                            /* `position` moves toward 0 */
    double transition_seconds;                   /* duration of the complete transition */
    seg_transition_state transition_state;
    seg_script_transform script_transform; /* as of the last tick */
    seg_transition opening_transition;

    SEG_ARRAY(seg_rect) pointer_areas; /* where an overlay captures pointer events */
    seg_input_consumer input_consumer;
    uint64_t input_tick, update_tick, route_tick; /* the tick of the last occurrence, or 0 */
};

static inline const char *seg_screen_get_name(const seg_screen *screen) {
    return seg_map_get_key(screen->definition);
}

static inline const seg_screen_spec *seg_screen_get_spec(const seg_screen *screen) {
    return &screen->definition->spec;
}

static inline bool seg_is_focusable_kind(seg_screen_kind kind) {
    return kind == SEG_KIND_SCREEN || kind == SEG_KIND_POPUP;
}

/* The transition position of `screen` after `ticks` ticks, which may be fractional, assuming that
 * its direction does not change. */
double seg_screen_extrapolate_position(const seg_screen *screen, double ticks, double step_seconds);

#endif
