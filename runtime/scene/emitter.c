#include "runtime/scene/emitter.h"

#include "runtime/base/hash.h"

/* Particle times are floats, so the clock is rebased at this value, before they lose precision. */
static constexpr double MAX_CLOCK_SECONDS = 64;

void seg_emitter_init(seg_emitter *emitter) {
    emitter->limit = 10000;
    emitter->lifetime = emitter->size = (seg_float_range){1, 1};
    emitter->speed = (seg_float_range){50, 50};
    emitter->spread = 2 * (float)SEG_PI;
    emitter->size_count = emitter->color_count = 1;
    emitter->sizes[0] = 1;
    for (int i = 0; i < 4; i++) emitter->colors[0][i] = 1;
}

void seg_emitter_clear(seg_emitter *emitter) {
    emitter->first_index = emitter->end_index = 0;
    emitter->has_unordered_expiry = emitter->has_rotation = false;
}

void seg_emitter_release(seg_env *env, seg_emitter *emitter) {
    seg_free(env, emitter->data);
    if (emitter->total_capacity) *emitter->total_capacity -= emitter->capacity;
    emitter->total_capacity = nullptr;
    emitter->data = nullptr;
    emitter->capacity = 0;
    seg_emitter_clear(emitter);
}

/* The live range [first_index, end_index) advances through the arrays, and is moved back to index 0
 * when it reaches `capacity`. */
static bool reserve_particles(seg_env *env, seg_emitter *emitter, size_t additional_count) {
    if (emitter->end_index + additional_count <= emitter->capacity) return true;
    size_t count = seg_emitter_count_particles(emitter), capacity = emitter->capacity;
    float *data = emitter->data;
    if ((count + additional_count) * 5 / 4 > capacity) {
        capacity = (count + additional_count) * 2;
        if (*emitter->total_capacity - emitter->capacity + capacity >
            SEG_MAX_TOTAL_PARTICLE_CAPACITY)
            return seg_fail(env,
                            "cannot grow an emitter to %zu particles: the particles of all "
                            "emitters exceed the limit of %d; remove finished emitters",
                            count + additional_count, SEG_MAX_TOTAL_PARTICLE_CAPACITY / 2);
        data = seg_alloc_raw(env, capacity * SEG_PARTICLE_ARRAY_COUNT * sizeof *data);
        if (!data) return false;
    }
    for (int array_index = 0; count > 0 && array_index < SEG_PARTICLE_ARRAY_COUNT; array_index++)
        memmove(data + (size_t)array_index * capacity,
                seg_emitter_get_array(emitter, array_index) + emitter->first_index,
                count * sizeof *data);
    if (data != emitter->data) seg_free(env, emitter->data);
    emitter->data = data;
    *emitter->total_capacity += capacity - emitter->capacity;
    emitter->capacity = capacity;
    emitter->first_index = 0;
    emitter->end_index = count;
    return true;
}

/* Consumes no random number if `range.low` equals `range.high`. */
static float sample_range(seg_emitter *emitter, seg_float_range range) {
    if (range.low == range.high) return range.low;
    float fraction = (float)(seg_hash_uint64(emitter->random_state++, 0) >> 40) / (1 << 24);
    return range.low + (range.high - range.low) * fraction;
}

/* Returns the transform from the emitter's local space to the particles' space. */
static seg_affine compute_origin(const seg_emitter *emitter) {
    seg_affine m = SEG_AFFINE_IDENTITY;
    const seg_node *node = emitter->is_attached ? nullptr : &emitter->node;
    for (; node && node->kind != SEG_NODE_LAYER && node->kind != SEG_NODE_CAMERA;
         node = node->parent) {
        seg_affine local_transform = seg_compute_local_transform(node->state->current);
        m = seg_affine_compose(&local_transform, &m);
    }
    return m;
}

/* The spawn times of a batch of particles, and the emitter's motion during that period. */
typedef struct spawn_batch {
    size_t count;
    double min_age, interval; /* seconds: the newest particle's age; time between spawns */
    seg_affine origin;
    seg_point velocity;
} spawn_batch;

static bool spawn_particles(seg_env *env, seg_emitter *emitter, spawn_batch batch) {
    size_t live_count = seg_emitter_count_particles(emitter), limit = (size_t)emitter->limit;
    if (batch.count + live_count > limit) batch.count = live_count < limit ? limit - live_count : 0;
    if (batch.count == 0 || !emitter->total_capacity) return true;
    if (!reserve_particles(env, emitter, batch.count)) return false;
    const seg_affine *m = &batch.origin;
    seg_rect area =
        seg_compute_local_box(emitter->node.state->current,
                              seg_resolve_size(emitter->node.state->current, (seg_point){0, 0}));
    seg_float_range direction_range = {emitter->direction - emitter->spread / 2,
                                       emitter->direction + emitter->spread / 2};
    float scale = sqrtf(fabsf(m->a * m->d - m->b * m->c)), rotation = atan2f(m->b, m->a);
    const float *expiry_times = seg_emitter_get_array(emitter, SEG_PARTICLE_EXPIRY_TIME);
    for (size_t remaining_count = batch.count; remaining_count-- > 0;) {
        double age = batch.min_age + (double)remaining_count * batch.interval;
        float x = sample_range(emitter, (seg_float_range){area.x, area.x + area.width});
        seg_point position = seg_affine_apply(
            m, x, sample_range(emitter, (seg_float_range){area.y, area.y + area.height}));
        seg_point direction = seg_compute_direction(sample_range(emitter, direction_range));
        direction = (seg_point){m->a * direction.x + m->c * direction.y,
                                m->b * direction.x + m->d * direction.y};
        float speed = sample_range(emitter, emitter->speed),
              lifetime = sample_range(emitter, emitter->lifetime);
        if (age >= lifetime) continue;
        float particle[SEG_PARTICLE_ARRAY_COUNT] = {(float)(emitter->clock - age),
                                                    position.x - batch.velocity.x * (float)age,
                                                    position.y - batch.velocity.y * (float)age,
                                                    direction.x * speed,
                                                    direction.y * speed,
                                                    (float)(emitter->clock - age + lifetime),
                                                    1 / lifetime};
        particle[SEG_PARTICLE_SIZE] = sample_range(emitter, emitter->size) * scale;
        particle[SEG_PARTICLE_ANGLE] =
            sample_range(emitter, emitter->angle) +
            (emitter->is_aligned ? atan2f(direction.y, direction.x) : rotation);
        particle[SEG_PARTICLE_SPIN] = sample_range(emitter, emitter->spin);
        emitter->has_rotation |=
            particle[SEG_PARTICLE_ANGLE] != 0 || particle[SEG_PARTICLE_SPIN] != 0;
        emitter->has_unordered_expiry |=
            emitter->end_index > emitter->first_index &&
            particle[SEG_PARTICLE_EXPIRY_TIME] < expiry_times[emitter->end_index - 1];
        for (int array_index = 0; array_index < SEG_PARTICLE_ARRAY_COUNT; array_index++)
            seg_emitter_get_array(emitter, array_index)[emitter->end_index] = particle[array_index];
        emitter->end_index++;
    }
    emitter->has_emitted = true;
    return true;
}

bool seg_emitter_emit(seg_env *env, seg_emitter *emitter, size_t count) {
    return spawn_particles(env, emitter, (spawn_batch){count, .origin = compute_origin(emitter)});
}

/* Preserves the order of the remaining particles, which is their drawing order. */
static void remove_expired(seg_emitter *emitter) {
    if (seg_emitter_count_particles(emitter) == 0) return;
    const float *expiry_times = seg_emitter_get_array(emitter, SEG_PARTICLE_EXPIRY_TIME);
    float current_time = (float)emitter->clock;
    while (emitter->first_index < emitter->end_index &&
           expiry_times[emitter->first_index] <= current_time)
        emitter->first_index++;
    if (emitter->first_index == emitter->end_index) seg_emitter_clear(emitter);
    if (!emitter->has_unordered_expiry) return;
    /* Expired particles are mostly old, so compacting toward `end_index` moves the fewest elements.
     */
    size_t output_index = emitter->end_index;
    for (size_t end = emitter->end_index; end > emitter->first_index;) {
        size_t start = end;
        while (start > emitter->first_index && expiry_times[start - 1] > current_time) start--;
        output_index -= end - start;
        for (int array_index = 0;
             output_index != start && end > start && array_index < SEG_PARTICLE_ARRAY_COUNT;
             array_index++) {
            float *data = seg_emitter_get_array(emitter, array_index);
            memmove(data + output_index, data + start, (end - start) * sizeof *data);
        }
        end = start > emitter->first_index ? start - 1 : start;
    }
    emitter->first_index = output_index;
}

static void rebase_clock(seg_emitter *emitter) {
    for (size_t i = emitter->first_index; i < emitter->end_index; i++) {
        seg_emitter_get_array(emitter, SEG_PARTICLE_BASE_TIME)[i] -= (float)MAX_CLOCK_SECONDS;
        seg_emitter_get_array(emitter, SEG_PARTICLE_EXPIRY_TIME)[i] -= (float)MAX_CLOCK_SECONDS;
    }
    emitter->clock -= MAX_CLOCK_SECONDS;
}

static bool was_snapped(const seg_node *node, uint64_t tick) {
    for (; node; node = node->parent)
        if (node->state->is_snapped && (uint32_t)tick - node->state->changed_tick <= 1) return true;
    return false;
}

bool seg_emitter_advance(seg_env *env, seg_emitter *emitter, double seconds, uint64_t tick) {
    emitter->clock += seconds;
    emitter->last_advance_tick = tick;
    if (emitter->clock > MAX_CLOCK_SECONDS) rebase_clock(emitter);
    remove_expired(emitter);

    spawn_batch batch = {.origin = compute_origin(emitter)};
    /* Spawns are distributed over the tick and along the emitter's path, so that the particles of a
     * fast emitter do not cluster. */
    if (emitter->has_origin && !was_snapped(&emitter->node, tick))
        batch.velocity = (seg_point){(batch.origin.x - emitter->origin.x) / (float)seconds,
                                     (batch.origin.y - emitter->origin.y) / (float)seconds};
    emitter->origin = batch.origin;
    emitter->has_origin = true;
    double rate = emitter->node.state->current[SEG_PROPERTY_RATE];
    if (!(rate > 0)) return true;
    double pending_count = emitter->spawn_remainder + fmin(rate * seconds, SEG_MAX_PARTICLES),
           spawn_count = floor(pending_count + 1e-6);
    emitter->spawn_remainder = pending_count - spawn_count;
    batch.count = (size_t)spawn_count;
    batch.interval = 1 / rate;
    batch.min_age = fmax(0, emitter->spawn_remainder) / rate;
    return spawn_particles(env, emitter, batch);
}

void seg_emitter_set_forces(seg_emitter *emitter, seg_particle_forces forces) {
    const seg_particle_forces old_forces = emitter->forces;
    for (size_t i = emitter->first_index; i < emitter->end_index; i++) {
        float *base_time = &seg_emitter_get_array(emitter, SEG_PARTICLE_BASE_TIME)[i];
        float seconds = (float)emitter->clock - *base_time;
        seg_point factors = seg_compute_motion_factors(old_forces.drag, seconds);
        for (int axis = 0; axis < 2; axis++) {
            float *velocity = &seg_emitter_get_array(emitter, SEG_PARTICLE_VX + axis)[i];
            float gravity = axis ? old_forces.gravity.y : old_forces.gravity.x;
            seg_emitter_get_array(emitter, SEG_PARTICLE_X + axis)[i] +=
                *velocity * factors.x + gravity * factors.y;
            *velocity += (gravity - old_forces.drag * *velocity) * factors.x;
        }
        seg_emitter_get_array(emitter, SEG_PARTICLE_ANGLE)[i] +=
            seg_emitter_get_array(emitter, SEG_PARTICLE_SPIN)[i] * seconds;
        *base_time = (float)emitter->clock;
    }
    emitter->forces = forces;
}
