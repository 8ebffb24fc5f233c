#include "runtime/base/env.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *seg_allocate_from_libc(void *, void *block, size_t size) {
    if (size) return realloc(block, size);
    free(block);
    return nullptr;
}

void seg_env_init(seg_env *env, const segue_config *config) {
    env->allocate = config->allocate ? config->allocate : seg_allocate_from_libc;
    env->allocate_user = config->allocate_user;
    env->log = config->log;
    env->log_user = config->log_user;
    env->in_host_callback = false;
    env->status = SEGUE_OK;
    env->error[0] = '\0';
}

static void set_error(seg_env *env, segue_status status, const char *format, va_list arguments) {
    char message[SEG_ERROR_SIZE];
    vsnprintf(message, sizeof message, format, arguments);
    memcpy(env->error, message, strlen(message) + 1);
    env->status = status;
}

bool seg_fail(seg_env *env, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_error(env, SEGUE_ERROR_GAME, format, arguments);
    va_end(arguments);
    return false;
}

bool seg_fail_with_status(seg_env *env, segue_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_error(env, status, format, arguments);
    va_end(arguments);
    return false;
}

bool seg_add_error_location(seg_env *env, const char *location) {
    if (!location || !location[0]) return false;
    return seg_fail_with_status(env, env->status, "%s: %s", location, env->error);
}

void seg_log(seg_env *env, segue_log_level level, const char *format, ...) {
    if (!env->log) return;
    char message[SEG_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    seg_log_text(env, level, message);
}

void seg_log_text(seg_env *env, segue_log_level level, const char *message) {
    if (!env->log) return;
    /* An API call that fails inside the callback must not overwrite the error being logged. */
    char saved_error[SEG_ERROR_SIZE];
    size_t error_size = strlen(env->error) + 1;
    segue_status saved_status = env->status;
    memcpy(saved_error, env->error, error_size);
    env->in_host_callback = true;
    env->log(env->log_user, level, message);
    env->in_host_callback = false;
    memcpy(env->error, saved_error, error_size);
    env->status = saved_status;
}
