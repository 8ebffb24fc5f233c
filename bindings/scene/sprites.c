/* Sprite sheets, the image fields of nodes, and the sprite class. */
#include "bindings/scene/nodes.h"

#include "bindings/assets/assets.h"
#include "bindings/scene/animations.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/tostring.h"

typedef struct sheet_handle {
    const seg_userdata_type *type;
    seg_asset *const *texture;
    seg_sheet sheet;
} sheet_handle;

enum { TEXTURE_USER_VALUE = 1, FRAMES_USER_VALUE, USER_VALUE_COUNT = FRAMES_USER_VALUE };

static const seg_userdata_type SHEET_TYPE = {"Sheet", sizeof(sheet_handle)};

static seg_texture_slice *allocate_frames(lua_State *L, sheet_handle *handle, int index,
                                          int count) {
    size_t size = (size_t)count * sizeof(seg_texture_slice);
    handle->sheet = (seg_sheet){count, memset(lua_newuserdatauv(L, size, 0), 0, size)};
    lua_setiuservalue(L, index, FRAMES_USER_VALUE);
    return handle->sheet.frames;
}

static float read_gap_option(lua_State *L, int options_index, const char *name) {
    float gap = seg_push_option(L, options_index, name) ? seg_check_field_number(L, name) : 0;
    if (gap < 0) seg_raise_field_error(L, name, "at least 0");
    return gap;
}

static void raise_not_positive(lua_State *L, int index, const char *name) {
    luaL_argerror(
        L, index,
        lua_pushfstring(L, "`%s` must be positive, got %s", name, seg_push_tostring(L, index)));
}

static int check_grid_frame_count(lua_State *L, const seg_sheet_grid *grid,
                                  seg_point texture_size) {
    seg_env *env = &seg_get_runtime(L)->env;
    double count = seg_grid_compute_frames(grid, texture_size, nullptr);
    if (count >= 1 && count <= SEG_MAX_FRAMES) return (int)count;
    if (count > SEG_MAX_FRAMES)
        seg_fail(
            env,
            "frames of %g x %g in a texture of %g x %g exceed the limit of %d frames per sheet",
            grid->frame_size.x, grid->frame_size.y, texture_size.x, texture_size.y, SEG_MAX_FRAMES);
    else
        seg_fail(
            env, "a frame of %g x %g does not fit in a texture of %g x %g with a `margin` of %g",
            grid->frame_size.x, grid->frame_size.y, texture_size.x, texture_size.y, grid->margin);
    seg_raise_last_error(L);
}

static int new_sheet(lua_State *L) {
    static const char *const OPTIONS[] = {"margin", "spacing", nullptr};
    enum { HANDLE_INDEX = 5 };
    lua_settop(L, HANDLE_INDEX - 1);
    sheet_handle *handle = seg_new_object(L, &SHEET_TYPE, USER_VALUE_COUNT);
    lua_pushvalue(L, 1);
    handle->texture = seg_check_field_asset(L, "texture", SEG_ASSET_TEXTURE);
    lua_setiuservalue(L, HANDLE_INDEX, TEXTURE_USER_VALUE);
    if (lua_istable(L, 2)) {
        lua_Unsigned frame_count = lua_rawlen(L, 2);
        luaL_argcheck(L, frame_count >= 1 && frame_count <= SEG_MAX_FRAMES, 2,
                      lua_pushfstring(L, "`frames` must have 1 to %d items, got %I", SEG_MAX_FRAMES,
                                      (lua_Integer)frame_count));
        seg_texture_slice *frames = allocate_frames(L, handle, HANDLE_INDEX, (int)frame_count);
        for (int i = 0; i < handle->sheet.frame_count; i++, lua_pop(L, 1)) {
            float rect[4];
            lua_rawgeti(L, 2, i + 1);
            seg_check_item_numbers(L, "frames", i + 1, rect, 4, 4);
            if (rect[2] <= 0 || rect[3] <= 0)
                luaL_error(
                    L,
                    "scene.sheet: the width and height of frame %d must be positive, got %f and %f",
                    i + 1, (lua_Number)rect[2], (lua_Number)rect[3]);
            frames[i].rect = (seg_rect){rect[0], rect[1], rect[2], rect[3]};
        }
    } else {
        seg_sheet_grid grid = {seg_check_point(L, 2)};
        if (!(grid.frame_size.x > 0)) raise_not_positive(L, 2, "width");
        if (!(grid.frame_size.y > 0)) raise_not_positive(L, 3, "height");
        seg_check_options(L, 4, OPTIONS);
        grid.margin = read_gap_option(L, 4, "margin");
        grid.spacing = read_gap_option(L, 4, "spacing");
        seg_point size = (*handle->texture)->texture.size;
        int frame_count = check_grid_frame_count(L, &grid, size);
        seg_grid_compute_frames(&grid, size, allocate_frames(L, handle, HANDLE_INDEX, frame_count));
    }
    lua_settop(L, HANDLE_INDEX);
    return 1;
}

static int get_frame_count(lua_State *L) {
    lua_pushinteger(L, ((sheet_handle *)seg_check_object(L, 1, &SHEET_TYPE))->sheet.frame_count);
    return 1;
}

static int get_frame_rect(lua_State *L) {
    const seg_sheet *sheet = &((sheet_handle *)seg_check_object(L, 1, &SHEET_TYPE))->sheet;
    return seg_push_rect(
        L,
        sheet->frames[seg_check_integer_in_range(L, 2, "frame", 1, sheet->frame_count) - 1].rect);
}

void seg_open_sheets(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"sheet", new_sheet}, {nullptr, nullptr}};
    static const luaL_Reg METHODS[] = {
        {"getFrameCount", get_frame_count}, {"getFrame", get_frame_rect}, {nullptr, nullptr}};
    seg_add_functions(L, "scene", FUNCTIONS);
    seg_define_type(L, &SHEET_TYPE, METHODS, nullptr);
}

static void get_texture(lua_State *L, seg_node *node, const seg_node_field *) {
    lua_getiuservalue(L, 1, SEG_NODE_IMAGE);
    if (node->state->image.sheet) lua_getiuservalue(L, -1, TEXTURE_USER_VALUE);
}

static void set_texture(lua_State *L, seg_node *node, const seg_node_field *field) {
    node->state->image = (seg_node_image){
        lua_isnil(L, -1) ? nullptr : seg_check_field_asset(L, field->name, SEG_ASSET_TEXTURE)};
    lua_setiuservalue(L, 1, SEG_NODE_IMAGE);
}

static void get_sheet(lua_State *L, seg_node *node, const seg_node_field *) {
    lua_getiuservalue(L, 1, SEG_NODE_IMAGE);
    if (!node->state->image.sheet) lua_pushnil(L);
}

static void set_sheet(lua_State *L, seg_node *node, const seg_node_field *field) {
    sheet_handle *handle = seg_test_object(L, -1, &SHEET_TYPE);
    if (!handle && !lua_isnil(L, -1)) seg_raise_field_error(L, field->name, "a Sheet or nil");
    int frame = handle && node->state->image.frame < handle->sheet.frame_count
                    ? node->state->image.frame
                    : 0;
    node->state->image =
        handle ? (seg_node_image){handle->texture, &handle->sheet, frame} : (seg_node_image){};
    lua_setiuservalue(L, 1, SEG_NODE_IMAGE);
}

static void get_frame(lua_State *L, seg_node *node, const seg_node_field *) {
    lua_pushinteger(L, node->state->image.frame + 1);
}

static int check_frame(lua_State *L, const seg_node *node) {
    if (!node->state->image.sheet)
        luaL_error(L, "cannot set `frame` on a node that has no `sheet`");
    return node->state->image.sheet
               ? seg_check_field_integer(L, "frame", 1, node->state->image.sheet->frame_count) - 1
               : 0;
}

static void set_frame(lua_State *L, seg_node *node, const seg_node_field *) {
    node->state->image.frame = check_frame(L, node);
    node->frame_owner_id++;
}

const seg_node_field SEG_IMAGE_FIELDS[] = {{"texture", get_texture, set_texture},
                                           {"sheet", get_sheet, set_sheet},
                                           {"frame", get_frame, set_frame},
                                           {nullptr}};

static int play_frames(lua_State *L) {
    enum { FRAMES_ARG = 2, FPS_ARG, OPTIONS_ARG };
    seg_node *sprite = seg_check_node_kind(L, 1, SEG_NODE_SPRITE);
    lua_settop(L, OPTIONS_ARG);
    luaL_argcheck(L, sprite->state->image.sheet, 1, "the sprite has no `sheet`");
    bool uses_all_frames = lua_isnil(L, FRAMES_ARG);
    if (!uses_all_frames) luaL_checktype(L, FRAMES_ARG, LUA_TTABLE);
    lua_Unsigned frame_count = uses_all_frames
                                   ? (lua_Unsigned)sprite->state->image.sheet->frame_count
                                   : lua_rawlen(L, FRAMES_ARG);
    luaL_argcheck(L, frame_count >= 1 && frame_count <= SEG_MAX_FRAMES, FRAMES_ARG,
                  lua_pushfstring(L, "`frames` must have 1 to %d items, got %I", SEG_MAX_FRAMES,
                                  (lua_Integer)frame_count));
    double fps = luaL_checknumber(L, FPS_ARG);
    luaL_argcheck(L, fps > 0 && isfinite(fps), FPS_ARG,
                  lua_pushfstring(L, "`framesPerSecond` must be finite and positive, got %s",
                                  seg_push_tostring(L, FPS_ARG)));

    seg_animation *animation =
        seg_new_animation(L, SEG_ANIMATION_FRAMES, frame_count * sizeof(uint16_t), 1);
    animation->node = sprite;
    animation->item_count = (int)frame_count;
    animation->duration = (double)frame_count / fps;
    seg_animation_set_target(animation, &sprite->state->tween_target);
    for (int i = 0; i < animation->item_count; i++) {
        if (!uses_all_frames) lua_rawgeti(L, FRAMES_ARG, i + 1);
        seg_animation_get_frames(animation)[i] =
            (uint16_t)(uses_all_frames ? i : check_frame(L, sprite));
        lua_settop(L, OPTIONS_ARG + 1);
    }
    seg_read_animation_options(L, animation, OPTIONS_ARG);
    seg_start_animation(L, animation);
    if (seg_animation_is_active(animation)) seg_animation_start_frames(animation);
    return 1;
}

static const luaL_Reg SPRITE_METHODS[] = {{"play", play_frames}, {nullptr, nullptr}};

const seg_node_class SEG_SPRITE_CLASS = {
    "sprite", SEG_NODE_TYPE("Sprite", seg_node), {SEG_IMAGE_FIELDS}, SPRITE_METHODS};
