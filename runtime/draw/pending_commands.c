#include "runtime/draw/pending_commands.h"

static bool is_full_clear(const seg_draw_command *command) {
    const seg_surface *target = command->state.target;
    return command->type == SEG_COMMAND_CLEAR &&
           seg_box_equals(command->clip, (seg_pixel_box){0, 0, target->width, target->height});
}

/* Backward liveness pass: sets `state.target` to NULL in each command whose output is never
 * read. */
static void mark_dead_commands(seg_draw_list *list) {
    for (size_t i = 0; i < list->commands.count; i++) {
        seg_surface *target = list->commands.items[i].state.target;
        if (target) target->is_live = !target->is_layer && !target->resource.is_retired;
    }
    for (size_t i = list->commands.count; i-- > 0;) {
        seg_draw_command *command = &list->commands.items[i];
        if (!command->state.target || !command->state.target->is_live) {
            command->state.target = nullptr;
            continue;
        }
        if (is_full_clear(command)) command->state.target->is_live = false;
        if (command->surface) command->surface->is_live = true;
        for (const seg_uniform_value *value = seg_get_first_uniform_value(list, command); value;
             value = seg_get_next_uniform_value(value))
            if (value->surface) value->surface->is_live = true;
    }
}

static size_t get_uniform_values_size(const seg_draw_list *list, const seg_draw_command *command) {
    size_t size = seg_get_uniform_value_size(0);
    for (const seg_uniform_value *value = seg_get_first_uniform_value(list, command); value;
         value = seg_get_next_uniform_value(value))
        size += seg_get_uniform_value_size(value->number_count);
    return size;
}

void seg_draw_list_prune_pending(seg_draw_list *list) {
    size_t command_count = 0, quad_count = 0, mesh_count = 0, uniform_byte_count = 0;
    uint32_t source_offset = UINT32_MAX, destination_offset = 0;
    if (list->has_canvases) mark_dead_commands(list);
    for (size_t i = 0; list->has_canvases && i < list->commands.count; i++) {
        seg_draw_command command = list->commands.items[i];
        if (!command.state.target) continue;
        size_t command_quad_count = seg_draw_list_get_quad_count(list, i);
        if (command_quad_count)
            memmove(list->quads.items + quad_count, list->quads.items + command.first_quad,
                    command_quad_count * sizeof(seg_quad));
        command.first_quad = (uint32_t)quad_count;
        quad_count += command_quad_count;
        if (command.type == SEG_COMMAND_MESH) {
            list->meshes.items[mesh_count] = list->meshes.items[command.mesh_index];
            command.mesh_index = (uint32_t)mesh_count++;
        }
        if (command.state.program && command.uniform_offset != source_offset) {
            size_t size = get_uniform_values_size(list, &command);
            memmove(list->uniform_values.items + uniform_byte_count,
                    list->uniform_values.items + command.uniform_offset, size);
            source_offset = command.uniform_offset;
            destination_offset = (uint32_t)uniform_byte_count;
            uniform_byte_count += size;
        }
        if (command.state.program) command.uniform_offset = destination_offset;
        list->commands.items[command_count++] = command;
    }
    if (command_count == 0) seg_draw_list_reset(list);
    list->commands.count = command_count;
    list->quads.count = quad_count;
    list->meshes.count = mesh_count;
    list->uniform_values.count = uniform_byte_count;
    seg_draw_list_close_batch(list);
}

void seg_draw_list_discard_pending(seg_draw_list *list) {
    for (size_t i = 0; i < list->commands.count; i++)
        if (list->commands.items[i].state.target)
            list->commands.items[i].state.target->has_contents = false;
    seg_draw_list_reset(list);
}

static void mark_resource(void *resource, bool is_referenced) {
    if (resource) ((seg_gpu_resource *)resource)->is_referenced = is_referenced;
}

static void mark_resources(const seg_draw_list *list, bool is_referenced) {
    for (size_t i = 0; i < list->meshes.count; i++)
        mark_resource(list->meshes.items[i].geometry, is_referenced);
    for (size_t i = 0; i < list->commands.count; i++) {
        const seg_draw_command *command = &list->commands.items[i];
        mark_resource(command->state.target, is_referenced);
        mark_resource(command->state.program, is_referenced);
        mark_resource(command->surface, is_referenced);
        for (const seg_uniform_value *value = seg_get_first_uniform_value(list, command); value;
             value = seg_get_next_uniform_value(value))
            mark_resource(value->surface, is_referenced);
    }
}

void seg_draw_list_free_retired(const seg_draw_list *list, seg_gpu_resource **retired_list) {
    if (!*retired_list) return;
    mark_resources(list, true);
    seg_free_retired_resources(list->env, retired_list);
    mark_resources(list, false);
}
