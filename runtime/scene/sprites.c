#include "runtime/scene/sprites.h"

#include "runtime/scene/quad_block.h"

static constexpr int PREFETCH_DISTANCE = 16;

/* Consecutive sprites that display the same image. */
typedef struct sprite_run {
    const seg_node_image *image;
    int first;
} sprite_run;

typedef struct sprite_block {
    int count, run_count;
    float properties[SEG_INTERPOLATED_COUNT][SEG_BLOCK_SIZE];
    float natural_size[2][SEG_BLOCK_SIZE];
    sprite_run runs[SEG_BLOCK_SIZE + 1];
} sprite_block;

static bool is_same_image(const seg_node_image *a, const seg_node_image *b) {
    return a->texture == b->texture && a->sheet == b->sheet && a->frame == b->frame;
}

static size_t gather_sprites(const seg_scene_context *context, const seg_child_entry *nodes,
                             size_t index, size_t end, sprite_block *restrict sprites) {
    int count = 0, run_count = 0;
    seg_node_image last_image = {.frame = -1};
    seg_point size = {0, 0};
    for (; index < end && count < SEG_BLOCK_SIZE; index++) {
        if (index + PREFETCH_DISTANCE < end)
            seg_node_state_prefetch(nodes[index + PREFETCH_DISTANCE].state);
        const seg_node_state *state = nodes[index].state;
        if (!state || !state->is_visible) continue;
        if (!state->is_simple_sprite) break;
        if (!is_same_image(&state->image, &last_image)) {
            last_image = state->image;
            size = seg_node_image_get_size(&last_image);
            sprites->runs[run_count++] = (sprite_run){&state->image, count};
        }
        float scratch[SEG_INTERPOLATED_COUNT];
        const float *properties = seg_get_draw_properties(context, state, scratch);
        for (int i = 0; i < SEG_INTERPOLATED_COUNT; i++)
            sprites->properties[i][count] = properties[i];
        sprites->natural_size[0][count] = size.x;
        sprites->natural_size[1][count++] = size.y;
    }
    sprites->runs[run_count].first = sprites->count = count;
    sprites->run_count = run_count;
    return index;
}

static void compute_corners(sprite_block *restrict sprites, const seg_affine m, const seg_rect clip,
                            seg_quad_block *restrict block) {
    for (int axis = 0; axis < 2; axis++) {
        for (int i = 0; i < sprites->count; i++) {
            float explicit_size = sprites->properties[SEG_PROPERTY_WIDTH + axis][i],
                  natural_size = sprites->natural_size[axis][i];
            sprites->properties[SEG_PROPERTY_WIDTH + axis][i] =
                isnan(explicit_size) ? natural_size : explicit_size;
        }
    }
    const seg_point clip_half_size = {clip.width / 2, clip.height / 2};
    const seg_point clip_center = {clip.x + clip_half_size.x, clip.y + clip_half_size.y};
    for (int i = 0; i < sprites->count; i++) {
        seg_point direction = seg_compute_direction(sprites->properties[SEG_PROPERTY_ROTATION][i]);
        float half_width = sprites->properties[SEG_PROPERTY_WIDTH][i] *
                           sprites->properties[SEG_PROPERTY_SCALE_X][i] / 2;
        float half_height = sprites->properties[SEG_PROPERTY_HEIGHT][i] *
                            sprites->properties[SEG_PROPERTY_SCALE_Y][i] / 2;
        seg_affine local_transform = {direction.x * half_width,
                                      direction.y * half_width,
                                      -direction.y * half_height,
                                      direction.x * half_height,
                                      sprites->properties[SEG_PROPERTY_X][i],
                                      sprites->properties[SEG_PROPERTY_Y][i]};
        seg_affine quad_transform = seg_affine_compose(&m, &local_transform);
        seg_point center =
            seg_affine_apply(&quad_transform, 1 - 2 * sprites->properties[SEG_PROPERTY_ANCHOR_X][i],
                             1 - 2 * sprites->properties[SEG_PROPERTY_ANCHOR_Y][i]);
        seg_quad_block_set_corners(block, i, center,
                                   (seg_point){quad_transform.a, quad_transform.b},
                                   (seg_point){quad_transform.c, quad_transform.d});
        block->is_visible[i] =
            (fabsf(center.x - clip_center.x) <
             clip_half_size.x + fabsf(quad_transform.a) + fabsf(quad_transform.c)) &
            (fabsf(center.y - clip_center.y) <
             clip_half_size.y + fabsf(quad_transform.b) + fabsf(quad_transform.d)) &
            (half_width * half_height != 0) & (sprites->properties[SEG_PROPERTY_ALPHA][i] > 0);
    }
}

/* Equivalent to seg_premultiply_color, written as vectorizable loops. */
static void compute_colors(sprite_block *restrict sprites, const float parent_color[4],
                           seg_quad_block *restrict block) {
    for (int channel = 0; channel < 4; channel++) {
        float *values = sprites->properties[SEG_PROPERTY_RED + channel],
              factor = parent_color[channel];
        for (int i = 0; i < sprites->count; i++) {
            float value = values[i] * factor;
            value = value > 0 ? value : 0;
            values[i] = value < 1 ? value : 1;
        }
    }
    const uint32_t one = 1;
    const bool is_little_endian = *(const uint8_t *)&one == 1;
    for (int i = 0; i < sprites->count; i++) {
        float alpha = sprites->properties[SEG_PROPERTY_ALPHA][i] * 255;
        uint32_t word = (uint32_t)(int32_t)(alpha + 0.5F) << (is_little_endian ? 24 : 0);
        for (int channel = 0; channel < 3; channel++)
            word |= (uint32_t)(int32_t)(sprites->properties[SEG_PROPERTY_RED + channel][i] * alpha +
                                        0.5F)
                    << (is_little_endian ? 8 * channel : 24 - 8 * channel);
        memcpy(&block->colors[i], &word, sizeof word);
    }
}

SEG_VECTORIZED static size_t fill_block(const seg_scene_context *context,
                                        const seg_world_state *parent_world,
                                        const seg_child_entry *nodes, size_t index, size_t end,
                                        sprite_block *restrict sprites,
                                        seg_quad_block *restrict block) {
    index = gather_sprites(context, nodes, index, end, sprites);
    compute_corners(sprites, parent_world->transform, seg_box_to_rect(context->painter->list.clip),
                    block);
    compute_colors(sprites, parent_world->color, block);
    return index;
}

static bool paint_run(const seg_scene_context *context, const seg_quad_block *block,
                      const sprite_run *run) {
    int first = run->first, end = run[1].first;
    while (first < end && !block->is_visible[first]) first++;
    if (first == end) return true;
    seg_texture_region texture_region;
    if (!seg_node_image_resolve(context, run->image, &texture_region)) return false;
    seg_draw_list *list = &context->painter->list;
    if (!texture_region.region.has_neighbors || texture_region.filter != SEG_FILTER_LINEAR)
        return seg_quad_block_paint(list, block, first, end, &texture_region.region,
                                    texture_region.filter);
    for (int i = first; i < end; i++) {
        seg_point top_left = block->corners[0][i], top_right = block->corners[1][i],
                  bottom_left = block->corners[3][i];
        seg_affine unit_transform = {top_right.x - top_left.x,
                                     top_right.y - top_left.y,
                                     bottom_left.x - top_left.x,
                                     bottom_left.y - top_left.y,
                                     top_left.x,
                                     top_left.y};
        seg_surface_region inset_region =
            seg_region_inset(&texture_region.region, &unit_transform, (seg_point){1, 1});
        if (!seg_quad_block_paint(list, block, i, i + 1, &inset_region, texture_region.filter))
            return false;
    }
    return true;
}

bool seg_paint_simple_sprites(const seg_scene_context *context, const seg_world_state *parent_world,
                              const seg_child_entry *nodes, size_t *index, size_t end) {
    sprite_block sprites;
    seg_quad_block block;
    do {
        *index = fill_block(context, parent_world, nodes, *index, end, &sprites, &block);
        for (int i = 0; i < sprites.run_count; i++)
            if (!paint_run(context, &block, &sprites.runs[i])) return false;
    } while (sprites.count == SEG_BLOCK_SIZE);
    return true;
}
