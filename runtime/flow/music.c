#include "runtime/flow/music.h"

#include "runtime/assets/names.h"

static bool select_music(seg_flow *flow, double fade_seconds) {
    for (size_t i = flow->screens.count; i-- > 0;) {
        seg_screen *screen = flow->screens.items[i];
        const char *name = seg_screen_get_spec(screen)->music;
        if (screen->is_exiting || !name) continue;
        if (!name[0]) break;
        seg_asset *sound = seg_assets_request(flow->assets, &screen->asset_scope,
                                              &(seg_asset_source){SEG_ASSET_SOUND, name});
        if (!sound) return seg_catalog_add_screen_location(&flow->catalog, screen->definition);
        return seg_mixer_set_music(flow->mixer, sound, fade_seconds);
    }
    return seg_mixer_set_music(flow->mixer, nullptr, fade_seconds);
}

bool seg_flow_update_music(seg_flow *flow) {
    if (flow->needs_music_update)
        flow->needs_music_update = !select_music(flow, flow->music_fade_seconds);
    return !flow->needs_music_update;
}
