/* The Font methods that measure text and compute caret positions. */
#include "bindings/text/fonts.h"
#include "bindings/text/text.h"
#include "bindings/vm/errors.h"
#include "runtime/text/carets.h"

const char *const SEG_ALIGN_NAMES[] = {"left",  "center", "right", "justify",
                                       "start", "end",    nullptr};

void seg_check_wrapping(lua_State *L, int index, seg_text *text) {
    text->wrap_width = fmaxf(0, seg_check_float(L, index));
    text->align = (seg_align)seg_check_option(L, index + 1, SEG_ALIGN_START, SEG_ALIGN_NAMES);
}

static const seg_layout *get_layout(lua_State *L, const seg_text *text) {
    const seg_layout *layout =
        seg_text_get_layout(&seg_get_runtime(L)->text_cache, seg_check_font(L), text);
    if (!layout) seg_raise_last_error(L);
    return layout;
}

int seg_font_get_width(lua_State *L) {
    seg_text text = seg_check_text(L, 2);
    seg_push_number(L, get_layout(L, &text)->bounds.width);
    return 1;
}

int seg_font_get_wrap(lua_State *L) {
    seg_text text = seg_check_text(L, 2);
    lua_settop(L, 3);
    seg_check_wrapping(L, 3, &text);
    const seg_layout *layout = get_layout(L, &text);
    const seg_text_line *lines = layout->lines;
    seg_push_number(L, layout->bounds.width);
    lua_createtable(L, (int)layout->line_count, 0);
    for (size_t i = 0; i < layout->line_count; i++) {
        lua_pushlstring(L, text.bytes + lines[i].start_offset,
                        lines[i].end_offset - lines[i].start_offset);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 2;
}

static seg_text check_text_with_carets(lua_State *L, int wrap_width_index) {
    seg_text text = seg_check_text(L, 2);
    if (!lua_isnoneornil(L, wrap_width_index)) seg_check_wrapping(L, wrap_width_index, &text);
    text.needs_carets = true;
    return text;
}

int seg_font_get_caret(lua_State *L) {
    seg_text text = check_text_with_carets(L, 4);
    size_t byte_offset = seg_check_byte_offset(L, 3, text.length);
    float line_advance = seg_get_line_advance(seg_check_font(L));
    const seg_caret *caret = seg_find_caret(get_layout(L, &text), byte_offset);
    return seg_push_point(L, (seg_point){caret->x, (float)caret->line_index * line_advance});
}

int seg_font_get_index(lua_State *L) {
    seg_text text = check_text_with_carets(L, 5);
    seg_point point = {seg_check_float(L, 3), seg_check_optional_float(L, 4, 0)};
    const seg_font *font = seg_check_font(L);
    lua_pushinteger(L, seg_find_nearest_caret(get_layout(L, &text), font, point)->byte_offset + 1);
    return 1;
}

int seg_font_get_selection(lua_State *L) {
    seg_text text = check_text_with_carets(L, 5);
    size_t anchor_offset = seg_check_byte_offset(L, 3, text.length),
           focus_offset = seg_check_byte_offset(L, 4, text.length);
    const seg_layout *layout = get_layout(L, &text);
    const seg_caret *cursor =
        seg_find_caret(layout, anchor_offset < focus_offset ? anchor_offset : focus_offset);
    const seg_caret *end =
        seg_find_caret(layout, anchor_offset < focus_offset ? focus_offset : anchor_offset);
    lua_newtable(L);
    for (lua_Integer box_count = 0; cursor < end;) {
        seg_rect box = seg_get_next_selection_box(seg_check_font(L), &cursor, end);
        if (box.width <= 0) continue;
        lua_createtable(L, 4, 0);
        for (int component = seg_push_rect(L, box); component > 0; component--)
            lua_rawseti(L, -1 - component, component);
        lua_rawseti(L, -2, ++box_count);
    }
    return 1;
}
