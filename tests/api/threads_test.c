/* Tests that runtimes share no state between threads. `tools/test --threads` runs them under
 * TSan. */
#include "support.h"

#include <pthread.h>
#include <segue/host.h>
#include <segue/input.h>
#include <segue/reload.h>
#include <segue/replay.h>
#include <sndfile.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Plays the demo, with drawing but no GL. Returns its recording, or nullptr on failure. */
static void *record_demo(void *) {
    segue_config config = segue_default_config();
    config.game = SOURCE_DIR "/content/demo";
    config.fresh = true;
    config.record = SEGUE_RECORD_CHECKED;
    config.reload = true;
    segue_runtime *runtime;
    bool ok = segue_create(&config, &runtime) == SEGUE_OK, has_changed;
    for (int frame = 0; ok && frame < 400; frame++) {
        segue_event event = {frame % 2 ? SEGUE_EVENT_BUTTON_UP : SEGUE_EVENT_BUTTON_DOWN,
                             segue_button_code(frame % 100 < 98 ? "key:return" : "key:escape")};
        ok = segue_send(runtime, &event, nullptr) == SEGUE_OK &&
             segue_step(runtime, 1) == SEGUE_OK &&
             segue_frame_changed(runtime, 320 + frame / 100 * 200, 480, &has_changed) == SEGUE_OK;
    }
    segue_recording recording;
    char *text = ok && segue_get_recording(runtime, true, &recording) == SEGUE_OK
                     ? strndup(recording.text, recording.size)
                     : nullptr;
    segue_destroy(runtime);
    return text;
}

static void produces_identical_recordings_on_two_threads(void **state) {
    setenv("XDG_DATA_HOME", ((test_fixture *)*state)->directory, 1);
    pthread_t threads[2];
    void *recordings[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], nullptr, record_demo, nullptr), 0);
    for (int i = 0; i < 2; i++) assert_int_equal(pthread_join(threads[i], &recordings[i]), 0);
    require(recordings[0] && recordings[1]);
    assert_contains(recordings[0], " level ");
    assert_string_equal(recordings[0], recordings[1]);
    for (int i = 0; i < 2; i++) free(recordings[i]);
}

typedef struct audio_device {
    segue_runtime *runtime;
    atomic_bool should_close, has_nonzero_sample;
} audio_device;

static void *read_audio_until_closed(void *user) {
    audio_device *device = user;
    for (float samples[2 * 64]; !device->should_close;)
        if (segue_read_audio(device->runtime, samples, 64, 48000) == SEGUE_OK && samples[0] != 0)
            device->has_nonzero_sample = true;
    return nullptr;
}

static void runs_the_audio_thread_and_watchdog_concurrently_with_the_game(void **state) {
    test_fixture *fixture = *state;
    SNDFILE *file = sf_open(get_fixture_path(fixture, "a.wav"), SFM_WRITE,
                            &(SF_INFO){0, 8000, 1, SF_FORMAT_WAV | SF_FORMAT_PCM_16});
    for (int i = 0; i < 48000; i++) sf_write_float(file, &(float){0.1F}, 1);
    sf_close(file);
    write_text(fixture, "game.lua", "return { start = {}, screens = {} }");
    fixture->config.reload = true;
    fixture->config.script_seconds = 0.4;
    audio_device device = {};
    pthread_t audio_thread;
    require(segue_create(&fixture->config, &device.runtime) == SEGUE_OK &&
            pthread_create(&audio_thread, nullptr, read_audio_until_closed, &device) == 0);
    segue_runtime *runtime = device.runtime;
    for (int iteration = 0; iteration < 200 || !device.has_nonzero_sample; iteration++) {
        assert_int_equal(segue_eval(runtime, "if voice then voice:setPan(0.5) voice:stop(0.02) end "
                                             "voice = segue.audio.play('a.wav')"),
                         SEGUE_OK);
        if (iteration % 50 == 9) segue_reload(runtime, "a.wav");
        if (iteration % 50 == 19 && segue_suspend(runtime) == SEGUE_OK) segue_resume(runtime);
        assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
    }
    assert_int_equal(segue_eval(runtime, "while true do end"), SEGUE_ERROR_GAME);
    assert_int_equal(segue_eval(runtime, "while true do voice = {} end"), SEGUE_ERROR_GAME);
    device.should_close = true;
    pthread_join(audio_thread, nullptr);
    segue_destroy(runtime);
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(produces_identical_recordings_on_two_threads),
        FIXTURE_TEST(runs_the_audio_thread_and_watchdog_concurrently_with_the_game)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
