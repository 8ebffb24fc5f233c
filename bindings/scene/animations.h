/* Declarations shared by segue.tween and segue.timer. An animation is embedded in its handle, which
 * is anchored in the registry while the animation is on a timeline. */
#ifndef SEG_BINDINGS_SCENE_ANIMATIONS_H
#define SEG_BINDINGS_SCENE_ANIMATIONS_H

#include "bindings/vm/arguments.h"
#include "runtime/animation/timeline.h"

/* Indices of a handle's user values. */
enum {
    SEG_ANIMATION_PAYLOAD = 1, /* a node, field list, member list, function or coroutine */
    SEG_ANIMATION_ON_DONE,     /* for a task: the awaited animation or result */
    SEG_ANIMATION_USER_VALUE_COUNT = SEG_ANIMATION_ON_DONE
};

/* Returns the timeline of the running screen, or else of the game. Raises an error during draw. */
seg_timeline *seg_check_timeline(lua_State *L);

/* Pushes a new handle with `extra_size` bytes after its animation. Unless `payload_index` is 0, the
 * value at that index becomes the payload. */
[[nodiscard]] seg_animation *seg_new_animation(lua_State *L, seg_animation_kind kind,
                                               size_t extra_size, int payload_index);

/* The handle of `animation` must be on top of the stack. */
void seg_read_animation_options(lua_State *L, seg_animation *animation, int options_index);
void seg_start_animation(lua_State *L, seg_animation *animation);

/* Returns NULL if the value at `index` is not an animation handle. */
[[nodiscard]] seg_animation *seg_test_animation(lua_State *L, int index);

double seg_check_seconds(lua_State *L, int index);

/* Raises an error if `animation` repeats with a duration below SEG_MIN_REPEAT_SECONDS. */
void seg_check_repeat_duration(lua_State *L, const seg_animation *animation);

/* `index` is the stack index of the animation's handle. */
void seg_read_tween_fields(lua_State *L, int index, seg_animation *tween);
void seg_write_tween_fields(lua_State *L, int index, seg_animation *tween);
void seg_wake_task(lua_State *L, int index, seg_animation *task);
void seg_close_task(lua_State *L, int index);

void seg_open_tween(lua_State *L);
void seg_open_timer(lua_State *L);

/* Stores `value`, the result of the exiting `screen`, in the task that awaits the result, if
 * any. */
[[nodiscard]] bool seg_deliver_screen_result(segue_runtime *runtime, const seg_screen *screen,
                                             seg_script_ref value);

/* Adds `tween` and `timer` to the `segue` table, which is on top of the stack. */
void seg_open_animation(lua_State *L); /* call after seg_open_screens */

#endif
