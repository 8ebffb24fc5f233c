#include "runtime/flow/effects.h"

#include "runtime/assets/shader.h"

static const char PIXELATE_SOURCE[] = {
#embed "shaders/pixelate.glsl" suffix(, 0)
};

static const char IRIS_SOURCE[] = {
#embed "shaders/iris.glsl" suffix(, )
#embed "shaders/threshold_effect.glsl" suffix(, 0)
};

static const char DISSOLVE_SOURCE[] = {
#embed "shaders/dissolve.glsl" suffix(, )
#embed "shaders/threshold_effect.glsl" suffix(, 0)
};

static const char BLINDS_SOURCE[] = {
#embed "shaders/blinds.glsl" suffix(, )
#embed "shaders/threshold_effect.glsl" suffix(, 0)
};

static const char MASK_SOURCE[] = {
#embed "shaders/mask.glsl" suffix(, )
#embed "shaders/threshold_effect.glsl" suffix(, 0)
};

/* Indexed by the transition kind minus SEG_TRANSITION_PIXELATE. */
static const char *const SOURCES[SEG_EFFECT_COUNT] = {PIXELATE_SOURCE, IRIS_SOURCE, DISSOLVE_SOURCE,
                                                      BLINDS_SOURCE, MASK_SOURCE};

static seg_program *get_built_in_program(seg_flow *flow, seg_transition_kind kind) {
    int index = (int)(kind - SEG_TRANSITION_PIXELATE);
    seg_program **program = &flow->effects[index];
    if (!*program) *program = seg_program_new(flow->env);
    if (!*program || (*program)->sources[SEG_STAGE_PIXEL].text) return *program;
    seg_shader_source source = {(char *)SOURCES[index], (char *)SEG_TRANSITION_NAMES[kind], 1, 1};
    return seg_program_set_source(flow->env, *program, &source, strlen(source.text), true)
               ? *program
               : nullptr;
}

static bool bind_mask_texture(seg_flow *flow, seg_program *program, seg_asset *mask) {
    seg_uniform *uniform = seg_program_ensure_uniform(flow->env, program, "mask");
    if (uniform) uniform->surface = seg_texture_ensure_surface(&mask->texture);
    return uniform && uniform->surface;
}

bool seg_use_transition_effect(seg_flow *flow, seg_painter *painter, seg_screen *screen,
                               float progress) {
    const seg_transition *transition = &screen->transition_state.transition;
    bool is_custom = transition->kind == SEG_TRANSITION_SHADER;
    seg_asset *asset = nullptr;
    if (is_custom || transition->kind == SEG_TRANSITION_MASK) {
        seg_asset_source source = {is_custom ? SEG_ASSET_SHADER : SEG_ASSET_TEXTURE,
                                   transition->path};
        asset = seg_assets_acquire(flow->assets, &screen->asset_scope, &source);
        if (!asset) return false;
    }
    seg_program *program =
        is_custom ? asset->program : get_built_in_program(flow, transition->kind);
    if (!program || !seg_program_set_uniform(flow->env, program, "progress", &progress, 1) ||
        !seg_program_set_uniform(flow->env, program, "incoming",
                                 &(float){screen->transition_state.is_incoming}, 1))
        return false;
    if (asset &&
        !(is_custom ? seg_shader_resolve_textures(flow->assets, &screen->asset_scope, program)
                    : bind_mask_texture(flow, program, asset)))
        return false;
    seg_painter_set_premultiplied(painter, !is_custom);
    seg_painter_set_program(painter, program, nullptr);
    return true;
}

void seg_effects_release(seg_flow *flow) {
    for (int i = 0; i < SEG_EFFECT_COUNT; i++)
        seg_atlas_retire(flow->assets->atlas, flow->effects[i]);
    memset(flow->effects, 0, sizeof flow->effects);
}
