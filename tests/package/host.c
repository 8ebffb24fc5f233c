/* A host that uses Segue only through the installed package. It is compiled as C and as C++. */
#include <segue/host.h>
#include <segue/input.h>
#include <segue/reload.h>
#include <segue/replay.h>
#include <segue/sdl.h>
#include <segue/test.h>
#include <stdio.h>

/* Hosts often link another copy of stb, whose symbols must not collide with Segue's. */
int stbi_info_from_memory(void);
int stbi_info_from_memory(void) { return 0; }

int main(int argc, char **argv) {
    segue_config config = segue_default_config();
    config.game = argv[argc - 1];
    config.headless = true;
    config.fresh = true;
    segue_runtime *runtime;
    if (segue_create(&config, &runtime) != SEGUE_OK) return 1;
    if (segue_eval(runtime, "segue.screens.push('level')") != SEGUE_OK)
        puts(segue_last_error(runtime));
    segue_push(runtime, "pause", NULL, NULL);
    segue_advance(runtime, 0.1);
    segue_render(runtime, 640, 480);
    for (int i = 0; i < segue_screen_count(runtime); i++)
        printf("%s ", segue_screen_name(runtime, i));
    segue_destroy(runtime);
    return stbi_info_from_memory();
}
