/* The node, layer, camera, label and panel classes. */
#include "bindings/scene/nodes.h"

#include "bindings/text/fonts.h"
#include "bindings/vm/errors.h"

const seg_node_class SEG_BASE_CLASS = {"node", SEG_NODE_TYPE("Node", seg_node)};

static const seg_node_field LAYER_FIELDS[] = {
    SEG_PROPERTY_FIELD("parallax", SEG_PROPERTY_PARALLAX_X, 2),
    SEG_PROPERTY_FIELD("parallaxX", SEG_PROPERTY_PARALLAX_X, 1),
    SEG_PROPERTY_FIELD("parallaxY", SEG_PROPERTY_PARALLAX_Y, 1),
    {nullptr}};

const seg_node_class SEG_LAYER_CLASS = {"layer", SEG_NODE_TYPE("Layer", seg_node), {LAYER_FIELDS}};

static void get_bounds(lua_State *L, seg_node *node, const seg_node_field *) {
    const seg_camera *camera = (seg_camera *)node;
    seg_rect bounds = camera->bounds;
    if (camera->has_bounds)
        seg_push_numbers(L, (float[]){bounds.x, bounds.y, bounds.width, bounds.height}, 4);
    else
        lua_pushnil(L);
}

static void set_bounds(lua_State *L, seg_node *node, const seg_node_field *field) {
    seg_camera *camera = (seg_camera *)node;
    float numbers[4] = {};
    if (!lua_isnil(L, -1)) seg_check_field_numbers(L, field->name, numbers, 4, 4);
    camera->has_bounds = !lua_isnil(L, -1);
    camera->bounds = (seg_rect){numbers[0], numbers[1], numbers[2], numbers[3]};
}

/* At this initial position, the camera's transform is the identity. */
static void center_camera(lua_State *L, seg_node *node) {
    seg_point view_size = seg_get_scene_context(L).view_size;
    node->state->current[SEG_PROPERTY_X] = view_size.x / 2;
    node->state->current[SEG_PROPERTY_Y] = view_size.y / 2;
}

static const seg_node_field CAMERA_FIELDS[] = {SEG_PROPERTY_FIELD("zoom", SEG_PROPERTY_SCALE_X, 2),
                                               {"bounds", get_bounds, set_bounds},
                                               {nullptr}};

const seg_node_class SEG_CAMERA_CLASS = {
    "camera", SEG_NODE_TYPE("Camera", seg_camera), {CAMERA_FIELDS}, .on_init = center_camera};

static void set_text(lua_State *L, seg_node *node, const seg_node_field *field) {
    seg_label *label = (seg_label *)node;
    if (!lua_isstring(L, -1)) seg_raise_field_error(L, field->name, "a string or a number");
    size_t length;
    const char *text = lua_tolstring(L, -1, &length);
    seg_raise_unless(L, seg_text_validate_length(&seg_get_runtime(L)->env, length));
    seg_set_stored_value(L, node, field);
    label->text = text;
    label->length = length;
}

static void get_text(lua_State *L, seg_node *node, const seg_node_field *field) {
    if (((seg_label *)node)->text)
        seg_get_stored_value(L, node, field);
    else
        lua_pushliteral(L, "");
}

static void set_font(lua_State *L, seg_node *node, const seg_node_field *field) {
    seg_asset *const *font =
        lua_isnil(L, -1) ? nullptr : seg_check_field_asset(L, field->name, SEG_ASSET_FONT);
    seg_set_stored_value(L, node, field);
    ((seg_label *)node)->font = font;
}

static void get_align(lua_State *L, seg_node *node, const seg_node_field *) {
    lua_pushstring(L, SEG_ALIGN_NAMES[((seg_label *)node)->align]);
}

static void set_align(lua_State *L, seg_node *node, const seg_node_field *field) {
    ((seg_label *)node)->align = (seg_align)seg_check_field_option(L, field->name, SEG_ALIGN_NAMES);
}

static const seg_node_field LABEL_FIELDS[] = {{"text", get_text, set_text},
                                              {"font", seg_get_stored_value, set_font},
                                              {"align", get_align, set_align},
                                              {nullptr}};

const seg_node_class SEG_LABEL_CLASS = {"label", SEG_NODE_TYPE("Label", seg_label), {LABEL_FIELDS}};

static void get_border(lua_State *L, seg_node *node, const seg_node_field *) {
    seg_push_numbers(L, ((seg_panel *)node)->border, 4);
}

static void set_border(lua_State *L, seg_node *node, const seg_node_field *field) {
    float widths[4];
    lua_Unsigned length =
        lua_istable(L, -1) ? lua_rawlen(L, -1) : (lua_Unsigned)lua_isnumber(L, -1);
    if (length != 1 && length != 2 && length != 4)
        seg_raise_field_error(L, field->name, "a number or a list of 1, 2 or 4 numbers");
    int count = seg_check_field_numbers(L, field->name, widths, 1, 4);
    for (int i = 0; i < count; i++)
        if (widths[i] < 0)
            luaL_error(L, "each width in `%s` must be at least 0, got %f", field->name,
                       (lua_Number)widths[i]);
    for (int i = 0; i < 4; i++) ((seg_panel *)node)->border[i] = widths[i % count];
}

static const seg_node_field PANEL_FIELDS[] = {{"border", get_border, set_border}, {nullptr}};

const seg_node_class SEG_PANEL_CLASS = {
    "panel", SEG_NODE_TYPE("Panel", seg_panel), {SEG_IMAGE_FIELDS, PANEL_FIELDS}};
