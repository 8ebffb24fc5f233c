/* Declarations shared by the files that implement the Font type. */
#ifndef SEG_BINDINGS_TEXT_FONTS_H
#define SEG_BINDINGS_TEXT_FONTS_H

#include "bindings/vm/arguments.h"

/* Returns the font at stack index 1, reloading it if necessary. */
seg_font *seg_check_font(lua_State *L);

/* Reads the table of colors and strings at `index`. The result is valid until the next call. */
seg_text seg_check_colored_text(lua_State *L, int index);

static inline seg_text seg_check_text(lua_State *L, int index) {
    seg_text text = {.wrap_width = INFINITY};
    text.bytes = lua_tolstring(L, index, &text.length);
    return text.bytes ? text : seg_check_colored_text(L, index);
}

extern const char *const SEG_ALIGN_NAMES[];

/* Reads the wrap width at `index` and the optional alignment at `index + 1` into `text`. */
void seg_check_wrapping(lua_State *L, int index, seg_text *text);

int seg_font_get_width(lua_State *L);
int seg_font_get_wrap(lua_State *L);
int seg_font_get_caret(lua_State *L);
int seg_font_get_index(lua_State *L);
int seg_font_get_selection(lua_State *L);
int seg_font_set_fallbacks(lua_State *L);
int seg_font_has_glyphs(lua_State *L);

/* seg_stage_fallbacks loads the fallback fonts of the validated game table at `game_index`, without
 * changing those in use. seg_commit_fallbacks activates them, and cannot fail. */
void seg_stage_fallbacks(lua_State *L, int game_index);
void seg_commit_fallbacks(lua_State *L);

/* Adds the font functions to the `segue` table, which is on top of the stack. */
void seg_open_fonts(lua_State *L);

#endif
