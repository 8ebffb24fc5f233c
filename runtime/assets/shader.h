/* Shader assets: their source files, and the textures bound to their sampler uniforms. */
#ifndef SEG_ASSETS_SHADER_H
#define SEG_ASSETS_SHADER_H

#include "runtime/assets/assets.h"

/* Loads the file `path` into the stages of `program` that it defines. With `resets_other_stage`, a
 * stage that the file does not define reverts to the default. */
[[nodiscard]] bool seg_shader_load_file(const seg_files *files, seg_program *program,
                                        const char *path, bool resets_other_stage);

/* Whether the source of a stage of `program` is the file `path`. */
bool seg_shader_has_dependency(const seg_program *program, const char *path);

/* Binds `asset`, which is a texture, a canvas or a volume, to the uniform `name`. */
[[nodiscard]] bool seg_shader_set_texture(seg_assets *assets, seg_program *program,
                                          const char *name, seg_asset *asset);

/* Call before drawing with `program`. `scope` retains any texture that must be reloaded. */
[[nodiscard]] bool seg_shader_resolve_textures(seg_assets *assets, seg_asset_scope *scope,
                                               seg_program *program);

/* Releases the textures bound to `program`, and retires `program`, which may be NULL. */
void seg_shader_retire(seg_assets *assets, seg_program *program);

#endif
