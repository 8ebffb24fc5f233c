/* segue.audio, and the Sound and Voice types. */
#ifndef SEG_BINDINGS_SYSTEM_AUDIO_H
#define SEG_BINDINGS_SYSTEM_AUDIO_H

#include <lua.h>

/* Adds the module's functions to the `segue` table, which is on top of the stack. */
void seg_open_audio(lua_State *L);

#endif
