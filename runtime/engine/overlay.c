#include "runtime/engine/overlay.h"

#include "runtime/base/path.h"
#include "runtime/draw/shapes.h"
#include "runtime/engine/runtime.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int CONTEXT_LINE_COUNT = 3;
constexpr int MAX_SOURCE_LINE_LENGTH = 200;
constexpr int MAX_LISTED_SCREENS = 16;

constexpr float MARGIN = 12;
constexpr float GUTTER_WIDTH = 36;
constexpr float INSPECTOR_WIDTH = 270;
static const float TEXT_COLOR[4] = {0.95F, 0.95F, 0.97F, 1};
static const float MUTED_TEXT_COLOR[4] = {0.66F, 0.68F, 0.76F, 1};
static const float HIGHLIGHT_COLOR[4] = {1, 0.78F, 0.35F, 1};
static const float ERROR_TEXT_COLOR[4] = {1, 0.55F, 0.5F, 1};
static const float ERROR_SCREEN_BACKGROUND[4] = {0.08F, 0.08F, 0.12F, 1};
static const float PANEL_BACKGROUND[4] = {0.05F, 0.05F, 0.08F, 0.88F};
static const float ERROR_BACKGROUND[4] = {0.42F, 0.07F, 0.1F, 0.95F};

/* Writes lines of text in a column. Each panel is laid out twice: the first pass only measures, to
 * size the background. */
typedef struct panel_writer {
    segue_runtime *runtime;
    const seg_font *font;
    seg_rect area;
    float y;
    bool is_measuring;
} panel_writer;

static void fill_rectangle(const panel_writer *writer, seg_rect rect, const float color[4]) {
    if (writer->is_measuring) return;
    seg_painter_set_color(&writer->runtime->painter, color);
    /* The overlay is best-effort, so allocation failures are ignored. */
    (void)seg_paint_rectangle(&writer->runtime->painter, SEG_SHAPE_FILL, rect);
}

/* Returns the height of `text`, including line spacing. */
static float draw_text(const panel_writer *writer, float indent, const float color[4],
                       seg_text text) {
    seg_painter *painter = &writer->runtime->painter;
    seg_affine transform =
        seg_affine_compose(&painter->base_transform,
                           &(seg_affine){1, 0, 0, 1, writer->area.x + MARGIN + indent, writer->y});
    seg_painter_set_color(painter, color);
    /* Best-effort, as in fill_rectangle. */
    if (!writer->is_measuring)
        (void)seg_paint_text(painter, &writer->runtime->text_cache, writer->font, &text,
                             &transform);
    const seg_layout *layout =
        seg_text_get_layout(&writer->runtime->text_cache, writer->font, &text);
    return layout ? layout->bounds.height + 2 : 0;
}

static seg_text make_wrapped_text(const panel_writer *writer, const char *bytes, size_t length,
                                  seg_align align) {
    return (seg_text){bytes, length, writer->area.width - 2 * MARGIN, align};
}

static void write_text(panel_writer *writer, const float color[4], const char *text,
                       size_t length) {
    writer->y +=
        draw_text(writer, 0, color, make_wrapped_text(writer, text, length, SEG_ALIGN_LEFT));
}

static void write_key_hints(panel_writer *writer) {
    const char *keys = writer->runtime->reloader.overlay.keys;
    if (keys) write_text(writer, MUTED_TEXT_COLOR, keys, strlen(keys));
}

SEG_PRINTF(4)
static void write_row(panel_writer *writer, const float color[4], const char *label,
                      const char *format, ...) {
    char value[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    draw_text(writer, 0, color, make_wrapped_text(writer, value, strlen(value), SEG_ALIGN_RIGHT));
    write_text(writer, color, label, strlen(label));
}

static void write_source_line(panel_writer *writer, long line_number, const char *text,
                              bool is_error_line) {
    char digits[24];
    size_t digit_count = (size_t)snprintf(digits, sizeof digits, "%ld", line_number),
           length = strcspn(text, "\r\n");
    if (is_error_line)
        fill_rectangle(writer,
                       (seg_rect){writer->area.x, writer->y - 1, writer->area.width,
                                  (float)writer->font->height + 2},
                       ERROR_BACKGROUND);
    draw_text(writer, 0, MUTED_TEXT_COLOR,
              (seg_text){digits, digit_count, GUTTER_WIDTH - 8, SEG_ALIGN_RIGHT});
    writer->y += draw_text(
        writer, GUTTER_WIDTH, is_error_line ? TEXT_COLOR : MUTED_TEXT_COLOR,
        (seg_text){text, length < MAX_SOURCE_LINE_LENGTH ? length : MAX_SOURCE_LINE_LENGTH,
                   INFINITY, SEG_ALIGN_LEFT});
}

/* Writes the source lines around the "file:line" at the start of `message`. */
static void write_source_context(panel_writer *writer, const char *message) {
    char raw_path[SEG_PATH_SIZE];
    size_t length = strcspn(message, ":");
    long error_line_number = message[length] ? strtol(message + length + 1, nullptr, 10) : 0;
    snprintf(raw_path, sizeof raw_path, "%.*s", (int)length, message);
    seg_path path;
    seg_bytes source;
    if (error_line_number < 1 || !seg_path_normalize(&writer->runtime->env, raw_path, &path) ||
        !seg_files_read(&writer->runtime->files, path.text, &source))
        return;
    const char *line = seg_skip_byte_order_mark(source.data, &source.size);
    for (long line_number = 1; *line && line_number - CONTEXT_LINE_COUNT <= error_line_number;
         line_number++) {
        if (line_number + CONTEXT_LINE_COUNT >= error_line_number)
            write_source_line(writer, line_number, line, line_number == error_line_number);
        line += strcspn(line, "\n");
        line += *line != '\0';
    }
    writer->y += MARGIN;
    seg_free(&writer->runtime->env, source.data);
}

static void write_error_screen(panel_writer *writer) {
    static const char HINT[] = "Fix the error and save the file to resume the game.";
    const char *message = writer->runtime->error_state.halt_message,
               *traceback = message + strcspn(message, "\n");
    write_text(writer, ERROR_TEXT_COLOR, message, (size_t)(traceback - message));
    writer->y += MARGIN;
    write_source_context(writer, message);
    if (*traceback) write_text(writer, MUTED_TEXT_COLOR, traceback + 1, strlen(traceback + 1));
    writer->y += MARGIN;
    write_text(writer, HIGHLIGHT_COLOR, HINT, sizeof HINT - 1);
    write_key_hints(writer);
}

static void write_reload_failures(panel_writer *writer) {
    static const char HEADING[] = "Reload failed; the previous version is still running.";
    write_text(writer, HIGHLIGHT_COLOR, HEADING, sizeof HEADING - 1);
    SEG_MAP_EACH (seg_failed_reload, failure, &writer->runtime->reloader.failures)
        write_text(writer, TEXT_COLOR, failure->message, strlen(failure->message));
}

static void write_status(panel_writer *writer) {
    const char *status = writer->runtime->reloader.overlay.status;
    write_text(writer, HIGHLIGHT_COLOR, status, strlen(status));
}

static void write_inspector(panel_writer *writer, size_t draw_call_count, size_t quad_count) {
    segue_runtime *runtime = writer->runtime;
    const seg_flow *flow = &runtime->flow;
    seg_asset_stats asset_stats = seg_assets_get_stats(&runtime->assets);
    constexpr double BYTES_PER_MIB = 1 << 20;
    write_row(writer, TEXT_COLOR, "tick", "%" PRIu64 "%s", flow->tick,
              flow->is_paused ? ", paused by the game" : "");
    write_row(writer, TEXT_COLOR, "frame", "%.2f ms",
              runtime->reloader.overlay.frame_seconds * 1000);
    write_row(writer, TEXT_COLOR, "draw calls", "%zu (%zu quads)", draw_call_count, quad_count);
    write_row(writer, TEXT_COLOR, "Lua memory", "%.2f MiB",
              (double)(runtime->hooks ? runtime->hooks->get_memory_usage(runtime) : 0) /
                  BYTES_PER_MIB);
    write_row(writer, TEXT_COLOR, "assets", "%zu (%.2f MiB)", asset_stats.count,
              (double)asset_stats.size_bytes / BYTES_PER_MIB);
    write_row(writer, TEXT_COLOR, "atlas pages", "%zu", runtime->painter.atlas.pages.count);
    writer->y += MARGIN / 2;
    size_t omitted_count =
        flow->screens.count > MAX_LISTED_SCREENS ? flow->screens.count - MAX_LISTED_SCREENS : 0;
    for (size_t i = flow->screens.count; i-- > omitted_count;) {
        const seg_screen *screen = flow->screens.items[i];
        const float *color = screen->state == SEG_STATE_HIDDEN ? MUTED_TEXT_COLOR : TEXT_COLOR;
        write_row(writer, screen->is_focused ? HIGHLIGHT_COLOR : color, seg_screen_get_name(screen),
                  "%s%s  %.2f", screen->is_exiting ? "exiting, " : "",
                  SEG_STATE_NAMES[screen->state], screen->position);
    }
    if (omitted_count > 0)
        write_row(writer, MUTED_TEXT_COLOR, "screens below", "%zu more", omitted_count);
    writer->y += MARGIN / 2;
    write_key_hints(writer);
}

typedef enum panel_kind {
    PANEL_RELOAD_FAILURES,
    PANEL_ERROR_SCREEN,
    PANEL_STATUS,
    PANEL_INSPECTOR
} panel_kind;

typedef struct frame_counts {
    size_t draw_call_count, quad_count;
} frame_counts;

/* `writer.area.height` is the minimum height of the panel. Returns the y of its bottom edge. */
static float draw_panel(panel_writer writer, panel_kind kind, const float background[4],
                        frame_counts counts) {
    for (int pass = 0; pass < 2; pass++) {
        writer.is_measuring = pass == 0;
        fill_rectangle(&writer, writer.area, background);
        writer.y = writer.area.y + MARGIN;
        switch (kind) {
        case PANEL_RELOAD_FAILURES: write_reload_failures(&writer); break;
        case PANEL_ERROR_SCREEN: write_error_screen(&writer); break;
        case PANEL_STATUS: write_status(&writer); break;
        case PANEL_INSPECTOR:
            write_inspector(&writer, counts.draw_call_count, counts.quad_count);
            break;
        }
        writer.area.height = fmaxf(writer.area.height, writer.y + MARGIN - writer.area.y);
    }
    return writer.area.y + writer.area.height;
}

void seg_draw_overlay(segue_runtime *runtime, const seg_viewport *viewport) {
    const seg_reloader *reloader = &runtime->reloader;
    const seg_error_state *error_state = &runtime->error_state;
    /* Errors that a test has consumed are not displayed. */
    bool shows_errors = !error_state->is_collecting || error_state->collected_errors.count > 0;
    bool has_failures = shows_errors && reloader->failures.head,
         is_halted = shows_errors && error_state->is_halted;
    if (!reloader->is_enabled ||
        !(has_failures || is_halted || reloader->overlay.inspector || reloader->overlay.status))
        return;
    panel_writer writer = {runtime, seg_assets_get_default_font(&runtime->assets)};
    if (!writer.font) return;

    seg_painter *painter = &runtime->painter;
    frame_counts counts = {seg_draw_list_count_draw_calls(&painter->list),
                           painter->list.quads.count};
    seg_point size = {(float)viewport->unrotated_width, (float)viewport->unrotated_height};
    float scale = fmaxf(1, floorf(fminf(size.x / 720, size.y / 480) * 4) / 4);
    seg_painter_reset(painter, (seg_affine){scale, 0, 0, scale, 0, 0},
                      (seg_pixel_box){0, 0, viewport->unrotated_width, viewport->unrotated_height});
    writer.area = (seg_rect){0, 0, size.x / scale, 0};
    if (has_failures)
        writer.area.y = draw_panel(writer, PANEL_RELOAD_FAILURES, ERROR_BACKGROUND, counts);
    if (is_halted) {
        panel_writer full_height_writer = writer;
        full_height_writer.area.height = size.y / scale;
        draw_panel(full_height_writer, PANEL_ERROR_SCREEN, ERROR_SCREEN_BACKGROUND, counts);
    }
    writer.area.width = fminf(writer.area.width, INSPECTOR_WIDTH);
    writer.area.x = size.x / scale - writer.area.width;
    if (reloader->overlay.status)
        writer.area.y = draw_panel(writer, PANEL_STATUS, PANEL_BACKGROUND, counts);
    if (reloader->overlay.inspector) draw_panel(writer, PANEL_INSPECTOR, PANEL_BACKGROUND, counts);
    seg_painter_reset(painter, viewport->to_unrotated, viewport->content_box);
}
