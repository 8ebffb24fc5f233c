#include "bindings/devtools/session.h"

#include "bindings/api/create.h"
#include "bindings/values/fields.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/guard.h"
#include "bindings/vm/protect.h"
#include "runtime/base/path.h"

#include <stdio.h>

void seg_report_test_event(const seg_test_session *session, segue_test_fact fact,
                           const char *text) {
    if (session->setup->report) session->setup->report(session->setup->user, fact, text);
}

static void notify_running(const seg_test_session *session, segue_runtime *runtime) {
    if (session->setup->running)
        session->setup->running(session->setup->user, runtime, session->timeout_seconds);
}

static seg_test_session *get_session(lua_State *L) { return seg_get_runtime(L)->vm->test_session; }

static int request_restart(lua_State *L) {
    get_session(L)->needs_restart = true;
    return luaL_error(L, "restarting the test in a new runtime");
}

static int configure_session(lua_State *L) {
    seg_test_session *session = get_session(L);
    if (session->is_configured) return 0;
    session->is_configured = true;
    if (seg_push_field(L, 1, "seed")) session->config.seed = (uint64_t)lua_tointeger(L, -1);
    if (seg_push_field(L, 1, "locale")) {
        snprintf(session->locale, sizeof session->locale, "%s", luaL_checkstring(L, -1));
        session->config.locale = session->locale;
    }
    seg_read_size_field(L, 1, "size", &session->config.width, &session->config.height);
    session->timeout_seconds = seg_get_number_field(L, 1, "timeout", 0);
    return request_restart(L);
}

static int replay_recording(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_test_session *session = get_session(L);
    const char *raw_path = seg_check_name(L, 1);
    if (runtime->flow.tick > 0 || runtime->input.queue.count > 0)
        seg_raise_unless(
            L,
            seg_fail(
                &runtime->env,
                "t:replay restarts the game, so it must be called before any tick or input event"));
    if (session->config.replay) {
        /* The test file may have consumed random numbers or tostring ids. */
        runtime->vm->tostring.id_counts[0] = session->initial_tostring_id_count;
        *runtime->vm->stdlib.random_state = session->initial_random_state;
        while (runtime->player.is_replaying && seg_runtime_step(runtime, INT32_MAX)) {
        }
        seg_raise_unless(L, runtime->error_state.is_halted || !runtime->player.is_replaying);
        return 0;
    }
    seg_path path;
    seg_raise_unless(L, seg_path_normalize(&runtime->env, raw_path, &path));
    bool is_unchecked = !lua_toboolean(L, 2);
    seg_push_file(L, path.text);
    /* The copy must outlive this runtime. */
    seg_env env;
    seg_env_init(&env, &session->setup->config);
    size_t size = lua_rawlen(L, -1);
    char *text = seg_alloc_raw(&env, size);
    if (!text) return luaL_error(L, "%s", env.error);
    session->replay = (segue_replay){seg_copy_string(&env, path.text),
                                     memcpy(text, lua_tostring(L, -1), size), size, is_unchecked};
    if (!session->replay.name) return luaL_error(L, "%s", env.error);
    session->config.replay = &session->replay;
    return request_restart(L);
}

const luaL_Reg SEG_SESSION_FUNCTIONS[] = {
    {"configure", configure_session}, {"replay", replay_recording}, {nullptr, nullptr}};

static int load_and_run_test(lua_State *L) {
    const seg_test_session *session = get_session(L);
    seg_disable_timeout(L);
    seg_open_driver(L);
    seg_push_chunk(L, session->setup->name, session->setup->source, session->setup->size);
    seg_call_built_in(L, "testing.runner", "loadTestFile", 1, 1);
    int test_count = (int)lua_rawlen(L, -1);
    if (session->test_index >= test_count)
        return luaL_error(L,
                          "segue_test_run: `index` must be less than the number of tests in '%s' "
                          "(%d), got %d; the file must declare the same tests on every run",
                          session->setup->name, test_count, session->test_index);
    if (session->test_index >= 0) {
        lua_pushinteger(L, session->test_index + 1);
        seg_call_built_in(L, "testing.runner", "runTest", 1, 0);
        return 0;
    }
    for (int i = 1; lua_rawgeti(L, -1, i) == LUA_TSTRING; i++, lua_pop(L, 1))
        seg_report_test_event(session, SEGUE_TEST_DECLARED, lua_tostring(L, -1));
    return 0;
}

static void report_unreached_routes(lua_State *L, const char *screen_name, const seg_map *routes) {
    SEG_MAP_EACH (seg_route, route, routes) {
        if (route->was_triggered) continue;
        seg_report_test_event(
            get_session(L), SEGUE_TEST_UNREACHED,
            lua_pushfstring(L, "route %s.%s", screen_name, seg_map_get_key(route)));
        lua_pop(L, 1);
    }
}

static void report_unreached(lua_State *L) {
    const seg_catalog *catalog = &seg_get_runtime(L)->flow.catalog;
    SEG_MAP_EACH (seg_screen_definition, definition, &catalog->definitions) {
        if (definition->spec.source_location) continue;
        const char *description = lua_pushfstring(L, "screen %s", seg_map_get_key(definition));
        if (!definition->was_opened)
            seg_report_test_event(get_session(L), SEGUE_TEST_UNREACHED, description);
        lua_pop(L, 1);
        report_unreached_routes(L, seg_map_get_key(definition), &definition->spec.routes);
    }
    report_unreached_routes(L, "*", &catalog->global_routes);
}

/* If `session->has_failed` is set, the last error is the test's failure message. */
static int finish_test(lua_State *L) {
    seg_test_session *session = get_session(L);
    seg_env *env = &seg_get_runtime(L)->env;
    seg_disable_timeout(L);
    lua_pushstring(L, session->has_failed ? env->error : nullptr);
    seg_call_built_in(L, "testing.runner", "finishTest", 1, 1);
    report_unreached(L);
    session->has_failed = !lua_isnil(L, -1);
    if (session->has_failed) seg_fail(env, "%s", lua_tostring(L, -1));
    return 0;
}

static segue_status run_in_runtime(segue_runtime *runtime, seg_test_session *session) {
    runtime->error_state.is_collecting = true;
    session->initial_random_state = *runtime->vm->stdlib.random_state;
    session->initial_tostring_id_count = runtime->vm->tostring.id_counts[0];
    session->has_failed = !seg_call_protected(runtime, load_and_run_test, nullptr);
    if (session->needs_restart) return SEGUE_OK;
    runtime->vm->guard.are_built_ins_exempt = true;
    if (session->test_index >= 0 && !seg_call_protected(runtime, finish_test, nullptr))
        session->has_failed = true;
    if (session->has_failed) seg_log(&runtime->env, SEGUE_LOG_ERROR, "%s", runtime->env.error);
    return seg_runtime_get_status(runtime, !session->has_failed);
}

static segue_status run_session(const segue_test_setup *setup, int index) {
    if (!setup || !setup->name || !setup->source) return SEGUE_ERROR_CALL;
    seg_test_session session = {setup, index, setup->config};
    session.config.reload = true;
    session.config.loading = SEGUE_LOAD_AT_ONCE;
    segue_status status;
    do {
        session.needs_restart = false;
        segue_config config = session.config;
        segue_runtime *runtime;
        status = seg_create_empty_runtime(&config, &runtime);
        if (status != SEGUE_OK) break;
        runtime->vm->test_session = &session;
        runtime->mixer.tracks_started_sounds = true;
        notify_running(&session, runtime);
        status = seg_start_game(runtime, &config);
        if (status == SEGUE_OK) status = run_in_runtime(runtime, &session);
        notify_running(&session, nullptr);
        (void)segue_destroy(runtime); /* fails only if not idle */
    } while (session.needs_restart);

    seg_env env;
    seg_env_init(&env, &setup->config);
    seg_free(&env, (char *)session.replay.name);
    seg_free(&env, (char *)session.replay.text);
    return status;
}

segue_status segue_test_list(const segue_test_setup *setup) { return run_session(setup, -1); }

segue_status segue_test_run(const segue_test_setup *setup, int index) {
    return index < 0 ? SEGUE_ERROR_CALL : run_session(setup, index);
}
