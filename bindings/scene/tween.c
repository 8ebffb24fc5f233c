/* segue.tween: tweens of node properties and table fields, and animation groups. */
#include "bindings/scene/animations.h"

#include "bindings/scene/nodes.h"
#include "bindings/values/keys.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/registry.h"
#include "bindings/vm/tostring.h"

enum { TARGET_ARG = 1, SECONDS_ARG, VALUES_ARG, OPTIONS_ARG };
static constexpr int MAX_NESTING_DEPTH = 8;
static constexpr int MAX_FIELD_COUNT = 65536;

/* Its address is the registry key of a weak table that maps each tweened table to its records: a
 * seg_tween_id under each field's key, and the seg_tween_target under this same address. */
static const char RECORDS_KEY;

/* Replaces a NaN width or height with the measured size, so that the property can be tweened. */
static void set_explicit_size(lua_State *L, seg_node *node, seg_property dimension) {
    seg_scene_context context = seg_get_scene_context(L);
    seg_point size;
    seg_raise_unless(L, seg_node_measure_size(&context, node, node->state->current, &size));
    seg_begin_node_change(L, node);
    node->state->current[dimension] = dimension == SEG_PROPERTY_WIDTH ? size.x : size.y;
}

static seg_animation *new_node_tween(lua_State *L, seg_node *node) {
    float end_values[SEG_PROPERTY_COUNT];
    bool is_tweened[SEG_PROPERTY_COUNT] = {};
    lua_Integer key_count = seg_push_keys(L, VALUES_ARG, 0);
    for (lua_Integer i = 1; i <= key_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i);
        const seg_node_field *field = seg_find_field(L, node, -1);
        if (!field->property_count)
            luaL_error(L, "cannot tween node field '%s'; remove it from `values`", field->name);
        lua_rawget(L, VALUES_ARG);
        int value_count = seg_check_field_properties(L, field, end_values + field->offset);
        for (int j = 0; j < value_count; j++) is_tweened[field->offset + j] = true;
    }
    size_t track_count = 0;
    for (int i = 0; i < SEG_PROPERTY_COUNT; i++) track_count += is_tweened[i];
    seg_animation *tween = seg_new_animation(L, SEG_ANIMATION_NODE_TWEEN,
                                             track_count * sizeof(seg_node_track), TARGET_ARG);
    tween->node = node;
    seg_animation_set_target(tween, &node->state->tween_target);
    for (int i = 0; i < SEG_PROPERTY_COUNT; i++) {
        if (!is_tweened[i]) continue;
        if (isnan(node->state->current[i])) set_explicit_size(L, node, (seg_property)i);
        seg_get_node_tracks(tween)[tween->item_count++] =
            (seg_node_track){0, end_values[i], (seg_property)i};
    }
    return tween;
}

/* Replaces the key on top of the stack with the record that the table at `table_index` has for that
 * key. The record is created with `size` zeroed bytes on first use. */
static void *push_record(lua_State *L, int table_index, size_t size) {
    int key_index = lua_gettop(L), records_index = key_index + 2;
    seg_push_registry_table(L, &RECORDS_KEY, "k");
    lua_pushvalue(L, table_index);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, table_index);
        lua_pushvalue(L, records_index);
        lua_rawset(L, key_index + 1);
    }
    lua_pushvalue(L, key_index);
    if (lua_rawget(L, records_index) == LUA_TNIL) {
        memset(lua_newuserdatauv(L, size, 0), 0, size);
        lua_pushvalue(L, key_index);
        lua_pushvalue(L, -2);
        lua_rawset(L, records_index);
    }
    lua_replace(L, key_index);
    lua_settop(L, key_index);
    return lua_touserdata(L, key_index);
}

static seg_tween_target *push_tween_target(lua_State *L, int table_index) {
    lua_pushlightuserdata(L, (void *)&RECORDS_KEY);
    return push_record(L, table_index, sizeof(seg_tween_target));
}

/* A field tween's payload is a list with these slots for each track, and the seg_tween_target at
 * index 0. */
enum { TABLE_SLOT = 1, KEY_SLOT, END_VALUE_SLOT, OWNER_ID_SLOT, SLOTS_PER_TRACK = OWNER_ID_SLOT };

/* Calls no metamethod, so that reporting an error cannot raise another one. */
static const char *push_key_name(lua_State *L, int key_index) {
    return lua_isstring(L, key_index) ? seg_push_tostring(L, key_index)
                                      : lua_pushfstring(L, "<%s>", luaL_typename(L, key_index));
}

static double read_field(lua_State *L, int table_index, int key_index) {
    lua_pushvalue(L, key_index);
    int type = lua_gettable(L, table_index);
    if (type != LUA_TNUMBER)
        luaL_error(
            L, "cannot tween field '%s': expected a number in `target` to match `values`, got %s",
            push_key_name(L, key_index), lua_typename(L, type));
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

static void collect_tracks(lua_State *L, int list_index, int table_index, int values_index,
                           int depth, lua_Integer *total_key_count) {
    if (depth == MAX_NESTING_DEPTH)
        luaL_error(L, "`values` exceeds the maximum nesting depth of %d", MAX_NESTING_DEPTH);
    luaL_checkstack(L, LUA_MINSTACK, nullptr);
    lua_Integer key_count = seg_push_keys(L, values_index, 0);
    *total_key_count += key_count;
    if (*total_key_count > MAX_FIELD_COUNT)
        luaL_error(L, "`values`: %I tweened fields exceed the limit of %d", *total_key_count,
                   MAX_FIELD_COUNT);
    int keys_index = lua_gettop(L), key_index = keys_index + 1, end_value_index = keys_index + 2;
    for (lua_Integer i = 1; i <= key_count; i++, lua_settop(L, keys_index)) {
        lua_rawgeti(L, keys_index, i);
        lua_pushvalue(L, key_index);
        if (lua_rawget(L, values_index) == LUA_TTABLE) {
            lua_pushvalue(L, key_index);
            int type = lua_gettable(L, table_index);
            if (type != LUA_TTABLE)
                luaL_error(L,
                           "cannot tween field '%s': expected a table in `target` to match "
                           "`values`, got %s",
                           push_key_name(L, key_index), lua_typename(L, type));
            collect_tracks(L, list_index, end_value_index + 1, end_value_index, depth + 1,
                           total_key_count);
            continue;
        }
        if (lua_type(L, end_value_index) != LUA_TNUMBER ||
            !isfinite(lua_tonumber(L, end_value_index))) {
            const char *name = lua_pushfstring(L, "values.%s", push_key_name(L, key_index));
            lua_pushvalue(L, end_value_index);
            seg_raise_field_error(L, name, "a finite number");
        }
        read_field(L, table_index, key_index);
        lua_Integer list_length = (lua_Integer)lua_rawlen(L, list_index);
        const int source_indices[SLOTS_PER_TRACK] = {table_index, key_index, end_value_index,
                                                     key_index};
        for (int slot = 1; slot <= SLOTS_PER_TRACK; slot++) {
            lua_pushvalue(L, source_indices[slot - 1]);
            if (slot == OWNER_ID_SLOT) push_record(L, table_index, sizeof(seg_tween_id));
            lua_rawseti(L, list_index, list_length + slot);
        }
    }
    lua_pop(L, 1);
}

static seg_animation *new_field_tween(lua_State *L) {
    lua_newtable(L);
    int list_index = lua_gettop(L);
    seg_tween_target *target = push_tween_target(L, TARGET_ARG);
    lua_rawseti(L, list_index, 0);
    collect_tracks(L, list_index, TARGET_ARG, VALUES_ARG, 0, &(lua_Integer){});
    size_t track_count = lua_rawlen(L, list_index) / SLOTS_PER_TRACK;
    seg_animation *tween = seg_new_animation(L, SEG_ANIMATION_FIELD_TWEEN,
                                             track_count * sizeof(seg_field_track), list_index);
    seg_animation_set_target(tween, target);
    tween->item_count = (int)track_count;
    for (int i = 0; i < tween->item_count; i++, lua_pop(L, 2)) {
        lua_rawgeti(L, list_index, i * SLOTS_PER_TRACK + END_VALUE_SLOT);
        lua_rawgeti(L, list_index, i * SLOTS_PER_TRACK + OWNER_ID_SLOT);
        seg_get_field_tracks(tween)[i] =
            (seg_field_track){0, lua_tonumber(L, -2), lua_touserdata(L, -1)};
    }
    return tween;
}

void seg_read_tween_fields(lua_State *L, int index, seg_animation *tween) {
    lua_getiuservalue(L, index, SEG_ANIMATION_PAYLOAD);
    int list_index = lua_gettop(L);
    for (int i = 0; i < tween->item_count; i++, lua_pop(L, 2)) {
        lua_rawgeti(L, list_index, i * SLOTS_PER_TRACK + TABLE_SLOT);
        lua_rawgeti(L, list_index, i * SLOTS_PER_TRACK + KEY_SLOT);
        seg_get_field_tracks(tween)[i].from = read_field(L, list_index + 1, list_index + 2);
    }
    lua_pop(L, 1);
}

void seg_write_tween_fields(lua_State *L, int index, seg_animation *tween) {
    lua_getiuservalue(L, index, SEG_ANIMATION_PAYLOAD);
    int list_index = lua_gettop(L);
    for (int i = 0; i < tween->item_count; i++) {
        const seg_field_track *track = &seg_get_field_tracks(tween)[i];
        if (tween->time >= 0 && *track->owner_id != tween->tween_id) continue;
        lua_rawgeti(L, list_index, i * SLOTS_PER_TRACK + TABLE_SLOT);
        lua_rawgeti(L, list_index, i * SLOTS_PER_TRACK + KEY_SLOT);
        if (tween->progress == 1 || tween->progress == 0)
            seg_push_number(L, tween->progress == 1 ? track->to : track->from);
        else
            lua_pushnumber(L, track->from + (track->to - track->from) * tween->progress);
        lua_settable(L, -3);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static seg_animation *new_tween(lua_State *L) {
    lua_settop(L, OPTIONS_ARG);
    if (!lua_istable(L, TARGET_ARG) && !seg_test_node(L, TARGET_ARG))
        seg_raise_type_error(L, TARGET_ARG, "table or Node");
    double seconds = seg_check_seconds(L, SECONDS_ARG);
    luaL_checktype(L, VALUES_ARG, LUA_TTABLE);
    seg_animation *tween = lua_istable(L, TARGET_ARG)
                               ? new_field_tween(L)
                               : new_node_tween(L, seg_check_node(L, TARGET_ARG));
    tween->duration = seconds;
    seg_read_animation_options(L, tween, OPTIONS_ARG);
    return tween;
}

static int start_tween_to(lua_State *L) {
    seg_start_animation(L, new_tween(L));
    return 1;
}

/* The start values are assigned immediately, so that the target is never drawn with its end values
 * first. */
static int start_tween_from(lua_State *L) {
    seg_animation *tween = new_tween(L);
    seg_node *node = tween->node;
    if (node) seg_node_state_snap(node->state, seg_get_runtime(L)->flow.tick);
    if (!node) seg_read_tween_fields(L, lua_gettop(L), tween);
    for (int i = 0; i < tween->item_count; i++) {
        if (node) {
            seg_node_track *track = &seg_get_node_tracks(tween)[i];
            *track =
                (seg_node_track){track->to, node->state->current[track->property], track->property};
            node->state->current[track->property] = track->from;
        } else {
            seg_field_track *track = &seg_get_field_tracks(tween)[i];
            *track = (seg_field_track){track->to, track->from, track->owner_id};
        }
    }
    tween->has_start_values = true;
    if (!node) seg_write_tween_fields(L, lua_gettop(L), tween);
    seg_start_animation(L, tween);
    return 1;
}

/* Replaces a number or a function on top of the stack with a timer. An animation stays
 * unchanged. */
static void convert_to_animation(lua_State *L, lua_Integer member_number) {
    int item_index = lua_gettop(L);
    bool is_delay = lua_type(L, item_index) == LUA_TNUMBER;
    if (seg_test_animation(L, item_index)) return;
    double seconds = is_delay ? lua_tonumber(L, item_index) : 0;
    if (is_delay ? !(seconds >= 0 && isfinite(seconds)) : !lua_isfunction(L, item_index)) {
        const char *name = lua_pushfstring(L, "members[%I]", member_number);
        lua_insert(L, item_index);
        seg_raise_field_error(L, name, "a tween, a function or a delay in seconds");
    }
    seg_animation *timer = seg_new_animation(L, SEG_ANIMATION_TIMER, 0, is_delay ? 0 : item_index);
    timer->duration = seconds;
    timer->timeline = seg_check_timeline(L);
    lua_replace(L, item_index);
}

/* If an error is raised, the group stays canceled, along with the members added so far. */
static int new_group(lua_State *L, seg_animation_kind kind) {
    enum { MEMBERS_ARG = 1, GROUP_OPTIONS_ARG, MEMBER_LIST_INDEX, GROUP_INDEX };
    luaL_checktype(L, MEMBERS_ARG, LUA_TTABLE);
    lua_settop(L, GROUP_OPTIONS_ARG);
    seg_env *env = &seg_get_runtime(L)->env;
    lua_Integer member_count = (lua_Integer)lua_rawlen(L, MEMBERS_ARG);
    lua_newtable(L);
    seg_animation *group = seg_new_animation(L, kind, 0, MEMBER_LIST_INDEX);
    seg_timeline *timeline = seg_check_timeline(L);
    group->duration = INFINITY;
    seg_read_animation_options(L, group, GROUP_OPTIONS_ARG);
    group->duration = 0;
    seg_start_animation(L, group);
    if (!seg_animation_is_active(group)) return 1;
    group->state = SEG_ANIMATION_CANCELED;
    for (lua_Integer i = 1; i <= member_count; i++) {
        lua_rawgeti(L, MEMBERS_ARG, i);
        convert_to_animation(L, i);
        seg_animation *member = seg_test_animation(L, -1);
        seg_raise_unless(L, seg_group_can_add(env, member, (int)i, timeline));
        if (!member->handle_ref) member->handle_ref = seg_ref_value(L, -1);
        seg_group_add(group, member);
        lua_rawseti(L, MEMBER_LIST_INDEX, i);
    }
    seg_check_repeat_duration(L, group);
    seg_group_restore_frames(group, false);
    group->state = SEG_ANIMATION_RUNNING;
    return 1;
}

static int new_sequence_group(lua_State *L) { return new_group(L, SEG_ANIMATION_SEQUENCE); }
static int new_parallel_group(lua_State *L) { return new_group(L, SEG_ANIMATION_PARALLEL); }

static int cancel_tweens(lua_State *L) {
    seg_node *node = seg_test_node(L, 1);
    if (!node && !lua_istable(L, 1)) seg_raise_type_error(L, 1, "table or Node");
    (node ? &node->state->tween_target : push_tween_target(L, 1))->epoch++;
    return 0;
}

static int evaluate_easing(lua_State *L) {
    double time = luaL_checknumber(L, 2);
    lua_settop(L, 1);
    lua_pushnumber(
        L, seg_ease_evaluate((seg_ease)seg_check_field_option(L, "ease", SEG_EASE_NAMES), time));
    return 1;
}

void seg_open_tween(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"to", start_tween_to},
                                         {"from", start_tween_from},
                                         {"sequence", new_sequence_group},
                                         {"parallel", new_parallel_group},
                                         {"cancel", cancel_tweens},
                                         {"ease", evaluate_easing},
                                         {nullptr, nullptr}};
    seg_add_functions(L, "tween", FUNCTIONS);
}
