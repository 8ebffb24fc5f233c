#include "runtime/draw/draw_list.h"

#include <string.h>

static_assert(sizeof(seg_draw_state) == 2 * sizeof(void *) + 40,
              "the draw state must have no padding");
static_assert(sizeof(seg_draw_command) == sizeof(seg_draw_state) + sizeof(void *) + 40,
              "a command must have no padding");
static_assert(offsetof(seg_mesh_draw, cull_mode) + sizeof(seg_cull_mode) == sizeof(seg_mesh_draw),
              "a mesh draw must have no trailing padding");

void seg_draw_list_reset(seg_draw_list *list) {
    list->quads.count = list->commands.count = list->meshes.count = list->uniform_values.count = 0;
    list->has_canvases = list->has_programs = false;
    list->generation++;
    seg_draw_list_close_batch(list);
}

void seg_draw_list_release(seg_draw_list *list) {
    seg_draw_list_reset(list);
    SEG_ARRAY_RELEASE(list->env, list->quads);
    SEG_ARRAY_RELEASE(list->env, list->commands);
    SEG_ARRAY_RELEASE(list->env, list->meshes);
    SEG_ARRAY_RELEASE(list->env, list->uniform_values);
}

static void assign_contents(seg_draw_list *list, const seg_draw_list *source) {
    seg_draw_list original = *list;
    *list = *source;
    list->generation = original.generation + 1;
    list->state = original.state;
    list->clip = original.clip;
    seg_draw_list_close_batch(list);
}

void seg_draw_list_swap(seg_draw_list *a, seg_draw_list *b) {
    seg_draw_list original_a = *a;
    assign_contents(a, b);
    assign_contents(b, &original_a);
}

#define HAS_EQUAL_ITEMS(a, b)                                                                      \
    ((a).count == (b).count &&                                                                     \
     seg_is_memory_equal((a).items, (b).items, (a).count * sizeof *(a).items))

bool seg_draw_list_is_equal(const seg_draw_list *a, const seg_draw_list *b) {
    return HAS_EQUAL_ITEMS(a->commands, b->commands) && HAS_EQUAL_ITEMS(a->meshes, b->meshes) &&
           HAS_EQUAL_ITEMS(a->uniform_values, b->uniform_values) &&
           HAS_EQUAL_ITEMS(a->quads, b->quads);
}

void seg_draw_list_set_clip(seg_draw_list *list, seg_pixel_box clip) {
    if (seg_box_equals(clip, list->clip)) return;
    list->clip = clip;
    seg_draw_list_close_batch(list);
}

static seg_draw_command *get_last_command(const seg_draw_list *list) {
    return list->commands.count ? &list->commands.items[list->commands.count - 1] : nullptr;
}

static bool append_uniform_value(seg_draw_list *list, seg_uniform *uniform) {
    size_t number_count = uniform ? uniform->numbers.count : 0,
           size = seg_get_uniform_value_size(number_count);
    if (list->uniform_values.count + size > SEG_MAX_UNIFORM_VALUE_BYTES)
        return seg_fail(list->env,
                        "%zu bytes of uniform values exceed the limit of %d MiB per frame",
                        list->uniform_values.count + size, SEG_MAX_UNIFORM_VALUE_BYTES >> 20);
    if (!SEG_ARRAY_RESERVE(list->env, list->uniform_values, size)) return false;
    seg_uniform_value *value =
        memset(list->uniform_values.items + list->uniform_values.count, 0, size);
    list->uniform_values.count += size;
    if (uniform)
        *value = (seg_uniform_value){uniform, uniform->surface, uniform->filter, number_count};
    if (number_count) memcpy(value->numbers, uniform->numbers.items, number_count * sizeof(float));
    return true;
}

/* Copies the program's uniform values into `list`, or shares the last command's if they are
 * equal. */
static bool record_uniform_values(seg_draw_list *list, seg_draw_command *command) {
    size_t start_offset = list->uniform_values.count;
    SEG_MAP_EACH (seg_uniform, uniform, &command->state.program->uniforms)
        if (!append_uniform_value(list, uniform)) return false;
    if (!append_uniform_value(list, nullptr)) return false;
    const seg_draw_command *last_command = get_last_command(list);
    const uint8_t *bytes = list->uniform_values.items;
    size_t size = list->uniform_values.count - start_offset;
    bool is_unchanged =
        last_command && last_command->state.program &&
        start_offset - last_command->uniform_offset == size &&
        memcmp(bytes + last_command->uniform_offset, bytes + start_offset, size) == 0;
    if (is_unchanged) list->uniform_values.count = start_offset;
    command->uniform_offset = is_unchanged ? last_command->uniform_offset : (uint32_t)start_offset;
    return true;
}

static bool can_merge(const seg_draw_command *last_command, seg_draw_command command) {
    if (!last_command || command.type == SEG_COMMAND_MESH) return false;
    command.first_quad = last_command->first_quad;
    command.color = last_command->color;
    if (command.filter == SEG_FILTER_EITHER || last_command->filter == SEG_FILTER_EITHER)
        command.filter = last_command->filter;
    return seg_is_memory_equal(last_command, &command, sizeof command);
}

/* Adds `command` with the list's current state and clip, merged into the last command if they are
 * compatible. */
static bool add_command(seg_draw_list *list, seg_draw_command command) {
    seg_draw_list_close_batch(list);
    seg_surface *target = list->state.target;
    if (target && target == command.surface)
        return seg_fail(list->env, "a canvas cannot be drawn into itself; call setCanvas() first");
    if (list->commands.count == SEG_MAX_QUADS)
        return seg_fail(list->env, "draw commands exceed the limit of %d per frame", SEG_MAX_QUADS);
    command.state = list->state;
    command.clip = list->clip;
    command.first_quad = (uint32_t)list->quads.count;
    if (!command.surface) command.state.program = nullptr;
    if (command.state.program && !record_uniform_values(list, &command)) return false;
    /* A shader may move vertices or sample at any coordinates, so the filter affects the result. */
    if (command.state.program && command.filter == SEG_FILTER_EITHER)
        command.filter = SEG_FILTER_LINEAR;
    seg_draw_command *last_command = get_last_command(list);
    if (can_merge(last_command, command)) {
        last_command->color = command.color;
        if (last_command->filter == SEG_FILTER_EITHER) last_command->filter = command.filter;
    } else if (!SEG_ARRAY_APPEND(list->env, list->commands, command)) {
        return false;
    }
    if (target) target->has_contents = true;
    list->has_canvases |= target && !target->is_layer;
    list->has_programs |= command.state.program || command.type == SEG_COMMAND_MESH;
    return true;
}

bool seg_draw_list_open_batch(seg_draw_list *list, seg_surface *surface, seg_filter filter,
                              size_t quad_count) {
    if (quad_count > SEG_MAX_QUADS - list->quads.count)
        return seg_fail(
            list->env,
            "%zu quads (sprites, glyphs and shape parts) exceed the limit of %d per frame",
            list->quads.count + quad_count, SEG_MAX_QUADS);
    if (!SEG_ARRAY_RESERVE(list->env, list->quads, quad_count)) return false;
    /* seg_draw_list_add_quads checks only `capacity`, so `capacity` must enforce the limit. */
    if (list->quads.capacity > SEG_MAX_QUADS) list->quads.capacity = SEG_MAX_QUADS;
    if (!add_command(list, (seg_draw_command){
                               .type = SEG_COMMAND_QUADS, .surface = surface, .filter = filter}))
        return false;
    list->batch_surface = surface;
    list->batch_filter = get_last_command(list)->filter;
    return true;
}

bool seg_draw_list_add_clear(seg_draw_list *list, seg_rgba color) {
    return add_command(list, (seg_draw_command){.type = SEG_COMMAND_CLEAR, .color = color});
}

bool seg_draw_list_add_depth_clear(seg_draw_list *list) {
    return add_command(list, (seg_draw_command){.type = SEG_COMMAND_CLEAR_DEPTH});
}

bool seg_draw_list_add_mesh(seg_draw_list *list, const seg_mesh_draw *draw, seg_surface *surface,
                            seg_filter filter) {
    if (list->meshes.count == SEG_MAX_MESH_DRAWS)
        return seg_fail(list->env, "mesh and model part draws exceed the limit of %d per frame",
                        SEG_MAX_MESH_DRAWS);
    seg_draw_command command = {.type = SEG_COMMAND_MESH,
                                .surface = surface,
                                .filter = filter,
                                .mesh_index = (uint32_t)list->meshes.count};
    if (!SEG_ARRAY_RESERVE(list->env, list->meshes, 1) || !add_command(list, command)) return false;
    list->meshes.items[list->meshes.count] = *draw;
    list->meshes.items[list->meshes.count++].geometry_version = draw->geometry->version;
    draw->geometry->list_generation = list->generation;
    return true;
}

size_t seg_draw_list_get_quad_count(const seg_draw_list *list, size_t index) {
    size_t end_quad = index + 1 < list->commands.count ? list->commands.items[index + 1].first_quad
                                                       : list->quads.count;
    return end_quad - list->commands.items[index].first_quad;
}

size_t seg_draw_list_count_draw_calls(const seg_draw_list *list) {
    size_t call_count = list->meshes.count;
    for (size_t i = 0; i < list->commands.count; i++)
        call_count += seg_draw_list_get_quad_count(list, i) > 0;
    return call_count;
}
