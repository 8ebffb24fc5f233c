/* Native functions for scripts/locale, and its entry points for game startup and reload. */
#ifndef SEG_BINDINGS_TEXT_LOCALE_H
#define SEG_BINDINGS_TEXT_LOCALE_H

#include "bindings/vm/state.h"

/* Adds segue.locale to the `segue` table, which is on top of the stack. */
void seg_open_locale(lua_State *L);

/* Applies the validated game table at `game_index`. On failure the languages are unchanged. */
void seg_apply_languages(lua_State *L, int game_index);

/* Returns whether `path` is a language file. */
bool seg_reload_language(lua_State *L, const char *path);

#endif
