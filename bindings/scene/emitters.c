/* Particle emitters. */
#include "runtime/scene/emitter.h"

#include "bindings/scene/animations.h"
#include "bindings/scene/nodes.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/tostring.h"
#include "runtime/base/hash.h"

static constexpr double MAX_LIFETIME_SECONDS = 3600;

static void *get_member_address(seg_node *node, const seg_node_field *field) {
    return (char *)node + field->offset;
}

static void get_number(lua_State *L, seg_node *node, const seg_node_field *field) {
    seg_push_number(L, *(float *)get_member_address(node, field));
}

static void set_number(lua_State *L, seg_node *node, const seg_node_field *field) {
    *(float *)get_member_address(node, field) = seg_check_field_number(L, field->name);
}

static void get_range(lua_State *L, seg_node *node, const seg_node_field *field) {
    const seg_float_range *range = get_member_address(node, field);
    seg_push_numbers(L, (float[]){range->low, range->high}, 2);
}

static seg_float_range check_range(lua_State *L, const seg_node_field *field) {
    float bounds[2];
    int count = seg_check_field_numbers(L, field->name, bounds, 1, 2);
    return (seg_float_range){bounds[0], bounds[count - 1]};
}

static void set_range(lua_State *L, seg_node *node, const seg_node_field *field) {
    *(seg_float_range *)get_member_address(node, field) = check_range(L, field);
}

static void set_life(lua_State *L, seg_node *node, const seg_node_field *field) {
    seg_float_range life = check_range(L, field);
    if (fminf(life.low, life.high) < 0.001F || fmaxf(life.low, life.high) > MAX_LIFETIME_SECONDS)
        seg_raise_field_error(L, field->name, "0.001 to 3600 seconds");
    ((seg_emitter *)node)->lifetime = life;
}

static void set_gravity(lua_State *L, seg_node *node, const seg_node_field *field) {
    seg_emitter *emitter = (seg_emitter *)node;
    float gravity[2];
    seg_check_field_numbers(L, field->name, gravity, 2, 2);
    seg_emitter_set_forces(emitter,
                           (seg_particle_forces){{gravity[0], gravity[1]}, emitter->forces.drag});
}

static void get_gravity(lua_State *L, seg_node *node, const seg_node_field *) {
    seg_point gravity = ((seg_emitter *)node)->forces.gravity;
    seg_push_numbers(L, (float[]){gravity.x, gravity.y}, 2);
}

static void set_drag(lua_State *L, seg_node *node, const seg_node_field *field) {
    seg_emitter *emitter = (seg_emitter *)node;
    float drag = seg_check_field_number(L, field->name);
    if (drag < 0) seg_raise_field_error(L, field->name, "at least 0");
    seg_emitter_set_forces(emitter, (seg_particle_forces){emitter->forces.gravity, drag});
}

static void get_sizes(lua_State *L, seg_node *node, const seg_node_field *) {
    seg_push_numbers(L, ((seg_emitter *)node)->sizes, ((seg_emitter *)node)->size_count);
}

static void set_sizes(lua_State *L, seg_node *node, const seg_node_field *field) {
    seg_emitter *emitter = (seg_emitter *)node;
    float sizes[SEG_MAX_STOPS] = {};
    emitter->size_count = seg_check_field_numbers(L, field->name, sizes, 1, SEG_MAX_STOPS);
    memcpy(emitter->sizes, sizes, sizeof sizes);
    emitter->are_steps_valid = false;
}

static void get_colors(lua_State *L, seg_node *node, const seg_node_field *) {
    const seg_emitter *emitter = (seg_emitter *)node;
    lua_createtable(L, emitter->color_count, 0);
    for (int i = 0; i < emitter->color_count; i++) {
        seg_push_numbers(L, emitter->colors[i], 4);
        lua_rawseti(L, -2, i + 1);
    }
}

static void set_colors(lua_State *L, seg_node *node, const seg_node_field *field) {
    seg_emitter *emitter = (seg_emitter *)node;
    lua_Unsigned count = lua_istable(L, -1) ? lua_rawlen(L, -1) : 0;
    if (count < 1 || count > SEG_MAX_STOPS)
        seg_raise_field_error(L, field->name, "a list of 1 to 8 colors");
    float colors[SEG_MAX_STOPS][4] = {{0}};
    for (int i = 0; i < (int)count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i + 1);
        colors[i][3] = 1;
        seg_check_item_numbers(L, field->name, i + 1, colors[i], 3, 4);
    }
    memcpy(emitter->colors, colors, sizeof colors);
    emitter->color_count = (int)count;
    emitter->are_steps_valid = false;
}

static void get_limit(lua_State *L, seg_node *node, const seg_node_field *) {
    lua_pushinteger(L, ((seg_emitter *)node)->limit);
}

static void set_limit(lua_State *L, seg_node *node, const seg_node_field *field) {
    ((seg_emitter *)node)->limit = seg_check_field_integer(L, field->name, 0, SEG_MAX_PARTICLES);
}

static void get_count(lua_State *L, seg_node *node, const seg_node_field *) {
    lua_pushinteger(L, (lua_Integer)seg_emitter_count_particles((seg_emitter *)node));
}

static void set_seed(lua_State *L, seg_node *node, const seg_node_field *field) {
    if (!lua_isinteger(L, -1)) seg_raise_field_error(L, field->name, "an integer");
    seg_set_stored_value(L, node, field);
    ((seg_emitter *)node)->random_state = seg_hash_uint64((uint64_t)lua_tointeger(L, -1), 0);
}

#define NUMBER_FIELD(name, member) {name, get_number, set_number, offsetof(seg_emitter, member)}
#define RANGE_FIELD(name, member) {name, get_range, set_range, offsetof(seg_emitter, member)}

static const seg_node_field FIELDS[] = {
    SEG_PROPERTY_FIELD("rate", SEG_PROPERTY_RATE, 1),
    {"life", get_range, set_life, offsetof(seg_emitter, lifetime)},
    RANGE_FIELD("speed", speed),
    RANGE_FIELD("size", size),
    RANGE_FIELD("angle", angle),
    RANGE_FIELD("spin", spin),
    NUMBER_FIELD("direction", direction),
    NUMBER_FIELD("spread", spread),
    {"gravity", get_gravity, set_gravity},
    {"drag", get_number, set_drag, offsetof(seg_emitter, forces.drag)},
    {"sizes", get_sizes, set_sizes},
    {"colors", get_colors, set_colors},
    {"limit", get_limit, set_limit},
    {"count", get_count},
    {"seed", seg_get_stored_value, set_seed},
    SEG_FLAG_FIELD("attached", seg_emitter, is_attached),
    SEG_FLAG_FIELD("aligned", seg_emitter, is_aligned),
    SEG_FLAG_FIELD("once", seg_emitter, is_one_shot),
    {nullptr}};

static int emit_particles(lua_State *L) {
    seg_emitter *emitter = seg_check_node_kind(L, 1, SEG_NODE_EMITTER);
    size_t count = (size_t)seg_check_integer_in_range(L, 2, "count", 0, SEG_MAX_PARTICLES);
    seg_raise_unless(L, seg_emitter_emit(&seg_get_runtime(L)->env, emitter, count));
    lua_settop(L, 1);
    return 1;
}

static int warm_up_emitter(lua_State *L) {
    seg_emitter *emitter = seg_check_node_kind(L, 1, SEG_NODE_EMITTER);
    double seconds = luaL_checknumber(L, 2);
    luaL_argcheck(
        L, seconds >= 0 && seconds <= MAX_LIFETIME_SECONDS, 2,
        lua_pushfstring(L, "`seconds` must be 0 to 3600, got %s", seg_push_tostring(L, 2)));
    /* Particles emitted more than one maximum lifetime before the end would have expired. */
    seconds = fmin(seconds, fmaxf(emitter->lifetime.low, emitter->lifetime.high));
    constexpr int STEP_COUNT = 64;
    emitter->has_origin = false;
    for (int i = 0; seconds > 0 && i < STEP_COUNT; i++)
        seg_raise_unless(
            L, seg_emitter_advance(&seg_get_runtime(L)->env, emitter, seconds / STEP_COUNT, 0));
    lua_settop(L, 1);
    return 1;
}

static int reset_emitter(lua_State *L) {
    seg_emitter_clear(seg_check_node_kind(L, 1, SEG_NODE_EMITTER));
    return 0;
}

/* Does not consume math.random, so that adding an emitter does not change the game's random
 * sequence. */
static void seed_emitter(lua_State *L, seg_node *node) {
    const segue_runtime *runtime = seg_get_runtime(L);
    const seg_screen *screen = runtime->flow.running_screen;
    ((seg_emitter *)node)->random_state =
        seg_hash_uint64(seg_hash_uint64(runtime->config.seed, 0) + (screen ? screen->id : 0),
                        seg_hash_uint64(seg_check_timeline(L)->start_count, 1));
}

static void start_emitter(lua_State *L, seg_node *node) {
    seg_animation *animation = seg_new_animation(L, SEG_ANIMATION_EMITTER, 0, 1);
    animation->node = node;
    seg_start_animation(L, animation);
    if (seg_animation_is_active(animation))
        ((seg_emitter *)node)->total_capacity = &seg_get_runtime(L)->vm->scene.particle_capacity;
}

static const luaL_Reg METHODS[] = {{"emit", emit_particles},
                                   {"warmUp", warm_up_emitter},
                                   {"reset", reset_emitter},
                                   {nullptr, nullptr}};

const seg_node_class SEG_EMITTER_CLASS = {"emitter",
                                          SEG_NODE_TYPE("Emitter", seg_emitter),
                                          {SEG_IMAGE_FIELDS, FIELDS},
                                          METHODS,
                                          seed_emitter,
                                          start_emitter};
