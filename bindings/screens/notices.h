/* Queues stack changes and messages until the tick ends, when the host may call the API. */
#ifndef SEG_BINDINGS_SCREENS_NOTICES_H
#define SEG_BINDINGS_SCREENS_NOTICES_H

#include "bindings/vm/state.h"

/* Functions that are registered in the built-in module "native". */
extern const luaL_Reg SEG_NOTICE_NATIVES[];

/* A seg_script_hooks callback. Passes the queued notices to the host's `notice` callback. */
void seg_deliver_notices(segue_runtime *runtime);

/* A seg_flow_callbacks callback. Queues a notice, and passes the result of an exiting screen to
 * the task that awaits it. */
void seg_handle_stack_change(void *user, segue_notice_type type, const seg_screen *screen,
                             seg_script_ref value);

#endif
