/* segue.timer: timers, and tasks, which are coroutines that a timeline resumes. */
#include "bindings/scene/animations.h"

#include "bindings/scene/nodes.h"
#include "bindings/vm/guard.h"
#include "bindings/vm/protect.h"
#include "bindings/vm/registry.h"

/* Its address is the registry key of a weak table that maps each coroutine to its task's handle. */
static const char TASKS_KEY;

/* A task's wait for the result of a screen. It follows the task's seg_animation in memory. */
typedef struct result_request {
    bool is_waiting; /* for the screen that carries `id` */
    bool has_result; /* a user value holds the result and the screen's name */
    uint64_t id;
} result_request;

static result_request *get_result_request(seg_animation *task) {
    return (result_request *)(task + 1);
}

static int start_timer(lua_State *L, double iteration_count) {
    double seconds = seg_check_seconds(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    seg_animation *timer = seg_new_animation(L, SEG_ANIMATION_TIMER, 0, 2);
    timer->duration = seconds;
    timer->iteration_count = iteration_count;
    seg_check_repeat_duration(L, timer);
    seg_start_animation(L, timer);
    return 1;
}

static int start_one_shot_timer(lua_State *L) { return start_timer(L, 1); }

static int start_repeating_timer(lua_State *L) {
    bool is_infinite = lua_isnoneornil(L, 3) || lua_tonumber(L, 3) == INFINITY;
    return start_timer(
        L, is_infinite ? INFINITY
                       : (double)seg_check_integer_in_range(L, 3, "repeatCount", 1, 1000000000));
}

/* `thread` has `argument_count` arguments on its stack. */
static void resume_task(lua_State *L, seg_animation *task, lua_State *thread, int argument_count) {
    int result_count;
    task->is_executing = true;
    int status = seg_resume_coroutine(thread, L, argument_count, &result_count);
    task->is_executing = false;
    if (status == LUA_YIELD) lua_pop(thread, result_count);
    if (status == LUA_OK) seg_animation_mark_finished(task);
    if (status == LUA_OK || status == LUA_YIELD) return;
    seg_animation_cancel(task);
    lua_xmove(thread, L, 1);
    lua_error(L);
}

static int finish_task_body(lua_State *L, int status, lua_KContext) {
    return status == LUA_OK || status == LUA_YIELD ? 0 : lua_error(L);
}

/* The traceback must be captured inside the coroutine, which has the stack frames. */
static int run_task_body(lua_State *L) {
    lua_pushcfunction(L, seg_add_traceback);
    lua_insert(L, 1);
    return finish_task_body(L, lua_pcallk(L, lua_gettop(L) - 2, 0, 1, 0, finish_task_body), 0);
}

static int start_task(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    int argument_count = lua_gettop(L), coroutine_index = argument_count + 1;
    lua_State *thread = lua_newthread(L);
    seg_animation *task =
        seg_new_animation(L, SEG_ANIMATION_TASK, sizeof(result_request), coroutine_index);
    seg_push_registry_table(L, &TASKS_KEY, "kv");
    lua_pushvalue(L, coroutine_index);
    lua_pushvalue(L, coroutine_index + 1);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    luaL_argcheck(
        L, lua_checkstack(thread, argument_count + 1), argument_count,
        lua_pushfstring(L, "%d arguments exceed the stack capacity of a task", argument_count - 1));
    seg_start_animation(L, task);
    if (!seg_animation_is_active(task)) return 1;
    lua_rotate(L, 1, 2);
    lua_pushcfunction(thread, run_task_body);
    lua_xmove(L, thread, argument_count);
    resume_task(L, task, thread, argument_count);
    return 1;
}

static bool is_result_pending(const seg_flow *flow, uint64_t id) {
    for (size_t i = 0; i < flow->screens.count; i++)
        if (flow->screens.items[i]->await_id == id && !flow->screens.items[i]->is_exiting)
            return true;
    for (size_t i = 0; i < flow->requests.count; i++)
        if (flow->requests.items[i].await_id == id) return true;
    return false;
}

void seg_wake_task(lua_State *L, int index, seg_animation *task) {
    result_request *request = get_result_request(task);
    if (request->is_waiting && !request->has_result &&
        is_result_pending(&seg_get_runtime(L)->flow, request->id))
        return;
    lua_getiuservalue(L, index, SEG_ANIMATION_PAYLOAD);
    lua_State *thread = lua_tothread(L, -1);
    /* A script obtained the coroutine, and closed it or ran it to completion. */
    if (lua_status(thread) != LUA_YIELD) {
        seg_animation_cancel(task);
        return;
    }
    luaL_argcheck(L, lua_checkstack(thread, 2), 1, SEG_OUT_OF_MEMORY);
    int top = lua_gettop(L);
    if (task->awaited_animation)
        lua_pushboolean(L, task->awaited_animation->state == SEG_ANIMATION_FINISHED);
    if (request->has_result) {
        lua_getiuservalue(L, index, SEG_ANIMATION_ON_DONE);
        lua_rawgeti(L, top + 1, 1);
        lua_rawgeti(L, top + 1, 2);
        lua_remove(L, top + 1);
    } else if (request->is_waiting) {
        lua_pushnil(L);
    }
    int result_count = lua_gettop(L) - top;
    lua_xmove(L, thread, result_count);
    task->awaited_animation = nullptr;
    *request = (result_request){};
    lua_pushnil(L);
    lua_setiuservalue(L, index, SEG_ANIMATION_ON_DONE);
    resume_task(L, task, thread, result_count);
}

void seg_close_task(lua_State *L, int index) {
    lua_getiuservalue(L, index, SEG_ANIMATION_PAYLOAD);
    lua_State *thread = lua_tothread(L, -1);
    if (lua_status(thread) != LUA_YIELD || seg_close_coroutine(thread, L) == LUA_OK) return;
    lua_xmove(thread, L, 1);
    lua_error(L);
}

/* Returns the running task, and pushes its handle. */
static seg_animation *check_task(lua_State *L, const char *function_name) {
    seg_push_registry_table(L, &TASKS_KEY, "kv");
    lua_pushthread(L);
    lua_rawget(L, -2);
    seg_animation *task = seg_test_animation(L, -1);
    if (!task || !task->is_executing)
        luaL_error(
            L,
            "%s: cannot wait outside a task; wrap the call in segue.timer.task(function() ... end)",
            function_name);
    if (!lua_isyieldable(L))
        luaL_error(L, "%s: a task cannot wait across a C call, such as in a table.sort comparator",
                   function_name);
    return task;
}

static int suspend_task(lua_State *L) {
    lua_settop(L, 1);
    seg_animation *task = check_task(L, "timer.wait"),
                  *awaited_animation = seg_test_animation(L, 1);
    if (!awaited_animation) {
        task->duration += lua_isnil(L, 1) ? 0 : seg_check_seconds(L, 1);
        return lua_yield(L, 0);
    }
    luaL_argcheck(L, awaited_animation != task, 1, "a task cannot wait for itself");
    luaL_argcheck(L, !awaited_animation->group, 1,
                  "the animation is a member of a group; wait for the group");
    if (!seg_animation_is_active(awaited_animation)) {
        lua_pushboolean(L, awaited_animation->state == SEG_ANIMATION_FINISHED);
        return 1;
    }
    task->awaited_animation = awaited_animation;
    task->duration = 0;
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, SEG_ANIMATION_ON_DONE);
    return lua_yield(L, 0);
}

static int wait_for_result(lua_State *L) {
    seg_animation *task = check_task(L, "timer.waitResult");
    seg_flow *flow = &seg_get_runtime(L)->flow;
    seg_stack_request *last_request =
        flow->requests.count ? &flow->requests.items[flow->requests.count - 1] : nullptr;
    if (!last_request || last_request->await_id ||
        last_request->opener_id != (flow->running_screen ? flow->running_screen->id : 0) ||
        !seg_is_opening_operation(last_request->operation))
        return luaL_error(
            L, "waitResult must directly follow the push or emit call that opens a screen");
    last_request->await_id = ++seg_get_runtime(L)->vm->scene.last_request_id;
    *get_result_request(task) = (result_request){.is_waiting = true, .id = last_request->await_id};
    task->duration = 0;
    return lua_yield(L, 0);
}

static int push_screen_and_wait(lua_State *L) {
    lua_settop(L, 3);
    check_task(L, "timer.ask");
    lua_settop(L, 3);
    lua_tocfunction(L, lua_upvalueindex(1))(L);
    return wait_for_result(L);
}

typedef struct task_result {
    const seg_animation *task;
    const seg_screen *screen;
    seg_script_ref value;
} task_result;

static int store_result(lua_State *L) {
    const task_result *result = lua_touserdata(L, 1);
    seg_push_value(L, result->task->handle_ref);
    lua_createtable(L, 2, 0);
    seg_push_value(L, result->value);
    lua_rawseti(L, -2, 1);
    lua_pushstring(L, seg_screen_get_name(result->screen));
    lua_rawseti(L, -2, 2);
    lua_setiuservalue(L, -2, SEG_ANIMATION_ON_DONE);
    get_result_request(seg_test_animation(L, -1))->has_result = true;
    return 0;
}

bool seg_deliver_screen_result(segue_runtime *runtime, const seg_screen *screen,
                               seg_script_ref value) {
    const seg_flow *flow = &runtime->flow;
    if (!screen->await_id) return true;
    for (size_t i = 0; i <= flow->screens.count; i++) {
        const seg_animation_list *tasks = i < flow->screens.count
                                              ? &flow->screens.items[i]->timeline.tasks
                                              : &flow->timeline.tasks;
        for (size_t j = 0; j < tasks->count; j++)
            if (get_result_request(tasks->items[j].animation)->id == screen->await_id)
                return seg_call_protected(runtime, store_result,
                                          &(task_result){tasks->items[j].animation, screen, value});
    }
    return true;
}

void seg_open_timer(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"after", start_one_shot_timer}, {"every", start_repeating_timer}, {"task", start_task},
        {"wait", suspend_task},          {"waitResult", wait_for_result},  {nullptr, nullptr}};
    seg_add_functions(L, "timer", FUNCTIONS);
    lua_getfield(L, -1, "timer");
    lua_getfield(L, -2, "screens");
    lua_getfield(L, -1, "push");
    lua_pushcclosure(L, push_screen_and_wait, 1);
    lua_setfield(L, -3, "ask");
    lua_pop(L, 2);
}
