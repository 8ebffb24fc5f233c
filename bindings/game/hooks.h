/* The callbacks through which the engine calls the scripts. */
#ifndef SEG_BINDINGS_GAME_HOOKS_H
#define SEG_BINDINGS_GAME_HOOKS_H

#include "runtime/engine/runtime.h"

extern const seg_script_hooks SEG_LUA_HOOKS;

#endif
