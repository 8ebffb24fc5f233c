/* Times word wrapping of an uncached paragraph at two lengths, to show linear scaling. */
#include "measure.h"

#include <stdio.h>

constexpr int ROUND_COUNT = 7;
constexpr int SHORT_TEXT_BYTES = 100000;
constexpr int LONG_TEXT_BYTES = 10 * SHORT_TEXT_BYTES;

/* Returns nanoseconds per byte. Each round uses a different wrap width, to miss the layout
 * cache. */
static double time_wrapping(segue_runtime *runtime, const char *sample, int byte_count) {
    char source[512];
    snprintf(source, sizeof source, "local sample = '%s' text = sample:rep(%d // #sample)", sample,
             byte_count);
    exit_on_error(segue_eval(runtime, source));
    double times[ROUND_COUNT];
    for (int round = 0; round < ROUND_COUNT; round++) {
        snprintf(source, sizeof source, "segue.assets.font(14):getWrap(text, %d)", 400 + round);
        double start_time = get_monotonic_seconds();
        exit_on_error(segue_eval(runtime, source));
        times[round] = get_monotonic_seconds() - start_time;
    }
    return compute_median(times, ROUND_COUNT) * 1e9 / byte_count;
}

void time_layout(void) {
    static const char *const SAMPLES[][2] = {
        {"English", "The critter rolls down the long green hill. "},
        {"English with ligatures", "The first firefly drifts off the field. "},
        {"Arabic with numbers and Latin", "اجمع 120 يراعة ثم اضغط (Enter) للمتابعة. "},
        {"one word", "abcdefgh"},
        {"one run of combining marks", "\\u{301}\\u{323}"},
        {"brackets and isolates in both directions", "(א[a\\u{2067}]ב)b\\u{2069}"}};
    segue_config config = segue_default_config();
    config.game = "tools/bench";
    config.headless = true;
    segue_runtime *runtime;
    exit_on_error(segue_create(&config, &runtime));
    printf("\n%-52s %7s %7s\n", "nanoseconds per byte of a wrapped paragraph", "100 kB", "1 MB");
    for (size_t i = 0; i < sizeof SAMPLES / sizeof *SAMPLES; i++) {
        double short_text_time = time_wrapping(runtime, SAMPLES[i][1], SHORT_TEXT_BYTES);
        printf("%-52s %7.0f %7.0f\n", SAMPLES[i][0], short_text_time,
               time_wrapping(runtime, SAMPLES[i][1], LONG_TEXT_BYTES));
    }
    segue_destroy(runtime);
}
