/* Stops a game on SIGINT or SIGTERM, even if a script is in an infinite loop. */
#ifndef SEGUE_CLI_SIGNALS_H
#define SEGUE_CLI_SIGNALS_H

#include <segue/segue.h>

/* `*runtime` is read when a script must be interrupted, and may be null. */
void install_stop_handlers(segue_runtime *const *runtime);

/* Returns whether SIGINT or SIGTERM was received. If so, cancels the stop timeout, and the caller
 * must exit its main loop. */
bool poll_stop_request(void);

#endif
