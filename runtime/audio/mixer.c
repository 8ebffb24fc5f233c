#include "runtime/audio/mixer.h"

/* How long a voice that has ended in game time is kept for the audio output to finish mixing it. */
constexpr double MAX_DRAIN_SECONDS = 0.5;

void seg_mixer_init(seg_mixer *mixer, seg_assets *assets) {
    *mixer = (seg_mixer){.env = assets->env, .assets = assets};
    seg_mutex_init(&mixer->output.mutex);
}

static void end_playback(seg_mixer *mixer, seg_voice *voice) {
    if (!voice->playback) return;
    seg_audio_output_remove(&mixer->output, voice->playback);
    seg_playback_free(mixer->env, voice->playback);
    voice->playback = nullptr;
}

static void release_voice(seg_mixer *mixer, seg_voice *voice) {
    end_playback(mixer, voice);
    seg_assets_release_scope(mixer->assets, &voice->asset_scope);
}

void seg_mixer_release(seg_mixer *mixer) {
    for (size_t i = 0; i < mixer->voices.count; i++) release_voice(mixer, &mixer->voices.items[i]);
    SEG_ARRAY_RELEASE(mixer->env, mixer->voices);
    seg_map_clear(mixer->env, &mixer->groups);
    seg_string_list_release(mixer->env, &mixer->started_paths);
}

seg_sound_group *seg_mixer_ensure_group(seg_mixer *mixer, const char *name) {
    seg_sound_group *group = seg_map_find_name(&mixer->groups, name);
    if (group) return group;
    if (HASH_COUNT(mixer->groups.head) == SEG_MAX_SOUND_GROUPS)
        seg_fail(mixer->env, "cannot create sound group '%s': the limit is %d groups", name,
                 SEG_MAX_SOUND_GROUPS);
    else
        group = seg_map_add_name(mixer->env, &mixer->groups, name, sizeof *group);
    if (group) group->volume = 1;
    return group;
}

static void remove_voice(seg_mixer *mixer, size_t index) {
    seg_voice *voice = &mixer->voices.items[index];
    release_voice(mixer, voice);
    memmove(voice, voice + 1, (--mixer->voices.count - index) * sizeof *voice);
}

static int get_voice_priority(const seg_voice *voice) {
    return voice->is_playing + (voice->is_playing && voice->settings.is_looping);
}

/* Evicts a voice that is only draining first, so that the set of playing voices does not depend on
 * the timing of the audio output. */
static void evict_voice(seg_mixer *mixer) {
    size_t lowest_index = 0;
    for (size_t i = 1; i < mixer->voices.count; i++)
        if (get_voice_priority(&mixer->voices.items[i]) <
            get_voice_priority(&mixer->voices.items[lowest_index]))
            lowest_index = i;
    remove_voice(mixer, lowest_index);
}

seg_voice *seg_mixer_play(seg_mixer *mixer, seg_asset *sound, const seg_voice_settings *settings) {
    seg_voice voice = {++mixer->last_id, sound, .settings = *settings, .fade_gain = 1,
                       .is_playing = true};
    if (!SEG_ARRAY_RESERVE(mixer->env, mixer->voices, 1) ||
        (mixer->tracks_started_sounds &&
         !seg_string_list_append(mixer->env, &mixer->started_paths, sound->path)) ||
        !seg_assets_retain(mixer->assets, &voice.asset_scope, sound))
        return nullptr;
    if (mixer->voices.count == SEG_MAX_VOICES) evict_voice(mixer);
    mixer->voices.items[mixer->voices.count] = voice;
    return &mixer->voices.items[mixer->voices.count++];
}

seg_voice *seg_mixer_find_voice(const seg_mixer *mixer, uint64_t id) {
    for (size_t i = 0; i < mixer->voices.count; i++)
        if (mixer->voices.items[i].id == id && mixer->voices.items[i].is_playing)
            return &mixer->voices.items[i];
    return nullptr;
}

void seg_voice_stop(seg_voice *voice, double fade_seconds) {
    if (fade_seconds > 0)
        voice->fade_rate = -1 / fade_seconds;
    else
        voice->fade_gain = 0;
    voice->is_playing = fade_seconds > 0;
    voice->is_stopped = !voice->is_playing;
}

void seg_mixer_stop_screen_voices(seg_mixer *mixer, uint64_t screen_id) {
    for (size_t i = 0; i < mixer->voices.count; i++)
        if (mixer->voices.items[i].settings.owner_screen_id == screen_id)
            seg_voice_stop(&mixer->voices.items[i], 0);
    seg_mixer_update_playbacks(mixer);
}

bool seg_mixer_set_music(seg_mixer *mixer, seg_asset *sound, double fade_seconds) {
    seg_voice *old_voice = seg_mixer_find_voice(mixer, mixer->music_voice_id);
    if ((old_voice ? old_voice->asset : nullptr) == sound) return true;
    if (old_voice) seg_voice_stop(old_voice, fade_seconds);
    mixer->music_voice_id = 0;
    seg_mixer_update_playbacks(mixer);
    if (!sound) return true;
    seg_voice_settings settings = {.volume = 1,
                                   .pitch = 1,
                                   .is_looping = true,
                                   .group = seg_mixer_ensure_group(mixer, "music")};
    seg_voice *voice = settings.group ? seg_mixer_play(mixer, sound, &settings) : nullptr;
    if (!voice) return false;
    mixer->music_voice_id = voice->id;
    voice->fade_gain = fade_seconds > 0 ? 0 : 1;
    voice->fade_rate = fade_seconds > 0 ? 1 / fade_seconds : 0;
    seg_mixer_update_playbacks(mixer);
    return true;
}

void seg_mixer_tick(seg_mixer *mixer, double step_seconds) {
    for (size_t i = mixer->voices.count; i-- > 0;) {
        seg_voice *voice = &mixer->voices.items[i];
        voice->position_seconds += step_seconds * voice->settings.pitch;
        voice->fade_gain = fmin(1, voice->fade_gain + voice->fade_rate * step_seconds);
        if (voice->fade_rate < 0 && voice->fade_gain < 1e-9) seg_voice_stop(voice, 0);
        if (!voice->settings.is_looping &&
            voice->position_seconds >= seg_sound_get_duration(&voice->asset->sound) - 1e-9)
            voice->is_playing = false;
        if (voice->is_playing) continue;
        voice->drain_seconds += step_seconds;
        bool is_drained = !voice->playback || voice->playback->has_ended;
        if (!mixer->output.has_been_read || is_drained || voice->drain_seconds > MAX_DRAIN_SECONDS)
            remove_voice(mixer, i);
    }
    seg_mixer_update_playbacks(mixer);
}

/* Restarts the playback of a reloaded sound. If allocating the playback fails, `voice` is
 * silent. */
static void update_playback(seg_mixer *mixer, seg_voice *voice, float master_volume) {
    const seg_voice_settings *settings = &voice->settings;
    const seg_sound *sound = &voice->asset->sound;
    if (voice->playback && voice->playback->reader.data != sound->data) end_playback(mixer, voice);
    seg_playback *playback = voice->playback;
    if (!playback && voice->is_playing)
        playback = seg_playback_new(mixer->env, sound, voice->asset->path, settings->is_looping);
    if (!playback) return;
    float gain =
        master_volume * settings->group->volume * settings->volume * (float)voice->fade_gain;
    playback->target_gains[0] = gain * fminf(1, 1 - settings->pan);
    playback->target_gains[1] = gain * fminf(1, 1 + settings->pan);
    playback->pitch = settings->pitch;
    playback->is_stopping = voice->is_stopped;
    if (!voice->playback) seg_audio_output_add(&mixer->output, voice->playback = playback);
}

void seg_mixer_update_playbacks(seg_mixer *mixer) {
    if (mixer->voices.count == 0) return;
    const seg_sound_group *master = seg_map_find_name(&mixer->groups, "master");
    for (size_t i = 0; i < mixer->voices.count; i++) {
        seg_voice *voice = &mixer->voices.items[i];
        update_playback(mixer, voice,
                        master && master != voice->settings.group ? master->volume : 1);
    }
}
