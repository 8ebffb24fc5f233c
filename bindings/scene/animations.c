/* Animation handles, and the timeline listener that calls into Lua. */
#include "bindings/scene/animations.h"

#include "bindings/scene/nodes.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/protect.h"
#include "bindings/vm/registry.h"
#include "bindings/vm/reload_support.h"
#include "bindings/vm/tostring.h"

typedef struct animation_handle {
    const seg_userdata_type *type;
    seg_animation animation;
} animation_handle;

static const seg_userdata_type ANIMATION_TYPE = {"Action", sizeof(animation_handle)};

static constexpr double MAX_REPEAT_COUNT = 1e9;

seg_timeline *seg_check_timeline(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    if (runtime->is_composing)
        seg_raise_unless(L, seg_fail(&seg_get_runtime(L)->env,
                                     "cannot start a tween, timer, task or emitter inside draw, "
                                     "which the runtime may skip; start it in load or update"));
    return runtime->flow.running_screen ? &runtime->flow.running_screen->timeline
                                        : &runtime->flow.timeline;
}

seg_animation *seg_new_animation(lua_State *L, seg_animation_kind kind, size_t extra_size,
                                 int payload_index) {
    seg_check_timeline(L);
    size_t size = sizeof(animation_handle) + extra_size;
    animation_handle *handle =
        memset(lua_newuserdatauv(L, size, SEG_ANIMATION_USER_VALUE_COUNT), 0, size);
    handle->type = &ANIMATION_TYPE;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &ANIMATION_TYPE);
    lua_setmetatable(L, -2);
    seg_animation_init(&handle->animation, kind);
    if (payload_index) {
        lua_pushvalue(L, payload_index);
        lua_setiuservalue(L, -2, SEG_ANIMATION_PAYLOAD);
    }
    return &handle->animation;
}

seg_animation *seg_test_animation(lua_State *L, int index) {
    animation_handle *handle = lua_touserdata(L, index);
    return handle && lua_rawlen(L, index) >= sizeof *handle && handle->type == &ANIMATION_TYPE
               ? &handle->animation
               : nullptr;
}

static seg_animation *check_animation(lua_State *L) {
    seg_animation *animation = seg_test_animation(L, 1);
    if (!animation) seg_raise_type_error(L, 1, ANIMATION_TYPE.name);
    return animation;
}

double seg_check_seconds(lua_State *L, int index) {
    double seconds = luaL_checknumber(L, index);
    luaL_argcheck(L, seconds >= 0 && isfinite(seconds), index,
                  lua_pushfstring(L, "`seconds` must be finite and at least 0, got %s",
                                  seg_push_tostring(L, index)));
    return seconds;
}

void seg_check_repeat_duration(lua_State *L, const seg_animation *animation) {
    if (animation->iteration_count > 1 && animation->duration < SEG_MIN_REPEAT_SECONDS)
        luaL_error(L,
                   "the duration of a repeating tween or timer must be at least %f seconds, got %f",
                   SEG_MIN_REPEAT_SECONDS, animation->duration);
}

/* Returns the `times` option, which is on top of the stack. */
static double check_iteration_count(lua_State *L) {
    double count = lua_tonumber(L, -1);
    if (count == INFINITY || (count >= 1 && count <= MAX_REPEAT_COUNT && count == floor(count)))
        return count;
    const char *expected =
        lua_pushfstring(L, "an integer from 1 to %d or math.huge", (int)MAX_REPEAT_COUNT);
    lua_insert(L, -2);
    seg_raise_field_error(L, "times", expected);
}

void seg_read_animation_options(lua_State *L, seg_animation *animation, int options_index) {
    static const char *const OPTIONS[] = {"ease", "delay", "times", "yoyo", "done", nullptr};
    if (lua_isnoneornil(L, options_index)) return;
    int top = lua_gettop(L);
    bool is_group =
        animation->kind == SEG_ANIMATION_SEQUENCE || animation->kind == SEG_ANIMATION_PARALLEL;
    seg_check_options(L, options_index, OPTIONS + is_group);
    if (seg_push_option(L, options_index, "ease"))
        animation->ease = (seg_ease)seg_check_field_option(L, "ease", SEG_EASE_NAMES);
    if (seg_push_option(L, options_index, "delay")) {
        if (seg_check_field_number(L, "delay") < 0) seg_raise_field_error(L, "delay", "at least 0");
        animation->delay = lua_tonumber(L, -1);
    }
    if (seg_push_option(L, options_index, "times"))
        animation->iteration_count = check_iteration_count(L);
    animation->is_yoyo = seg_push_option(L, options_index, "yoyo") && lua_toboolean(L, -1);
    if (animation->is_yoyo) animation->iteration_count *= 2;
    animation->has_done_callback = seg_push_option(L, options_index, "done");
    if (animation->has_done_callback) {
        if (!lua_isfunction(L, -1)) seg_raise_field_error(L, "done", "a function");
        lua_setiuservalue(L, top, SEG_ANIMATION_ON_DONE);
    }
    lua_settop(L, top);
    seg_check_repeat_duration(L, animation);
}

typedef struct event_context {
    seg_animation *animation;
    seg_animation_event event;
} event_context;

static void call_user_value(lua_State *L, int index, int user_value_index, int argument_count) {
    if (lua_getiuservalue(L, index, user_value_index) == LUA_TNIL) return;
    seg_resolve_latest_function(L);
    if (argument_count) lua_pushvalue(L, index);
    lua_call(L, argument_count, 0);
}

static int dispatch_event(lua_State *L) {
    const event_context *context = lua_touserdata(L, 1);
    seg_animation *animation = context->animation;
    seg_push_value(L, animation->handle_ref);
    if (animation->kind == SEG_ANIMATION_TASK) {
        seg_wake_task(L, 2, animation);
    } else if (animation->kind == SEG_ANIMATION_EMITTER) {
        lua_getiuservalue(L, 2, SEG_ANIMATION_PAYLOAD);
        seg_remove_node(L, 3);
    } else if (context->event == SEG_EVENT_READ_FIELDS) {
        seg_read_tween_fields(L, 2, animation);
    } else if (context->event == SEG_EVENT_WRITE_FIELDS) {
        seg_write_tween_fields(L, 2, animation);
    } else {
        bool is_fire_event = context->event == SEG_EVENT_FIRE;
        call_user_value(L, 2, is_fire_event ? SEG_ANIMATION_PAYLOAD : SEG_ANIMATION_ON_DONE,
                        is_fire_event);
    }
    return 0;
}

static bool on_event(void *runtime, seg_animation *animation, seg_animation_event event) {
    return seg_call_protected(runtime, dispatch_event, &(event_context){animation, event});
}

static int close_task(lua_State *L) {
    seg_push_value(L, ((const seg_animation *)lua_touserdata(L, 1))->handle_ref);
    seg_close_task(L, 2);
    return 0;
}

static void release_animation(void *user, seg_animation *animation) {
    segue_runtime *runtime = user;
    if (animation->kind == SEG_ANIMATION_TASK && animation->state == SEG_ANIMATION_CANCELED &&
        !seg_call_protected(runtime, close_task, animation))
        seg_error_state_halt(&runtime->error_state);
    seg_unref_value(runtime, animation->handle_ref);
}

/* Returns whether a hot reload is running the top level of a file again. The animation that the
 * first run started is then kept instead. */
static bool is_duplicate_start(lua_State *L, const seg_animation *animation) {
    if (seg_get_runtime(L)->flow.running_screen || !seg_get_runtime(L)->reloader.is_enabled)
        return false;
    lua_getiuservalue(L, -1,
                      animation->has_done_callback ? SEG_ANIMATION_ON_DONE : SEG_ANIMATION_PAYLOAD);
    seg_call_built_in(L, "reload.modules", "recordAnimationStart", 1, 1);
    bool is_duplicate = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return is_duplicate;
}

void seg_start_animation(lua_State *L, seg_animation *animation) {
    static const seg_animation_listener LISTENER = {on_event, release_animation};
    segue_runtime *runtime = seg_get_runtime(L);
    seg_timeline *timeline = seg_check_timeline(L);
    if (timeline->is_closed || is_duplicate_start(L, animation)) {
        seg_animation_cancel(animation);
        return;
    }
    timeline->env = &runtime->env;
    timeline->listener = &LISTENER;
    timeline->user = runtime;
    seg_raise_unless(L, seg_timeline_reserve(timeline, animation->kind));
    animation->handle_ref = seg_ref_value(L, -1);
    seg_timeline_add(timeline, animation);
}

static int cancel_animation(lua_State *L) {
    seg_animation_cancel(check_animation(L));
    return 0;
}

static seg_animation *check_ungrouped(lua_State *L) {
    seg_animation *animation = check_animation(L);
    luaL_argcheck(L, !animation->group, 1,
                  "the animation is a member of a group; call this method on the group");
    return animation;
}

static int pause_animation(lua_State *L) {
    seg_animation_set_paused(check_ungrouped(L), true);
    return 0;
}

static int resume_animation(lua_State *L) {
    seg_animation_set_paused(check_ungrouped(L), false);
    return 0;
}

static int finish_animation(lua_State *L) {
    seg_animation *animation = check_ungrouped(L);
    if (!seg_animation_is_active(animation)) return 0;
    luaL_argcheck(L, animation->kind != SEG_ANIMATION_TASK, 1,
                  "cannot finish a task; call cancel instead");
    luaL_argcheck(L, isfinite(seg_animation_get_total_duration(animation)), 1,
                  "cannot finish an animation that repeats forever; call cancel instead");
    luaL_argcheck(L, !animation->is_executing, 1,
                  "cannot finish an animation from one of its callbacks");
    segue_runtime *runtime = seg_get_runtime(L);
    seg_seek_context context = {animation->timeline, runtime->flow.tick, .skips_repeats = true};
    if (seg_animation_seek(context, animation, seg_animation_get_total_duration(animation)))
        return 0;
    lua_pushstring(L, runtime->env.error);
    return lua_error(L);
}

static int is_active(lua_State *L) {
    lua_pushboolean(L, seg_animation_is_active(check_animation(L)));
    return 1;
}

static int get_elapsed(lua_State *L) {
    lua_pushnumber(L, seg_animation_get_elapsed(check_animation(L)));
    return 1;
}

static int get_duration(lua_State *L) {
    const seg_animation *animation = check_animation(L);
    lua_pushnumber(L, animation->kind == SEG_ANIMATION_TASK
                          ? INFINITY
                          : seg_animation_get_total_duration(animation));
    return 1;
}

void seg_open_animation(lua_State *L) {
    static const luaL_Reg METHODS[] = {{"cancel", cancel_animation},  {"pause", pause_animation},
                                       {"resume", resume_animation},  {"finish", finish_animation},
                                       {"isActive", is_active},       {"getElapsed", get_elapsed},
                                       {"getDuration", get_duration}, {nullptr, nullptr}};
    seg_define_type(L, &ANIMATION_TYPE, METHODS, nullptr);
    seg_open_tween(L);
    seg_open_timer(L);
}
