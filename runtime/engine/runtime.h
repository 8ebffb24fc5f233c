/* The runtime, which owns all state and drives its subsystems through ticks and frames. */
#ifndef SEG_ENGINE_RUNTIME_H
#define SEG_ENGINE_RUNTIME_H

#include "runtime/base/budget.h"
#include "runtime/clock/clock.h"
#include "runtime/engine/player.h"
#include "runtime/engine/recorder.h"
#include "runtime/engine/reloader.h"
#include "runtime/engine/resume.h"
#include "runtime/flow/capture.h"
#include "runtime/flow/flow.h"
#include "runtime/gles2/renderer.h"
#include "runtime/input/input.h"
#include "runtime/text/print.h"

/* Callbacks from the core into the bindings. */
typedef struct seg_script_hooks {
    void (*begin_tick)(segue_runtime *runtime);
    void (*swap_draw_state)(segue_runtime *runtime); /* called before and after a frame */
    void (*collect_garbage)(segue_runtime *runtime);
    bool (*eval_source)(segue_runtime *runtime, const char *source);
    /* Mixes each screen's script state into its part of `digest`, and adds the global parts. */
    bool (*hash_state)(segue_runtime *runtime, seg_digest *digest);
    /* Ignores a file that the scripts do not use. A null `path` ends a round of reloads. */
    bool (*reload_file)(segue_runtime *runtime, const char *path, seg_reload_state *effect);
    size_t (*get_memory_usage)(segue_runtime *runtime);
    bool (*replay_host_command)(segue_runtime *runtime, const char *text);
    void (*deliver_notices)(segue_runtime *runtime);
    void (*end_frame)(segue_runtime *runtime); /* only for frames that the host requested */
    /* Records a suspend or resume as a host command, and runs it. */
    segue_status (*run_suspend_command)(segue_runtime *runtime, bool is_suspended);
    bool (*save_resume_state)(segue_runtime *runtime);
} seg_script_hooks;

struct segue_runtime {
    seg_env env;
    seg_memory_budget budget;
    segue_config config; /* owns its strings; `replay` is NULL */
    seg_error_state error_state;
    seg_files files, saves;
    seg_clock clock;
    seg_input input;
    seg_input_capture capture;
    seg_painter painter;
    seg_text_cache text_cache;
    seg_assets assets;
    seg_mixer mixer;
    seg_flow flow;
    seg_recorder recorder;
    seg_replay_player player;
    seg_reloader reloader;
    seg_resume_status resume_status;

    char *title;
    int window_width, window_height; /* requested by the game; 0 uses the logical size */
    bool is_fullscreen;
    seg_view_settings view_settings;
    int framebuffer_width, framebuffer_height; /* 0 until the host sets the size */
    seg_viewport viewport;
    seg_insets insets;

    seg_renderer *renderer; /* NULL until the first frame is rendered */

    bool compares_frames;
    seg_draw_list presented_list; /* the last rendered frame, if `compares_frames` */
    uint64_t presented_render_key;
    uint64_t mutation_count;          /* counts calls that may change the next frame */
    uint64_t composed_mutation_count; /* `mutation_count` at the last segue_frame_changed */
    int load_delay_ticks;             /* minimum duration of each load; set by tests */

    _Atomic bool is_suspended; /* read by the audio thread, like the halted flag */
    bool is_first_frame_after_resume;
    int64_t frame_count; /* frames composed; seeds the random numbers used in `draw` */
    bool is_busy;        /* inside a tick or frame; these must not nest */
    bool is_composing;   /* inside a frame */
    bool is_stepping;    /* last advanced by segue_step, so frames are not interpolated */
    bool has_pending_resize, has_pending_low_memory; /* delivered in the next tick */
    struct seg_vm *vm;
    const seg_script_hooks *hooks; /* NULL unless the bindings are initialized */
};

/* Creates a runtime with no screens defined. A replay modifies `config`. A failure is logged. */
[[nodiscard]] segue_status seg_runtime_new(segue_config *config, segue_runtime **runtime);

/* Teardown has two steps, and the VM is closed between them: the VM must outlive the screens, but
 * it retains assets. */
void seg_runtime_close_screens(segue_runtime *runtime);
void seg_runtime_free(segue_runtime *runtime);

/* Call after changing the view settings or the framebuffer size. */
void seg_runtime_update_viewport(segue_runtime *runtime);

/* The window that the game requests. */
segue_window seg_runtime_get_window(const segue_runtime *runtime);

/* These validate their arguments. Stepping and advancing fail if the game has halted. */
[[nodiscard]] bool seg_runtime_step(segue_runtime *runtime, int ticks);
[[nodiscard]] bool seg_runtime_advance(segue_runtime *runtime, double seconds);
[[nodiscard]] bool seg_runtime_resize(segue_runtime *runtime, int width, int height);

/* Host commands, called by the host or by a replay. Each call is recorded. */
void seg_runtime_set_size(segue_runtime *runtime, int width, int height);
void seg_runtime_set_insets(segue_runtime *runtime, seg_insets insets);
void seg_runtime_set_fullscreen(segue_runtime *runtime, bool is_fullscreen);
void seg_runtime_notify_low_memory(segue_runtime *runtime);
[[nodiscard]] bool seg_runtime_eval(segue_runtime *runtime, const char *source);

/* Resets the drawing state that scripts have set, and unpins its assets. */
void seg_runtime_reset_painter(segue_runtime *runtime);

/* Fills the painter's draw list with one frame. Does not use GL. */
[[nodiscard]] bool seg_runtime_compose_frame(segue_runtime *runtime, const seg_viewport *viewport);
[[nodiscard]] bool seg_runtime_compose_interpolated_frame(segue_runtime *runtime,
                                                          const seg_viewport *viewport,
                                                          double tick_fraction, double alpha);

/* Draws a frame into the GL texture `texture`, or into the bound framebuffer if it is 0. */
[[nodiscard]] bool seg_runtime_render(segue_runtime *runtime, unsigned texture, int width,
                                      int height);

/* Composes a frame, and sets `*has_changed` to whether it differs from the last rendered one. */
[[nodiscard]] bool seg_runtime_detect_frame_change(segue_runtime *runtime, int width, int height,
                                                   bool *has_changed);

/* Discards all GL objects without calling GL, after the host has lost its context. */
void seg_runtime_abandon_context(segue_runtime *runtime);

/* Composes a frame, draws it offscreen, and reads `area` as premultiplied RGBA. */
[[nodiscard]] bool seg_runtime_capture_frame(segue_runtime *runtime, const seg_viewport *viewport,
                                             seg_pixel_box area, uint8_t *pixels);

/* An unrotated viewport of the entire logical area, at one pixel per unit. */
seg_viewport seg_runtime_get_logical_viewport(const segue_runtime *runtime);

/* Fails unless `id` identifies a loaded screen. */
[[nodiscard]] seg_screen *seg_runtime_find_loaded_screen(segue_runtime *runtime, uint64_t id);

/* Maps `point` from the window to `screen`, inverting the transform of its transition. */
seg_point seg_runtime_map_point_to_screen(const segue_runtime *runtime, const seg_screen *screen,
                                          seg_point point);

/* Marks the runtime as running callbacks, so that seg_runtime_require_idle fails until the matching
 * seg_runtime_leave. Returns the `was_busy` argument for that call. The calls nest. */
static inline bool seg_runtime_enter(segue_runtime *runtime) {
    bool was_busy = runtime->is_busy;
    runtime->is_busy = true;
    return was_busy;
}

static inline void seg_runtime_leave(segue_runtime *runtime, bool was_busy) {
    runtime->is_busy = was_busy;
}

/* Fails when called from inside a callback. Increments `mutation_count`. */
[[nodiscard]] bool seg_runtime_require_idle(segue_runtime *runtime);

/* Sets the last error, and returns SEGUE_ERROR_CALL. */
segue_status seg_runtime_report_misuse(segue_runtime *runtime, const char *format, ...)
    SEG_PRINTF(2);

[[nodiscard]] static inline segue_status seg_runtime_get_status(const segue_runtime *runtime,
                                                                bool ok) {
    return ok ? SEGUE_OK : runtime->env.status;
}

#endif
