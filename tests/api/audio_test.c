/* Tests of the audio that a host reads with segue_read_audio. */
#include "support.h"

#include <math.h>
#include <pthread.h>
#include <segue/host.h>
#include <segue/reload.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int SAMPLE_RATE = 48000;
constexpr int FRAMES_PER_TICK = SAMPLE_RATE / 60;
constexpr double TWO_PI = 6.283185307179586;

static float samples[2 * SAMPLE_RATE];

/* Writes a mono sine wave of amplitude 0.5. */
static void write_tone(test_fixture *fixture, const char *name, int format, int rate,
                       double frequency_hz, double duration_seconds) {
    SNDFILE *file = sf_open(get_fixture_path(fixture, name), SFM_WRITE,
                            &(SF_INFO){.samplerate = rate, .channels = 1, .format = format});
    require(file);
    for (int i = 0; i < (int)(duration_seconds * rate); i++)
        sf_write_double(file, &(double){0.5 * sin(TWO_PI * frequency_hz * i / rate)}, 1);
    sf_close(file);
}

static void write_wav(test_fixture *fixture, const char *name, double frequency_hz,
                      double duration_seconds) {
    write_tone(fixture, name, SF_FORMAT_WAV | SF_FORMAT_FLOAT, SAMPLE_RATE, frequency_hz,
               duration_seconds);
}

static segue_runtime *create_runtime(test_fixture *fixture) {
    write_text(fixture, "game.lua",
               "return { start = {}, transition = { on = 1 }, assets = { low = { sound = 'low.wav' "
               "} }, screens = {\n"
               "  a = { host = true, music = 'low', transition = 'none' }, b = { host = true, "
               "music = 'high.wav' } } }");
    fixture->config.embedded = fixture->config.reload = true;
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    return runtime;
}

static void eval_source(segue_runtime *runtime, const char *source) {
    if (segue_eval(runtime, source) != SEGUE_OK) fail_msg("%s", segue_last_error(runtime));
}

/* Runs `tick_count` ticks, at most 60, and reads their audio into `samples`. */
static void step_and_read_audio(segue_runtime *runtime, int tick_count) {
    for (size_t i = 0; i < (size_t)tick_count; i++) {
        assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
        assert_int_equal(segue_read_audio(runtime, samples + 2 * i * FRAMES_PER_TICK,
                                          FRAMES_PER_TICK, SAMPLE_RATE),
                         SEGUE_OK);
    }
}

/* Returns the amplitude of `frequency_hz` in `channel` of `samples`, in the last of `tick_count`
 * ticks. */
static float measure_amplitude(double frequency_hz, size_t channel, size_t tick_count) {
    double in_phase = 0, quadrature = 0;
    for (size_t i = (tick_count - 1) * FRAMES_PER_TICK; i < tick_count * FRAMES_PER_TICK; i++) {
        in_phase += samples[2 * i + channel] * sin(TWO_PI * frequency_hz * (double)i / SAMPLE_RATE);
        quadrature +=
            samples[2 * i + channel] * cos(TWO_PI * frequency_hz * (double)i / SAMPLE_RATE);
    }
    return (float)(2 * hypot(in_phase, quadrature) / FRAMES_PER_TICK);
}

static const struct {
    const char *name;
    int format;
    float tolerance; /* maximum error per sample */
} FORMATS[] = {{"a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 0.001F},
               {"a.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 0.1F},
               {"a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 0.001F},
               {"a.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 0.1F}};

static void plays_each_format_at_its_original_pitch(void **state) {
    for (size_t i = 0; i < 8; i++) {
        char source[64];
        write_tone(*state, FORMATS[i / 2].name, FORMATS[i / 2].format, 22050, 600, i % 2 ? 6 : 0.5);
        snprintf(source, sizeof source, "segue.audio.play('%s')", FORMATS[i / 2].name);
        segue_runtime *runtime = create_runtime(*state);
        assert_false(segue_has_audio(runtime));
        eval_source(runtime, source);
        step_and_read_audio(runtime, 20);
        assert_float_equal(measure_amplitude(600, 1, 20), 0.5F, 0.04F);
        step_and_read_audio(runtime, 20);
        assert_int_equal(segue_has_audio(runtime), i % 2);
        segue_destroy(runtime);
    }
}

static void applies_volume_groups_pitch_and_pan(void **state) {
    write_wav(*state, "low.wav", 600, 2);
    segue_runtime *runtime = create_runtime(*state);
    eval_source(
        runtime,
        "segue.audio.setVolume('master', 0.5) segue.audio.setVolume('steps', 0.8)\n"
        "voice = segue.audio.play('low', { volume = 2, group = 'steps', pitch = 2, pan = 0.75 })");
    step_and_read_audio(runtime, 5);
    assert_float_equal(measure_amplitude(1200, 0, 5), 0.1F, 0.005F);
    assert_float_equal(measure_amplitude(1200, 1, 5), 0.4F, 0.005F);
    segue_suspend(runtime);
    step_and_read_audio(runtime, 1);
    assert_near(measure_amplitude(1200, 1, 1), 0);
    segue_resume(runtime);
    eval_source(runtime, "voice:stop()");
    step_and_read_audio(runtime, 2);
    assert_near(measure_amplitude(1200, 1, 2), 0);
    assert_int_equal(segue_read_audio(runtime, samples, 1, 0), SEGUE_ERROR_CALL);
    segue_destroy(runtime);
}

static void loops_without_gaps_at_any_read_size(void **state) {
    uint64_t seed = 9;
    for (size_t i = 0; i < 8; i++) {
        char source[64];
        write_tone(*state, FORMATS[i / 2].name, FORMATS[i / 2].format, SAMPLE_RATE, 600,
                   i % 2 ? 5.25 : 0.25);
        snprintf(source, sizeof source, "segue.audio.play('%s', { loop = true })",
                 FORMATS[i / 2].name);
        segue_runtime *runtime = create_runtime(*state);
        eval_source(runtime, source);
        for (size_t frame_offset = 0, frame_count; frame_offset < (size_t)6 * SAMPLE_RATE;
             frame_offset += frame_count) {
            frame_count = (size_t)generate_random_below(&seed, 3000);
            assert_int_equal(segue_read_audio(runtime, samples, frame_count, SAMPLE_RATE),
                             SEGUE_OK);
            for (size_t frame = 0; frame < frame_count; frame++)
                if (fabs(samples[2 * frame] -
                         0.5 * sin(TWO_PI * 600 * (double)(frame_offset + frame) / SAMPLE_RATE)) >
                    FORMATS[i / 2].tolerance)
                    fail_msg("%s: unexpected sample %g at frame %zu", FORMATS[i / 2].name,
                             samples[2 * frame], frame_offset + frame);
        }
        segue_destroy(runtime);
    }
}

static void *read_one_second(void *runtime) {
    return segue_read_audio(runtime, samples, SAMPLE_RATE, SAMPLE_RATE) == SEGUE_OK ? samples
                                                                                    : nullptr;
}

static segue_status wait_for_audio_thread(segue_runtime *runtime, void *, const segue_value *) {
    pthread_t audio_thread;
    void *thread_result = nullptr;
    if (pthread_create(&audio_thread, nullptr, read_one_second, runtime) == 0)
        pthread_join(audio_thread, &thread_result);
    return thread_result ? SEGUE_OK
                         : segue_fail(runtime, "the audio thread failed to read samples");
}

static void continues_audio_while_a_script_blocks(void **state) {
    test_fixture *fixture = *state;
    write_wav(fixture, "low.wav", 600, 6);
    fixture->config.functions =
        (segue_function[]){{"waitForAudioThread", wait_for_audio_thread}, {}};
    segue_runtime *runtime = create_runtime(fixture);
    eval_source(runtime, "segue.audio.play('low') segue.host.waitForAudioThread()");
    for (size_t i = 0; i < SAMPLE_RATE; i++)
        assert_near(samples[2 * i], 0.5 * sin(TWO_PI * 600 * (double)i / SAMPLE_RATE));
    segue_destroy(runtime);
}

static void rejects_a_truncated_sound_and_names_the_file(void **state) {
    for (size_t i = 0; i < 8; i++) {
        const char *name = FORMATS[i / 2].name;
        write_tone(*state, name, FORMATS[i / 2].format, 22050, 600, i % 2 ? 6 : 0.5);
        size_t size;
        char *bytes = read_file(get_fixture_path(*state, name), &size), source[64];
        snprintf(source, sizeof source, "segue.audio.play('%s')", name);
        segue_runtime *runtime = create_runtime(*state);
        for (size_t truncated_size = 0; truncated_size < size - 2;
             truncated_size += 1 + truncated_size / 16) {
            write_bytes(*state, name, bytes, truncated_size);
            if (segue_eval(runtime, source) == SEGUE_OK)
                fail_msg("%s was accepted when truncated to %zu of %zu bytes", name, truncated_size,
                         size);
            const char *message = segue_last_error(runtime);
            assert_contains(message, name);
            /* A file without a complete header is not recognized as audio. */
            if (!strstr(message, "no valid WAV, Ogg, FLAC or MP3 header"))
                assert_contains(message, "the file is truncated");
        }
        segue_destroy(runtime);
        free(bytes);
    }
}

static void crossfades_music_with_the_transition_and_reloads_it(void **state) {
    write_wav(*state, "low.wav", 600, 6);
    write_wav(*state, "high.wav", 1800, 6);
    segue_runtime *runtime = create_runtime(*state);
    segue_push(runtime, "a", nullptr, nullptr);
    step_and_read_audio(runtime, 1);
    assert_near(measure_amplitude(600, 0, 1), 0.5);
    segue_push(runtime, "b", nullptr, nullptr);
    step_and_read_audio(runtime, 16);
    assert_float_equal(measure_amplitude(600, 0, 16), 0.375F, 0.01F);
    assert_float_equal(measure_amplitude(1800, 0, 16), 0.125F, 0.01F);
    step_and_read_audio(runtime, 60);
    assert_near(measure_amplitude(600, 0, 60), 0);

    write_text(*state, "high.wav", "RIFF");
    assert_int_equal(segue_reload(runtime, "high.wav"), SEGUE_ERROR_GAME);
    step_and_read_audio(runtime, 1);
    assert_near(measure_amplitude(1800, 0, 1), 0.5);
    write_wav(*state, "high.wav", 1200, 1);
    assert_int_equal(segue_reload(runtime, "high.wav"), SEGUE_OK);
    step_and_read_audio(runtime, 1);
    assert_near(measure_amplitude(1200, 0, 1), 0.5);
    segue_destroy(runtime);
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(plays_each_format_at_its_original_pitch),
        FIXTURE_TEST(applies_volume_groups_pitch_and_pan),
        FIXTURE_TEST(loops_without_gaps_at_any_read_size),
        FIXTURE_TEST(continues_audio_while_a_script_blocks),
        FIXTURE_TEST(rejects_a_truncated_sound_and_names_the_file),
        FIXTURE_TEST(crossfades_music_with_the_transition_and_reloads_it),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
