/* The screen stack: its state, its request queue, and the dispatch of screen callbacks. */
#ifndef SEG_FLOW_FLOW_H
#define SEG_FLOW_FLOW_H

#include "runtime/audio/mixer.h"
#include "runtime/base/error_state.h"
#include "runtime/flow/loading.h"
#include "runtime/flow/screen.h"

constexpr int SEG_MAX_SCREENS = 1024;
constexpr int SEG_MAX_REQUESTS = 4096;
constexpr int SEG_MAX_MESSAGES = 65536;

constexpr int SEG_EFFECT_COUNT = SEG_TRANSITION_SHADER - SEG_TRANSITION_PIXELATE;

typedef struct seg_stack_request {
    seg_stack_operation operation;
    seg_transition transition;
    seg_script_ref value; /* the params, or the result */
    uint64_t opener_id;   /* the requesting screen, or 0 */
    uint64_t subject_id;  /* the screen that emitted, exits or is removed; 0 if none */
    uint64_t await_id;    /* copied to the screens that the request opens */
    bool is_from_event;
    bool
        is_resume_continuation; /* opens a saved screen in the same tick as the preceding request */

    /* Set by the flow. */
    SEG_ARRAY(seg_screen_definition *) targets;
    uint64_t tick;     /* the value of `flow->tick` when the request was queued */
    bool is_discarded; /* stays queued until the next tick, so that a task can still await it */
} seg_stack_request;

typedef struct seg_host_message {
    char *name;
    seg_script_ref value;
} seg_host_message;

typedef struct seg_flow {
    seg_env *env;
    seg_error_state *error_state;
    seg_assets *assets;
    seg_mixer *mixer;
    seg_catalog catalog;
    SEG_ARRAY(seg_screen *) screens; /* bottom first */
    SEG_ARRAY(seg_stack_request) requests;
    SEG_ARRAY(seg_host_message) messages;
    seg_loading_state loading;
    seg_program *effects[SEG_EFFECT_COUNT]; /* created on first use */
    seg_timeline timeline;                  /* animations and timers started outside any screen */
    seg_screen *running_screen;             /* the screen whose callback is executing, or NULL */
    uint64_t tick, last_screen_id;
    uint64_t failed_screen_id; /* the screen whose error last halted the game */
    bool needs_music_update;   /* the stack has changed since the music was selected */
    double music_fade_seconds; /* the transition duration of that change */
    bool is_embedded, is_tracing, is_paused, should_quit;
} seg_flow;

void seg_flow_init(seg_flow *flow, seg_error_state *error_state, seg_assets *assets,
                   seg_mixer *mixer);

/* Unloads every screen, top first, and discards all requests. */
void seg_flow_close_all_screens(seg_flow *flow);
void seg_flow_release(seg_flow *flow);

/* Queues `request` for the next tick. Takes ownership of `request.value`, even on failure. */
[[nodiscard]] bool seg_flow_enqueue_request(seg_flow *flow, seg_stack_request request,
                                            const char *const *names, size_t name_count);

/* Like seg_flow_enqueue_request, but inserts `request` at the front of the queue. */
[[nodiscard]] bool seg_flow_prepend_request(seg_flow *flow, seg_stack_request request,
                                            const char *const *names, size_t name_count);

/* Discards every queued request, except those that open a single persistent overlay. */
void seg_flow_discard_nonpersistent_requests(seg_flow *flow);

/* Queues a request for `route`. Takes ownership of `value`, into which the caller has merged the
 * route's params. */
[[nodiscard]] bool seg_flow_emit_event(seg_flow *flow, const seg_screen *screen, seg_route *route,
                                       seg_script_ref value);

void seg_flow_release_request(seg_flow *flow, seg_stack_request *request);

/* Queues a host message for the next tick. Takes ownership of `value`, even on failure. */
[[nodiscard]] bool seg_flow_post_message(seg_flow *flow, const char *name, seg_script_ref value);

/* Removes the first `count` messages from the queue. */
void seg_flow_remove_messages(seg_flow *flow, size_t count);

void seg_flow_send_notice(const seg_flow *flow, segue_notice_type type, const seg_screen *screen,
                          seg_script_ref value);

/* Whether a request, a message or a transition is pending. */
bool seg_flow_is_busy(const seg_flow *flow);

seg_screen *seg_flow_find_screen(const seg_flow *flow, uint64_t id);
seg_screen *seg_flow_find_focused_screen(const seg_flow *flow);

/* A screen is open unless it is exiting. `index` counts open screens from the bottom. */
size_t seg_flow_count_open_screens(const seg_flow *flow);
seg_screen *seg_flow_get_open_screen(const seg_flow *flow, size_t index);

/* Between these two calls, the assets, timers and requests that code creates belong to `screen`.
 * The calls do not nest. */
static inline void seg_flow_enter_screen(seg_flow *flow, seg_screen *screen) {
    flow->running_screen = screen;
}

static inline void seg_flow_leave_screen(seg_flow *flow) { flow->running_screen = nullptr; }

/* The asset scope of the running screen, or of the game if no screen is running. */
static inline seg_asset_scope *seg_flow_get_asset_scope(seg_flow *flow) {
    return flow->running_screen ? &flow->running_screen->asset_scope : &flow->assets->game_scope;
}

/* Retains the asset `name`, which `definition` lists, in `scope`. An error includes the source
 * location in game.lua. */
[[nodiscard]] bool seg_flow_retain_listed_asset(seg_flow *flow,
                                                const seg_screen_definition *definition,
                                                const char *name, seg_asset_scope *scope);

/* Sets `*transform` to the result of the screen's script transition at `position`, or to the
 * identity if there is none or `position` is 0. A failure halts the game. */
[[nodiscard]] bool seg_flow_evaluate_script_transform(seg_flow *flow, const seg_screen *screen,
                                                      double position,
                                                      seg_script_transform *transform);

/* Invokes a callback of `screen`. A failure is reported, and halts the game. */
[[nodiscard]] bool seg_flow_call_screen(seg_flow *flow, seg_screen *screen, seg_screen_call call);

static inline void seg_flow_notify_screen(seg_flow *flow, seg_screen *screen,
                                          seg_screen_call call) {
    (void)seg_flow_call_screen(flow, screen, call); /* callers check whether the game has halted */
}

/* Invokes a callback of each loaded screen, top first. */
void seg_flow_notify_all_screens(seg_flow *flow, seg_screen_call call);

/* Blurs and unloads `screen`. Unless the screen is exiting, the next tick loads it again. */
void seg_flow_unload_screen(seg_flow *flow, seg_screen *screen);

/* Unloads and frees the screen at `index`, and removes it from the stack. */
void seg_flow_close_screen(seg_flow *flow, size_t index);

void seg_flow_release_params(seg_flow *flow, seg_shared_params *params);
void seg_flow_log_trace(const seg_flow *flow, const char *subject, const char *detail);

#endif
