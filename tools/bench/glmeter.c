/* Measures the frame time of any SDL2 + OpenGL program by interposition, so that two engines are
 * timed by the same method.
 *
 *   LD_PRELOAD=build/libglmeter.so GLMETER_FRAMES=200 GLMETER_NODRAW=1 PROGRAM...
 *
 * A frame ends at SDL_GL_SwapWindow. After a warm-up, the library times GLMETER_FRAMES frames,
 * prints one line and exits the process. Vsync is forced off.
 *
 * GLMETER_NODRAW skips clears, draws and swaps, while uploads and state changes still reach the
 * driver. The remainder is the engine's CPU cost, which limits the frame rate on a machine with a
 * GPU. GLMETER_CPU measures the main thread's CPU time instead of wall-clock time. GLMETER_FIRST
 * prints the peak memory usage and exits after the first frame.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

constexpr int WARMUP_FRAMES = 30;
constexpr int MAX_FRAMES = 10000;

static void *(*real_get_proc_address)(const char *);
static clockid_t clock_id = CLOCK_MONOTONIC;
static bool should_skip_draws, should_exit_after_first_frame;
static int target_frame_count = 200;
static long draw_call_count, vertex_count;

__attribute__((constructor)) static void initialize_meter(void) {
    const char *frames_setting = getenv("GLMETER_FRAMES");
    long frame_count = frames_setting ? strtol(frames_setting, nullptr, 10) : 0;
    if (frame_count > 0 && frame_count <= MAX_FRAMES) target_frame_count = (int)frame_count;
    should_skip_draws = getenv("GLMETER_NODRAW") != nullptr;
    should_exit_after_first_frame = getenv("GLMETER_FIRST") != nullptr;
    if (getenv("GLMETER_CPU")) clock_id = CLOCK_THREAD_CPUTIME_ID;
    real_get_proc_address = dlsym(RTLD_NEXT, "SDL_GL_GetProcAddress");
}

#define FORWARD(name, ...)                                                                         \
    static typeof(name) *real_function;                                                            \
    if (should_skip_draws) return;                                                                 \
    if (!real_function) real_function = real_get_proc_address(#name);                              \
    real_function(__VA_ARGS__)

void glClear(unsigned mask) { FORWARD(glClear, mask); }

void glDrawArrays(unsigned mode, int first, int count) {
    draw_call_count++, vertex_count += count;
    FORWARD(glDrawArrays, mode, first, count);
}

void glDrawElements(unsigned mode, int count, unsigned type, const void *indices) {
    draw_call_count++, vertex_count += count;
    FORWARD(glDrawElements, mode, count, type, indices);
}

void glDrawElementsBaseVertex(unsigned mode, int count, unsigned type, const void *indices,
                              int base_vertex) {
    draw_call_count++, vertex_count += count;
    FORWARD(glDrawElementsBaseVertex, mode, count, type, indices, base_vertex);
}

void *SDL_GL_GetProcAddress(const char *name) {
    void *real_function = real_get_proc_address(name);
    if (!real_function) return nullptr;
    if (!strcmp(name, "glClear")) return glClear;
    if (!strcmp(name, "glDrawArrays")) return glDrawArrays;
    if (!strcmp(name, "glDrawElements")) return glDrawElements;
    if (!strcmp(name, "glDrawElementsBaseVertex")) return glDrawElementsBaseVertex;
    return real_function;
}

int SDL_GL_SetSwapInterval(int interval) {
    (void)interval;
    int (*real_function)(int) = dlsym(RTLD_NEXT, "SDL_GL_SetSwapInterval");
    return real_function(0);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void SDL_GL_SwapWindow(void *window) {
    static void (*real_function)(void *);
    static double frame_times_ms[MAX_FRAMES], previous_time_ms;
    static int frame_index = -WARMUP_FRAMES;
    if (!real_function) real_function = dlsym(RTLD_NEXT, "SDL_GL_SwapWindow");
    if (!should_skip_draws) real_function(window);
    struct rusage usage;
    if (should_exit_after_first_frame && getrusage(RUSAGE_SELF, &usage) == 0) {
        printf("glmeter peak_mb=%.1f\n", (double)usage.ru_maxrss / 1024);
        fflush(stdout);
        _exit(0);
    }

    struct timespec timestamp;
    clock_gettime(clock_id, &timestamp);
    double current_time_ms = (double)timestamp.tv_sec * 1e3 + (double)timestamp.tv_nsec / 1e6;
    if (frame_index < 0)
        draw_call_count = vertex_count = 0;
    else
        frame_times_ms[frame_index] = current_time_ms - previous_time_ms;
    previous_time_ms = current_time_ms;
    if (++frame_index <= 0 || frame_index < target_frame_count) return;

    qsort(frame_times_ms, frame_index, sizeof *frame_times_ms, compare_doubles);
    printf("glmeter median_ms=%.4f p99_ms=%.4f draws=%ld vertices=%ld\n",
           frame_times_ms[frame_index / 2], frame_times_ms[frame_index * 99 / 100],
           draw_call_count / frame_index, vertex_count / frame_index);
    fflush(stdout);
    _exit(0);
}
