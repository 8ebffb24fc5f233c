#include "bindings/screens/notices.h"

#include "bindings/scene/animations.h"
#include "bindings/values/host_value.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/guard.h"
#include "bindings/vm/protect.h"
#include "bindings/vm/registry.h"

enum { FIELD_TYPE = 1, FIELD_NAME, FIELD_SCREEN, FIELD_VALUE };
constexpr int MAX_NOTICES = 65536;

typedef struct stack_change {
    segue_notice_type type;
    const seg_screen *screen;
    seg_script_ref value;
} stack_change;

static bool should_queue_notice(const segue_runtime *runtime, segue_notice_type type) {
    return runtime->config.notice || (runtime->vm->test_session && type == SEGUE_NOTICE_MESSAGE);
}

/* The notice's name and value must be on top of the stack. */
static void add_notice(lua_State *L, segue_notice_type type, const seg_screen *screen) {
    lua_createtable(L, FIELD_VALUE, 0);
    lua_insert(L, -3);
    lua_rawseti(L, -3, FIELD_VALUE);
    lua_rawseti(L, -2, FIELD_NAME);
    lua_pushinteger(L, type);
    lua_rawseti(L, -2, FIELD_TYPE);
    lua_pushinteger(L, screen ? (lua_Integer)screen->id : 0);
    lua_rawseti(L, -2, FIELD_SCREEN);
    seg_push_slot(L, SEG_SLOT_NOTICES);
    lua_Integer notice_count = (lua_Integer)lua_rawlen(L, -1);
    if (notice_count == MAX_NOTICES) {
        const char *name = lua_rawgeti(L, -2, FIELD_NAME) == LUA_TSTRING ? lua_tostring(L, -1) : "";
        seg_raise_unless(
            L,
            seg_fail(&seg_get_runtime(L)->env,
                     "cannot queue '%s': the messages queued for the host exceed the limit of %d",
                     name, MAX_NOTICES));
    }
    lua_insert(L, -2);
    lua_rawseti(L, -2, notice_count + 1);
    seg_get_runtime(L)->vm->host.has_notices = true;
}

static int add_change_notice(lua_State *L) {
    const stack_change *change = lua_touserdata(L, 1);
    lua_pushstring(L, seg_screen_get_name(change->screen));
    seg_push_value(L, change->value);
    add_notice(L, change->type, change->screen);
    return 0;
}

void seg_handle_stack_change(void *user, segue_notice_type type, const seg_screen *screen,
                             seg_script_ref value) {
    segue_runtime *runtime = user;
    if (type == SEGUE_NOTICE_EXITING && !seg_deliver_screen_result(runtime, screen, value))
        seg_error_state_halt(&runtime->error_state);
    if (should_queue_notice(runtime, type) &&
        !seg_call_protected(runtime, add_change_notice, &(stack_change){type, screen, value}))
        seg_error_state_halt(&runtime->error_state);
}

static int queue_message_notice(lua_State *L) {
    const segue_runtime *runtime = seg_get_runtime(L);
    seg_check_name(L, 1);
    lua_settop(L, 2);
    /* Validates the value even if no host receives it, so that errors do not depend on the host. */
    (void)seg_convert_to_host_value(L, 2, false);
    lua_pop(L, 1);
    if (should_queue_notice(runtime, SEGUE_NOTICE_MESSAGE))
        add_notice(L, SEGUE_NOTICE_MESSAGE, runtime->flow.running_screen);
    return 0;
}

/* Pushes the queue, a list of { type, name, screen, value }, and starts an empty queue. */
static int drain_notices(lua_State *L) {
    seg_push_slot(L, SEG_SLOT_NOTICES);
    lua_newtable(L);
    seg_set_slot(L, SEG_SLOT_NOTICES);
    seg_get_runtime(L)->vm->host.has_notices = false;
    return 1;
}

const luaL_Reg SEG_NOTICE_NATIVES[] = {
    {"queueNotice", queue_message_notice}, {"drainNotices", drain_notices}, {nullptr, nullptr}};

static int deliver_queued_notices(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_disable_timeout(L);
    drain_notices(L);
    int queue_index = lua_gettop(L), entry_index = queue_index + 1;
    for (lua_Integer i = 1; lua_rawgeti(L, queue_index, i) != LUA_TNIL;
         i++, lua_settop(L, queue_index)) {
        for (int field = FIELD_TYPE; field <= FIELD_VALUE; field++)
            lua_rawgeti(L, entry_index, field);
        segue_notice notice = {(segue_notice_type)lua_tointeger(L, entry_index + FIELD_TYPE),
                               lua_tostring(L, entry_index + FIELD_NAME),
                               (segue_screen_id)lua_tointeger(L, entry_index + FIELD_SCREEN),
                               seg_convert_to_host_value(L, entry_index + FIELD_VALUE, true)};
        runtime->config.notice(runtime->config.notice_user, runtime, &notice);
    }
    return 0;
}

void seg_deliver_notices(segue_runtime *runtime) {
    if (!runtime->vm->host.has_notices || !runtime->config.notice) return;
    bool was_busy = seg_runtime_enter(runtime);
    if (!seg_call_protected(runtime, deliver_queued_notices, nullptr))
        seg_error_state_halt(&runtime->error_state);
    seg_runtime_leave(runtime, was_busy);
}
