/* Draws an emitter's particles. */
#include "runtime/scene/emitter.h"

#include "runtime/scene/quad_block.h"

/* The width and height of a particle that has no texture. */
static constexpr float UNTEXTURED_SIZE = 4;

typedef struct particle_block {
    size_t first;
    int count;
    float seconds[SEG_BLOCK_SIZE], velocity_factor[SEG_BLOCK_SIZE], gravity_factor[SEG_BLOCK_SIZE];
    float x[SEG_BLOCK_SIZE], y[SEG_BLOCK_SIZE], progress[SEG_BLOCK_SIZE], size[SEG_BLOCK_SIZE];
} particle_block;

/* `stops` holds `count` values, `stride` floats apart, evenly spaced over the fractions 0 to 1. */
static float interpolate_stops(const float *stops, int count, size_t stride, float fraction) {
    float position = fraction * (float)(count - 1);
    size_t index = (size_t)position, next_index = index + ((int)index + 1 < count);
    return stops[index * stride] +
           (stops[next_index * stride] - stops[index * stride]) * (position - (float)index);
}

static void update_life_steps(seg_emitter *emitter, const float tint[4]) {
    bool is_valid = emitter->are_steps_valid;
    for (int i = 0; i < 4; i++) is_valid &= tint[i] == emitter->steps_tint[i];
    if (is_valid) return;
    for (int i = 0; i <= SEG_LIFE_STEP_COUNT; i++) {
        float fraction = (float)i / SEG_LIFE_STEP_COUNT, color[4];
        for (int channel = 0; channel < 4; channel++)
            color[channel] =
                tint[channel] * interpolate_stops((const float *)emitter->colors + channel,
                                                  emitter->color_count, 4, fraction);
        float size = interpolate_stops(emitter->sizes, emitter->size_count, 1, fraction);
        float size_slope = interpolate_stops(emitter->sizes, emitter->size_count, 1,
                                             fminf(1, fraction + 1.0F / SEG_LIFE_STEP_COUNT)) -
                           size;
        emitter->steps[i] = (seg_lifetime_step){size - size_slope * (float)i, size_slope,
                                                seg_premultiply_color(color)};
    }
    memcpy(emitter->steps_tint, tint, sizeof emitter->steps_tint);
    emitter->are_steps_valid = true;
}

static const float *get_block_array(const seg_emitter *emitter, const particle_block *particles,
                                    int array_index) {
    return seg_emitter_get_array(emitter, array_index) + particles->first;
}

static void compute_positions(const seg_emitter *emitter, float current_time, seg_affine m,
                              particle_block *restrict particles) {
    const float *base_times = get_block_array(emitter, particles, SEG_PARTICLE_BASE_TIME);
    const float *expiry_times = get_block_array(emitter, particles, SEG_PARTICLE_EXPIRY_TIME);
    const float *inverse_lifetimes =
        get_block_array(emitter, particles, SEG_PARTICLE_INVERSE_LIFETIME);
    const int count = particles->count;
    for (int i = 0; i < count; i++) {
        particles->seconds[i] = particles->velocity_factor[i] = current_time - base_times[i];
        particles->gravity_factor[i] = particles->seconds[i] * particles->seconds[i] / 2;
        particles->progress[i] =
            (1 - (expiry_times[i] - current_time) * inverse_lifetimes[i]) * SEG_LIFE_STEP_COUNT;
    }
    const seg_particle_forces forces = emitter->forces;
    for (int i = 0; forces.drag > 0 && i < count; i++) {
        seg_point factors = seg_compute_motion_factors(forces.drag, particles->seconds[i]);
        particles->velocity_factor[i] = factors.x;
        particles->gravity_factor[i] = factors.y;
    }
    const float *x = get_block_array(emitter, particles, SEG_PARTICLE_X);
    const float *y = get_block_array(emitter, particles, SEG_PARTICLE_Y);
    const float *vx = get_block_array(emitter, particles, SEG_PARTICLE_VX);
    const float *vy = get_block_array(emitter, particles, SEG_PARTICLE_VY);
    for (int i = 0; i < count; i++) {
        seg_point position = seg_affine_apply(&m,
                                              x[i] + vx[i] * particles->velocity_factor[i] +
                                                  forces.gravity.x * particles->gravity_factor[i],
                                              y[i] + vy[i] * particles->velocity_factor[i] +
                                                  forces.gravity.y * particles->gravity_factor[i]);
        particles->x[i] = position.x;
        particles->y[i] = position.y;
    }
}

/* In a frame between two ticks, the newest particles may have a negative age, and are hidden. */
static void compute_appearance(const seg_emitter *emitter, particle_block *restrict particles,
                               seg_quad_block *restrict block) {
    int32_t steps[SEG_BLOCK_SIZE];
    for (int i = 0; i < particles->count; i++) {
        float progress = particles->progress[i];
        block->is_visible[i] = (progress > -0.5F) & (progress < SEG_LIFE_STEP_COUNT);
        progress = progress > 0 ? progress : 0;
        particles->progress[i] = progress < SEG_LIFE_STEP_COUNT ? progress : SEG_LIFE_STEP_COUNT;
    }
    for (int i = 0; i < particles->count; i++) steps[i] = (int32_t)particles->progress[i];
    for (int i = 0; i < particles->count; i++) {
        const seg_lifetime_step *step = &emitter->steps[steps[i]];
        particles->size[i] = step->base_size + step->size_slope * particles->progress[i];
        block->colors[i] = step->color;
    }
}

static inline void set_corners(seg_quad_block *block, int i, const particle_block *particles,
                               const seg_affine *m, seg_point half_size) {
    seg_quad_block_set_corners(block, i, (seg_point){particles->x[i], particles->y[i]},
                               (seg_point){m->a * half_size.x, m->b * half_size.x},
                               (seg_point){m->c * half_size.y, m->d * half_size.y});
}

static void compute_corners(const seg_emitter *emitter, const particle_block *restrict particles,
                            seg_affine m, seg_point half_size, seg_quad_block *restrict block) {
    const float *sizes = get_block_array(emitter, particles, SEG_PARTICLE_SIZE);
    const float *angles = get_block_array(emitter, particles, SEG_PARTICLE_ANGLE);
    const float *spins = get_block_array(emitter, particles, SEG_PARTICLE_SPIN);
    const int unrotated_count = emitter->has_rotation ? 0 : particles->count,
              rotated_count = particles->count - unrotated_count;
    for (int i = 0; i < unrotated_count; i++) {
        float size = particles->size[i] * sizes[i];
        set_corners(block, i, particles, &m, (seg_point){half_size.x * size, half_size.y * size});
    }
    for (int i = 0; i < rotated_count; i++) {
        float size = particles->size[i] * sizes[i];
        seg_point direction = seg_compute_direction(angles[i] + spins[i] * particles->seconds[i]);
        seg_affine particle_transform = seg_affine_compose(
            &m, &(seg_affine){direction.x, direction.y, -direction.y, direction.x, 0, 0});
        set_corners(block, i, particles, &particle_transform,
                    (seg_point){half_size.x * size, half_size.y * size});
    }
}

SEG_VECTORIZED static void fill_block(const seg_emitter *emitter, float current_time,
                                      const seg_affine *m, seg_point half_size,
                                      particle_block *restrict particles,
                                      seg_quad_block *restrict block) {
    compute_positions(emitter, current_time, *m, particles);
    compute_appearance(emitter, particles, block);
    compute_corners(emitter, particles, *m, half_size, block);
}

bool seg_emitter_paint(const seg_scene_context *context, seg_emitter *emitter,
                       const seg_world_state *world) {
    if (seg_emitter_count_particles(emitter) == 0) return true;
    const seg_node_image *image = &emitter->node.state->image;
    const seg_affine *m = emitter->is_attached ? &world->transform : &world->layer_transform;
    seg_texture_region texture_region;
    if (!seg_node_image_resolve(context, image, &texture_region)) return false;
    seg_texture_region_inset(&texture_region, m, (seg_point){0, 0});
    seg_point size = seg_node_image_has_texture(image)
                         ? seg_node_image_get_size(image)
                         : (seg_point){UNTEXTURED_SIZE, UNTEXTURED_SIZE};
    update_life_steps(emitter, world->color);
    double lag_seconds = emitter->last_advance_tick == context->tick
                             ? (1 - context->alpha) * context->step_seconds
                             : 0;

    particle_block particles;
    seg_quad_block block;
    for (particles.first = emitter->first_index; particles.first < emitter->end_index;
         particles.first += SEG_BLOCK_SIZE) {
        particles.count = emitter->end_index - particles.first < SEG_BLOCK_SIZE
                              ? (int)(emitter->end_index - particles.first)
                              : SEG_BLOCK_SIZE;
        fill_block(emitter, (float)(emitter->clock - lag_seconds), m,
                   (seg_point){size.x / 2, size.y / 2}, &particles, &block);
        if (!seg_quad_block_paint(&context->painter->list, &block, 0, particles.count,
                                  &texture_region.region, texture_region.filter))
            return false;
    }
    return true;
}
