/* The public functions that drive a runtime. */
#include "runtime/engine/runtime.h"
#include "runtime/api/status.h"
#include "runtime/engine/suspension.h"

#include <segue/host.h>
#include <stdio.h>

const char *segue_version() { return SEGUE_VERSION; }

static void log_to_standard_streams(void *, segue_log_level level, const char *message) {
    FILE *stream = level == SEGUE_LOG_PRINT ? stdout : stderr;
    fprintf(stream, "%s\n", message);
    fflush(stream);
}

segue_config segue_default_config() {
    return (segue_config){
        .game = ".", .allocate = seg_allocate_from_libc, .log = log_to_standard_streams};
}

const char *segue_last_error(const segue_runtime *runtime) {
    return runtime ? runtime->env.error : "segue_last_error: `runtime` must not be NULL";
}

segue_status segue_advance(segue_runtime *runtime, double seconds) {
    if (!runtime) return SEGUE_ERROR_CALL;
    return seg_api_get_status(runtime, __func__, seg_runtime_advance(runtime, seconds));
}

segue_status segue_step(segue_runtime *runtime, int ticks) {
    if (!runtime) return SEGUE_ERROR_CALL;
    return seg_api_get_status(runtime, __func__, seg_runtime_step(runtime, ticks));
}

segue_status segue_low_memory(segue_runtime *runtime) {
    if (!runtime) return SEGUE_ERROR_CALL;
    if (!seg_api_require_idle(runtime, __func__)) return SEGUE_ERROR_CALL;
    if (!runtime->player.is_replaying) seg_runtime_notify_low_memory(runtime);
    return SEGUE_OK;
}

segue_status segue_eval(segue_runtime *runtime, const char *source) {
    if (!runtime) return SEGUE_ERROR_CALL;
    if (!source) return seg_runtime_report_misuse(runtime, "segue_eval: `source` must not be NULL");
    if (runtime->player.is_replaying)
        return seg_runtime_report_misuse(runtime,
                                         "segue_eval: this call is not allowed during a replay, "
                                         "which contains the host's calls");
    if (!seg_api_require_idle(runtime, __func__)) return SEGUE_ERROR_CALL;
    segue_status status = seg_runtime_get_status(runtime, seg_runtime_eval(runtime, source));
    if (status == SEGUE_OK && runtime->hooks) runtime->hooks->deliver_notices(runtime);
    return status;
}

segue_status segue_read_audio(segue_runtime *runtime, float *samples, size_t frames, int rate) {
    if (!runtime) return SEGUE_ERROR_CALL;
    if (!samples)
        return seg_runtime_report_misuse(runtime, "segue_read_audio: `samples` must not be NULL");
    if (rate < SEG_MIN_SAMPLE_RATE || rate > SEG_MAX_SAMPLE_RATE)
        return seg_runtime_report_misuse(runtime,
                                         "segue_read_audio: `rate` must be %d to %d Hz, got %d",
                                         SEG_MIN_SAMPLE_RATE, SEG_MAX_SAMPLE_RATE, rate);
    if (runtime->is_suspended || runtime->error_state.is_halted)
        memset(samples, 0, frames * SEG_CHANNEL_COUNT * sizeof *samples);
    else
        seg_audio_output_read(&runtime->mixer.output, samples, frames, rate);
    return SEGUE_OK;
}

bool segue_has_audio(const segue_runtime *runtime) {
    return runtime && runtime->mixer.voices.count > 0;
}

bool segue_should_quit(const segue_runtime *runtime) {
    return !runtime || runtime->flow.should_quit;
}

segue_status segue_fail(segue_runtime *runtime, const char *message) {
    if (runtime)
        seg_fail(&runtime->env, "%s",
                 message ? message : "host callback failed without an error message");
    return SEGUE_ERROR_GAME;
}

static segue_status set_suspended(segue_runtime *runtime, const char *function_name,
                                  bool is_suspended) {
    if (!runtime || !seg_api_require_idle(runtime, function_name)) return SEGUE_ERROR_CALL;
    if (runtime->is_suspended == is_suspended)
        return seg_runtime_report_misuse(runtime, "%s: the runtime is %s suspended", function_name,
                                         is_suspended ? "already" : "not");
    return seg_runtime_set_suspended(runtime, is_suspended);
}

segue_status segue_suspend(segue_runtime *runtime) {
    return set_suspended(runtime, __func__, true);
}

segue_status segue_resume(segue_runtime *runtime) {
    return set_suspended(runtime, __func__, false);
}
