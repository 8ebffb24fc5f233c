/* Tests scene nodes, tile layers and particle emitters. */
#include "fixture.h"
#include "runtime/scene/emitter.h"
#include "runtime/scene/paint.h"
#include "runtime/scene/tiles.h"

#include <stdlib.h>

constexpr double STEP_SECONDS = 1 / 60.0;

typedef struct node_storage {
    union {
        seg_node node;
        seg_tiles tiles;
        seg_emitter emitter;
    };
    seg_node_state node_state;
} node_storage;

typedef struct test_scene {
    segue_runtime *runtime;
    seg_env *env;
    node_storage *nodes;
    size_t node_count, particle_capacity;
} test_scene;

static test_scene create_scene(test_fixture *fixture, size_t max_node_count) {
    test_scene scene = {create_runtime(fixture),
                        .nodes = calloc(max_node_count, sizeof(node_storage))};
    require(scene.nodes);
    scene.env = &scene.runtime->env;
    return scene;
}

static seg_node *add_node(test_scene *scene, seg_node *parent, seg_node_kind kind) {
    node_storage *storage = &scene->nodes[scene->node_count++];
    seg_node_init(&storage->node, &storage->node_state, kind, 0);
    if (kind == SEG_NODE_EMITTER) storage->emitter.total_capacity = &scene->particle_capacity;
    require(!parent || seg_node_add(scene->env, parent, &storage->node));
    return &storage->node;
}

static void free_scene(test_scene *scene) {
    for (size_t i = 0; i < scene->node_count; i++)
        seg_node_release(scene->env, &scene->nodes[i].node);
    assert_int_equal(scene->particle_capacity, 0);
    free(scene->nodes);
    seg_runtime_free(scene->runtime);
}

/* Paints `root` into 200 x 200 pixels at tick 1, with the interpolation factor `alpha`. */
static const seg_draw_list *paint_scene(test_scene *scene, seg_node *root, float alpha) {
    segue_runtime *runtime = scene->runtime;
    seg_draw_list_reset(&runtime->painter.list);
    seg_atlas_begin_frame(&runtime->painter.atlas, 1);
    seg_painter_reset(&runtime->painter, SEG_AFFINE_IDENTITY, (seg_pixel_box){0, 0, 200, 200});
    int depth = 0;
    seg_draw_traversal traversal = {{&runtime->painter,
                                     &runtime->text_cache,
                                     &runtime->assets,
                                     &runtime->assets.game_scope,
                                     {200, 200},
                                     1,
                                     alpha,
                                     STEP_SECONDS},
                                    .depth = &depth};
    require(seg_node_paint(&traversal, root));
    return &runtime->painter.list;
}

static float generate_random_float(uint64_t *seed, float min, float max) {
    return min + (max - min) * (float)generate_random_below(seed, 100000) / 100000;
}

static void computes_directions_as_cosine_and_sine(void **) {
    for (int i = -200000; i <= 200000; i++) {
        double angle = (float)i / 199;
        seg_point direction = seg_compute_direction((float)angle);
        if (fabs(direction.x - cos(angle)) > 1e-6 || fabs(direction.y - sin(angle)) > 1e-6)
            fail_msg("the direction for angle %g has an error of (%g, %g)", angle,
                     direction.x - cos(angle), direction.y - sin(angle));
    }
    assert_true(seg_compute_direction(0).x == 1 && seg_compute_direction(0).y == 0);
}

static void randomize_properties(seg_node_state *node_state, uint64_t *seed) {
    for (int i = SEG_PROPERTY_RED; i <= SEG_PROPERTY_ALPHA; i++)
        node_state->current[i] = generate_random_float(seed, 0.1F, 1.2F);
    for (int axis = 0; axis < 2; axis++) {
        node_state->current[SEG_PROPERTY_X + axis] = generate_random_float(seed, -60, 260);
        node_state->current[SEG_PROPERTY_SCALE_X + axis] = generate_random_float(seed, -2, 2);
        node_state->current[SEG_PROPERTY_ANCHOR_X + axis] = generate_random_float(seed, 0, 1);
        node_state->current[SEG_PROPERTY_WIDTH + axis] = generate_random_float(seed, 1, 30);
    }
    node_state->current[SEG_PROPERTY_ROTATION] = generate_random_float(seed, -7, 7);
}

static void paints_the_same_quads_for_batched_and_individual_sprites(void **state) {
    constexpr int SPRITE_COUNT = 500;
    test_scene scene = create_scene(*state, SPRITE_COUNT + 1);
    seg_node *root = add_node(&scene, nullptr, SEG_NODE_BASE);
    root->state->current[SEG_PROPERTY_ROTATION] = 0.1F;
    root->state->current[SEG_PROPERTY_GREEN] = 0.5F;
    uint64_t seed = 1;
    for (int i = 0; i < SPRITE_COUNT; i++) {
        seg_node_state *node_state = add_node(&scene, root, SEG_NODE_SPRITE)->state;
        randomize_properties(node_state, &seed);
        seg_node_state_begin_change(node_state, 1);
        randomize_properties(node_state, &seed);
        node_state->is_visible = i % 17 != 0;
    }
    static seg_quad batched_quads[SPRITE_COUNT];
    const seg_draw_list *list = paint_scene(&scene, root, 0.3F);
    size_t quad_count = list->quads.count;
    assert_in_range(quad_count, SPRITE_COUNT / 4, SPRITE_COUNT * 9 / 10);
    memcpy(batched_quads, list->quads.items, quad_count * sizeof *batched_quads);
    for (size_t i = 0; i < scene.node_count; i++)
        scene.nodes[i].node_state.is_simple_sprite = false;
    assert_int_equal(paint_scene(&scene, root, 0.3F)->quads.count, quad_count);
    for (size_t i = 0; i < quad_count * 4; i++) {
        seg_vertex a = batched_quads[i / 4].corners[i % 4],
                   b = list->quads.items[i / 4].corners[i % 4];
        assert_true(fabsf(a.x - b.x) < 1e-3F && fabsf(a.y - b.y) < 1e-3F && a.u == b.u);
        assert_memory_equal(&a.color, &b.color, sizeof a.color);
    }
    free_scene(&scene);
}

static void paints_only_the_visible_tiles_of_a_large_layer(void **state) {
    write_image(*state, "tile.png", 10, 10, 0xFFFFFFFF);
    test_scene scene = create_scene(*state, 1);
    seg_asset *asset = seg_assets_acquire(&scene.runtime->assets, &scene.runtime->assets.game_scope,
                                          &(seg_asset_source){.path = "tile.png"});
    seg_tiles *tiles = (seg_tiles *)add_node(&scene, nullptr, SEG_NODE_TILES);
    tiles->node.state->image.texture = &asset;
    static uint16_t cells[500 * 500];
    seg_tiles_resize(tiles, 500, 500, cells);
    for (int i = 0; i < 500 * 500; i++) seg_tiles_set_cell(tiles, i % 500, i / 500, 1);
    tiles->node.state->current[SEG_PROPERTY_X] = tiles->node.state->current[SEG_PROPERTY_Y] = -2005;
    assert_int_equal(paint_scene(&scene, &tiles->node, 1)->quads.count, 21 * 21);
    uint64_t hash = seg_node_hash(&tiles->node);
    seg_tiles_set_cell(tiles, 7, 7, 0);
    assert_true(seg_node_hash(&tiles->node) != hash);
    seg_tiles_set_cell(tiles, 7, 7, 1);
    assert_true(seg_node_hash(&tiles->node) == hash);
    free_scene(&scene);
}

static seg_point get_quad_center(const seg_quad *quad) {
    return (seg_point){(quad->corners[0].x + quad->corners[2].x) / 2,
                       (quad->corners[0].y + quad->corners[2].y) / 2};
}

/* Compares with a small-step numerical integration of the equations of motion. The forces change
 * every 30 ticks. */
static void applies_gravity_and_drag_to_a_particle(void **state) {
    test_scene scene = create_scene(*state, 20);
    uint64_t seed = 2;
    for (int iteration = 0; iteration < 20; iteration++) {
        seg_emitter *emitter = (seg_emitter *)add_node(&scene, nullptr, SEG_NODE_EMITTER);
        emitter->lifetime = (seg_float_range){100, 100};
        emitter->spread = 0;
        assert_true(seg_emitter_advance(scene.env, emitter, 63, 0) &&
                    seg_emitter_emit(scene.env, emitter, 1));
        double position[2] = {0, 0}, velocity[2] = {50, 0};
        for (int tick = 0; tick < 120; tick++) {
            if (tick % 30 == 0)
                seg_emitter_set_forces(
                    emitter,
                    (seg_particle_forces){
                        {generate_random_float(&seed, -50, 50),
                         generate_random_float(&seed, -50, 50)},
                        iteration % 2 ? generate_random_float(&seed, 0, 0.2F * (float)iteration)
                                      : 0});
            assert_true(seg_emitter_advance(scene.env, emitter, STEP_SECONDS, 1));
            const double gravity[2] = {emitter->forces.gravity.x, emitter->forces.gravity.y};
            for (int i = 0; i < (tick < 119 ? 1000 : 250) * 2; i++) {
                velocity[i % 2] +=
                    (gravity[i % 2] - emitter->forces.drag * velocity[i % 2]) * STEP_SECONDS / 1000;
                position[i % 2] += velocity[i % 2] * STEP_SECONDS / 1000;
            }
        }
        seg_point center = get_quad_center(paint_scene(&scene, &emitter->node, 0.25F)->quads.items);
        assert_true(fabs(center.x - position[0]) < 0.02 && fabs(center.y - position[1]) < 0.02);
    }
    free_scene(&scene);
}

static void removes_only_expired_particles_and_preserves_order(void **state) {
    test_fixture *fixture = *state;
    test_scene scene = create_scene(fixture, 1);
    seg_emitter *emitter = (seg_emitter *)add_node(&scene, nullptr, SEG_NODE_EMITTER);
    emitter->lifetime = (seg_float_range){0.1F, 1.9F};
    emitter->node.state->current[SEG_PROPERTY_RATE] = 3000;
    long warm_allocation_count = 0;
    for (int tick = 0; tick < 400; tick++) {
        if (tick == 200) warm_allocation_count = fixture->allocation_count;
        size_t survivor_count = 0;
        for (size_t i = emitter->first_index; i < emitter->end_index; i++)
            survivor_count += seg_emitter_get_array(emitter, SEG_PARTICLE_EXPIRY_TIME)[i] >
                              (float)(emitter->clock + STEP_SECONDS);
        assert_true(seg_emitter_advance(scene.env, emitter, STEP_SECONDS, 1));
        assert_int_equal(seg_emitter_count_particles(emitter), survivor_count + 50);
        const float *spawn_times = seg_emitter_get_array(emitter, SEG_PARTICLE_BASE_TIME);
        for (size_t i = emitter->first_index + 1; i < emitter->end_index; i++)
            require(spawn_times[i] > spawn_times[i - 1]);
    }
    assert_in_range(seg_emitter_count_particles(emitter), 2850, 3150);
    assert_int_equal(fixture->allocation_count, warm_allocation_count);
    free_scene(&scene);
}

static void distributes_particles_along_the_path_of_a_moving_emitter(void **state) {
    test_scene scene = create_scene(*state, 1);
    seg_emitter *emitter = (seg_emitter *)add_node(&scene, nullptr, SEG_NODE_EMITTER);
    emitter->speed = (seg_float_range){0, 0};
    assert_true(seg_emitter_advance(scene.env, emitter, STEP_SECONDS, 4));
    emitter->node.state->current[SEG_PROPERTY_RATE] = 600;
    emitter->node.state->current[SEG_PROPERTY_X] = 100;
    assert_true(seg_emitter_advance(scene.env, emitter, STEP_SECONDS, 5));
    const seg_draw_list *list = paint_scene(&scene, &emitter->node, 1);
    assert_int_equal(list->quads.count, 10);
    for (size_t i = 0; i < 10; i++)
        assert_near(get_quad_center(&list->quads.items[i]).x, 10 * (i + 1));
    free_scene(&scene);
}

static void bounds_the_child_capacity_when_children_are_added_again(void **state) {
    test_scene scene = create_scene(*state, 11);
    seg_node *root = add_node(&scene, nullptr, SEG_NODE_BASE);
    for (int i = 0; i < 10; i++) add_node(&scene, root, SEG_NODE_SPRITE);
    for (int i = 0; i < 10000; i++)
        assert_true(seg_node_add(scene.env, root, &scene.nodes[1 + i % 10].node));
    assert_int_equal(root->child_count, 10);
    assert_in_range(root->children.capacity, 10, 80);
    free_scene(&scene);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(computes_directions_as_cosine_and_sine),
        FIXTURE_TEST(paints_the_same_quads_for_batched_and_individual_sprites),
        FIXTURE_TEST(paints_only_the_visible_tiles_of_a_large_layer),
        FIXTURE_TEST(applies_gravity_and_drag_to_a_particle),
        FIXTURE_TEST(removes_only_expired_particles_and_preserves_order),
        FIXTURE_TEST(distributes_particles_along_the_path_of_a_moving_emitter),
        FIXTURE_TEST(bounds_the_child_capacity_when_children_are_added_again)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
