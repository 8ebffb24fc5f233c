#include "bindings/system/audio.h"

#include "bindings/assets/assets.h"
#include "bindings/values/asset_handle.h"
#include "bindings/values/fields.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"

typedef struct voice_handle {
    const seg_userdata_type *type;
    uint64_t id;
} voice_handle;

static const seg_userdata_type VOICE = {"Voice", sizeof(voice_handle)};

constexpr float MAX_VOLUME = 16;
constexpr float MIN_PITCH = 0.0625F;
constexpr float MAX_PITCH = 16;
constexpr float MAX_FADE_SECONDS = 3600;

static seg_mixer *get_mixer(lua_State *L) { return &seg_get_runtime(L)->mixer; }

static float check_float_range(lua_State *L, int index, const char *name, float min_value,
                               float max_value) {
    float value = seg_check_float(L, index);
    if (!(value >= min_value && value <= max_value))
        seg_raise_unless(L, seg_fail(&seg_get_runtime(L)->env, "`%s` must be %g to %g, got %g",
                                     name, min_value, max_value, value));
    return value;
}

static float check_volume(lua_State *L, int index) {
    return check_float_range(L, index, "volume", 0, MAX_VOLUME);
}
static float check_pitch(lua_State *L, int index) {
    return check_float_range(L, index, "pitch", MIN_PITCH, MAX_PITCH);
}
static float check_pan(lua_State *L, int index) {
    return check_float_range(L, index, "pan", -1, 1);
}

static seg_sound_group *get_or_create_group(lua_State *L, const char *name) {
    seg_sound_group *group = seg_mixer_ensure_group(get_mixer(L), name);
    if (!group) seg_raise_last_error(L);
    return group;
}

static int request_sound(lua_State *L) {
    return seg_push_requested_asset(L, &(seg_asset_source){SEG_ASSET_SOUND, seg_check_name(L, 1)});
}

static seg_voice_settings read_voice_settings(lua_State *L, int options_index) {
    seg_voice_settings settings = {
        .volume = 1, .pitch = 1, .group = get_or_create_group(L, "effects")};
    if (lua_isnil(L, options_index)) return settings;
    lua_pushvalue(L, options_index);
    seg_call_built_in(L, "game.schema", "checkPlayOptions", 1, 0);
    if (seg_push_field(L, options_index, "volume")) settings.volume = check_volume(L, -1);
    if (seg_push_field(L, options_index, "pitch")) settings.pitch = check_pitch(L, -1);
    if (seg_push_field(L, options_index, "pan")) settings.pan = check_pan(L, -1);
    if (seg_push_field(L, options_index, "group"))
        settings.group = get_or_create_group(L, seg_check_name(L, -1));
    settings.is_looping = seg_get_boolean_field(L, options_index, "loop");
    const seg_screen *screen = seg_get_runtime(L)->flow.running_screen;
    if (settings.is_looping && screen) settings.owner_screen_id = screen->id;
    return settings;
}

static int play_sound(lua_State *L) {
    if (seg_get_runtime(L)->is_composing)
        seg_raise_unless(L, seg_fail(&seg_get_runtime(L)->env,
                                     "audio.play cannot be called inside draw; call it in update"));
    lua_settop(L, 2);
    if (lua_type(L, 1) == LUA_TSTRING) {
        request_sound(L);
        lua_replace(L, 1);
    }
    seg_voice_settings settings = read_voice_settings(L, 2);
    voice_handle *handle = seg_new_object(L, &VOICE, 0);
    const seg_voice *voice =
        seg_mixer_play(get_mixer(L), seg_check_asset(L, 1, SEG_ASSET_SOUND), &settings);
    if (!voice) seg_raise_last_error(L);
    handle->id = voice->id;
    seg_mixer_update_playbacks(get_mixer(L));
    return 1;
}

static int set_group_volume(lua_State *L) {
    float volume = check_volume(L, 2);
    get_or_create_group(L, seg_check_name(L, 1))->volume = volume;
    seg_mixer_update_playbacks(get_mixer(L));
    return 0;
}

static int get_group_volume(lua_State *L) {
    seg_push_number(L, get_or_create_group(L, seg_check_name(L, 1))->volume);
    return 1;
}

/* Returns NULL if the voice has ended, in which case its methods do nothing. */
static seg_voice *check_voice(lua_State *L) {
    return seg_mixer_find_voice(get_mixer(L),
                                ((const voice_handle *)seg_check_object(L, 1, &VOICE))->id);
}

static int is_playing(lua_State *L) {
    lua_pushboolean(L, check_voice(L) != nullptr);
    return 1;
}

static int stop_voice(lua_State *L) {
    seg_voice *voice = check_voice(L);
    float fade_seconds =
        lua_isnoneornil(L, 2) ? 0 : check_float_range(L, 2, "fadeSeconds", 0, MAX_FADE_SECONDS);
    if (voice) seg_voice_stop(voice, fade_seconds);
    seg_mixer_update_playbacks(get_mixer(L));
    return 0;
}

static int set_voice_parameter(lua_State *L, size_t field_offset,
                               float (*check_value)(lua_State *, int)) {
    seg_voice *voice = check_voice(L);
    float value = check_value(L, 2);
    if (voice) memcpy((char *)&voice->settings + field_offset, &value, sizeof value);
    seg_mixer_update_playbacks(get_mixer(L));
    return 0;
}

static int set_volume(lua_State *L) {
    return set_voice_parameter(L, offsetof(seg_voice_settings, volume), check_volume);
}
static int set_pitch(lua_State *L) {
    return set_voice_parameter(L, offsetof(seg_voice_settings, pitch), check_pitch);
}
static int set_pan(lua_State *L) {
    return set_voice_parameter(L, offsetof(seg_voice_settings, pan), check_pan);
}

static int get_duration(lua_State *L) {
    lua_pushnumber(L, seg_sound_get_duration(&seg_check_asset(L, 1, SEG_ASSET_SOUND)->sound));
    return 1;
}

static int get_channel_count(lua_State *L) {
    lua_pushinteger(L, seg_check_asset(L, 1, SEG_ASSET_SOUND)->sound.channel_count);
    return 1;
}

static int get_sample_rate(lua_State *L) {
    lua_pushinteger(L, seg_check_asset(L, 1, SEG_ASSET_SOUND)->sound.sample_rate);
    return 1;
}

void seg_open_audio(lua_State *L) {
    static const luaL_Reg ASSET_FUNCTIONS[] = {{"sound", request_sound}, {nullptr, nullptr}};
    static const luaL_Reg FUNCTIONS[] = {{"play", play_sound},
                                         {"setVolume", set_group_volume},
                                         {"getVolume", get_group_volume},
                                         {nullptr, nullptr}};
    static const luaL_Reg SOUND_METHODS[] = {{"getDuration", get_duration},
                                             {"getChannelCount", get_channel_count},
                                             {"getSampleRate", get_sample_rate},
                                             {nullptr, nullptr}};
    static const luaL_Reg VOICE_METHODS[] = {{"isPlaying", is_playing}, {"stop", stop_voice},
                                             {"setVolume", set_volume}, {"setPitch", set_pitch},
                                             {"setPan", set_pan},       {nullptr, nullptr}};
    seg_add_functions(L, "assets", ASSET_FUNCTIONS);
    seg_add_functions(L, "audio", FUNCTIONS);
    seg_define_handle_type(L, SEG_ASSET_SOUND, SOUND_METHODS);
    seg_define_type(L, &VOICE, VOICE_METHODS, nullptr);
}
