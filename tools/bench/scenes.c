/* Times scene nodes, tweens and timers at two object counts. */
#include "measure.h"

#include <stdio.h>

constexpr int FRAME_COUNT = 31;
constexpr int SMALL_COUNT = 2000;
constexpr int LARGE_COUNT = 20000;

static const char PRELUDE[] =
    "scene, tween, timer, random = segue.scene, segue.tween, segue.timer, math.random\n"
    "root, objects, loop = scene.node(), {}, { times = math.huge, yoyo = true }\n"
    "function addSprite()\n"
    "  return root:add(scene.sprite({ x = random(800), y = random(600), width = 4, height = 4 }))\n"
    "end\n"
    "segue.screens.register('a', { transition = 'none', script = {\n"
    "  draw = function() root:draw() end,\n"
    "  update = function()\n"
    "    for i = 1, updateObject and #objects or 0 do updateObject(objects[i], i) end\n"
    "  end } })\n"
    "segue.screens.push('a')";

/* `create_source` runs once per object, and `update_source` once per object per tick. */
static const struct {
    const char *label, *create_source, *update_source;
} CASES[] = {
    {"a static sprite", "addSprite()"},
    {"a sprite moved by two fields", "addSprite()", "object.x, object.y = object.y, object.x"},
    {"a sprite moved and sorted by y", "addSprite() root.sortByY = true",
     "object.y = object.y + random(-2, 2)"},
    {"a sprite with a child", "addSprite():add(scene.sprite({ width = 2, height = 2 }))"},
    {"a sprite removed and recreated", "addSprite()", "object:remove() objects[i] = addSprite()"},
    {"a label", "root:add(scene.label({ text = 'Item', x = random(800) }))"},
    {"a node that draws in Lua", "root:add(scene.node({ onDraw = function() end }))"},
    {"a hit test of each sprite", "addSprite()", "if i == 1 then root:hit(-9, -9) end"},
    {"a tweened sprite", "tween.to(addSprite(), 2, { x = 0, alpha = 0.5 }, loop)"},
    {"a sprite in a sequence", "tween.sequence({ tween.to(addSprite(), 2, { x = 0 }), 1 }, loop)"},
    {"a tweened table", "tween.to({ x = 0, y = 0 }, 2, { x = 1, y = 1 }, loop)"},
    {"a restarted tween", "addSprite()", "tween.to(object, 2, { x = 0 })"},
    {"a pending timer", "timer.after(99, print)"},
    {"a task resumed every tick", "timer.task(function() while true do timer.wait() end end)"},
    {"an emitter of 10 particles",
     "root:add(scene.emitter({ rate = 20, life = { 0.4, 0.6 }, drag = 1, spin = 1 })):warmUp(1)"},
};

/* `creation_time` and `frame_time` receive nanoseconds per object. */
static void time_case(size_t index, int count, double *creation_time, double *frame_time) {
    segue_config config = segue_default_config();
    config.game = "tools/bench";
    config.embedded = true;
    segue_runtime *runtime;
    exit_on_error(segue_create(&config, &runtime));
    exit_on_error(segue_eval(runtime, PRELUDE));
    char source[1024];
    snprintf(source, sizeof source,
             "for i = 1, %d do objects[i] = %s end updateObject = %s function(object, i) %s end",
             count, CASES[index].create_source, CASES[index].update_source ? "" : "nil and",
             CASES[index].update_source ? CASES[index].update_source : "");
    double start_time = get_monotonic_seconds(), times[FRAME_COUNT];
    exit_on_error(segue_eval(runtime, source));
    *creation_time = (get_monotonic_seconds() - start_time) * 1e9 / count;
    for (int i = 0; i < FRAME_COUNT; i++) {
        bool has_changed;
        start_time = get_monotonic_seconds();
        exit_on_error(segue_advance(runtime, 1 / 61.0));
        exit_on_error(segue_frame_changed(runtime, 800, 600, &has_changed));
        times[i] = get_monotonic_seconds() - start_time;
    }
    *frame_time = compute_median(times, FRAME_COUNT) * 1e9 / count;
    segue_destroy(runtime);
}

void time_scenes(void) {
    printf("%-36s nanoseconds per object to create, and per frame, with %d and %d objects\n", "",
           SMALL_COUNT, LARGE_COUNT);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        double creation_time[2], frame_time[2];
        time_case(i, SMALL_COUNT, &creation_time[0], &frame_time[0]);
        time_case(i, LARGE_COUNT, &creation_time[1], &frame_time[1]);
        printf("%-36s %7.0f %7.0f %9.1f %7.1f\n", CASES[i].label, creation_time[0],
               creation_time[1], frame_time[0], frame_time[1]);
    }
}
