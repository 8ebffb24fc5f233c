/* Font files, reference-counted separately from fonts so that all sizes share one face. */
#ifndef SEG_ASSETS_FACES_H
#define SEG_ASSETS_FACES_H

#include "runtime/assets/assets.h"
#include "runtime/base/path.h"
#include "runtime/text/fallbacks.h"

/* Splits `path` into `file_path` and a zero-based face index, which is returned. The suffix "#2"
 * selects the second font of a collection. */
unsigned seg_parse_face_path(const char *path, seg_path *file_path);

/* An empty `path` selects the built-in font. */
[[nodiscard]] const seg_face *seg_faces_acquire(seg_assets *assets, const char *path);
void seg_faces_release(seg_assets *assets, const char *path);

/* Reloads each open face of the file `path`, and sets `*is_used` if there is such a face. The
 * address of a face does not change. */
[[nodiscard]] bool seg_faces_refresh(seg_assets *assets, const char *path, bool *is_used);

/* `list` retains its faces until seg_face_list_release. */
[[nodiscard]] bool seg_face_list_add(seg_assets *assets, seg_face_list *list, const char *path,
                                     float size);
void seg_face_list_release(seg_assets *assets, seg_face_list *list);
void seg_declared_fallbacks_release(seg_assets *assets, seg_declared_fallbacks *declared);
void seg_fallbacks_release(seg_assets *assets, seg_fallbacks *fallbacks);

size_t seg_faces_get_size_bytes(const seg_assets *assets);

#endif
