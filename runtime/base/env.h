/* State shared by all modules of a runtime: the host's allocator and log callback, and the last
 * error. */
#ifndef SEG_BASE_ENV_H
#define SEG_BASE_ENV_H

#include <segue/segue.h>

#if defined(__MINGW32__) && !defined(__clang__)
/* For MinGW, the `printf` archetype is msvcrt's, which lacks the %zu that UCRT has. */
#define SEG_PRINTF(format_index)                                                                   \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define SEG_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define SEG_PRINTF(format_index)
#endif

#define SEG_ELEMENT_COUNT(array) (sizeof(array) / sizeof((array)[0]))

constexpr int SEG_ERROR_SIZE = 8192;

typedef struct seg_env {
    segue_allocate_fn allocate;
    void *allocate_user;
    segue_log_fn log;
    void *log_user;
    bool in_host_callback; /* a host log or store callback is running, so re-entrant API calls fail
                            */
    segue_status status;
    char error[SEG_ERROR_SIZE];
} seg_env;

/* The default segue_allocate_fn. */
[[nodiscard]] void *seg_allocate_from_libc(void *user, void *block, size_t size);

void seg_env_init(seg_env *env, const segue_config *config);

/* Set the last error and return false. A function that reports failure with false or NULL has
 * called one of them. The format arguments may include env->error. seg_fail sets the status
 * SEGUE_ERROR_GAME. */
bool seg_fail(seg_env *env, const char *format, ...) SEG_PRINTF(2);
bool seg_fail_with_status(seg_env *env, segue_status status, const char *format, ...) SEG_PRINTF(3);

/* Prefixes the last error with "LOCATION: ", unless `location` is NULL or empty. Returns false. */
bool seg_add_error_location(seg_env *env, const char *location);

void seg_log(seg_env *env, segue_log_level level, const char *format, ...) SEG_PRINTF(3);
void seg_log_text(seg_env *env, segue_log_level level, const char *message);

#endif
