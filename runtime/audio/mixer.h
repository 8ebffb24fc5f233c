/* The voices that are playing. All state visible to a game is derived from ticks, so it does not
 * depend on whether the host reads samples. */
#ifndef SEG_AUDIO_MIXER_H
#define SEG_AUDIO_MIXER_H

#include "runtime/assets/assets.h"
#include "runtime/audio/output.h"

constexpr int SEG_MAX_SOUND_GROUPS = 256;

typedef struct seg_sound_group {
    seg_map_entry entry; /* keyed by its name */
    float volume;
} seg_sound_group;

typedef struct seg_voice_settings {
    float volume, pitch, pan;
    bool is_looping;
    const seg_sound_group *group;
    uint64_t owner_screen_id; /* the voice stops when this screen is removed; 0 for none */
} seg_voice_settings;

typedef struct seg_voice {
    uint64_t id; /* starts at 1 */
    seg_asset *asset;
    seg_asset_scope asset_scope; /* retains `asset`, so that a sound can outlive its screen */
    seg_voice_settings settings;
    double position_seconds;     /* playback position in the sound */
    double fade_gain, fade_rate; /* a gain factor, and its change per second */
    bool is_playing;             /* in game time; the audio output may lag */
    bool is_stopped;
    double drain_seconds; /* time since `is_playing` became false */
    seg_playback *playback;
} seg_voice;

typedef struct seg_mixer {
    seg_env *env;
    seg_assets *assets;
    SEG_ARRAY(seg_voice) voices; /* oldest first */
    seg_map groups;
    uint64_t last_id, music_voice_id;
    seg_audio_output output;
    bool tracks_started_sounds; /* for tests: append each started sound's path to `started_paths` */
    seg_string_list started_paths;
} seg_mixer;

void seg_mixer_init(seg_mixer *mixer, seg_assets *assets);
void seg_mixer_release(seg_mixer *mixer);

/* Returns the group `name`, creating it if necessary. The "master" group scales all other
 * groups. */
[[nodiscard]] seg_sound_group *seg_mixer_ensure_group(seg_mixer *mixer, const char *name);

/* If all voices are in use, evicts a draining voice, else a non-looping voice, else a looping
 * voice; in each case the oldest. The result is valid until the next call that starts a sound or
 * runs a tick. */
[[nodiscard]] seg_voice *seg_mixer_play(seg_mixer *mixer, seg_asset *sound,
                                        const seg_voice_settings *settings);

/* Returns NULL if the voice `id` is no longer playing. */
seg_voice *seg_mixer_find_voice(const seg_mixer *mixer, uint64_t id);
void seg_voice_stop(seg_voice *voice, double fade_seconds);
void seg_mixer_stop_screen_voices(seg_mixer *mixer, uint64_t screen_id);

/* Cross-fades to `sound`, or to silence if it is NULL. Has no effect if `sound` is the current
 * music. */
[[nodiscard]] bool seg_mixer_set_music(seg_mixer *mixer, seg_asset *sound, double fade_seconds);

void seg_mixer_tick(seg_mixer *mixer, double step_seconds);

/* Propagates new voices, and changes to voices and groups, to the audio output. */
void seg_mixer_update_playbacks(seg_mixer *mixer);

#endif
