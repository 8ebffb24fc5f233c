#include "runtime/platform/thread.h"

#include <errno.h>
#include <signal.h>

bool seg_thread_start(seg_thread *thread, void *(*entry_point)(void *), void *user) {
    sigset_t all_signals, saved_mask;
    sigfillset(&all_signals);
    pthread_sigmask(SIG_SETMASK, &all_signals, &saved_mask);
    int error_number = pthread_create(thread, nullptr, entry_point, user);
    pthread_sigmask(SIG_SETMASK, &saved_mask, nullptr);
    errno = error_number;
    return error_number == 0;
}
