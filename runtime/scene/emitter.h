/* Particle emitters. A particle's position is a closed-form function of time, so a tick only adds
 * and removes particles, and a frame computes exact positions, also between ticks. */
#ifndef SEG_SCENE_EMITTER_H
#define SEG_SCENE_EMITTER_H

#include "runtime/scene/node_transform.h"

constexpr int SEG_MAX_PARTICLES = 1 << 20;
constexpr int SEG_MAX_TOTAL_PARTICLE_CAPACITY = 1 << 23;
constexpr int SEG_MAX_STOPS = 8;
constexpr int SEG_LIFE_STEP_COUNT = 256;

typedef struct seg_float_range {
    float low, high;
} seg_float_range;

/* Indices of the particle arrays. Each array has one float per particle. */
enum {
    SEG_PARTICLE_BASE_TIME, /* when the position, velocity and angle were valid */
    SEG_PARTICLE_X,
    SEG_PARTICLE_Y,
    SEG_PARTICLE_VX,
    SEG_PARTICLE_VY,
    SEG_PARTICLE_EXPIRY_TIME,
    SEG_PARTICLE_INVERSE_LIFETIME, /* 1 / lifetime */
    SEG_PARTICLE_SIZE,
    SEG_PARTICLE_ANGLE,
    SEG_PARTICLE_SPIN,
    SEG_PARTICLE_ARRAY_COUNT
};

typedef struct seg_particle_forces {
    seg_point gravity;
    float drag; /* speed falls by a factor of e in 1 / drag seconds */
} seg_particle_forces;

/* A particle's size and color at one step of its lifetime. */
typedef struct seg_lifetime_step {
    float base_size,
        size_slope; /* the size is `base_size + size_slope * age`, with the age in steps */
    seg_rgba color;
} seg_lifetime_step;

typedef struct seg_emitter {
    seg_node node;
    int limit; /* maximum number of live particles */
    seg_float_range lifetime, speed, size, angle, spin;
    float direction, spread;
    seg_particle_forces forces;
    bool is_attached; /* particles use the emitter's space, not the layer's */
    bool is_aligned;  /* particles initially face along their velocity */
    bool is_one_shot; /* the emitter finishes when its last particle expires */
    int size_count, color_count;
    float sizes[SEG_MAX_STOPS], colors[SEG_MAX_STOPS][4];

    size_t *total_capacity; /* of all emitters; NULL after seg_emitter_release */
    uint64_t random_state;
    double clock, spawn_remainder;
    float *data; /* the particle arrays, each `capacity` floats long */
    size_t first_index, end_index, capacity;
    bool has_emitted, has_rotation;
    bool has_unordered_expiry; /* a particle expires before an older particle */
    bool has_origin;
    seg_affine origin; /* the emission transform of the last tick */
    uint64_t last_advance_tick;

    bool are_steps_valid;
    float steps_tint[4];
    seg_lifetime_step steps[SEG_LIFE_STEP_COUNT + 1];
} seg_emitter;

void seg_emitter_init(seg_emitter *emitter);
void seg_emitter_release(seg_env *env, seg_emitter *emitter);

static inline size_t seg_emitter_count_particles(const seg_emitter *emitter) {
    return emitter->end_index - emitter->first_index;
}

static inline float *seg_emitter_get_array(const seg_emitter *emitter, int array_index) {
    return emitter->data + (size_t)array_index * emitter->capacity;
}

static inline bool seg_emitter_is_finished(const seg_emitter *emitter) {
    return emitter->is_one_shot && emitter->has_emitted &&
           seg_emitter_count_particles(emitter) == 0 &&
           !(emitter->node.state->current[SEG_PROPERTY_RATE] > 0);
}

/* Both functions cap the number of live particles at `emitter->limit`. */
[[nodiscard]] bool seg_emitter_emit(seg_env *env, seg_emitter *emitter, size_t count);
[[nodiscard]] bool seg_emitter_advance(seg_env *env, seg_emitter *emitter, double seconds,
                                       uint64_t tick);

void seg_emitter_clear(seg_emitter *emitter);

/* Live particles continue from their current position and velocity. */
void seg_emitter_set_forces(seg_emitter *emitter, seg_particle_forces forces);

/* Returns the velocity factor in `x` and the gravity factor in `y`. A particle's displacement after
 * `seconds` is `initial_velocity * x + gravity * y`. */
static inline seg_point seg_compute_motion_factors(float drag, float seconds) {
    float decay = drag * seconds;
    if (decay < 0.02F)
        return (seg_point){seconds * (1 - decay * (0.5F - decay / 6)),
                           seconds * seconds * (0.5F - decay / 6)};
    float velocity_factor = (1 - expf(-decay)) / drag;
    return (seg_point){velocity_factor, (seconds - velocity_factor) / drag};
}

[[nodiscard]] bool seg_emitter_paint(const seg_scene_context *context, seg_emitter *emitter,
                                     const seg_world_state *world);

#endif
