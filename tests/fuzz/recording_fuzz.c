/* Replays the input as a recording while recording the run. The new recording must be loadable. */
#include "target.h"

#include <segue/replay.h>

constexpr int MAX_TICKS = 40;

static memory_file game[] = {
    TEXT_FILE("game.lua",
              "return { id = 'g', start = 'a', transition = { on = 0.05, off = 0.05 },\n"
              "  on = { go = { push = 'b' }, back = { pop = true } }, screens = {\n"
              "  a = { script = 'a.lua' }, b = { script = 'a.lua', kind = 'popup' },\n"
              "  c = { host = true } } }"),
    TEXT_FILE("a.lua", "return { load = function(self) self.saved = segue.save.read('s') end,\n"
                       "  handleInput = function(self, input)\n"
                       "    self.seen = { input:text(), input:pointers(), input:tapped() }\n"
                       "    if input:pressed('accept') then self.screen:emit('go') end\n"
                       "    if input:pressed('back') then self.screen:emit('back') end\n"
                       "    if input:pressed('up') then self.count = segue.assets.stats() end\n"
                       "    if input:pressed('down') then segue.host.buy(self.saved) end\n"
                       "  end }"),
    {}};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    segue_store files = create_memory_store(game);
    segue_config config = create_fuzz_config(&files);
    config.record = SEGUE_RECORD_CHECKED;
    config.replay = &(segue_replay){"input", (const char *)data, size, .unchecked = size % 2};
    segue_runtime *runtime, *second_runtime;
    if (segue_create(&config, &runtime) != SEGUE_OK) return 0;
    segue_step(runtime, MAX_TICKS);
    segue_recording recording;
    if (segue_get_recording(runtime, true, &recording) == SEGUE_OK) {
        config.replay = &(segue_replay){"recorded", recording.text, recording.size};
        assert_invariant(segue_create(&config, &second_runtime) == SEGUE_OK, recording.text);
        segue_destroy(second_runtime);
    }
    segue_destroy(runtime);
    return 0;
}
